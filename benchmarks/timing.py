"""Runs programs, and measures their time and peak memory."""

import json
import subprocess
import sys
import tempfile
from typing import Any, NamedTuple


class Run(NamedTuple):
    output: str
    wall: float
    megabytes: float

    @property
    def rows(self) -> list[dict[str, Any]]:
        return [json.loads(line) for line in self.output.splitlines()]

    def total(self, column: str) -> float:
        return float(sum(row[column] or 0 for row in self.rows))


# A child's peak memory starts at its parent's, so the parent is this small process.
_METER = """
import os, sys, time
began = time.perf_counter()
quiet = [(os.POSIX_SPAWN_OPEN, 2, os.devnull, os.O_WRONLY, 0)]
child = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet)
_, status, usage = os.wait4(child, 0)
print(time.perf_counter() - began, usage.ru_maxrss, file=sys.stderr)
sys.exit(os.waitstatus_to_exitcode(status))
"""


def run(*arguments: object, given: str = "") -> Run:
    command = [sys.executable, "-S", "-c", _METER, *map(str, arguments)]
    done = subprocess.run(command, input=given, capture_output=True, text=True, check=True)
    wall, peak = map(float, done.stderr.split())
    return Run(done.stdout, wall, peak / (2**20 if sys.platform == "darwin" else 2**10))


def harness(*overrides: str, module: str = "harness", form: str = "json") -> Run:
    """The ordinary command, in an empty results folder."""
    with tempfile.TemporaryDirectory() as folder:
        return run(
            sys.executable, "-m", module, *overrides, f"format={form}", f"results_dir={folder}"
        )


def report(*cells: object) -> None:
    """A row of a Markdown table."""
    shown = (
        f"{cell:.3g}"
        if isinstance(cell, float) and cell < 1000
        else f"{cell:,.0f}"
        if isinstance(cell, float)
        else str(cell)
        for cell in cells
    )
    print(f"| {' | '.join(shown)} |", flush=True)


def header(*names: str) -> None:
    report(*names)
    report(*["---"] * len(names))
