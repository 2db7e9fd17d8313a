"""Stores a running cell's rows every second or so, so that little is lost if the process dies."""

import threading
from collections.abc import Callable, Mapping
from pathlib import Path
from types import TracebackType
from typing import Any
from weakref import WeakSet

import pyarrow as pa

from harness.errors import InputError
from harness.results.rows import (
    CELL_COLUMNS,
    ROW_COLUMNS,
    SCHEMA,
    Row,
    as_array,
    values_of,
)
from harness.results.store import Store

_SECONDS_BETWEEN_PARTS = 1.0
_MOST_PARTS = 32  # of one run; more are merged, since many small files are slow to read
_running: "WeakSet[Recorder]" = WeakSet()


class Recorder:
    """A context within which `add` may be called from any thread."""

    def __init__(
        self,
        store: Store,
        constants: Callable[[], Mapping[str, Any]],
        on_tick: Callable[[], object],
    ) -> None:
        self._store, self._constants, self._on_tick = store, constants, on_tick
        self._rows: list[Row] = []
        self._stored = 0
        self._tables: list[pa.Table] = []
        self._parts: list[Path] = []
        self._lock, self._done = threading.Lock(), threading.Event()
        self._failure: InputError | None = None

    def __enter__(self) -> "Recorder":
        _running.add(self)
        threading.Thread(target=self._keep_saving, daemon=True).start()
        return self

    def __exit__(
        self, _kind: object, error: BaseException | None, _trace: TracebackType | None
    ) -> None:
        self._done.set()
        _running.discard(self)
        self.save(merge=error is None)

    def add(self, row: Row) -> None:
        self._rows.append(row)
        if self._failure:
            raise self._failure

    def save(self, merge: bool = False) -> None:
        with self._lock:
            rows = self._rows[self._stored :]
            if not rows and not (merge and len(self._parts) > 1):
                return
            constants = self._constants()
            tables = [*self._tables, as_table(rows, constants)] if rows else self._tables
            cell = constants["cell"]
            if merge or len(self._parts) >= _MOST_PARTS:
                self._parts = [self._store.write(cell, pa.concat_tables(tables), self._parts)]
            else:
                self._parts.append(self._store.write(cell, tables[-1], []))
            self._tables, self._stored = tables, self._stored + len(rows)

    def _keep_saving(self) -> None:
        while not self._done.wait(_SECONDS_BETWEEN_PARTS):
            self._on_tick()
            try:
                self.save()
            except InputError as error:
                self._failure = error


def save_all() -> bool:
    """Store every finished row now, as the process is about to end. False if no cell is running."""
    recorders = list(_running)
    for recorder in recorders:
        recorder.save()
    return bool(recorders)


def as_table(rows: list[Row], constants: Mapping[str, Any]) -> pa.Table:
    values = zip(*map(values_of, rows), strict=True)
    columns = {
        field.name: as_array(each, field.type)
        for field, each in zip(ROW_COLUMNS, values, strict=True)
    }
    for field in CELL_COLUMNS:
        columns[field.name] = pa.repeat(as_array([constants[field.name]], field.type)[0], len(rows))
    return pa.Table.from_arrays([columns[name] for name in SCHEMA.names], schema=SCHEMA)
