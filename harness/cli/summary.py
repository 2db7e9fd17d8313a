"""What a run printed for people: one instance in full, one cell, or a table of cells."""

import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from statistics import fmean

from harness.engine.outcome import LIMITS, Status
from harness.results.rows import Row
from harness.run.execution import CellResult
from harness.run.reuse import may_reuse
from harness.text import aligned, columns_in, figure, padded, printable, with_settings

_LONGEST_MOVES = 600  # characters
_MOST_MESSAGES = 3  # of one cell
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
    return "\n".join(map(printable, [*lines, "", *_messages(results), *_notes(results), ""]))


def _with_shards_joined(results: Sequence[CellResult]) -> list[CellResult]:
    joined: dict[object, CellResult] = {}
    for place, result in enumerate(results):
        cell = result.cell
        key = (
            place
            if cell.settings["shard"] is None
            else (cell.key, repr(cell.asked_limits), id(cell.loaded), cell.settings["workers"])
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
    starts, goals = (
        [title, *map(printable, drawing.rstrip("\n").split("\n"))]
        for title, drawing in (("start", domain.draw(instance.start)), ("goal", goal))
    )
    width = max(map(columns_in, starts)) + 4
    for left, right in zip_longest(starts, goals, fillvalue=""):
        yield f"  {padded(left, width)}{right}".rstrip()
    yield ""
    moves = domain.write_solution(row.moves, row.cost or 0) if row.moves else ""
    is_listing = "\n" in moves and "\n" not in (row.moves or "")  # a plan, with an action a line
    if len(moves) > _LONGEST_MOVES and not is_listing:
        moves = f"{moves[:_LONGEST_MOVES]} ... (format=json has them all)"
    yield from _facts(
        ("instance", row.name or ""),
        ("status", row.status + (f": {row.message}" if row.message else "")),
        ("cost", _cost(row)),
        ("length", figure(row.length)),
    )
    if is_listing:
        for at, line in enumerate(moves.splitlines()):
            yield f"  {'' if at else 'moves':16}{line}"
    yield from _facts(
        ("moves", "" if is_listing else moves),
        ("solutions", row.solutions or ""),
        *((name, figure(getattr(row, name))) for name in ("expanded", "generated", "reopened")),
        *((name, figure(getattr(row, name))) for name in ("peak_stored", "iterations", "h_start")),
        *_checks_and_time(result),
    )


def _cost(row: Row) -> str:
    if (best := _best_at_a_limit(row)) is not None:
        return f"{figure(best, 6)} (the best path that was found before the limit)"
    if row.is_optimal is None:
        return figure(row.cost, 6)
    verdict = f"suboptimal: the optimum is {figure(row.optimal_cost, 6)}"
    return f"{figure(row.cost, 6)} ({'optimal' if row.is_optimal else verdict})"


def _best_at_a_limit(row: Row) -> float | None:
    return row.cost if row.status in LIMITS else None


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
            f"{_instance(unsolvable)}, for one: {unsolvable.message}" if unsolvable else "",
        ),
        ("optimal", f"{sum(judged):,} of {len(judged):,} paths" if judged else ""),
        ("mean cost", _mean(solved, "cost", 4)),
        ("at a limit", _paths_at_a_limit(rows)),
        *(
            (f"mean {name}", _mean(solved, name, 1))
            for name in ("expanded", "generated", "reopened")
        ),
        *_checks_and_time(result),
    )


def _instance(row: Row) -> str:
    return row.name or f"instance {row.instance}"


def _paths_at_a_limit(rows: Sequence[Row]) -> str:
    stopped = [row for row in rows if _best_at_a_limit(row) is not None]
    mean = _mean(stopped, "cost", 4)
    return f"{len(stopped):,} had found a path, of mean cost {mean}" if stopped else ""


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
    yield "counted by", ", ".join(sorted({row.counted_by for row in rows if row.counted_by}))
    yield "seconds", figure(_total(rows, "seconds"), 6) if len(_cpus(rows)) == 1 else ""


