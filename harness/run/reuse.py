"""Which stored rows can stand for searches that a cell would run."""

import json
from functools import cache
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from harness.compiler import Array
from harness.engine.outcome import Status
from harness.results.columns import Rows
from harness.results.store import Store
from harness.run.cells import Cell
from harness.run.identity import WORKING_FOLDER, data_of, identity_of, location
from harness.run.provenance import cpu_name
from harness.run.reporting import contents_of
from harness.usercode.opened import file_digest

_FREE_MEMORY_DRIFT = 1.25  # The default limit follows free memory, which is never quite the same.


class Reusable(NamedTuple):
    rows: Rows  # in the order of the cell's instances
    data: dict[str, str]  # the files that the user's code read to give them, as in `data_of`


def may_reuse(cell: Cell) -> bool:
    """A user's code may depend on things that no file shows, so its reuse must be asked for."""
    reuse = cell.settings["reuse"]
    return reuse is True or (reuse == "auto" and not cell.runs_users_code)


def reusable_rows(cell: Cell, store: Store) -> Reusable:
    """For each instance, the newest stored row that this cell would give again."""
    since = 0.0 if may_reuse(cell) else cell.resumes_from
    if since is None:
        return Reusable(Rows.of([]), {})
    parts = store.read(cell.key)
    parts, data = _of_todays_data(cell, parts) if cell.runs_users_code else (parts, {})
    if not parts:
        return Reusable(Rows.of([]), data)
    rows = Rows.of(map(Rows.read, parts))
    rows = rows.where(np.argsort(rows.column("finished"), kind="stable"))
    rows = rows.where(rows.column("finished") >= since)
    if cell.compares_workers:
        workers = cell.workers(calls_python=cell.runs_users_code)
        rows = rows.where((rows.column("workers") == workers) & (rows.column("cpu") == cpu_name()))
    ids = [each.id for each in cell.instances]
    wanted = list(zip(ids, contents_of(cell.instances), strict=True))
    if cell.runs_users_code:  # An older row may be from before a change that nothing recorded.
        rows = _newest(rows, wanted)
    return Reusable(_newest(rows.where(_still_holds(rows, cell)), wanted), data)


def _newest(rows: Rows, wanted: list[tuple[int, int]]) -> Rows:
    """The last row of each wanted instance that has one. An instance is its id and content."""
    stored = zip(rows.values("instance"), rows.values("content"), strict=True)
    places = dict(zip(stored, range(len(rows)), strict=True))
    return rows.where([places[key] for key in wanted if key in places])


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


def _still_holds(rows: Rows, cell: Cell) -> Array:
    limits, status, limit = cell.limits, rows.column("status"), rows.column("limit")
    drift = 1 if cell.asked_limits["memory_mb"] else _FREE_MEMORY_DRIFT
    cases = (
        ((status == Status.ERROR) | (rows.column("expanded") > limits.expansions), False),
        (np.isnan(limit), ~(rows.column("seconds") > limits.seconds)),
        (status == Status.EXPANSION_LIMIT, limit == limits.expansions),
        (status == Status.TIME_LIMIT, limit >= limits.seconds),
    )
    conditions, answers = zip(*cases, strict=True)
    return np.select(conditions, answers, limit * drift >= limits.memory)
