"""Rows as CSV or as JSON Lines."""

import csv
import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from math import inf
from typing import Any, TextIO

from harness.text import printable

Record = Mapping[str, Any]
Columns = Mapping[str, Sequence[Any]]
"""Rows as columns. A column with just one value has that value in every row."""

_encode = json.JSONEncoder(ensure_ascii=False, default=str).encode


def _as_blocks(records: Iterable[Record]) -> Iterator[Columns]:
    return ({key: [value] for key, value in record.items()} for record in records)


def write_json(records: Iterable[Record], out: TextIO) -> None:
    write_json_blocks(_as_blocks(records), out)


def write_json_blocks(blocks: Iterable[Columns], out: TextIO) -> None:
    for block in blocks:
        items, varying = [], []
        for key, values in block.items():
            texts = _converted(_json_text, values)
            varying += [texts] * (len(texts) > 1)
            item = f"{_encode(key)}: {texts[0] * (len(texts) == 1)}".replace("%", "%%")
            items.append(item + "%s" * (len(texts) > 1))
        line = f"{{{', '.join(items)}}}\n"
        if not varying:  # The rows are all alike.
            out.write(line % () * max(map(len, block.values())))
        out.writelines(map(line.__mod__, zip(*varying, strict=True)))


def _json_text(value: Any) -> str:
    if type(value) is int:  # This is what the encoder gives, in a fraction of its time.
        return str(value)
    if type(value) is float and -inf < value < inf:
        return repr(plain(value))
    return "1e999" if value == inf else _encode(value)  # Readers of JSON take 1e999 for infinity.


def write_csv(records: Iterable[Record], columns: Sequence[str], out: TextIO) -> None:
    write_csv_blocks(_as_blocks(records), columns, out)


def write_csv_blocks(blocks: Iterable[Columns], columns: Sequence[str], out: TextIO) -> None:
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(map(spreadsheet_cell, columns))
    convert = _terminal_cell if out.isatty() else spreadsheet_cell
    for block in blocks:
        count = max(map(len, block.values()))
        cells = (_converted(convert, block.get(name, [None])) for name in columns)
        writer.writerows(zip(*(each * (count // len(each)) for each in cells), strict=True))


def _terminal_cell(value: Any) -> Any:
    """A terminal would obey the escape codes in a user's text."""
    cell = spreadsheet_cell(value)
    return printable(cell) if isinstance(cell, str) else cell


def _converted(convert: Callable[[Any], Any], values: Sequence[Any]) -> list[Any]:
    """Each value converted, or just one if they are all the same."""
    is_constant = values[0] is values[-1] or values[0] == values[-1]
    is_constant = is_constant and values.count(values[0]) == len(values)
    return list(map(convert, values[:1] if is_constant else values))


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
