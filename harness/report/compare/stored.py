"""A report on whatever is stored: a comparison for each set of instances."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from harness.engine.outcome import Status
from harness.errors import InputError, unknown
from harness.report.compare import plots
from harness.report.compare.comparison import Comparison
from harness.report.compare.series import prepared
from harness.report.compare.where import is_condition, matching
from harness.report.render.document import Chart, Exhibit, Report, Section
from harness.report.render.verdicts import Verdict, known, saving, verdict
from harness.results.frames import stored_frame

_MOST_LINES = 12  # series that one panel can tell apart
_NAMING = ("series", "heuristic", "algo")


def stored_report(results_dir: Path, where: Any = None, baseline: Any = None) -> Report:
    rows = stored_frame(results_dir)
    if rows.empty:
        raise InputError(f"no rows are stored in {results_dir}: run python -m harness first")
    return comparison_report(rows, where, baseline)


def comparison_report(rows: pd.DataFrame, where: Any = None, baseline: Any = None) -> Report:
    rows = prepared(rows if where is None else matching(rows, where))
    rows = rows.sort_values(["set", "algo", "heuristic", "depth_bound", "series"], kind="stable")
    candidates = _baseline_rows(rows, baseline)
    sections = []
    for number, (title, own) in enumerate(rows.groupby("set"), 1):
        name = f"{number}_{own['instances'].iloc[0]}"
        comparison = Comparison(own, _plainest(candidates[candidates["set"] == title]))
        count = own["key"].nunique()
        statement = f"{len(comparison.names):,} series on {count:,} instance{'s' * (count > 1)}."
        if baseline is not None and not comparison.baseline:
            statement += " The baseline did not run on them."
        exhibits = list(_exhibits(name, comparison))
        sections.append(Section(name, title, statement, list(_verdicts(comparison)), exhibits))
    introduction = (
        f"A comparison of {len(rows):,} stored rows{f' where {where}' if where else ''}. "
        "A series is one cell, or the cells that differ only in a seed: their values are averaged "
        "for each instance, which counts as solved only if every seed solved it."
    )
    return Report("Stored results", introduction, sections)


def _baseline_rows(rows: pd.DataFrame, baseline: Any) -> pd.DataFrame:
    """The rows that `baseline` picks: by series, heuristic or algorithm, or by conditions."""
    if baseline is None:
        return rows.iloc[:0]
    if isinstance(baseline, str):
        for column in _NAMING:
            if (is_named := rows[column] == baseline).any():
                return rows[is_named]
        if not is_condition(baseline):
            names = {name for column in _NAMING for name in rows[column].unique() if name}
            raise unknown("baseline", baseline, names)
    return matching(rows, baseline, "baseline")


def _plainest(rows: pd.DataFrame) -> str | None:
    """Of the series that fit: the fewest settings, then A*, then the most instances solved."""
    ranks = {
        name: (name.count("="), own["algo"].iloc[0] != "astar", -own["is_solved"].sum())
        for name, own in rows.groupby("series")
    }
    return min(ranks, key=lambda name: ranks[name], default=None)


def _verdicts(comparison: Comparison) -> Iterator[Verdict]:
    rows = comparison.rows
    yield verdict(
        "Every search finds a solution, or proves that there is none",
        rows,
        ~rows["status"].isin([Status.SOLVED, Status.UNSOLVABLE]),
        "{series} on {start}: {status}",
        is_promised=False,
    )
    solved, is_suboptimal = rows[rows["is_solved"]], comparison.is_suboptimal
    yield verdict(
        "Every path is optimal",
        solved,
        known(is_suboptimal, is_suboptimal | rows["is_optimal"].notna()),
        "{series} on {start}: cost {cost}, where {best_cost} is known",
        is_promised=False,
        unit="paths",
        size="cost",
    )
    if len(informed := rows[rows["heuristic"] != ""]):
        yield verdict(
            "No heuristic overestimates on the states that were checked",
            informed,
            informed["admissibility_violations"] > 0,
            "{series} on {start}: {admissibility_violations} of {states_checked} states",
            is_promised=False,
        )
    if len(pairs := comparison.against_baseline):
        yield saving(f"No series expands more nodes than {comparison.baseline}", pairs)


def _exhibits(name: str, comparison: Comparison) -> Iterator[Exhibit]:
    paired, is_legible = comparison.paired, len(comparison.names) <= _MOST_LINES
    hint = "" if is_legible else f" With where= and {_MOST_LINES} series or fewer, more is drawn."
    yield comparison.table(name, "Every series.")
    caption = f"Coverage, and means with their intervals. {comparison.pairing}{hint}"
    yield Chart(f"{name}_overview", caption, partial(plots.overview, comparison))
    if not is_legible:
        return
    if paired["key"].nunique() > 1:
        caption = f"Expansions by the cost of the solution. {comparison.pairing}"
        yield Chart(f"{name}_growth", caption, partial(plots.growth, comparison))
        caption = f"Nodes against seconds, with a point for each search. {comparison.pairing}"
        yield Chart(f"{name}_seconds", caption, partial(plots.speed, comparison))
    if (pairs := comparison.against_baseline)["are_both_solved"].any():
        caption = "The instances that both solved. Below the line, the baseline expands more."
        yield Chart(f"{name}_baseline", caption, partial(plots.scatter, pairs, comparison))
