"""What `solve` returns, and how it shows itself."""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from typing import Any, Self, cast

from harness.declarations.instances import Instance
from harness.declarations.puzzle import Puzzle
from harness.domains.grid.domain import GridDomain
from harness.engine.outcome import Status
from harness.notebook import markup
from harness.results.rows import Row, values_of
from harness.run.cells import Cell
from harness.text import clipped, figure

_IN_REPR = ("status", "algo", "heuristic", "cost", "length", "expanded")
_MOST_STATES, _MOST_CHARACTERS = 40, 300  # A longer path is shown without its middle.
_ENDINGS = {
    Status.UNSOLVABLE: "There is no solution.",
    Status.CUTOFF: "There is no solution within the depth bound.",
    Status.GAVE_UP: "The search ended without a solution, though there may be one.",
}


@dataclass(repr=False)
class Solution(Row):
    """A row of results, with the states of its path from the start to the goal.

    In a notebook it shows those states, or the map of a grid with the path on it.
    """

    path: list[Any] | None = None
    algo: str | None = None
    heuristic: str | None = None

    # These are for drawing, and are not fields. They never keep a whole graph in memory.
    _puzzle = cast(Puzzle | None, None)
    _map = cast(Any, None)  # a grid's costs, its start and its goal

    @classmethod
    def of(cls, row: Row, path: list[Any], cell: Cell, instance: Instance) -> Self:
        heuristic, domain = cell.heuristic and cell.heuristic.label, instance.domain
        made = cls(*values_of(row), path or None, cell.algorithm.label, heuristic)  # type: ignore[call-arg]
        if isinstance(domain, GridDomain):
            made._map = domain.map.costs, *map(domain.unpack, (instance.start, instance.goal[0]))
        elif isinstance(domain, Puzzle) and domain.layout:
            made._puzzle = domain
        return made

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy has only the fields, since a domain cannot be pickled."""
        return type(self), tuple(getattr(self, field.name) for field in fields(self))

    def __repr__(self) -> str:
        values = {name: getattr(self, name) for name in _IN_REPR} | {"status": str(self.status)}
        shown = (f"{name}={value!r}" for name, value in values.items() if value is not None)
        return f"Solution({', '.join(shown)})"

    def _repr_html_(self) -> str:
        parts = [markup.paragraph(self._work(), lead=self._result())]
        if self.message:
            parts.append(markup.paragraph(f"Note: {self.message}"))
        if self._map:
            from harness.notebook.maps import map_image

            parts.append(map_image(self.path or [], *self._map))
        elif self.path:
            parts.append(markup.side_by_side(self._states(self.path)))
            if self.moves:
                parts.append(markup.paragraph(f"Moves: {clipped(self.moves, _MOST_CHARACTERS)}"))
        return markup.display(*parts)

    def _result(self) -> str:
        if self.status != Status.SOLVED:
            stopped = f"The search stopped at its {self.status.replace('_', ' ')}."
            return _ENDINGS.get(Status(self.status), stopped)
        found = f"Solved in {self.length:,} move{'s' * (self.length != 1)}"
        found += f" at a cost of {figure(self.cost)}"
        if self.is_optimal:
            return f"{found}, which is optimal."
        if self.optimal_cost is not None:
            return f"{found}, but the optimal cost is {figure(self.optimal_cost)}."
        return f"{found}."

    def _work(self) -> str:
        if self.expanded is None:
            return ""
        search = (
            f"{self.algo} with the heuristic {self.heuristic!r}" if self.heuristic else self.algo
        )
        reopened = f" and reopened {self.reopened:,}" if self.reopened else ""
        nodes = f"{self.expanded:,} node{'s' * (self.expanded != 1)}"
        return f" The search, {search}, expanded {nodes}{reopened}."

    def _states(self, path: list[Any]) -> Iterator[str]:
        last, left_out = len(path) - 1, range(_MOST_STATES // 2, len(path) - _MOST_STATES // 2)
        for step in (step for step in range(len(path)) if step not in left_out):
            if step - 1 in left_out:
                yield markup.between(f"… {len(left_out):,} more …")
            note = "start" if step == 0 else "goal" if step == last else f"{step:,}"
            yield markup.state(self._drawn(path[step]), [note], self._drawn(path[max(step - 1, 0)]))

    def _drawn(self, state: Any) -> str:
        if self._puzzle:
            return self._puzzle.draw(self._puzzle.pack(state))
        if isinstance(state, frozenset):
            return clipped("\n".join(sorted(map(str, state))), _MOST_CHARACTERS)
        return clipped(str(state), _MOST_CHARACTERS)
