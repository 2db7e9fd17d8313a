"""A table as CSV, and as cells of text for the pages and for LaTeX."""

import io
from typing import Any, NamedTuple

import pandas as pd

from harness.formats.output import write_csv
from harness.report.render.document import Table
from harness.report.render.statistics import Estimate
from harness.report.render.text import as_text


class TableCell(NamedTuple):
    text: str
    is_number: bool
    is_best: bool = False


def cells(table: Table) -> list[list[TableCell]]:
    """The header, and then the rows. A column with nothing in it is left out."""
    columns = []
    for name, values in table.frame.items():
        texts = [as_text(value) for value in values]
        is_number = not any(isinstance(value, str) for value in values)
        body = [
            TableCell(text, is_number, (at, name) in table.best) for at, text in enumerate(texts)
        ]
        if any(texts) or not texts:
            columns.append([TableCell(name, is_number), *body])
    return [list(row) for row in zip(*columns, strict=True)]


def as_frame(table: Table) -> pd.DataFrame:
    """The numbers unrounded, with the ends of an interval in columns of their own."""
    return pd.DataFrame(_plain_columns(table))


def as_csv(table: Table) -> str:
    columns = _plain_columns(table)
    records = (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))
    out = io.StringIO()
    write_csv(records, list(columns), out)
    return out.getvalue()


def _plain_columns(table: Table) -> dict[str, list[Any]]:
    columns: dict[str, list[Any]] = {}
    for name, values in table.frame.items():
        if any(isinstance(value, Estimate) for value in values):
            for suffix, field in (("", "value"), (" low", "low"), (" high", "high")):
                columns[name + suffix] = [getattr(value, field, None) for value in values]
        else:
            columns[name] = [None if pd.isna(value) else value for value in values.tolist()]
    return columns
