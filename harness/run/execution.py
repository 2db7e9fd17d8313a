"""Runs one cell: reuses what is stored, spreads the rest over threads, and stores it."""

from collections.abc import Callable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any

from harness.declarations.instances import Instance
from harness.engine.pool import Pool
from harness.progress import progress
from harness.results.recorder import Recorder
from harness.results.rows import Row
from harness.results.store import Store
from harness.run.cells import Cell
from harness.run.identity import data_of
from harness.run.provenance import constants_of, cpu_name, data_columns
from harness.run.reporting import content_of
from harness.run.reuse import reusable_rows
from harness.run.solver import Solver
from harness.text import printable
from harness.usercode.watchdog import watching


@dataclass
class CellResult:
    cell: Cell
    constants: dict[str, Any]
    rows: list[Row]  # in the order of the instances
    reused: int = 0


def run_cell(cell: Cell, is_study: bool = False) -> CellResult:
    """The rows of the study are marked, so that a report of the user's runs can leave them out."""
    store, at_start = Store(cell.results_dir), constants_of(cell) | {"is_study": is_study}
    stored = reusable_rows(cell, store)
    keys = [(instance.id, content_of(instance)) for instance in cell.instances]
    rows = {key: stored.rows[key] for key in keys if key in stored.rows}
    missing = [each for each, key in zip(cell.instances, keys, strict=True) if key not in rows]
    reused = len(rows)

    def constants() -> dict[str, Any]:
        return at_start | data_columns(cell, stored.data | data_of(cell))

    if missing:
        store.prepare()
    if reused:
        store.note_reuse(constants(), list(rows.values()))
    if missing:
        label = printable(f"{at_start['algo']} {at_start['heuristic'] or ''}".rstrip())
        with (
            progress(label, len(missing), " instances") as bar,
            Recorder(store, constants, lambda: bar.update(len(rows) - reused - bar.n)) as recorder,
        ):

            def keep(row: Row) -> None:
                rows[row.instance, row.content] = row
                recorder.add(row)

            solve_all(cell, missing, keep)
    return CellResult(cell, constants(), [rows[key] for key in keys], reused)


def solve_all(
    cell: Cell,
    instances: list[Instance],
    keep: Callable[[Row], None],
    on_path: Callable[[list[Any]], None] | None = None,
) -> None:
    """Solve instances on the cell's workers. `keep` gets each row, in any order and thread."""
    queue, calls_python = iter(instances), _calls_python(cell, instances[0])
    is_alone = len(instances) == 1 and not cell.algorithm.shares_work
    workers = cell.workers(calls_python)
    pool = Pool(1 if is_alone else workers)

    def work() -> None:
        solver = Solver(cell, pool, on_path)
        with watching(cell.limits.seconds, cell.memory) if cell.runs_users_code else nullcontext():
            try:
                for instance in queue:
                    row = solver.solve(instance)
                    row.cpu, row.workers = cpu_name(), workers
                    keep(row)
            finally:
                _drain(queue)  # if this thread has failed, the others stop too

    try:
        pool.run(work)
    finally:
        _drain(queue)
        pool.close()


def _calls_python(cell: Cell, first: Instance) -> bool:
    if first.domain.shape.calls_python or cell.algorithm.runs_in_python:
        return True
    with watching(cell.limits.seconds, cell.memory) if cell.runs_users_code else nullcontext():
        return bool(cell.heuristic and cell.heuristic.calls_python(first.domain, first.goal))


def _drain(queue: Iterator[Instance]) -> None:
    for _ in queue:
        pass
