"""Builds the row of one search. No other code fills in a row."""

import time
from collections.abc import Sequence
from functools import lru_cache
from hashlib import blake2b
from typing import Any

import numpy as np

from harness.compiler import Array
from harness.declarations.domain import Domain
from harness.declarations.instances import Instance
from harness.engine.outcome import Outcome, Status
from harness.engine.protocols import Goal
from harness.results.columns import Rows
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
    notes = checked.verdict.message, checked.message, message, getattr(outcome, "message", None)
    return Row(
        instance=instance.id,
        name=instance.name,
        message="; ".join(filter(None, notes)) or None,
        start=instance.domain.write(instance.start)[:_LONGEST_TEXT],
        goal=_goal_text(instance.domain, instance.goal),
        content=contents_of([instance])[0],
        **_findings(cell, outcome, checked),
    )


def rows_of(
    cell: Cell,
    instances: Sequence[Instance],
    starts: Array,
    goals: Array,
    outcome: Outcome,
    checked: Checked,
) -> Rows:
    """The same for a batch. Here the numbers of `outcome` and `checked` are arrays."""
    domain = instances[0].domain
    has_one_goal = (goals == goals[0]).all()
    columns = {
        "instance": [each.id for each in instances],
        "name": [each.name for each in instances],
        "start": _texts(domain, starts),
        "goal": _goal_text(domain, instances[0].goal) if has_one_goal else _texts(domain, goals),
        "content": contents_of(instances),
    }
    return Rows.new(len(instances), columns | _findings(cell, outcome, checked))


def _findings(cell: Cell, outcome: Outcome | Status, checked: Checked) -> dict[str, Any]:
    status = checked.verdict.status or (outcome if isinstance(outcome, Status) else outcome.status)
    violations, is_informed = checked.violations, cell.heuristic is not None
    return {
        "status": str(status),
        "cost": checked.cost,
        "length": checked.length,
        "optimal_cost": checked.verdict.optimal_cost,
        "is_optimal": checked.verdict.is_optimal,
        "h_start": checked.h_start if is_informed else None,
        "expanded_below_optimal": checked.below_optimal,
        "admissibility_violations": violations.inadmissible if violations and is_informed else None,
        "consistency_violations": violations.inconsistent if violations and is_informed else None,
        "check": checked.method,
        "states_checked": violations.states if violations else None,
        "moves": checked.moves,
        "limit": _limit_that_ended(status, cell),
        "finished": time.time(),
        **({} if isinstance(outcome, Status) else _measurements(outcome)),
    }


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


def contents_of(instances: Sequence[Instance]) -> list[int]:
    """A digest of each instance, which tells versions of one id apart."""
    digests, last, rest = [], None, b""
    for _, domain, start, goal, cost, _, _, _ in instances:
        if (shared := (goal, cost, domain.parameters)) != last:
            last, rest = shared, repr(shared)[1:].encode()
        digests.append(blake2b(b"(%r, %b" % (start, rest), digest_size=8).digest())
    return list(np.frombuffer(b"".join(digests), ">i8").tolist())


def _texts(domain: Domain, states: Array) -> list[str]:
    return [text[:_LONGEST_TEXT] for text in domain.write_all(states)]


@lru_cache(maxsize=1)
def _goal_text(domain: Domain, goal: Goal) -> str:
    return domain.write_goal(goal)[:_LONGEST_TEXT]
