"""The cells of a map that a search expanded."""

from dataclasses import dataclass, replace

import numpy as np

from harness.compiler import Array
from harness.declarations.instances import Instance
from harness.domains.grid.domain import GridDomain
from harness.engine.driver import Searcher
from harness.trace.model import Trace

_Cell = tuple[int, int]


@dataclass(frozen=True)
class Coverage:
    costs: Array  # of the map, by y and x
    ends: tuple[_Cell, _Cell]
    path: list[_Cell]
    expanded: dict[str, Array]  # by direction: the x and y of each expansion, in order
    is_whole: bool = True

    def completed_by(self, trace: Trace) -> "Coverage":
        """A search that keeps no tree can show only the steps that were traced."""
        if self.expanded:
            return self
        selected = (step.selected for step in trace.steps if step.action.is_expansion)
        cells = np.array([entry.node.value for entry in selected if entry], np.int64)
        return replace(self, expanded={"forward": cells.reshape(-1, 2)}, is_whole=not trace.is_cut)


def coverage_of(instance: Instance, searcher: Searcher, path: list[_Cell]) -> Coverage | None:
    """What a searcher that has just solved the instance expanded, if the instance is on a grid."""
    domain, expanded = instance.domain, {}
    if not isinstance(domain, GridDomain):
        return None
    for direction in "forward", "backward":
        if expansions := searcher.expansions(is_backward=direction == "backward"):
            expanded[direction] = domain.unpack_all(expansions[0])
    ends = domain.unpack(instance.start), domain.unpack(instance.goal[0])
    return Coverage(domain.map.costs, ends, path, expanded)
