"""Works out what a search orders OPEN by, from its expansions on trees.

A tree has one path to each node, so nothing but the order can differ between searches.
"""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from harness.audit.algorithms.generation import random_tree
from harness.audit.algorithms.graphs import START, SmallGraph
from harness.audit.algorithms.trials import Trial

_TREES = 12


class _Measures(NamedTuple):
    """The path to a node, in each measure that a search might use."""

    g: float
    h: float
    depth: int
    last_cost: float
    parent_h: float
    earlier_h: float  # the sum over the nodes between the start and this one


class Ordering(NamedTuple):
    key: Callable[[_Measures], float]
    cause: str
    spoils_paths: bool = True  # If not, it only wastes expansions.


_ORDERINGS = (
    Ordering(lambda way: way.g + way.h, ""),
    Ordering(lambda way: way.g, "ignores h: it orders OPEN by g alone", spoils_paths=False),
    Ordering(lambda way: way.h, "ignores costs: it orders OPEN by h alone"),
    Ordering(lambda way: way.depth + way.h, "ignores costs: its g counts the moves"),
    Ordering(lambda way: way.depth, "ignores costs and h: it expands the shallowest node first"),
    Ordering(lambda way: -way.g - way.h, "expands the node with the greatest f first"),
    Ordering(lambda way: -way.depth, "ignores costs: it expands the deepest node first"),
    Ordering(
        lambda way: way.g + way.earlier_h + way.h,
        "adds h into g: a child's g is worked out from its parent's f",
    ),
    Ordering(
        lambda way: way.last_cost + way.h, "does not add up costs: its g is the last move's cost"
    ),
    Ordering(lambda way: way.g - way.last_cost + way.h, "leaves the last move's cost out of f"),
    Ordering(lambda way: way.g + way.last_cost + way.h, "adds the last move's cost to f twice"),
    Ordering(lambda way: way.g + way.parent_h, "uses the parent's h for the child"),
    Ordering(lambda way: way.g - way.h, "subtracts h from g"),
    *(
        Ordering(
            lambda way, weight=weight: way.g + weight * way.h,  # type: ignore[misc]
            f"weights h: it orders OPEN by about g + {weight} h",
            spoils_paths=weight > 1,
        )
        for weight in (2, 1.5, 3, 5, 0.5)
    ),
)
_UNKNOWN = Ordering(lambda way: 0, "does not always take the node with the least g + h from OPEN")


def mistaken_ordering(run: Callable[[SmallGraph], Trial]) -> Ordering | None:
    """None if the search orders OPEN by g + h, or does not keep an OPEN as A* does."""
    random = Random(0)
    trials = [run(random_tree(random)) for _ in range(_TREES)]
    if any(not each.has_ended or each.repeated or len(each.expansions) < 4 for each in trials):
        return None
    fitting = (each for each in _ORDERINGS if all(_fits(each, trial) for trial in trials))
    ordering = next(fitting, _UNKNOWN)
    return ordering if ordering.cause else None


def _fits(ordering: Ordering, trial: Trial) -> bool:
    """Whether each expanded node had the least key of those that were waiting."""
    h = trial.graph.h
    waiting = {START: _Measures(0, h[START], 0, 0, h[START], -h[START])}
    for node in trial.expansions:
        least = min(map(ordering.key, waiting.values()), default=None)
        if node not in waiting or ordering.key(way := waiting.pop(node)) != least:
            return False
        for source, target, cost in trial.graph.arcs:
            if source == node:
                waiting[target] = _Measures(
                    way.g + cost, h[target], way.depth + 1, cost, way.h, way.earlier_h + way.h
                )
    return True
