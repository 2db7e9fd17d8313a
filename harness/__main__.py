"""python -m harness: run a cell, or a grid of them."""

import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, TextIO

from harness.cli.command import run_command

if TYPE_CHECKING:
    from harness.config.grids import Invocation
    from harness.formats.output import Columns
    from harness.run.execution import CellResult

log = logging.getLogger("harness")
_MOST_ERRORS_SHOWN = 3


def help_text() -> str:
    from harness.cli.helptext import listed

    return f"""\
Run searches, and check every result. `search-harness list` describes each name below.

  python -m harness algo=astar heuristic=manhattan
  python -m harness 283/164/705 instances.goal=spiral
  python -m harness -m algo=astar,dls heuristic=misplaced,manhattan depth_bound=12,24
  python -m harness heuristic=mine.py:h "instances.only=[3,4]"

{listed("algo")}
{listed("heuristic")}
{listed("instances")}
{listed("-cn")}
options     depth_bound=N (the most moves in a path)   limits.seconds|expansions|memory_mb=N
            check=auto|exact|path (compare h with true distances, or only replay each path)
            format=table|csv|json|judge   results_dir=DIR   reuse=auto|true|false (stored rows)
            workers=N (threads)   shards=N shard=I (every Nth instance)   hydra/launcher=slurm
flags       -m (sweep a,b)  -cn NAME (a named sweep)  --config-dir DIR  --cfg job (all settings)
"""


def run(invocation: "Invocation", out: TextIO) -> int:
    from harness.config.composition import composer_for
    from harness.config.validation import checked
    from harness.run.sweeps import plan_cells, run_cells

    grid = composer_for(invocation).grid(may_launch=True)
    output_format = checked("format", grid.configs[0].get("format"))
    cells = plan_cells(grid.configs, grid.is_sweep)
    if grid.launcher:
        from harness.run.launcher import launch

        root, loader = grid.launcher
        results = launch(root, loader, cells)
    else:
        results = run_cells(cells, grid.is_sweep)
    if results:
        _print(results, output_format, out)
    return int(_report_errors(results) or not results)


def _print(results: "Sequence[CellResult]", output_format: str, out: TextIO) -> None:
    from harness.cli.summary import summary
    from harness.formats import output

    if output_format == "table":
        out.write(summary(results))
    elif output_format == "json":
        output.write_json_blocks(_blocks(results), out)
    elif output_format == "csv":
        names = {name: 0 for result in results for name in next(_blocks([result], 1), {})}
        output.write_csv_blocks(_blocks(results), list(names), out)
    else:
        answers = {"unsolvable": "No Solution!"}
        for rows in (result.rows for result in results):
            for status, length in zip(rows.values("status"), rows.values("length"), strict=True):
                print(length if status == "solved" else answers.get(status, status), file=out)


def _blocks(results: "Sequence[CellResult]", size: int = 10_000) -> "Iterator[Columns]":
    from harness.formats.output import dotted_settings
    from harness.results.rows import ROW_FIELDS

    shown = ROW_FIELDS[: ROW_FIELDS.index("content")]
    for result in results:
        naming = "algo", "heuristic", "depth_bound", "instances"
        names = {name: [result.constants[name]] for name in naming}
        settings = {key: [value] for key, value in dotted_settings(result.cell.resolved_config())}
        for first in range(0, len(result.rows), size):
            rows = result.rows.where(slice(first, first + size))
            yield names | {name: rows.values(name) for name in shown} | settings


def _report_errors(results: "Sequence[CellResult]") -> bool:
    errors = Counter(row.message for each in results for row in each.rows.with_status("error"))
    for message in list(errors)[:_MOST_ERRORS_SHOWN]:
        log.error("error: %s", message)
    if len(errors) > _MOST_ERRORS_SHOWN:
        log.error("%d rows have errors: format=csv shows each one's message", errors.total())
    return bool(errors)


if __name__ == "__main__":
    run_command("config", help_text, run)
