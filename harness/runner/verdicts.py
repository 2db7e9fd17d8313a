"""Compares a row with the optimum, and with what its algorithm promises."""

from math import inf

from harness.domains.base import Instance
from harness.runner.cells import Cell
from harness.runner.rows import Row
from harness.search.algorithms import Conditions
from harness.search.costs import cheaper
from harness.search.estimators import Estimator
from harness.search.outcome import Status


def judge(
    row: Row, instance: Instance, exact: float | None, cell: Cell, estimator: Estimator
) -> None:
    """Fill in the optimum. A row that contradicts `exact`, the true cost, becomes an error."""
    optimum, slack = (instance.published_cost, instance.rounding) if exact is None else (exact, 0)
    if optimum is None:
        return
    row.optimal_cost = optimum if optimum < inf else None
    is_bounded = cell.depth_bound is not None
    if row.cost is None:
        if (
            exact == inf
            and row.status == Status.GAVE_UP
            and cell.algorithm.kind not in ("beam", "gps")
            and not is_bounded
        ):
            row.status = Status.UNSOLVABLE  # the user's heuristic was right about its dead ends
        elif row.status == Status.UNSOLVABLE and exact not in (None, inf):
            _refute(row, f"no solution was found, but one costs {optimum:g}")
        return
    if cheaper(row.cost + slack, optimum):
        if exact is not None:
            _refute(row, f"the path costs less than the optimum, {optimum:g}")
        else:
            row.message = f"the path costs less than the published optimum, {optimum:g}"
    elif not cheaper(optimum + slack, row.cost):
        row.is_optimal = True
    elif not is_bounded:  # a bound may have kept the search from the cheapest path
        row.is_optimal = False
        given = Conditions(
            instance.domain.shape.unit_costs, estimator.admissible, estimator.consistent, False
        )
        if exact is not None and cell.algorithm.is_optimal(given):
            _refute(row, f"the path costs more than the optimum, {optimum:g}")


def _refute(row: Row, finding: str) -> None:
    row.status, row.message = Status.ERROR, f"exact distances refute this search: {finding}"
