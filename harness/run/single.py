"""Solves one instance for the Python API. A solver is kept, since the next call may be alike."""

from collections.abc import Hashable

from harness.declarations.domain import Domain
from harness.results.rows import Row
from harness.run.cells import Cell
from harness.run.execution import watched, workers_for
from harness.run.solver import Solver

_MOST_SOLVERS = 4  # of one domain
_MOST_NODES = 100_000  # A larger search's memory is let go, unless the graph itself is as large.


def solve_one(cell: Cell) -> tuple[Row, list[Hashable]]:
    """The row of a cell's only instance, and the states of its path."""
    (instance,) = cell.instances
    domain = instance.domain
    kept, key = _place_of_solver(cell, domain)
    path: list[Hashable] = []
    with workers_for(cell, cell.instances) as (pool, workers), watched(cell):
        # While it is in use, it is not there for another thread to find.
        solver = kept.pop(key, None) or Solver(cell, pool)
        solver.cell, solver.on_path, solver.workers = cell, path.extend, workers
        row = solver.solve(instance)
    if (row.peak_stored or 0) <= _MOST_NODES + 2 * (domain.shape.numbered_states or 0):
        kept[key] = solver
        for oldest in list(kept)[:-_MOST_SOLVERS]:
            kept.pop(oldest, None)
    return row, path


def _place_of_solver(cell: Cell, domain: Domain) -> tuple[dict[str, Solver], str]:
    """Where the cell's solver is kept, and a key that holds all that the solver depends on.

    If any of that may change between calls, the place is a new one that ends with this call.
    """
    heuristic, algorithm = cell.heuristic, cell.algorithm
    if domain.solvers is None or cell.runs_users_code or algorithm.shares_work:
        return {}, ""
    if heuristic and heuristic.input_files():
        return {}, ""
    settings = cell.depth_bound, cell.settings["check"], cell.asked_limits
    return domain.solvers, repr((algorithm.options, heuristic and heuristic.describe(), settings))
