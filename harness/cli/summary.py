"""What a run printed for people: one instance in full, one cell, or a table of cells."""

import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import fmean

from harness.engine.outcome import LIMITS, Status
from harness.results.rows import Row
from harness.run.execution import CellResult
from harness.run.reuse import may_reuse
from harness.text import aligned, figure, with_settings

_LONGEST_MOVES = 600  # characters
_LIMIT_OPTIONS = dict(zip(LIMITS, ("seconds", "expansions", "memory_mb"), strict=True))
_CAVEAT = (
    "No violation here proves nothing about other states: for that, run python -m harness.audit."
)


def summary(results: Sequence[CellResult]) -> str:
    results = _with_shards_joined(results)
    if len(results) > 1:
        lines = _table(results)
    elif len(results[0].rows) == 1:
        lines = [_title(results[0]), "", *_one_instance(results[0])]
    else:
        lines = [_title(results[0]), "", *_one_cell(results[0])]
    return "\n".join([*lines, "", *_notes(results), ""])


def _with_shards_joined(results: Sequence[CellResult]) -> list[CellResult]:
    joined: dict[object, CellResult] = {}
    for place, result in enumerate(results):
        cell = result.cell
        key = (
            place
            if cell.settings["shard"] is None
            else (cell.key, repr(cell.asked_limits), id(cell.loaded))
        )
        so_far = joined.get(key, replace(result, rows=[], reused=0))
        joined[key] = replace(
            so_far, rows=so_far.rows + result.rows, reused=so_far.reused + result.reused
        )
    return list(joined.values())


def _named(result: CellResult, group: str) -> str:
    return with_settings(result.constants[group] or "", result.constants[f"{group}_settings"])


def _title(result: CellResult) -> str:
    heuristic, bound = _named(result, "heuristic"), result.cell.depth_bound
    title = _named(result, "algo") + (f" with {heuristic}" if heuristic else "")
    return f"{title} on {_named(result, 'instances')}" + (
        "" if bound is None else f", within {bound} moves"
    )


def _one_instance(result: CellResult) -> Iterator[str]:
    row = result.rows[0]
    instance = next(each for each in result.cell.loaded.instances if each.id == row.instance)
    domain = instance.domain
    goal = domain.draw(instance.goal[0]) if len(instance.goal) == 1 else row.goal or ""
    drawings = [["start", *domain.draw(instance.start).splitlines()], ["goal", *goal.splitlines()]]
    width = max(map(len, drawings[0])) + 4
    for line in range(max(map(len, drawings))):
        left, right = (lines[line] if line < len(lines) else "" for lines in drawings)
        yield f"  {left:{width}}{right}".rstrip()
    yield ""
    optimality = {
        True: " (optimal)",
        False: f" (suboptimal: the optimum is {figure(row.optimal_cost)})",
    }
    moves = row.moves or ""
    if len(moves) > _LONGEST_MOVES:
        moves = f"{moves[:_LONGEST_MOVES]} ... (format=json has them all)"
    yield from _facts(
        ("status", row.status + (f": {row.message}" if row.message else "")),
        ("cost", figure(row.cost, 6) + optimality.get(row.is_optimal, "")),  # type: ignore[arg-type]
        ("length", figure(row.length)),
        ("moves", moves),
        ("solutions", row.solutions or ""),
        *((name, figure(getattr(row, name))) for name in ("expanded", "generated", "reopened")),
        *((name, figure(getattr(row, name))) for name in ("peak_stored", "iterations", "h_start")),
        *_checks_and_time(result),
    )


def _one_cell(result: CellResult) -> Iterator[str]:
    rows = result.rows
    solved = [row for row in rows if row.status == Status.SOLVED]
    statuses = Counter(row.status for row in rows)
    judged = [row.is_optimal for row in solved if row.is_optimal is not None]
    goals = {row.goal for row in rows}
    unsolvable = next(
        (row for row in rows if row.status == Status.UNSOLVABLE and row.message), None
    )
    yield from _facts(
        ("goal", str(goals.pop()) if len(goals) == 1 else ""),
        (
            "instances",
            f"{len(rows):,}: " + ", ".join(f"{n:,} {name}" for name, n in statuses.items())
            if rows
            else "none",
        ),
        (
            "unsolvable",
            f"instance {unsolvable.instance}, for one: {unsolvable.message}" if unsolvable else "",
        ),
        ("optimal", f"{sum(judged):,} of {len(judged):,} paths" if judged else ""),
        ("mean cost", _mean(solved, "cost", 4)),
        *(
            (f"mean {name}", _mean(solved, name, 1))
            for name in ("expanded", "generated", "reopened")
        ),
        *_checks_and_time(result),
    )


