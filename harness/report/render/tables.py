"""A table as CSV, as LaTeX, and as cells of text for the pages."""

import io
from typing import Any, NamedTuple

import pandas as pd

from harness.formats.output import write_csv
from harness.report.render.document import Table
from harness.report.render.statistics import Estimate
from harness.report.render.text import as_latex, as_text


class Cell(NamedTuple):
    text: str
    is_number: bool
    is_best: bool = False


def cells(table: Table) -> list[list[Cell]]:
    """The header, and then the rows. A column with nothing in it is left out."""
    columns = []
    for name, values in table.frame.items():
        texts = [as_text(value) for value in values]
        is_number = not any(isinstance(value, str) for value in values)
        body = [Cell(text, is_number, (at, name) in table.best) for at, text in enumerate(texts)]
        if any(texts) or not texts:
            columns.append([Cell(name, is_number), *body])
    return [list(row) for row in zip(*columns, strict=True)]


def as_csv(table: Table) -> str:
    """The numbers unrounded, with the ends of an interval in columns of their own."""
    columns: dict[str, list[Any]] = {}
    for name, values in table.frame.items():
        if any(isinstance(value, Estimate) for value in values):
            for suffix, field in (("", "value"), (" low", "low"), (" high", "high")):
                columns[name + suffix] = [getattr(value, field, None) for value in values]
        else:
            columns[name] = [None if pd.isna(value) else value for value in values.tolist()]
    records = (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))
    out = io.StringIO()
    write_csv(records, list(columns), out)
    return out.getvalue()


def as_tabular(table: Table) -> str:
    r"""A `tabular` to `\input`. It needs no package."""
    header, *rows = cells(table)
    alignment = "".join("r" if cell.is_number else "l" for cell in header)
    lines = [
        f"% {as_latex(as_text(table.caption))}",
        rf"\begin{{tabular}}{{{alignment}}}",
        *(r"\hline", _latex_row(header), r"\hline"),
        *map(_latex_row, rows),
        *(r"\hline", r"\end{tabular}"),
    ]
    return "\n".join(lines) + "\n"


def _latex_row(row: list[Cell]) -> str:
    texts = (
        rf"\textbf{{{as_latex(cell.text)}}}" if cell.is_best else as_latex(cell.text)
        for cell in row
    )
    return " & ".join(texts) + r" \\"