def _table(results: Sequence[CellResult]) -> list[str]:
    limits_vary = len({repr(result.cell.asked_limits) for result in results}) > 1
    # Times are shown for one CPU only: that of the newest row.
    every_row = [row for result in results for row in result.rows]
    cpu = max(every_row, key=lambda row: row.finished).cpu if every_row else None
    records = []
    for result in results:
        cell, rows = result.cell, result.rows
        solved = [row for row in rows if row.status == Status.SOLVED]
        others = Counter(row.status for row in rows if row.status != Status.SOLVED)
        limits = (
            f"{key}={value}"
            for key, value in cell.asked_limits.items()
            if value not in (None, "auto")
        )
        is_timed = _cpus(rows) <= {cpu}
        seconds, cpu_seconds = (
            f"{_total(rows, name) or 0:.3f}" if is_timed else ""
            for name in ("seconds", "cpu_seconds")
        )
        records.append(
            {
                **{group: _named(result, group) for group in ("algo", "heuristic", "instances")},
                "limits": " ".join(limits) if limits_vary else "",
                "workers": figure(rows[0].workers) if rows and cell.compares_workers else "",
                "bound": figure(cell.depth_bound),
                "solved": f"{len(solved):,}/{len(rows):,}",
                "others": ", ".join(f"{count:,} {status}" for status, count in others.items()),
                "suboptimal": figure(sum(row.is_optimal is False for row in solved) or None),
                "mean cost": _mean(solved, "cost", 2),
                "mean expanded": _mean(solved, "expanded", 0),
                "h>h*": figure(_total(rows, "admissibility_violations")),
                "inconsistent": figure(_total(rows, "consistency_violations")),
                "seconds": seconds,
                "CPU seconds": cpu_seconds if cell.compares_workers else "",
            }
        )
    return aligned(list(records[0]), [list(each.values()) for each in records], text_columns=4)


def _messages(results: Sequence[CellResult]) -> Iterator[str]:
    """What the rows say about themselves, where nothing above has room for it."""
    if len(results) == 1 and len(results[0].rows) == 1:
        return
    for result in results:
        rows, is_table = result.rows, len(results) > 1
        # Errors go to the standard error, and a proof that there is no path needs no remark.
        messages = Counter(
            row.message
            for row in rows
            if row.message and row.status not in (Status.ERROR, Status.UNSOLVABLE)
        )
        remarks = [
            f"in {count:,} of {len(rows):,} rows, {message}"
            for message, count in messages.most_common(_MOST_MESSAGES)
        ]
        if is_table and (paths := _paths_at_a_limit(rows)):
            remarks.append(f"of the searches that reached a limit, {paths}")
        if is_table and any(row.counted_by for row in rows):
            remarks.append("the counts are the program's own")
        for remark in remarks:
            sentence = f"{_title(result)}: {remark}" if is_table else f"I{remark[1:]}"
            yield sentence.rstrip(".") + "."


def _notes(results: Sequence[CellResult]) -> Iterator[str]:
    yield from dict.fromkeys(note for result in results for note in result.cell.loaded.notes)
    rows = [row for result in results for row in result.rows]
    statuses = {row.status for row in rows}
    if len(rows) > 1 and statuses != {Status.SOLVED}:
        yield "Means are over the instances that each cell solved."
    if len(_cpus(rows)) > 1:
        yield "Some times are left out, as they come from different CPUs. reuse=false times all."
    if options := [
        f"limits.{option}" for status, option in _LIMIT_OPTIONS.items() if status in statuses
    ]:
        yield f"Raising {' or '.join(options)} reruns only the rows that reached it."
    is_checked = any(row.admissibility_violations is not None for row in rows)
    if is_checked and not any(
        row.admissibility_violations or row.consistency_violations for row in rows
    ):
        yield _CAVEAT
    reused = sum(result.reused for result in results)
    folders = " and ".join(
        dict.fromkeys(str(result.cell.settings["results_dir"]) for result in results)
    )
    count = f"{len(rows):,} row{'s' * (len(rows) != 1)}"
    yield f"{count} in {folders}: {reused:,} reused, {len(rows) - reused:,} new."
    if any(each.cell.settings["reuse"] == "auto" and not may_reuse(each.cell) for each in results):
        yield "Rows from your own code are measured each time. To resume instead, add reuse=true."


def _facts(*facts: tuple[str, str]) -> Iterator[str]:
    for name, value in facts:
        yield from textwrap.wrap(
            printable(value),
            100,
            initial_indent=f"  {name:16}",
            subsequent_indent=" " * 18,
            break_on_hyphens=False,
        )


def _cpus(rows: Sequence[Row]) -> set[str | None]:
    return {row.cpu for row in rows}


def _total(rows: Sequence[Row], name: str) -> float | None:
    values = [value for row in rows if (value := getattr(row, name)) is not None]
    return sum(values) if values else None


def _mean(rows: Sequence[Row], name: str, digits: int) -> str:
    values = [value for row in rows if (value := getattr(row, name)) is not None]
    return figure(fmean(values), digits) if values else ""
