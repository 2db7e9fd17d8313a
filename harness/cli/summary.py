"""What a run printed for people: one instance in full, one cell, or a table of cells."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

from harness.cli.remarks import (
    closing_notes,
    cpus_of,
    mean_text,
    option_name,
    paths_at_a_limit,
    row_messages,
    title_of,
)
from harness.engine.outcome import LIMITS, Status
from harness.results.columns import Rows
from harness.results.rows import Row
from harness.run.execution import CellResult
from harness.text import aligned, columns_in, figure, padded, printable, wrapped

_LONGEST_MOVES, _WIDEST_GOAL = 600, 60  # characters


def summary(results: Sequence[CellResult]) -> str:
    results = _with_shards_joined(results)
    if len(results) > 1:
        lines = _table(results)
    elif len(results[0].rows) == 1:
        lines = [title_of(results[0]), "", *_one_instance(results[0])]
    else:
        lines = [title_of(results[0]), "", *_one_cell(results[0])]
    return "\n".join(
        map(printable, [*lines, "", *row_messages(results), *closing_notes(results), ""])
    )


def _with_shards_joined(results: Sequence[CellResult]) -> list[CellResult]:
    joined: dict[object, CellResult] = {}
    for place, result in enumerate(results):
        cell = result.cell
        key = (
            place
            if cell.settings["shard"] is None
            else (cell.key, repr(cell.asked_limits), id(cell.loaded), cell.settings["workers"])
        )
        if so_far := joined.get(key):
            rows = Rows.of([so_far.rows, result.rows])
            result = replace(so_far, rows=rows, reused=so_far.reused + result.reused)
        joined[key] = result
    return list(joined.values())


def _one_instance(result: CellResult) -> Iterator[str]:
    row = result.rows[0]
    instance = next(each for each in result.cell.loaded.instances if each.id == row.instance)
    domain = instance.domain
    goal = "\n".join(wrapped(row.goal or "", _WIDEST_GOAL))
    if len(instance.goal) == 1:
        goal = domain.draw(instance.goal[0])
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
    if row.status in LIMITS and row.cost is not None:
        return f"{figure(row.cost, 6)} (the best path that was found before the limit)"
    if row.is_optimal is None:
        return figure(row.cost, 6)
    verdict = f"suboptimal: the optimum is {figure(row.optimal_cost, 6)}"
    return f"{figure(row.cost, 6)} ({'optimal' if row.is_optimal else verdict})"


def _one_cell(result: CellResult) -> Iterator[str]:
    rows = result.rows
    solved, statuses = rows.with_status(Status.SOLVED), rows.counts("status")
    judged, goals = solved.known("is_optimal"), rows.counts("goal")
    unsolvable = next((row for row in rows.with_status(Status.UNSOLVABLE) if row.message), None)
    yield from _facts(
        ("goal", str(next(iter(goals))) if len(goals) == 1 else ""),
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
        ("optimal", f"{judged.sum():,.0f} of {len(judged):,} paths" if len(judged) else ""),
        ("mean cost", mean_text(solved, "cost", 4)),
        ("at a limit", paths_at_a_limit(rows)),
        *(
            (f"mean {name}", mean_text(solved, name, 1))
            for name in ("expanded", "generated", "reopened")
        ),
        *_checks_and_time(result),
    )


def _instance(row: Row) -> str:
    return row.name or f"instance {row.instance}"


def _checks_and_time(result: CellResult) -> Iterator[tuple[str, str]]:
    rows = result.rows
    overestimates = rows.total("admissibility_violations")
    if overestimates is not None:
        checks = " and ".join(f"check={check}" for check in sorted(rows.counts("check")))
        inconsistencies = rows.total("consistency_violations")
        found = f"{overestimates:,.0f} of admissibility, {inconsistencies:,.0f} of consistency"
        yield "violations", f"{found}, in {rows.total('states_checked'):,.0f} states ({checks})"
    if overestimates or result.cell.is_declared_admissible:
        yield "procedure", result.cell.algorithm.procedure(is_admissible=not overestimates)
    if (calls := rows.total("h_calls")) is not None:
        yield "calls of h", f"{calls:,.0f}, in {figure(rows.total('h_seconds'), 6)} s"
    yield "counted by", ", ".join(sorted(rows.counts("counted_by")))
    yield "seconds", figure(rows.total("seconds"), 6) if len(cpus_of(rows)) == 1 else ""


def _table(results: Sequence[CellResult]) -> list[str]:
    limits_vary = len({repr(result.cell.asked_limits) for result in results}) > 1
    # Times are shown for one CPU only: that of the newest row.
    newest = (each.rows[each.rows.column("finished").argmax()] for each in results if each.rows)
    cpu = max(((row.finished, row.cpu) for row in newest), default=(0, None))[1]
    records = []
    for result in results:
        cell, rows = result.cell, result.rows
        solved, others = rows.with_status(Status.SOLVED), rows.counts("status")
        del others[Status.SOLVED]
        limits = (
            f"{key}={value}"
            for key, value in cell.asked_limits.items()
            if value not in (None, "auto")
        )
        is_timed = cpus_of(rows) <= {cpu}
        seconds, cpu_seconds = (
            f"{rows.total(name) or 0:.3f}" if is_timed else ""
            for name in ("seconds", "cpu_seconds")
        )
        records.append(
            {
                **{
                    group: option_name(result, group)
                    for group in ("algo", "heuristic", "instances")
                },
                "limits": " ".join(limits) if limits_vary else "",
                "workers": figure(rows[0].workers) if rows and cell.compares_workers else "",
                "bound": figure(cell.depth_bound),
                "solved": f"{len(solved):,}/{len(rows):,}",
                "others": ", ".join(f"{count:,} {status}" for status, count in others.items()),
                "suboptimal": figure(solved.values("is_optimal").count(False) or None),
                "mean cost": mean_text(solved, "cost", 2),
                "mean expanded": mean_text(solved, "expanded", 0),
                "h>h*": figure(rows.total("admissibility_violations")),
                "inconsistent": figure(rows.total("consistency_violations")),
                "seconds": seconds,
                "CPU seconds": cpu_seconds if cell.compares_workers else "",
            }
        )
    return aligned(list(records[0]), [list(each.values()) for each in records], text_columns=4)


def _facts(*facts: tuple[str, str]) -> Iterator[str]:
    for name, value in facts:
        yield from textwrap.wrap(
            printable(value),
            100,
            initial_indent=f"  {name:16}",
            subsequent_indent=" " * 18,
            break_on_hyphens=False,
        )
