"""What `solve` returns."""

from dataclasses import dataclass
from typing import Any, Self

from harness.declarations.instances import Instance
from harness.results.rows import Row, values_of
from harness.run.cells import Cell


@dataclass(slots=True)
class Solution(Row):
    """A row of results, with the states of its path from the start to the goal."""

    path: list[Any] | None = None
    algo: str | None = None
    heuristic: str | None = None

    @classmethod
    def of(cls, row: Row, path: list[Any], cell: Cell, instance: Instance) -> Self:
        heuristic = cell.heuristic and cell.heuristic.label
        return cls(*values_of(row), path or None, cell.algorithm.label, heuristic)  # type: ignore[call-arg]
