"""Rows as pandas DataFrames, from the store or from a run."""

import json
from collections.abc import Sequence
from pathlib import Path

import pandas as pd
import pyarrow as pa

from harness.engine.outcome import LIMITS, Status
from harness.formats.output import dotted_settings
from harness.results.rows import SCHEMA
from harness.results.store import Store

_NULLABLE = {pa.int64(): pd.Int64Dtype(), pa.bool_(): pd.BooleanDtype()}
_LONG_TEXT = ("config", "provenance")  # these stay categorical, or they would fill the memory
_ENCODED = pa.dictionary(pa.int32(), pa.string())
_CELL_SETTINGS = [
    "algo",
    "algo_settings",
    "heuristic",
    "heuristic_settings",
    "depth_bound",
    "instances",
    "instances_settings",
]


def stored_frame(folder: Path, all_versions: bool = False) -> pd.DataFrame:
    """One row for each instance of each cell: the newest, and a finished one before any other.

    Unless `all_versions` is set, only the version of each cell and instance that ran last is kept.
    """
    store = Store(folder)
    rows = frame_of([table for cell in store.cells() for table in store.read(cell)])
    is_unfinished = rows["status"].isin([*LIMITS, Status.ERROR])
    versions = rows.groupby(["cell", "heuristic_version"], sort=True).ngroup()
    order = pd.DataFrame({"cell": versions, "is_finished": ~is_unfinished})
    order[["instance", "content", "finished"]] = rows[["instance", "content", "finished"]]
    order = order.sort_values(["is_finished", "finished"], kind="stable")
    order = order.drop_duplicates(["cell", "instance", "content"], keep="last")
    if not all_versions:
        order = order.sort_values("finished", kind="stable")
        order = order.drop_duplicates(["cell", "instance"], keep="last")
        last_of_each_cell = rows.loc[order.drop_duplicates("cell", keep="last").index]
        newest = last_of_each_cell.drop_duplicates(_CELL_SETTINGS, keep="last").index
        order = order[order["cell"].isin(order["cell"][newest])]
    return with_setting_columns(
        rows.loc[order.sort_values(["cell", "instance"], kind="stable").index]
    )


def frame_of(tables: Sequence[pa.Table]) -> pd.DataFrame:
    schema = pa.schema(
        field.with_type(_ENCODED) if field.name in _LONG_TEXT else field for field in SCHEMA
    )
    table = pa.concat_tables([each.cast(schema) for each in tables] or [schema.empty_table()])
    return table.to_pandas(types_mapper=_NULLABLE.get)


def with_setting_columns(rows: pd.DataFrame) -> pd.DataFrame:
    """Add a column for each setting, such as `algo.weight`."""
    rows = rows.reset_index(drop=True)
    configs = rows["config"].cat.remove_unused_categories().cat
    settings = pd.DataFrame(
        [
            {key: _scalar(value) for key, value in dotted_settings(json.loads(text))}
            for text in configs.categories
        ]
    )
    return pd.concat([rows, settings.take(configs.codes).reset_index(drop=True)], axis=1)


def _scalar(value: object) -> object:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else value
