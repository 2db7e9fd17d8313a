"""The sentences that follow a summary, and the phrases that they share with it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import fmean

from harness.engine.outcome import LIMITS, Status
from harness.results.rows import Row
from harness.run.execution import CellResult
from harness.run.reuse import may_reuse
from harness.text import figure, with_settings

_MOST_MESSAGES = 3  # of one cell
_LIMIT_OPTIONS = dict(zip(LIMITS, ("seconds", "expansions", "memory_mb"), strict=True))
_CAVEAT = "No violation was seen in these states. To check all states, run python -m harness.audit."


def row_messages(results: Sequence[CellResult]) -> Iterator[str]:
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
        if is_table and (paths := paths_at_a_limit(rows)):
            remarks.append(f"of the searches that reached a limit, {paths}")
        if is_table and any(row.counted_by for row in rows):
            remarks.append("the counts are the program's own")
        for remark in remarks:
            sentence = (
                f"{title_of(result)}: {remark}" if is_table else remark[0].upper() + remark[1:]
            )
            yield sentence.rstrip(".") + "."


def closing_notes(results: Sequence[CellResult]) -> Iterator[str]:
    yield from dict.fromkeys(note for result in results for note in result.cell.loaded.notes)
    rows = [row for result in results for row in result.rows]
    statuses = {row.status for row in rows}
    if len(rows) > 1 and statuses != {Status.SOLVED}:
        yield "Means are over the instances that each cell solved."
    if len(cpus_of(rows)) > 1:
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


def option_name(result: CellResult, group: str) -> str:
    return with_settings(result.constants[group] or "", result.constants[f"{group}_settings"])


def title_of(result: CellResult) -> str:
    heuristic, bound = option_name(result, "heuristic"), result.cell.depth_bound
    title = option_name(result, "algo") + (f" with {heuristic}" if heuristic else "")
    return f"{title} on {option_name(result, 'instances')}" + (
        "" if bound is None else f", within {bound} moves"
    )


def best_at_a_limit(row: Row) -> float | None:
    return row.cost if row.status in LIMITS else None


def paths_at_a_limit(rows: Sequence[Row]) -> str:
    stopped = [row for row in rows if best_at_a_limit(row) is not None]
    mean = mean_text(stopped, "cost", 4)
    return f"{len(stopped):,} had found a path, of mean cost {mean}" if stopped else ""


def cpus_of(rows: Sequence[Row]) -> set[str | None]:
    return {row.cpu for row in rows}


def mean_text(rows: Sequence[Row], name: str, digits: int) -> str:
    values = [value for row in rows if (value := getattr(row, name)) is not None]
    return figure(fmean(values), digits) if values else ""
