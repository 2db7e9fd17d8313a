"""Solves one instance for the Python API. A solver is kept, since the next call may be alike."""

from collections.abc import Hashable

from harness.results.rows import Row
from harness.run.cells import Cell
from harness.run.execution import watched, workers_for
from harness.run.solver import Solver

_MOST_SOLVERS = 4  # of one domain
_MOST_NODES = 100_000  # A larger search's memory is let go, unless the graph itself is as large.


def solve_one(cell: Cell) -> tuple[Row, list[Hashable]]:
    """The row of a cell's only instance, and the states of its path."""
    (instance,) = cell.instances
    domain, path = instance.domain, []  # type: ignore[var-annotated]
    key = None if domain.solvers is None else _key(cell)
    kept = domain.solvers if key and domain.solvers is not None else {}
    with workers_for(cell, cell.instances) as (pool, workers), watched(cell):
        # While it is in use, it is not there for another thread to find.
        solver = kept.pop(key or "", None) or Solver(cell, pool)
        solver.cell, solver.on_path, solver.workers = cell, path.extend, workers
        row = solver.solve(instance)
    if key and (row.peak_stored or 0) <= _MOST_NODES + 2 * (domain.shape.numbered_states or 0):
        kept[key] = solver
        for oldest in list(kept)[:-_MOST_SOLVERS]:
            kept.pop(oldest, None)
    return row, path


def _key(cell: Cell) -> str | None:
    """All that a solver depends on, or None if that may change from one call to the next."""
    heuristic, algorithm = cell.heuristic, cell.algorithm
    described = heuristic and heuristic.describe()
    if cell.runs_users_code or algorithm.shares_work:
        return None
    if heuristic and heuristic.input_files():
        return None
    settings = cell.depth_bound, cell.settings["check"], cell.asked_limits
    return repr((algorithm.options, described, settings))
