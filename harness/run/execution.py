"""Runs one cell: reuses what is stored, spreads the rest over threads, and stores it."""

import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from typing import Any

import numpy as np

from harness.declarations.instances import Instance
from harness.engine.pool import Pool
from harness.progress import progress
from harness.results.columns import Rows
from harness.results.recorder import Recorder
from harness.results.rows import Row
from harness.results.store import Store
from harness.run.batches.batcher import FEWEST_INSTANCES, Batcher
from harness.run.cells import Cell
from harness.run.identity import data_of
from harness.run.provenance import constants_of, data_columns
from harness.run.reuse import reusable_rows
from harness.run.solver import Solver
from harness.text import printable
from harness.usercode.watchdog import watching

_LEAST_SHARE = 8


@dataclass
class CellResult:
    cell: Cell
    constants: dict[str, Any]
    rows: Rows  # in the order of the instances
    reused: int = 0


def run_cell(cell: Cell, is_study: bool = False) -> CellResult:
    """The rows of the study are marked, so that a report of the user's runs can leave them out."""
    store, at_start = Store(cell.results_dir), constants_of(cell) | {"is_study": is_study}
    stored = reusable_rows(cell, store)
    reused = set(stored.rows.values("instance"))
    missing = [each for each in cell.instances if each.id not in reused]
    pieces: list[Rows | Row] = [stored.rows] if reused else []

    def constants() -> dict[str, Any]:
        return at_start | data_columns(cell, stored.data | data_of(cell))

    if missing:
        store.prepare()
    if reused:
        store.note_reuse(constants(), stored.rows)
    if missing:
        label = printable(f"{at_start['algo']} {at_start['heuristic'] or ''}".rstrip())
        with (
            progress(label, len(missing), " instances") as bar,
            Recorder(store, constants, lambda stored: bar.update(stored - bar.n)) as recorder,
        ):
            solve_all(cell, missing, recorder.add)
        pieces += recorder.pieces
    return CellResult(cell, constants(), _in_order(cell, pieces), len(reused))


def run_unstored(cell: Cell) -> CellResult:
    """Run a cell without the store."""
    pieces: list[Rows | Row] = []
    if cell.instances:
        solve_all(cell, cell.instances, pieces.append)
    return CellResult(cell, constants_of(cell), _in_order(cell, pieces))


def _in_order(cell: Cell, pieces: list[Rows | Row]) -> Rows:
    rows, ranks = Rows.of(pieces), np.argsort(np.argsort([each.id for each in cell.instances]))
    return rows.where(np.argsort(rows.column("instance"))[ranks])


def solve_all(cell: Cell, instances: list[Instance], keep: Callable[[Rows | Row], None]) -> None:
    """Solve instances on the cell's workers. `keep` gets their rows, in any order and thread."""
    with workers_for(cell, instances) as (pool, workers):
        queue = _Queue(instances, pool.size)

        def work() -> None:
            solver = Solver(cell, pool, workers=workers)
            batcher = (
                Batcher(solver, queue.give_back) if len(instances) >= FEWEST_INSTANCES else None
            )
            with watched(cell):
                try:
                    while taken := queue.take(batcher.size if batcher else 1):
                        for rows in batcher.solve(taken) if batcher else map(solver.solve, taken):
                            keep(rows)
                except BaseException:
                    queue.close()  # If this thread has failed, the others stop too.
                    raise

        try:
            pool.run(work)
        finally:
            queue.close()


@contextmanager
def workers_for(cell: Cell, instances: list[Instance]) -> Iterator[tuple[Pool, int]]:
    """The threads for these instances, and the number of workers that their rows record."""
    is_alone = len(instances) == 1 and not cell.algorithm.shares_work
    workers = cell.workers(_calls_python(cell, instances[0]))
    pool = Pool(1 if is_alone else workers)
    try:
        yield pool, workers
    finally:
        pool.close()


def watched(cell: Cell) -> AbstractContextManager[object]:
    """Within this context, the user's code on this thread is held to the cell's limits."""
    return watching(cell.limits.seconds, cell.memory) if cell.runs_users_code else nullcontext()


class _Queue:
    """The instances that no thread has taken yet."""

    def __init__(self, instances: list[Instance], threads: int) -> None:
        self._waiting, self._threads = instances[::-1], threads
        self._lock, self._is_closed = threading.Lock(), False

    def take(self, most: int) -> list[Instance]:
        """A thread takes only its share of the last instances, so that all end together."""
        with self._lock:
            share = len(self._waiting) // (2 * self._threads - 1)
            count = 0 if self._is_closed else max(min(most, max(share, _LEAST_SHARE)), 1)
            first = max(len(self._waiting) - count, 0)
            taken, self._waiting[first:] = self._waiting[first:], []
        return taken[::-1]

    def give_back(self, instances: list[Instance]) -> None:
        with self._lock:
            self._waiting += instances[::-1]

    def close(self) -> None:
        self._is_closed = True


def _calls_python(cell: Cell, first: Instance) -> bool:
    if first.domain.shape.calls_python or cell.algorithm.runs_in_python:
        return True
    with watched(cell):
        return bool(cell.heuristic and cell.heuristic.calls_python(first.domain, first.goal))
