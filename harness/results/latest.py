"""Chooses among stored rows, so that each cell shows what its last run printed.

The rows of an earlier run stay only where they add instances to the last run, and only if
nothing says that the code, the inputs or a model has changed in between.
"""

import json
from typing import Any

import pandas as pd

from harness.engine.outcome import LIMITS, Status

_NAMING = [
    "algo",
    "algo_settings",
    "heuristic",
    "heuristic_settings",
    "depth_bound",
    "instances",
    "instances_settings",
]
_VERSIONS = ["source_version", "instances_version", "heuristic_version"]
CHOOSING = [
    *_NAMING,
    *_VERSIONS,
    *("cell", "config", "files", "data", "identity", "version", "run_started", "compares_workers"),
    *("instance", "content", "finished", "workers", "status", "cost", "expanded", "h_start"),
]
"""The columns that the functions here need."""


def every_version(rows: pd.DataFrame) -> pd.DataFrame:
    """One row for each version of each search: the newest that finished, or else the newest."""
    order = pd.DataFrame({"has_ended": _has_ended(rows), "finished": rows["finished"]})
    rows = rows.loc[order.sort_values(list(order), kind="stable").index]
    search = rows[["cell", "identity", "heuristic_version", "data", "instance", "content"]]
    return rows[~search.assign(workers=_compared_workers(rows)).duplicated(keep="last")]


def last_printed(rows: pd.DataFrame) -> pd.DataFrame:
    """`rows` has a copy of each row for every run that printed it."""
    rows = _with_format_1_identified(rows)
    rows = rows.sort_values(["run_started", "finished"], kind="stable")
    runs = rows.groupby(["identity", "version", "run_started"], observed=True).ngroup()
    runs = runs[runs.isin(_runs_of_the_last_version(rows, runs))]
    rows = rows.loc[runs.index]
    is_last_run = runs == runs.groupby(rows["identity"], observed=True).transform("last")
    rows = rows[is_last_run | ~runs.isin(runs[_is_contradicted(rows)])]
    # Two ways of spelling one cell print the same stored row.
    return _newest(rows).drop_duplicates(
        ["cell", "files", "instance", "content", "finished"], keep="last"
    )


def _with_format_1_identified(rows: pd.DataFrame) -> pd.DataFrame:
    """Format 1 records no runs, so all the rows of one version of a cell count as one run.

    They give way to any rows of that cell in a later format.
    """
    is_old = rows["identity"].isna()
    if not is_old.any():
        return rows
    functions = {
        text: str((json.loads(text)["heuristic"] or {}).get("function"))
        for text in rows["config"].unique()
    }
    naming = rows[_NAMING].assign(function=rows["config"].map(functions))
    names = naming.groupby(list(naming), dropna=False, observed=True).ngroup().astype(str)
    old = every_version(rows[is_old & ~names.isin(names[~is_old])])
    versions = old.groupby(_VERSIONS, dropna=False).ngroup().astype(str)
    started = old["finished"].groupby([names[old.index], versions]).transform("max")
    old = old.assign(identity=names[old.index], version=versions, run_started=started)
    return pd.concat([old, rows[~is_old]])


def _runs_of_the_last_version(rows: pd.DataFrame, runs: pd.Series) -> list[int]:
    """The runs that had the same code, inputs and data as the last run of their cell."""
    ends = rows.assign(run=runs).drop_duplicates("run", keep="last")
    records = ends[["run", "identity", "version", "data", "config"]].to_dict("records")
    last = {run["identity"]: run for run in records}
    return [run["run"] for run in records if _is_same_version(run, last[run["identity"]])]


def _is_same_version(run: dict[str, Any], last: dict[str, Any]) -> bool:
    if run["version"] != last["version"]:
        return False
    if pd.isna(run["data"]) or run["data"] == last["data"]:
        return True
    ours, theirs = json.loads(run["data"]), json.loads(last["data"])
    if json.loads(run["config"])["shard"] is not None:  # Each shard may read files of its own.
        return all(theirs.get(file, digest) == digest for file, digest in ours.items())
    return bool(ours.items() <= theirs.items() or theirs.items() <= ours.items())


def _is_contradicted(rows: pd.DataFrame) -> pd.Series:
    """Whether a later run saw another instance under this id, or got another answer to it.

    This catches the changes that leave no trace in a file, such as an environment variable's.
    """
    search = [rows["identity"], rows["instance"]]
    answers = rows[["cost", "expanded"]].astype(float).where(_has_ended(rows), axis=0)
    answers["h_start"] = rows["h_start"]
    latest = answers.groupby([*search, _compared_workers(rows)], observed=True).transform("last")
    differs = (answers.notna() & (answers != latest)).any(axis=1)
    contents = rows["content"].groupby(search, observed=True).transform("last")
    return differs | (rows["content"] != contents)


def _newest(rows: pd.DataFrame) -> pd.DataFrame:
    """The last row of each instance, or after a sweep over workers the last for each number."""
    searches = rows[["identity", "instance"]].assign(workers=_compared_workers(rows))
    is_last = ~searches.duplicated(["identity", "instance"], keep="last")
    is_plain = searches["workers"] == 0
    keys = [searches["identity"], searches["instance"]]
    is_replaced = is_plain.astype(bool)[::-1].groupby(keys, observed=True).cummax()[::-1]
    return rows[is_last | ~(is_replaced | searches.duplicated(keep="last"))]


def _compared_workers(rows: pd.DataFrame) -> pd.Series:
    """The number of workers for the rows of a sweep over workers, and 0 for the others."""
    return rows["workers"].where(rows["compares_workers"].fillna(False), 0)


def _has_ended(rows: pd.DataFrame) -> pd.Series:
    return ~rows["status"].isin([*LIMITS, Status.ERROR])
