"""python -m harness.trace: show a search step by step."""

import logging
from typing import TYPE_CHECKING, Any, TextIO

from harness.cli.command import run_command
from harness.errors import InputError

if TYPE_CHECKING:
    from harness.config.grids import Invocation

log = logging.getLogger("harness")


def help_text() -> str:
    from harness.cli.helptext import listed
    from harness.trace.options import MOST_STEPS

    return f"""\
Show one search step by step: OPEN and CLOSED, the tree as a picture, and a page to step through.

  python -m harness.trace algo=ucs instances=five_cities
  python -m harness.trace heuristic=misplaced 283/164/705 instances.goal=spiral
  python -m harness.trace algo=idastar instances=puzzle8 instances.only=30 steps=20

{listed("algo")}
{listed("heuristic")}
{listed("instances")}
options     steps=1..{MOST_STEPS}  instances.only=ID  depth_bound=N  rejected=true
            limits.seconds|expansions|memory_mb=N  results_dir=DIR
            format=table|csv|json|latex|markdown
flags       -m sweeps a,b   --config-dir DIR   --cfg job shows all settings
"""


def run(invocation: "Invocation", out: TextIO) -> int:
    from harness.config.checks import one_of
    from harness.config.composition import composer_for
    from harness.formats.output import write_csv, write_json
    from harness.run.sweeps import plan_cells
    from harness.trace import wording
    from harness.trace.options import TraceOptions, for_runner
    from harness.trace.record.tracer import trace_instance
    from harness.trace.render.documents import latex, markdown
    from harness.trace.render.files import folder_of, write_files
    from harness.trace.render.records import records
    from harness.trace.render.table import table

    documents = {"latex": latex, "markdown": markdown}
    grid = composer_for(invocation).grid()
    output_format = one_of("table", "csv", "json", *documents)(
        "format", grid.configs[0].get("format")
    )
    options = TraceOptions.of(grid.configs[0])
    for key in "format", *options._fields:
        if any(config.get(key) != grid.configs[0].get(key) for config in grid.configs):
            raise InputError(f"{key} cannot be swept: give it one value")
    rows: list[dict[str, Any]] = []
    for place, cell in enumerate(plan_cells(map(for_runner, grid.configs), grid.is_sweep)):
        instance = cell.instances[0]
        trace, coverage = trace_instance(cell, instance, *options)
        files = [
            f"wrote {file}" for file in write_files(trace, coverage, folder_of(cell, instance))
        ]
        if output_format == "table":
            print("\n" * bool(place) + table(trace), *files, sep="\n", file=out)
        elif output_format in documents:
            log.info("\n".join(files))
            print(documents[output_format](trace), file=out)
        else:
            log.info("\n".join([trace.title, *trace.facts, *wording.cut_notice(trace), *files]))
            rows += records(cell, trace)
    if output_format == "json":
        write_json(rows, out)
    elif output_format == "csv":
        write_csv(rows, list({name: 0 for row in rows for name in row}), out)
    return 0


if __name__ == "__main__":
    run_command("trace", help_text, run)
