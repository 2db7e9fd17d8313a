"""Runs programs, and measures their time and peak memory."""

import json
import os
import subprocess
import sys
import tempfile
from time import perf_counter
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


def run(*arguments: object, given: str = "") -> Run:
    with tempfile.TemporaryFile("w+") as stdin, tempfile.TemporaryFile("w+") as stdout:
        stdin.write(given)
        stdin.seek(0)
        began = perf_counter()
        process = subprocess.Popen(
            [*map(str, arguments)], stdin=stdin, stdout=stdout, stderr=subprocess.DEVNULL
        )
        _, status, usage = os.wait4(process.pid, 0)
        wall, process.returncode = perf_counter() - began, os.waitstatus_to_exitcode(status)
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, process.args)
        stdout.seek(0)
        return Run(
            stdout.read(), wall, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        )


def harness(*overrides: str, module: str = "harness") -> Run:
    """The ordinary command, in an empty results folder."""
    with tempfile.TemporaryDirectory() as folder:
        return run(sys.executable, "-m", module, *overrides, "format=json", f"results_dir={folder}")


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
