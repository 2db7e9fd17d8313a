"""A weighted graph as plain arrays, whatever it was read from."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from math import isnan, nan
from typing import Any

import numpy as np

from harness.domains.graph.cost_names import UNIT_COSTS, cost_attribute
from harness.errors import InputError
from harness.formats.files import quoted

MAX_NODES = 50_000_000
MAX_ARCS = 100_000_000
NO_COSTS = "every cost is 1"

_GEOGRAPHIC_AXES = (("lon", "lat"), ("longitude", "latitude"))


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


def from_networkx(graph: Any, cost: str | None = None) -> EdgeList:
    """A NetworkX graph of any class. `cost` names the edges' attribute, if not a usual one."""
    names = list(graph)
    check_size(len(names), graph.number_of_edges(), InputError)
    index = {name: at for at, name in enumerate(names)}
    edges = list(graph.edges(data=True))
    sources = np.array([index[source] for source, _, _ in edges], np.int64)
    targets = np.array([index[target] for _, target, _ in edges], np.int64)
    defaults = graph.graph.get("edge_default", {})
    attribute = _cost_attribute(edges, defaults, cost)
    costs = np.ones(len(edges)) if attribute is None else _edge_costs(edges, attribute, defaults)
    remark = NO_COSTS if attribute is None else f"the cost is the attribute {quoted(attribute)}"
    places = _coordinates(graph)
    return EdgeList(names, sources, targets, costs, graph.is_directed(), *places, (remark,))


def _cost_attribute(edges: Sequence[Any], defaults: Mapping[str, Any], cost: str | None) -> Any:
    def has_numbers(key: Any) -> bool:
        values = (data.get(key, defaults.get(key)) for *_, data in edges)
        return any(not isinstance(each, bool) and not isnan(_number(each)) for each in values)

    present = {key for *_, data in edges for key in data} | set(defaults)
    if cost in present:
        return cost
    return None if cost == UNIT_COSTS else cost_attribute(present, cost, has_numbers)


def _edge_costs(edges: Sequence[Any], attribute: Any, defaults: Mapping[str, Any]) -> np.ndarray:
    def error_at(arc: int, cause: str) -> InputError:
        source, target, _ = edges[arc]
        return InputError(f"on the edge from {quoted(source)} to {quoted(target)}, {cause}")

    default = defaults.get(attribute)
    values = [data.get(attribute, default) for *_, data in edges]
    costs = np.fromiter(map(_number, values), np.float64, len(values))
    if np.isnan(costs).any():
        arc = int(np.isnan(costs).argmax())
        if values[arc] is None:
            raise error_at(arc, f"the attribute {quoted(attribute)} is missing")
        raise error_at(arc, f"the {attribute} {quoted(values[arc])} is not a number")
    check_costs(costs, error_at)
    return costs


def _coordinates(graph: Any) -> tuple[np.ndarray | None, bool]:
    """Where the nodes lie, if all of them say, and whether that is in degrees."""
    nodes = [_attributes(data) for _, data in graph.nodes(data=True)]
    # OSMnx calls longitude and latitude x and y, and says so in the graph's `crs`.
    crs = str(graph.graph.get("crs", "")).lower()
    is_unprojected = "epsg:4326" in crs or "longlat" in crs
    for axes in (*_GEOGRAPHIC_AXES, ("x", "y")):
        points = np.array([[_number(node.get(axis)) for axis in axes] for node in nodes])
        if nodes and np.isfinite(points).all():
            return points, (axes in _GEOGRAPHIC_AXES or is_unprojected) and are_degrees(points)
    return None, False


def _attributes(node: Mapping[Any, Any]) -> dict[str, Any]:
    """A node's attributes in lower case, with a `pos` pair as x and y."""
    attributes = {str(key).lower(): value for key, value in node.items()}
    position = attributes.get("pos")
    if isinstance(position, tuple | list | np.ndarray) and len(position) == 2:
        return {"x": position[0], "y": position[1]} | attributes
    return attributes


def _number(value: Any) -> float:
    try:
        return float(value)
    except (TypeError, ValueError, OverflowError):
        return nan
