"""A report on whatever is stored: a comparison for each set of instances."""

from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from harness.config.names import proper_name
from harness.config.options import command_defaults
from harness.engine.outcome import LIMITS, Status
from harness.errors import InputError, unknown
from harness.report.compare import plots, profiles
from harness.report.compare.comparison import Comparison
from harness.report.compare.series import prepared, series_names
from harness.report.compare.where import is_condition, matching
from harness.report.render.document import Chart, Document, Exhibit, Section
from harness.report.render.verdicts import Judgement, known, saving, verdict
from harness.results.frames import stored_frame
from harness.text import printable

_MOST_LINES = 12  # series that one panel can tell apart
_NAMING = ("series", "heuristic", "algo")


def stored_report(
    results_dir: Path,
    where: Any = None,
    baseline: Any = None,
    labels: Any = None,
    study: bool = False,
) -> Document:
    """The user's own runs, and the study's too if that is asked for or there are no others."""
    rows = stored_frame(results_dir, study=study)
    if rows.empty:
        rows = stored_frame(results_dir)
    if rows.empty:
        raise InputError(f"no rows are stored in {results_dir}: use search-harness run first")
    return comparison_report(rows, where, baseline, labels)


def comparison_report(
    rows: pd.DataFrame, where: Any = None, baseline: Any = None, labels: Any = None
) -> Document:
    rows = prepared(rows if where is None else matching(rows, where))
    rows = rows.sort_values(["set", "algo", "heuristic", "depth_bound", "series"], kind="stable")
    candidates, shown = _baseline_rows(rows, baseline), _labelled(rows, labels)
    rows["series"] = rows["series"].map(shown)
    sections = []
    for number, (title, own) in enumerate(rows.groupby("set"), 1):
        name = f"{number}_{own['instances'].iloc[0]}"
        comparison = Comparison(own, shown.get(_plainest(candidates[candidates["set"] == title])))
        count = own["key"].nunique()
        size = f"{len(comparison.names):,} series ran on {count:,} instance{'s' * (count > 1)}."
        statement = comparison.conclusion or size
        if baseline is not None and not comparison.baseline:
            statement += " The baseline did not run on these instances."
        exhibits = list(_exhibits(name, comparison))
        sections.append(Section(name, title, statement, list(_verdicts(comparison)), exhibits))
    introduction = (
        f"This page compares {len(rows):,} searches{f' where {where}' if where else ''}. A series "
        "is one algorithm with one heuristic and one choice of settings, averaged over any seeds."
    )
    return Document("Your runs, compared", introduction, sections, is_for_papers=True)


def _labelled(rows: pd.DataFrame, labels: Any) -> dict[str | None, str]:
    """The name under which each series is shown."""
    if not isinstance(labels, Mapping | None):
        raise InputError("labels must be a mapping, such as {manhattan:MD}")
    given = (labels or {}).items()
    labels = {_as_stored(str(name), rows): printable(str(label)) for name, label in given}
    for name in labels.keys() - _names_in(rows):
        raise unknown("name in labels", name, _names_in(rows))
    shown = dict(zip(rows["series"], series_names(rows, labels), strict=True))
    if len(set(shown.values())) < len(shown):
        raise InputError("labels gives two series the same name")
    return shown


def _names_in(rows: pd.DataFrame) -> set[str]:
    return {name for column in _NAMING for name in rows[column].unique() if name}


def _as_stored(name: str, rows: pd.DataFrame) -> str:
    """A usual name, such as `hamming`, is stored under the proper one."""
    spellings = name, proper_name("algo", name), proper_name("heuristic", name)
    return next((each for each in spellings if each and each in _names_in(rows)), name)


def _baseline_rows(rows: pd.DataFrame, baseline: Any) -> pd.DataFrame:
    """The rows that `baseline` picks: by series, heuristic or algorithm, or by conditions."""
    if baseline is None:
        return rows.iloc[:0]
    if isinstance(baseline, str):
        for column in _NAMING:
            if (is_named := rows[column] == _as_stored(baseline, rows)).any():
                return rows[is_named]
        if not is_condition(baseline):
            raise unknown("baseline", baseline, _names_in(rows))
    return matching(rows, baseline, "baseline")


def _plainest(rows: pd.DataFrame) -> str | None:
    """Of the series that fit: the fewest settings, the default algorithm, the most solved."""
    usual = command_defaults("config")["algo"]["kind"]
    ranks = {
        name: (name.count("="), own["algo"].iloc[0] != usual, -own["is_solved"].sum())
        for name, own in rows.groupby("series")
    }
    return min(ranks, key=lambda name: ranks[name], default=None)


