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
from harness.run.provenance import constants_of
from harness.run.reporting import content_of
from harness.run.reuse import may_reuse, reusable_rows
from harness.run.solver import Solver
from harness.usercode.watchdog import watching


@dataclass
class CellResult:
    cell: Cell
    constants: dict[str, Any]
    rows: list[Row]  # in the order of the instances
    reused: int = 0


def run_cell(cell: Cell) -> CellResult:
    store, constants = Store(cell.results_dir), constants_of(cell)
    stored = reusable_rows(cell, store) if may_reuse(cell) else {}
    keys = [(instance.id, content_of(instance)) for instance in cell.instances]
    rows = {key: stored[key] for key in keys if key in stored}
    missing = [each for each, key in zip(cell.instances, keys, strict=True) if key not in rows]
    if missing:
        store.prepare()
        label = " ".join(filter(None, (constants["algo"], constants["heuristic"])))
        with (
            progress(label, len(missing), " instances") as bar,
            Recorder(store, constants, lambda: bar.update(len(rows) - reused - bar.n)) as recorder,
        ):
            reused = len(rows)

            def keep(row: Row) -> None:
                rows[row.instance, row.content] = row
                recorder.add(row)

            solve_all(cell, missing, keep)
    return CellResult(cell, constants, [rows[key] for key in keys], len(keys) - len(missing))


def solve_all(
    cell: Cell,
    instances: list[Instance],
    keep: Callable[[Row], None],
    on_path: Callable[[list[Any]], None] | None = None,
) -> None:
    """Solve instances on the cell's workers. `keep` gets each row, in any order and thread."""
    queue, calls_python = iter(instances), _calls_python(cell, instances[0])
    is_alone = len(instances) == 1 and not cell.algorithm.shares_work
    pool = Pool(1 if is_alone else cell.workers(calls_python))

    def work() -> None:
        solver = Solver(cell, pool, on_path)
        with watching(cell.limits.seconds) if cell.runs_users_code else nullcontext():
            try:
                for instance in queue:
                    keep(solver.solve(instance))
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
    with watching(cell.limits.seconds) if cell.runs_users_code else nullcontext():
        return bool(cell.heuristic and cell.heuristic.calls_python(first.domain, first.goal))


def _drain(queue: Iterator[Instance]) -> None:
    for _ in queue:
        pass
