"""`harness.trace_search`: a trace that shows itself in a notebook."""

from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any

from harness.api import OptionLike
from harness.config.arguments import Settings, config_from, given_settings, problem_settings
from harness.config.usage import refuse_unused
from harness.paths import located, start_folder_fixed
from harness.results.rows import Row
from harness.run.cells import Cell, Inputs
from harness.trace.model import Trace
from harness.trace.options import TraceOptions, for_runner
from harness.trace.record.coverage import Coverage
from harness.trace.record.tracer import trace_instance
from harness.trace.render.documents import latex, markdown
from harness.trace.render.files import write_files
from harness.trace.render.page import page
from harness.trace.render.records import records
from harness.trace.render.table import table


@dataclass(frozen=True, repr=False)
class TracedSearch:
    """Shows the stepper in a notebook, and prints as the table of OPEN and CLOSED anywhere else."""

    _cell: Cell
    _trace: Trace
    _coverage: Coverage | None

    @property
    def result(self) -> Row:
        """The result of the whole search, which goes on after the last traced step."""
        return self._trace.row

    @property
    def steps(self) -> list[dict[str, Any]]:
        """A row for each step, as `format=json` prints them."""
        return list(records(self._cell, self._trace))

    def to_latex(self) -> str:
        """The table, as tabulars that need no package."""
        return latex(self._trace)

    def to_markdown(self) -> str:
        return markdown(self._trace)

    def save(self, folder: str | Path) -> Path:
        """Write the page, the pictures and the tables, and return the path of the page."""
        return write_files(self._trace, self._coverage, located(folder))[0]

    def __repr__(self) -> str:
        return table(self._trace).rstrip()

    def _repr_html_(self) -> str:
        # A frame keeps the stepper's styles, names and keys apart from the rest of the notebook.
        return (
            f'<iframe title="{escape(self._trace.title)}" sandbox="allow-scripts" '
            'style="width: 100%; height: 600px; box-sizing: border-box; border: 1px solid #ccc" '
            f'srcdoc="{escape(page(self._trace, self._coverage))}"></iframe>'
        )


@start_folder_fixed()
def trace_search(
    problem: Any,
    start: Any = None,
    goal: Any = None,
    *,
    algo: OptionLike | None = None,
    heuristic: OptionLike | None = None,
    depth_bound: int | None = None,
    check: str | None = None,
    settings: Settings | None = None,
    steps: int | None = None,
    rejected: bool | None = None,
) -> TracedSearch:
    """Solve one problem as `solve` does, and record each step. Nothing is stored.

    The trace is cut after `steps`. With `rejected`, it also shows the successors that never join
    OPEN. Of a set of several instances, the first is traced.

    >>> [step["node"] for step in trace_search("five_cities", algo="ucs").steps]
    [None, 'A', 'C', 'B', 'D', 'E']
    """
    given = given_settings(
        algo=algo, heuristic=heuristic, depth_bound=depth_bound, steps=steps, rejected=rejected
    )
    sources = problem_settings(problem, start, goal), given, settings or {}
    config = config_from("trace", *sources, unused=("format", "results_dir"))
    options = TraceOptions.of(config)
    cell = Cell(for_runner(config) | given_settings(check=check), Inputs())
    refuse_unused([cell.usage])
    return TracedSearch(cell, *trace_instance(cell, cell.instances[0], *options))
