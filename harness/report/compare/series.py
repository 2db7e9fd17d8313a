"""Rows grouped for comparing: a series is a cell, or the cells that differ only in a seed."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from itertools import starmap

import pandas as pd

from harness.report.render.palette import colours_for
from harness.text import printable, with_settings

INSTANCE = ["instances", "instances_settings", "instances_version", "instance", "content"]
_NAMING = ["algo", "algo_settings", "heuristic", "heuristic_settings", "depth_bound"]
MEASURES = ["cost", "length", "optimal_cost", "expanded", "generated", "peak_stored", "seconds"]
REQUIRED_COLUMNS = [
    *INSTANCE,
    *_NAMING,
    *MEASURES,
    *("status", "start", "cell", "cpu", "workers", "compares_workers", "is_optimal"),
    *("admissibility_violations", "states_checked"),
    *("solutions", "solution_seconds", "solution_expansions"),
]
_SEED = re.compile(r"(?<!\S)seed=\d+|(?<=[{,])seed:\d+(?:,|(?=}))")


def prepared(rows: pd.DataFrame, blind_colours: Mapping[str, str] | None = None) -> pd.DataFrame:
    """The rows with the columns `series`, `colour`, `set`, `key`, `is_solved` and `best_cost`.

    The last is the least cost that is known for the instance, if only from another series.
    """
    rows = rows.astype(dict.fromkeys(MEASURES, float)).reset_index(drop=True)
    texts = ["heuristic", "algo_settings", "heuristic_settings", "cpu", *INSTANCE[:3]]
    rows[texts] = rows[texts].fillna("")
    is_blind, key = rows["heuristic"] == "", rows.groupby(INSTANCE).ngroup()
    colours = colours_for(
        rows["heuristic"][~is_blind].unique(), rows["algo"][is_blind].unique(), blind_colours or {}
    )
    return rows.assign(
        series=series_names(rows, {}),
        set=_names(rows[INSTANCE[:2]], _named),
        colour=rows["heuristic"].mask(is_blind, rows["algo"]).map(colours),
        key=key,
        is_solved=rows["status"] == "solved",
        best_cost=rows[["cost", "optimal_cost"]].min(axis=1).groupby(key).transform("min"),
    )


def series_names(rows: pd.DataFrame, labels: Mapping[str, str]) -> pd.Series:
    """`labels` stand in for the names of algorithms, of heuristics, or of whole series."""
    workers = rows["workers"].where(rows["compares_workers"].fillna(False))
    varies = (
        workers.groupby([rows[name] for name in _NAMING], dropna=False).transform("nunique") > 1
    )
    naming = rows[_NAMING].assign(weight=rows.get("algo.weight"), workers=workers.where(varies))
    # Two cells may have one name, as two lambdas do. They are numbered, and not pooled as seeds.
    searches = [*(naming[name] for name in naming), *(rows[name] for name in INSTANCE)]
    naming["namesakes"] = rows.groupby(searches, dropna=False).cumcount()
    names = _names(naming, partial(_series_name, {}))
    return (
        names.map(labels).fillna(_names(naming, partial(_series_name, labels))) if labels else names
    )


def side_by_side(rows: pd.DataFrame, rivals: pd.DataFrame) -> pd.DataFrame:
    """Each row beside its rival's on the same instance, whose columns begin with `rival_`."""
    pairs = rows.merge(rivals.add_prefix("rival_"), left_on="key", right_on="rival_key")
    return pairs.assign(are_both_solved=pairs["is_solved"] & pairs["rival_is_solved"])


def pairs_of(rows: pd.DataFrame, *names: tuple[str, str], by: str = "series") -> pd.DataFrame:
    """`side_by_side` for each pair of a series and its rival, named by the column `by`."""
    wanted = pd.DataFrame(names, columns=[by, f"rival_{by}"])
    return wanted.merge(side_by_side(*(rows[rows[by].isin(wanted[each])] for each in wanted)))


def without_seed(settings: str) -> str:
    """
    >>> without_seed("ties=random seed=3"), without_seed("args={size:8,seed:3}")
    ('ties=random', 'args={size:8}')
    """
    rest = _SEED.sub("", settings).replace(",}", "}").replace("args={}", "")
    return " ".join(rest.split())


def _series_name(
    labels: Mapping[str, str],
    algo: str,
    algo_settings: str,
    heuristic: str,
    heuristic_settings: str,
    bound: float,
    weight: float,
    workers: float,
    namesakes: int,
) -> str:
    if pd.notna(weight) and weight != 1 and "weight=" not in algo_settings:
        algo_settings = f"weight={weight:g} {algo_settings}"  # A default weight is shown too.
    parts = (
        _named(labels.get(algo, algo), algo_settings),
        _named(labels.get(heuristic, heuristic), heuristic_settings),
        "" if pd.isna(bound) else f"bound={int(bound)}",
        "" if pd.isna(workers) else f"workers={int(workers)}",
        f"#{namesakes + 1}" if namesakes else "",
    )
    return " ".join(filter(None, parts))


def _named(name: str, settings: str) -> str:
    return printable(with_settings(name, without_seed(settings)))


def _names(columns: pd.DataFrame, name: Callable[..., str]) -> pd.Series:
    """A name for each row, made once for each distinct row: there may be millions."""
    names = dict(enumerate(starmap(name, columns.drop_duplicates().itertuples(index=False))))
    return columns.groupby(list(columns), sort=False, dropna=False).ngroup().map(names)
