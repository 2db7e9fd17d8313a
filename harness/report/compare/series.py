"""Rows grouped for comparing: a series is a cell, or the cells that differ only in a seed."""

import re
from collections.abc import Callable
from itertools import starmap

import pandas as pd

from harness.report.render.palette import colours_for
from harness.text import with_settings

INSTANCE = ["instances", "instances_settings", "instances_version", "instance", "content"]
_NAMING = ["algo", "algo_settings", "heuristic", "heuristic_settings", "depth_bound"]
MEASURES = ["cost", "length", "optimal_cost", "expanded", "generated", "peak_stored", "seconds"]
_SEED = re.compile(r"(?<!\S)seed=\d+|(?<=[{,])seed:\d+(?:,|(?=}))")


def prepared(rows: pd.DataFrame) -> pd.DataFrame:
    """The rows with the columns `series`, `colour`, `set`, `key`, `is_solved` and `best_cost`.

    The last is the least cost that is known for the instance, if only from another series.
    """
    rows = rows.astype(dict.fromkeys(MEASURES, float)).reset_index(drop=True)
    texts = ["heuristic", "algo_settings", "heuristic_settings", *INSTANCE[:3]]
    rows[texts] = rows[texts].fillna("")
    is_blind, key = rows["heuristic"] == "", rows.groupby(INSTANCE).ngroup()
    colours = colours_for(rows["heuristic"][~is_blind].unique(), rows["algo"][is_blind].unique())
    return rows.assign(
        series=_names(rows[_NAMING], _series_name),
        set=_names(rows[INSTANCE[:2]], _named),
        colour=rows["heuristic"].mask(is_blind, rows["algo"]).map(colours),
        key=key,
        is_solved=rows["status"] == "solved",
        best_cost=rows[["cost", "optimal_cost"]].min(axis=1).groupby(key).transform("min"),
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
    algo: str, algo_settings: str, heuristic: str, heuristic_settings: str, bound: float
) -> str:
    bounded = "" if pd.isna(bound) else f"bound={int(bound)}"
    parts = _named(algo, algo_settings), _named(heuristic, heuristic_settings), bounded
    return " ".join(filter(None, parts))


def _named(name: str, settings: str) -> str:
    return with_settings(name, without_seed(settings))


def _names(columns: pd.DataFrame, name: Callable[..., str]) -> pd.Series:
    """A name for each row, made once for each distinct row: there may be millions."""
    names = dict(enumerate(starmap(name, columns.drop_duplicates().itertuples(index=False))))
    return columns.groupby(list(columns), sort=False, dropna=False).ngroup().map(names)
