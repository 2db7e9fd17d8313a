"""python -m harness.trace: show a search step by step."""

import logging
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TextIO

from harness.cli.command import run_command
from harness.errors import InputError

if TYPE_CHECKING:
    from harness.config.composition import Invocation

log = logging.getLogger("harness")
MOST_STEPS = 1000  # every step lists OPEN and CLOSED, so a trace grows with their square


def help_text() -> str:
    from harness.cli.helptext import listed

    return f"""\
Show one search step by step: OPEN and CLOSED, the tree as a picture, and a page to step through.

  python -m harness.trace algo=ucs instances=five_cities
  python -m harness.trace heuristic=misplaced instances=tiles instances.start=283/164/705 \\
      instances.goal=spiral
  python -m harness.trace algo=idastar instances=puzzle8 instances.only=30 steps=20

{listed("algo")}
{listed("heuristic")}
{listed("instances")}
options     steps=1..{MOST_STEPS}  instances.only=ID  depth_bound=N  format=table|csv|json
            limits.seconds|expansions|memory_mb=N  rejected=true  results_dir=
flags       -m sweeps a,b   --config-dir DIR   --cfg job shows all settings
"""


def run(invocation: "Invocation", out: TextIO) -> int:
    from harness.config.checks import flag, one_of, whole
    from harness.config.composition import Composer
    from harness.formats.output import write_csv, write_json
    from harness.run.sweeps import plan_cells
    from harness.trace import wording
    from harness.trace.record.tracer import trace_instance
    from harness.trace.render.files import folder_of, write_files
    from harness.trace.render.records import records
    from harness.trace.render.table import table

    grid = Composer(invocation).grid()
    output_format = one_of("table", "csv", "json")("format", grid.configs[0].get("format"))
    steps = whole(1, MOST_STEPS)("steps", grid.configs[0].get("steps"))
    shows_rejected = flag("rejected", grid.configs[0].get("rejected"))
    for key in "steps", "format", "rejected":
        if any(config.get(key) != grid.configs[0].get(key) for config in grid.configs):
            raise InputError(f"{key} cannot be swept: give it one value")
    rows: list[dict[str, Any]] = []
    for place, cell in enumerate(plan_cells(map(_for_runner, grid.configs), grid.is_sweep)):
        instance = cell.instances[0]
        trace, coverage = trace_instance(cell, instance, steps, shows_rejected)
        files = [
            f"wrote {file}" for file in write_files(trace, coverage, folder_of(cell, instance))
        ]
        if output_format == "table":
            print("\n" * bool(place) + table(trace), *files, sep="\n", file=out)
        else:
            log.info("\n".join([trace.title, *trace.facts, *wording.cut_notice(trace), *files]))
            rows += records(cell, trace)
    if output_format == "json":
        write_json(rows, out)
    elif output_format == "csv":
        write_csv(rows, list({name: 0 for row in rows for name in row}), out)
    return 0


def _for_runner(config: Mapping[str, Any]) -> dict[str, Any]:
    """The same cell as the runner takes it, with no check that would need exact distances."""
    from harness.config.options import command_defaults
    from harness.config.validation import check_keys

    check_keys(config, command_defaults("trace"))
    if config["workers"] is not None:
        log.warning("workers has no effect: a trace runs one search on one thread")
    return {key: value for key, value in config.items() if key not in ("steps", "rejected")} | {
        "check": "path"
    }


if __name__ == "__main__":
    run_command("trace", help_text, run)
