"""Runs one cell: reuses what is stored, spreads the rest over threads, and stores it."""

import time
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2b
from typing import Any

from harness.domains.base import Domain, Goal, Instance
from harness.progress import progress
from harness.runner.cells import Cell
from harness.runner.recorder import Recorder, constants_of
from harness.runner.reuse import limit_that_ended, may_reuse, reusable_rows
from harness.runner.rows import Row
from harness.runner.solver import Solver
from harness.runner.store import Store
from harness.runner.watchdog import watching
from harness.search.crew import Crew

_LONGEST_TEXT = 500  # characters of a state that a row keeps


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
            reused, contents = len(rows), dict(keys)

            def keep(row: Row) -> None:
                row.content = contents[row.instance]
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
    is_alone = len(instances) == 1 and cell.algorithm.kind != "idastar"
    crew = Crew(1 if is_alone else cell.workers(calls_python))

    def work() -> None:
        solver = Solver(cell, crew, on_path)
        with watching(cell.limits.seconds) if cell.runs_users_code else nullcontext():
            try:
                for instance in queue:
                    keep(_completed(solver.solve(instance), instance, cell))
            finally:
                _drain(queue)  # if this thread has failed, the others stop too

    try:
        crew.run(work)
    finally:
        _drain(queue)
        crew.close()


def content_of(instance: Instance) -> int:
    text = repr(
        (instance.start, instance.goal, instance.published_cost, instance.domain.parameters)
    )
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest(), signed=True)


def _calls_python(cell: Cell, first: Instance) -> bool:
    if first.domain.shape.calls_python or cell.algorithm.kind == "gps":
        return True
    parts = cell.heuristic.all_parts() if cell.heuristic else ()
    with watching(cell.limits.seconds) if cell.runs_users_code else nullcontext():
        return any(
            not part.function.compiles(first.domain, first.goal) for part in parts if part.function
        )


def _completed(row: Row, instance: Instance, cell: Cell) -> Row:
    row.status, row.limit = str(row.status), limit_that_ended(row, cell)
    row.start = instance.domain.write(instance.start)[:_LONGEST_TEXT]
    row.goal, row.finished = _goal_text(instance.domain, instance.goal), time.time()
    return row


@lru_cache(maxsize=1)
def _goal_text(domain: Domain, goal: Goal) -> str:
    return domain.write_goal(goal)[:_LONGEST_TEXT]


def _drain(queue: Iterator[Instance]) -> None:
    for _ in queue:
        pass
