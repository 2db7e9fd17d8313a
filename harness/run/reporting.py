"""Builds the row of one search. No other code fills in a row."""

import time
from functools import lru_cache
from hashlib import blake2b
from typing import Any

from harness.declarations.domain import Domain
from harness.declarations.instances import Instance
from harness.engine.outcome import Outcome, Status
from harness.engine.protocols import Goal
from harness.results.rows import Row
from harness.run.cells import Cell
from harness.run.checker import Checked

_LONGEST_TEXT = 500  # characters of a state that a row keeps
_UNCHECKED = Checked()


def row_of(
    cell: Cell,
    instance: Instance,
    outcome: Outcome | Status,
    checked: Checked = _UNCHECKED,
    message: str | None = None,
) -> Row:
    """A search that was stopped in the middle of a step has only a status, and no outcome."""
    status = checked.verdict.status or (outcome if isinstance(outcome, Status) else outcome.status)
    measured = {} if isinstance(outcome, Status) else _measurements(outcome)
    violations, is_informed = checked.violations, cell.heuristic is not None
    notes = checked.verdict.message, checked.message, message, getattr(outcome, "message", None)
    return Row(
        instance=instance.id,
        name=instance.name,
        status=str(status),
        cost=checked.cost,
        length=checked.length,
        optimal_cost=checked.verdict.optimal_cost,
        is_optimal=checked.verdict.is_optimal,
        h_start=checked.h_start if is_informed else None,
        expanded_below_optimal=checked.below_optimal,
        admissibility_violations=violations.inadmissible if violations and is_informed else None,
        consistency_violations=violations.inconsistent if violations and is_informed else None,
        check=checked.method,
        states_checked=violations.states if violations else None,
        message="; ".join(filter(None, notes)) or None,
        start=instance.domain.write(instance.start)[:_LONGEST_TEXT],
        goal=_goal_text(instance.domain, instance.goal),
        moves=checked.moves,
        content=content_of(instance),
        limit=_limit_that_ended(status, cell),
        finished=time.time(),
        **measured,
    )


def _measurements(outcome: Outcome) -> dict[str, Any]:
    return {
        "expanded": outcome.expanded,
        "generated": outcome.generated,
        "reopened": outcome.reopened,
        "peak_stored": outcome.peak_stored,
        "f_decreases": outcome.f_decreases,
        "seconds": outcome.seconds,
        "iterations": outcome.iterations,
        "cpu_seconds": outcome.cpu_seconds,
        "counted_by": outcome.counted_by,
        "h_calls": outcome.h_calls,
        "h_seconds": outcome.h_seconds,
        **(_improvements(outcome) if outcome.improvements else {}),
    }


def _improvements(outcome: Outcome) -> dict[str, str]:
    costs, seconds, expansions = zip(*outcome.improvements, strict=True)
    return {
        "solutions": " ".join(f"{cost:.15g}" for cost in costs),
        "solution_seconds": " ".join(f"{min(each, outcome.seconds):.6g}" for each in seconds),
        "solution_expansions": " ".join(map(str, expansions)),
    }


def _limit_that_ended(status: Status, cell: Cell) -> float | None:
    if status == Status.TIME_LIMIT:
        return cell.limits.seconds
    if status == Status.EXPANSION_LIMIT:
        return cell.limits.expansions
    return cell.limits.memory if status == Status.MEMORY_LIMIT else None


def content_of(instance: Instance) -> int:
    text = repr(
        (instance.start, instance.goal, instance.published_cost, instance.domain.parameters)
    )
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest(), signed=True)


@lru_cache(maxsize=1)
def _goal_text(domain: Domain, goal: Goal) -> str:
    return domain.write_goal(goal)[:_LONGEST_TEXT]
