"""A weighted graph as plain arrays, whatever it was read from."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from harness.errors import InputError

MAX_NODES = 50_000_000
MAX_ARCS = 100_000_000
NO_COSTS = "every cost is 1"


@dataclass(frozen=True, eq=False)
class EdgeList:
    """Arcs in their source's order, parallel ones and loops too; an undirected edge is one arc."""

    names: Sequence[Hashable]
    sources: np.ndarray
    targets: np.ndarray
    costs: np.ndarray
    directed: bool
    coordinates: np.ndarray | None = None  # x, y by node; longitude, latitude if geographic
    geographic: bool = False
    remarks: tuple[str, ...] = ()  # clauses that say how it was read, such as where the costs are
    labels: Mapping[str, Hashable] = field(default_factory=dict)  # other names for nodes
    numbers: Mapping[Hashable, int] | None = None  # by name, if the reader has had to make this


def check_size(nodes: int, arcs: int, error: Callable[[str], InputError]) -> None:
    for count, limit, what in ((nodes, MAX_NODES, "nodes"), (arcs, MAX_ARCS, "arcs")):
        if count > limit:
            raise error(f"{count:,} {what} are over the limit of {limit:,}")


def check_costs(costs: np.ndarray, error_at: Callable[[int, str], InputError]) -> None:
    """Refuse the first cost that a search cannot use, with the error made for its arc."""
    unusable = np.flatnonzero(~np.isfinite(costs) | (costs < 0))
    if unusable.size:
        arc = int(unusable[0])
        raise error_at(arc, f"the cost is {costs[arc]:g}, but must be finite and not negative")


def are_degrees(coordinates: np.ndarray) -> bool:
    return bool((np.abs(coordinates) <= (180, 90)).all())
