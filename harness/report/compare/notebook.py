"""`harness.compare`: the comparison of stored rows, for any DataFrame of rows."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from harness.errors import InputError
from harness.paths import located
from harness.report.compare.series import REQUIRED_COLUMNS
from harness.report.compare.stored import comparison_report
from harness.report.render.document import Document, Table
from harness.report.render.publishing import as_page, publish
from harness.report.render.tables import as_frame, cells
from harness.text import aligned, printable


@dataclass(frozen=True, repr=False)
class ComparedRuns:
    """Shows its tables and figures in a notebook, and prints as text anywhere else."""

    document: Document

    @property
    def table(self) -> pd.DataFrame:
        """A row for each series on each set of instances, with the numbers unrounded."""
        frames = {title: as_frame(table) for title, _, table in self._tables()}
        return pd.concat(frames, names=["instances", None]).reset_index(0).reset_index(drop=True)

    def save(self, folder: str | Path) -> Path:
        """Write the page, the figures and the tables, and return the path of the page."""
        return publish(self.document, located(folder))

    def __repr__(self) -> str:
        lines = []
        for title, statement, table in self._tables():
            header, *rows = ([cell.text for cell in row] for row in cells(table))
            lines += [printable(f"{title}: {statement}"), *aligned(header, rows, 1), ""]
        return "\n".join(lines).rstrip()

    def _repr_html_(self) -> str:
        return as_page(self.document)

    def _tables(self) -> list[tuple[str, str, Table]]:
        return [
            (section.title, section.statement, exhibit)
            for section in self.document.sections
            for exhibit in section.exhibits
            if isinstance(exhibit, Table)
        ]


def compare(
    frame: pd.DataFrame,
    baseline: Any = None,
    where: Any = None,
    labels: Mapping[str, str] | None = None,
) -> ComparedRuns:
    """Compare the rows that `sweep` or `load_results` gave, on the instances that they share.

    `baseline`, `where` and `labels` mean what they mean to `harness.report stored=true`.
    """
    if not isinstance(frame, pd.DataFrame) or frame.empty:
        raise InputError("compare takes the rows that harness.sweep or harness.load_results gives")
    if missing := [name for name in REQUIRED_COLUMNS if name not in frame]:
        raise InputError(f"compare needs whole rows, and these have no column '{missing[0]}'")
    return ComparedRuns(comparison_report(frame.reset_index(drop=True), where, baseline, labels))