def _verdicts(comparison: Comparison) -> Iterator[Judgement]:
    rows = comparison.rows
    has_answer = rows["status"].isin([Status.SOLVED, Status.UNSOLVABLE, Status.CUTOFF])
    yield verdict(
        "Every search that reaches no limit finds a solution, or proves that there is none"
        + (" within its depth bound" if rows["depth_bound"].notna().any() else ""),
        rows,
        known(~has_answer, ~rows["status"].isin(LIMITS)),
        "{series} on {start}: {status}",
        is_promised=False,
    )
    solved, is_suboptimal = rows[rows["is_solved"]], comparison.is_suboptimal
    yield verdict(
        "Every path is optimal",
        solved,
        known(is_suboptimal, is_suboptimal | rows["is_optimal"].notna()),
        "{series} on {start}: cost {cost}, but a path of cost {best_cost} is known",
        is_promised=False,
        unit="paths",
        size="cost",
    )
    if len(informed := rows[rows["heuristic"] != ""]):
        yield verdict(
            "Every heuristic has h <= h* on the states that were checked",
            informed,
            informed["admissibility_violations"] > 0,
            "{series} on {start}: h > h* in {admissibility_violations} of {states_checked} states",
            is_promised=False,
        )
    if len(pairs := comparison.against_baseline):
        # The baseline may be the weakest series or the strongest, so the truer statement is given.
        baseline = comparison.baseline
        swap = {name: f"rival_{name}" for name in ("series", "expanded")}
        swapped = pairs.rename(columns=swap | {rival: name for name, rival in swap.items()})
        statements = (
            saving(f"Every series expands at most as many nodes as {baseline}", pairs),
            saving(f"Every series expands at least as many nodes as {baseline}", swapped),
        )
        yield min(statements, key=lambda statement: statement.broken)


def _exhibits(name: str, comparison: Comparison) -> Iterator[Exhibit]:
    paired, is_legible = comparison.paired, len(comparison.names) <= _MOST_LINES
    hint = (
        "" if is_legible else f" For more figures, pick at most {_MOST_LINES} series with where=."
    )
    yield comparison.table(name, "Each row is a series.")
    caption = f"{plots.OVERVIEW_CAPTION} {comparison.pairing}{hint}"
    yield Chart(f"{name}_overview", caption, partial(plots.overview, comparison))
    if not is_legible:
        return
    if paired["key"].nunique() > 1:
        caption = f"The nodes expanded, against the cost of the best solution. {comparison.pairing}"
        yield Chart(f"{name}_growth", caption, partial(plots.growth, comparison))
        if paired["seconds"].notna().any():
            caption = (
                f"Time against nodes expanded, with a point for each search. {comparison.pairing}"
            )
            yield Chart(f"{name}_seconds", caption, partial(plots.speed, comparison))
    yield from _profiles(name, comparison)
    if (pairs := comparison.against_baseline)["are_both_solved"].any():
        caption = (
            "Each point is an instance that both solved. Below the line, the baseline expands more."
        )
        yield Chart(f"{name}_baseline", caption, partial(plots.scatter, pairs, comparison))


def _profiles(name: str, comparison: Comparison) -> Iterator[Chart]:
    shared = comparison.shared
    count = shared["key"].nunique()
    tried = f"the {count:,} instances that all the series tried" if count > 1 else "one instance"
    if count > 1 and shared.loc[shared["is_solved"], "expanded"].notna().any():
        caption = (
            f"A cactus plot of {tried}: how many a series solves if each search has the given "
            "limit. A higher line is better."
        )
        yield Chart(f"{name}_cactus", caption, partial(profiles.cactus, comparison))
    if comparison.is_suboptimal.any() and comparison.paired["cost_ratio"].notna().any():
        caption = (
            "The share of the paths that cost at most the given multiple of the cheapest. "
            f"{comparison.pairing}"
        )
        yield Chart(f"{name}_costs", caption, partial(profiles.cost_over_optimum, comparison))
    rows = comparison.rows[comparison.rows["key"].isin(shared["key"])]
    if (rows["solution_expansions"].notna() & rows["best_cost"].notna()).any():
        caption = (
            f"An anytime plot of {tried}: the quality of the best path so far. "
            "It is 0 before the first path, and 1 for a cheapest one."
        )
        yield Chart(f"{name}_anytime", caption, partial(profiles.anytime, comparison))
