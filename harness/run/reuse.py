"""Which stored rows can stand for searches that a cell would run."""

import json
from functools import cache
from typing import NamedTuple

import pyarrow as pa

from harness.engine.outcome import Status
from harness.results.rows import ROW_FIELDS, Row
from harness.results.store import Store
from harness.run.cells import Cell
from harness.run.identity import WORKING_FOLDER, data_of, identity_of, location
from harness.run.provenance import cpu_name
from harness.usercode.opened import file_digest

_FREE_MEMORY_DRIFT = 1.25  # The default limit follows free memory, which is never quite the same.


class Reusable(NamedTuple):
    rows: dict[tuple[int, int], Row]  # by the instance's id and content
    data: dict[str, str]  # the files that the user's code read to give them, as in `data_of`


def may_reuse(cell: Cell) -> bool:
    """A user's code may depend on things that no file shows, so its reuse must be asked for."""
    reuse = cell.settings["reuse"]
    return reuse is True or (reuse == "auto" and not cell.runs_users_code)


def reusable_rows(cell: Cell, store: Store) -> Reusable:
    """For each instance, the newest stored row that this cell would give again."""
    since = 0.0 if may_reuse(cell) else cell.resumes_from
    if since is None:
        return Reusable({}, {})
    parts = store.read(cell.key)
    parts, data = _of_todays_data(cell, parts) if cell.runs_users_code else (parts, {})
    rows = [
        Row(*values)
        for part in parts
        for values in zip(*(part[name].to_pylist() for name in ROW_FIELDS), strict=True)
    ]
    rows = sorted((row for row in rows if row.finished >= since), key=lambda row: row.finished)
    if cell.compares_workers:
        here = cell.workers(calls_python=cell.runs_users_code), cpu_name()
        rows = [row for row in rows if (row.workers, row.cpu) == here]
    if cell.runs_users_code:  # An older row may be from before a change that nothing recorded.
        rows = list({(row.instance, row.content): row for row in rows}.values())
    return Reusable({(r.instance, r.content): r for r in rows if _still_holds(r, cell)}, data)


def _of_todays_data(cell: Cell, parts: list[pa.Table]) -> tuple[list[pa.Table], dict[str, str]]:
    """The rows that came from this very code, with files such as a model as they are now."""
    identity, read_so_far = identity_of(cell).identity, data_of(cell)

    @cache
    def today(file: str) -> str:
        if file == WORKING_FOLDER:
            return location(WORKING_FOLDER, cell.results_dir)
        return file_digest(cell.results_dir.resolve().parent / file)

    kept = []
    data: dict[str, str] = {}
    for part in parts:
        # A part's last row knows of every file that its run had read by then.
        stored = json.loads(part["data"][-1].as_py() or "{}")
        is_same_code = part["identity"][-1].as_py() == identity
        is_unchanged = all(today(file) == version for file, version in stored.items())
        if is_same_code and is_unchanged and read_so_far.keys() <= stored.keys():
            kept.append(part)
            data |= stored
    return kept, data


def _still_holds(row: Row, cell: Cell) -> bool:
    limits = cell.limits
    if row.status == Status.ERROR or (row.expanded or 0) > limits.expansions:
        return False
    if row.limit is None:
        return (row.seconds or 0) <= limits.seconds
    if row.status == Status.EXPANSION_LIMIT:
        return row.limit == limits.expansions
    if row.status == Status.TIME_LIMIT:
        return row.limit >= limits.seconds
    drift = 1 if cell.asked_limits["memory_mb"] else _FREE_MEMORY_DRIFT
    return row.limit * drift >= limits.memory
