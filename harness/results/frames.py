"""Rows as pandas DataFrames, from the store or from a run."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath

import numpy as np
import pandas as pd
import pyarrow as pa

from harness.formats.output import dotted_settings
from harness.results.latest import CHOOSING, every_version, last_printed
from harness.results.rows import CELL_COLUMNS, SCHEMA
from harness.results.store import Store

_NULLABLE = {pa.int64(): pd.Int64Dtype(), pa.bool_(): pd.BooleanDtype()}
_LONG_TEXT = ("config", "provenance", "files", "data")  # As plain text they would fill the memory.
_ORDER = ["cell", "identity", "instance"]
_ENCODED = pa.dictionary(pa.int32(), pa.string())


def stored_frame(folder: Path, all_versions: bool = False, study: bool = True) -> pd.DataFrame:
    """What each cell's last run printed, or else one row for each version of each search."""
    store, tables = Store(folder), []
    for cell in store.cells():
        parts = store.read(cell)
        tables += parts if all_versions else [*parts, *_printed_again(store, cell, parts)]
    rows = frame_of(tables)
    chosen = rows[CHOOSING]  # The other columns are copied only once, at the end.
    is_wanted = ~rows["is_study"].fillna(False).to_numpy(bool) | study
    has_rivals = _have_rivals(tables)
    rivals, chosen = chosen[is_wanted & has_rivals], chosen.loc[is_wanted & ~has_rivals, _ORDER]
    if len(rivals):
        rivals = every_version(rivals) if all_versions else last_printed(rivals)
        chosen = pd.concat([chosen, rivals[_ORDER]])
    rows = rows.take(chosen.sort_values(_ORDER, kind="stable").index)
    return with_setting_columns(_with_namesakes_apart(rows))


def _have_rivals(tables: Sequence[pa.Table]) -> np.ndarray:
    """For each row, whether its cell has rows in another table too. If not, it is simply kept."""
    firsts = [each.select(["cell", "identity"])[:1].to_pylist() for each in tables]
    names = [first[0].items() if first else () for first in firsts]
    counts = Counter(name for each in names for name in each)
    # A row in format 1 has no identity, and may be the rival of any other.
    has_format_1 = ("identity", None) in counts
    rivalled = [has_format_1 or any(counts[name] > 1 for name in each) for each in names]
    return np.repeat(np.array(rivalled, bool), np.array([*map(len, tables)], int))


def _printed_again(store: Store, cell: str, parts: list[pa.Table]) -> Iterator[pa.Table]:
    """A copy of the rows that each run reused, with the columns that describe that run."""
    for run, picked in store.reuses(cell):
        for part in parts:
            keys = zip(part["instance"].to_pylist(), part["finished"].to_pylist(), strict=True)
            rows = part.filter(pa.array([key in picked for key in keys], pa.bool_()))
            for field in CELL_COLUMNS:
                value = pa.scalar(run[field.name], field.type)
                if field.name in _LONG_TEXT:
                    value = pa.array([run[field.name]], pa.string()).dictionary_encode()[0]
                place = SCHEMA.get_field_index(field.name)
                rows = rows.set_column(place, field.name, pa.repeat(value, len(rows)))
            yield rows


def _with_namesakes_apart(rows: pd.DataFrame) -> pd.DataFrame:
    """Where files of one name are in several folders, the labels say which is which."""
    rows = rows.reset_index(drop=True)
    for group in ("algo", "heuristic", "instances"):
        naming = [group, f"{group}_settings"]
        places = {
            text: " ".join(json.loads(text).get(group, [])) for text in rows["files"].cat.categories
        }
        if len(set(places.values())) < 2:
            continue
        named = rows[naming].assign(files=rows["files"].astype(object).map(places))
        for (label, settings), alike in named.groupby(naming):
            if alike["files"].nunique() > 1:
                for files, own in alike.groupby("files"):
                    rows.loc[own.index, naming] = _naming_files(label, settings, files)
    return rows


def _naming_files(label: str, settings: str, files: str) -> tuple[str, str]:
    """
    >>> _naming_files("h.py:h", "", "a/h.py"), _naming_files("graph", "path=g.csv", "a/g.csv")
    (('a/h.py:h', ''), ('graph', 'path=a/g.csv'))
    """
    name = PurePosixPath(files).name
    if label.startswith(f"{name}:"):
        return files + label.removeprefix(name), settings
    if f"={name} " in f"{settings} ":
        return label, f"{settings} ".replace(f"={name} ", f"={files} ", 1).rstrip()
    return label, f"{settings} file={files}".lstrip()


def frame_of(tables: Sequence[pa.Table]) -> pd.DataFrame:
    schema = pa.schema(
        field.with_type(_ENCODED) if field.name in _LONG_TEXT else field for field in SCHEMA
    )
    table = pa.concat_tables([each.cast(schema) for each in tables] or [schema.empty_table()])
    return table.to_pandas(types_mapper=_NULLABLE.get)


def with_setting_columns(rows: pd.DataFrame) -> pd.DataFrame:
    """Add a column for each setting, such as `algo.weight`, and drop the store's bookkeeping."""
    rows = rows.drop(columns=["identity", "version", "run_started"]).reset_index(drop=True)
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
