"""Stores a running cell's rows every second or so, so that little is lost if the process dies."""

import threading
from collections.abc import Callable, Mapping
from pathlib import Path
from types import TracebackType
from typing import Any
from weakref import WeakSet

import pyarrow as pa

from harness.errors import InputError
from harness.results.columns import Rows
from harness.results.rows import Row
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
        on_saved: Callable[[int], object],
    ) -> None:
        self._store, self._constants, self._on_saved = store, constants, on_saved
        self.pieces: list[Rows | Row] = []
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

    def add(self, rows: Rows | Row) -> None:
        self.pieces.append(rows)
        if self._failure:
            raise self._failure

    def save(self, merge: bool = False) -> None:
        with self._lock:
            new = self.pieces[self._stored :]
            if not new and not (merge and len(self._parts) > 1):
                return
            constants = self._constants()
            tables = [*self._tables, Rows.of(new).as_table(constants)] if new else self._tables
            cell = constants["cell"]
            if merge or len(self._parts) >= _MOST_PARTS:
                self._parts = [self._store.write(cell, pa.concat_tables(tables), self._parts)]
            else:
                self._parts.append(self._store.write(cell, tables[-1], []))
            self._tables, self._stored = tables, self._stored + len(new)

    def _keep_saving(self) -> None:
        while not self._done.wait(_SECONDS_BETWEEN_PARTS):
            try:
                self.save()
                self._on_saved(sum(map(len, self._tables)))
            except InputError as error:
                self._failure = error


def save_all() -> bool:
    """Store every finished row now, as the process is about to end. False if no cell is running."""
    recorders = list(_running)
    for recorder in recorders:
        recorder.save()
    return bool(recorders)