def _checks_and_time(result: CellResult) -> Iterator[tuple[str, str]]:
    rows = result.rows
    overestimates = _total(rows, "admissibility_violations")
    if overestimates is not None:
        checks = " and ".join(sorted({f"check={row.check}" for row in rows if row.check}))
        inconsistencies = _total(rows, "consistency_violations")
        found = f"{overestimates:,} of admissibility, {inconsistencies:,} of consistency"
        yield "violations", f"{found}, in {_total(rows, 'states_checked'):,} states ({checks})"
    if overestimates or result.cell.is_declared_admissible:
        yield "procedure", result.cell.algorithm.procedure(is_admissible=not overestimates)
    if (calls := _total(rows, "h_calls")) is not None:
        yield "calls of h", f"{calls:,}, in {figure(_total(rows, 'h_seconds'), 6)} s"
    yield "seconds", figure(_total(rows, "seconds"), 6)


def _table(results: Sequence[CellResult]) -> list[str]:
    limits_vary = len({repr(result.cell.asked_limits) for result in results}) > 1
    header = ("algo", "heuristic", "instances", "limits", "bound", "solved", "others", "suboptimal")
    header += ("mean cost", "mean expanded", "h>h*", "inconsistent", "seconds")  # type: ignore[assignment]
    lines = []
    for result in results:
        rows = result.rows
        solved = [row for row in rows if row.status == Status.SOLVED]
        others = Counter(row.status for row in rows if row.status != Status.SOLVED)
        limits = (
            f"{key}={value}"
            for key, value in result.cell.asked_limits.items()
            if value not in (None, "auto")
        )
        lines.append(
            [
                *(_named(result, group) for group in ("algo", "heuristic", "instances")),
                " ".join(limits) if limits_vary else "",
                figure(result.cell.depth_bound),
                f"{len(solved):,}/{len(rows):,}",
                ", ".join(f"{count:,} {status}" for status, count in others.items()),
                figure(sum(row.is_optimal is False for row in rows) or None),
                *(_mean(solved, "cost", 2), _mean(solved, "expanded", 0)),
                figure(_total(rows, "admissibility_violations")),
                figure(_total(rows, "consistency_violations")),
                f"{_total(rows, 'seconds') or 0:.3f}",
            ]
        )
    return aligned(header, lines, text_columns=4)


def _notes(results: Sequence[CellResult]) -> Iterator[str]:
    rows = [row for result in results for row in result.rows]
    statuses = {row.status for row in rows}
    if len(rows) > 1 and statuses != {Status.SOLVED}:
        yield "Means are over the instances that each cell solved."
    if options := [
        f"limits.{option}" for status, option in _LIMIT_OPTIONS.items() if status in statuses
    ]:
        yield f"Raising {' or '.join(options)} reruns only the rows that reached it."
    if any(row.admissibility_violations == 0 for row in rows):
        yield _CAVEAT
    reused = sum(result.reused for result in results)
    folders = " and ".join(dict.fromkeys(str(result.cell.results_dir) for result in results))
    count = f"{len(rows):,} row{'s' * (len(rows) != 1)}"
    yield f"{count} in {folders}: {reused:,} reused, {len(rows) - reused:,} new."
    if any(each.cell.settings["reuse"] == "auto" and not may_reuse(each.cell) for each in results):
        yield "Rows from your own code are measured each time. To resume instead, add reuse=true."


def _facts(*facts: tuple[str, str]) -> Iterator[str]:
    for name, value in facts:
        yield from textwrap.wrap(
            value,
            100,
            initial_indent=f"  {name:16}",
            subsequent_indent=" " * 18,
            break_on_hyphens=False,
        )


def _total(rows: Sequence[Row], name: str) -> float | None:
    values = [value for row in rows if (value := getattr(row, name)) is not None]
    return sum(values) if values else None


def _mean(rows: Sequence[Row], name: str, digits: int) -> str:
    values = [value for row in rows if (value := getattr(row, name)) is not None]
    return figure(fmean(values), digits) if values else ""
