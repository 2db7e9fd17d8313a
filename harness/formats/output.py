"""Rows as CSV, as JSON Lines, or as a judge wants them."""

import csv
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import inf
from typing import Any, TextIO

from harness.text import printable

Record = Mapping[str, Any]


def write_json(records: Iterable[Record], out: TextIO) -> None:
    encode = json.JSONEncoder(ensure_ascii=False, default=str).encode
    for record in records:
        values = {key: plain(value) for key, value in record.items()}
        if inf in values.values():  # JSON has no infinity, but readers take 1e999 for it
            items = (
                f"{encode(key)}: {'1e999' if value == inf else encode(value)}"
                for key, value in values.items()
            )
            out.write(f"{{{', '.join(items)}}}\n")
        else:
            out.write(encode(values) + "\n")


def write_csv(records: Iterable[Record], columns: Sequence[str], out: TextIO) -> None:
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(map(spreadsheet_cell, columns))
    lines = ([spreadsheet_cell(record.get(name)) for name in columns] for record in records)
    if out.isatty():  # A terminal would obey the escape codes in a user's text.
        lines = (
            [printable(each) if isinstance(each, str) else each for each in line] for line in lines
        )
    writer.writerows(lines)


def spreadsheet_cell(value: Any) -> Any:
    """A value for a CSV file. Text that a spreadsheet would run as a formula gets an apostrophe.

    >>> spreadsheet_cell("=1+1"), spreadsheet_cell(5.0)
    ("'=1+1", 5)
    """
    if isinstance(value, str):
        return f"'{value}" if value.startswith(("=", "+", "-", "@", "\t", "\r")) else value
    return (
        json.dumps(value, default=str, ensure_ascii=False)
        if isinstance(value, list | dict)
        else plain(value)
    )


def plain(value: Any) -> Any:
    """A whole float as an integer."""
    return (
        int(value) if type(value) is float and value.is_integer() and abs(value) < 2**53 else value
    )


def dotted_settings(config: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    """The settings of a cell's three options, under the names by which they are overridden."""
    for group in ("algo", "heuristic", "instances", "limits"):
        for key, value in (config[group] or {}).items():
            if key not in ("kind", "parts"):
                yield f"{group}.{key}", value
