"""Turns what a batch found into rows."""

from itertools import compress
from typing import Any

import numpy as np

from harness.declarations.instances import Instance
from harness.engine.best_first.searcher import UNKNOWN, BestFirstSearcher
from harness.engine.outcome import COUNTS, Status
from harness.exact.checks import Violations
from harness.results.columns import Rows
from harness.run.batches.loop import Batch
from harness.run.cells import Cell
from harness.run.checker import Checked, Checker
from harness.run.reporting import rows_of
from harness.run.verdicts import Verdict


def rows_of_batch(
    cell: Cell,
    searcher: BestFirstSearcher,
    checker: Checker,
    is_exact: bool,
    batch: Batch,
    instances: list[Instance],
) -> tuple[Rows | None, list[Instance]]:
    """The rows of the searches that it finished, and the instances that need a closer look."""
    is_finished = batch.findings["end"] > 0
    if not is_finished.any():
        return None, []
    instances = list(compress(instances, is_finished.tolist()))
    counts, found = batch.counts[is_finished], batch.findings[is_finished]
    outcome = searcher.counted(Status.SOLVED, [counts[name] for name in COUNTS.names or ()])
    outcome.seconds = outcome.cpu_seconds = found["seconds"]  # type: ignore[assignment]
    ends, (states, moves, _) = found["end"], batch.trail
    below = found["below_optimal"]
    optimal_cost, is_optimal, is_plain = _verdicts(checker, is_exact, found, instances).T
    columns: list[Any] = [
        found["cost"],
        np.diff(ends, prepend=0) - 1,
        instances[0].domain.name_all_moves(states[: ends[-1]], moves[: ends[-1]], ends),
        found["h_start"],
        Violations(*(found[name] for name in Violations._fields)),  # type: ignore[arg-type]
        None if outcome.reopened is None else np.where(below == UNKNOWN, np.nan, below),
        Verdict(optimal_cost, is_optimal),
    ]
    checked = Checked("exact" if is_exact else "path", *columns)
    starts, goals = batch.starts[is_finished], batch.goals[is_finished]
    rows = rows_of(cell, instances, starts, goals, outcome, checked)
    if is_plain.all():
        return rows, []
    return rows.where(is_plain == 1), list(compress(instances, is_plain == 0))


def _verdicts(checker: Checker, is_exact: bool, found: Any, instances: list[Instance]) -> Any:
    """For each instance: its optimal cost, whether its path is optimal, and whether that is all."""
    numbers: dict[tuple[float | None, ...], int] = {}  # Many instances have the same verdict.
    verdicts, picked = [], []
    costs = zip(instances, found["cost"].tolist(), found["optimum"].tolist(), strict=True)
    for instance, cost, optimum in costs:
        key = cost, optimum, instance.published_cost, instance.rounding
        if key not in numbers:
            numbers[key] = len(numbers)
            is_proved = checker.relies_on_proof and checker.proves_optimum(instance, cost)
            known = optimum if is_exact else cost if is_proved else None
            verdict = checker.judge(instance, Status.SOLVED, cost, known)
            is_plain = not verdict.message and is_proved == checker.relies_on_proof
            verdicts.append((verdict.optimal_cost, verdict.is_optimal, is_plain))
        picked.append(numbers[key])
    return np.array(verdicts, float)[picked]
