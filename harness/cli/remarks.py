"""The sentences that follow a summary, and the phrases that they share with it."""

from collections.abc import Iterator, Sequence

from harness.engine.outcome import LIMITS, Status
from harness.results.columns import Rows
from harness.run.execution import CellResult
from harness.run.reuse import may_reuse
from harness.text import figure, with_settings

_MOST_MESSAGES = 3  # of one cell
_LIMIT_OPTIONS = dict(zip(LIMITS, ("seconds", "expansions", "memory_mb"), strict=True))
_CAVEAT = "No violation was seen in these states. To check all states, run search-harness audit."


def row_messages(results: Sequence[CellResult]) -> Iterator[str]:
    """What the rows say about themselves, where nothing above has room for it."""
    if len(results) == 1 and len(results[0].rows) == 1:
        return
    for result in results:
        rows, is_table = result.rows, len(results) > 1
        # Errors go to the standard error, and a proof that there is no path needs no remark.
        status = rows.column("status")
        messages = rows.where((status != Status.ERROR) & (status != Status.UNSOLVABLE)).counts(
            "message"
        )
        remarks = [
            f"in {count:,} of {len(rows):,} rows, {message}"
            for message, count in messages.most_common(_MOST_MESSAGES)
        ]
        if is_table and (paths := paths_at_a_limit(rows)):
            remarks.append(f"of the searches that reached a limit, {paths}")
        if is_table and rows.counts("counted_by"):
            remarks.append("the counts are the program's own")
        for remark in remarks:
            sentence = (
                f"{title_of(result)}: {remark}" if is_table else remark[0].upper() + remark[1:]
            )
            yield sentence.rstrip(".") + "."


def closing_notes(results: Sequence[CellResult]) -> Iterator[str]:
    yield from dict.fromkeys(note for result in results for note in result.cell.loaded.notes)
    every = [result.rows for result in results]
    count, statuses = sum(map(len, every)), {at for rows in every for at in rows.counts("status")}
    if count > 1 and statuses != {Status.SOLVED}:
        yield "Means are over the instances that each cell solved."
    if len(set().union(*map(cpus_of, every))) > 1:
        yield "Some times come from other CPUs and are left out. Add reuse=false to time them here."
    if options := [
        f"limits.{option}" for status, option in _LIMIT_OPTIONS.items() if status in statuses
    ]:
        yield f"Raising {' or '.join(options)} reruns only the rows that reached it."
    properties = "admissibility_violations", "consistency_violations"
    if {rows.total(name) for rows in every for name in properties} - {None} == {0}:
        yield _CAVEAT
    reused = sum(result.reused for result in results)
    folders = " and ".join(
        dict.fromkeys(str(result.cell.settings["results_dir"]) for result in results)
    )
    counted = f"{count:,} row{'s' * (count != 1)}"
    yield f"{counted} in {folders}: {reused:,} reused, {count - reused:,} new."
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


def paths_at_a_limit(rows: Rows) -> str:
    stopped = rows.with_status(*LIMITS)
    count, mean = len(stopped.known("cost")), mean_text(stopped, "cost", 4)
    return f"{count:,} had found a path, of mean cost {mean}" if count else ""


def cpus_of(rows: Rows) -> set[str | None]:
    return set(rows.values("cpu"))


def mean_text(rows: Rows, name: str, digits: int) -> str:
    known = rows.known(name)
    return figure(known.mean(), digits) if len(known) else ""
