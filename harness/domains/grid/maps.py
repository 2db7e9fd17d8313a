"""Grid maps from MovingAI, plain ASCII and CSV files."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

import numpy as np

from harness.domains.grid.drawings import (
    Drawing,
    check_size,
    check_widths,
    is_movingai,
    movingai_drawing,
    plain_drawing,
)
from harness.domains.grid.legend import Legend, why_unknown
from harness.formats.files import file_error, plain_name, read_text
from harness.formats.numerals import NumeralError, is_number, parse_numbers
from harness.formats.spreadsheet import Sheet, find_delimiter, parse_sheet, without_end_marker

START_MARKS, GOAL_MARKS = "Ss", "GgEe"


@dataclass(frozen=True, eq=False)
class GridMap:
    """Arrays indexed [y, x]: the cost of entering a cell (inf for a wall), and where water is."""

    costs: np.ndarray
    water: np.ndarray | None
    marks: Mapping[str, tuple[int, int]] = field(default_factory=dict)  # symbols that occur once


@dataclass(frozen=True, eq=False)
class _Cells:
    """A map as read: each cell holds an index into `symbols`."""

    codes: np.ndarray
    symbols: Sequence[str]
    lines: Sequence[int]
    delimiter: str = ""


def read_map(
    path: Path, legend: Mapping[str, float | None] | None = None, marks: Sequence[str] = ()
) -> GridMap:
    """The map in a file. `legend` gives symbols a cost of entry, or None for a wall.

    `marks` are symbols whose cells are wanted, besides the usual marks of a start and a goal.
    """
    meanings = Legend(legend)
    for symbol in marks:
        meanings.mark(symbol)
    text = without_end_marker(read_text(path))
    # In MovingAI's format these letters are kinds of ground.
    usual = "" if is_movingai(text) else START_MARKS + GOAL_MARKS
    wanted = [*marks, *(symbol for symbol in usual if symbol not in meanings.given)]
    if is_movingai(text):
        cells = _drawn_cells(movingai_drawing(path, text))
    elif _is_delimited(path, text, meanings):
        cells = _delimited_cells(parse_sheet(path, text, has_comments=False), meanings)
    else:
        cells = _drawn_cells(plain_drawing(path, text, meanings))
    costs = _symbol_costs(path, cells, meanings)[cells.codes]
    water = np.array([meanings.is_water(symbol) for symbol in cells.symbols])
    return GridMap(costs, water[cells.codes] if water.any() else None, _places(cells, wanted))


def _places(cells: _Cells, symbols: Sequence[str]) -> dict[str, tuple[int, int]]:
    """The x and y of each of the symbols that the map shows exactly once."""
    found = {
        symbol: np.argwhere(cells.codes == cells.symbols.index(symbol))
        for symbol in symbols
        if symbol in cells.symbols
    }
    return {each: (int(at[0, 1]), int(at[0, 0])) for each, at in found.items() if len(at) == 1}


def _is_delimited(path: Path, text: str, legend: Legend) -> bool:
    delimiter = find_delimiter(text)
    if delimiter == " ":
        # Spaces part the cells if every row has several, and each is one symbol or a number.
        rows = (row.split() for row in text.split("\n") if row.strip())
        last = text.rstrip().rpartition("\n")[2].split()
        is_spaced = len(last) > 1 and all(len(cell) == 1 or is_number(cell) for cell in last)
        has_floor = re.search(r"[\d.]", text) or legend.given
        if not has_floor and re.search(r"\S   +\S", text):
            return False  # Wide gaps among nothing but walls are open ground.
        return is_spaced and all(len(row) == len(last) or _is_title(row, legend) for row in rows)
    # Walls are often drawn with bars, and a legend may make a symbol of any other mark.
    is_symbol = delimiter == "|" or delimiter in legend.given
    return plain_name(path).suffix in (".csv", ".tsv") or not is_symbol


def _is_title(row: Sequence[str], legend: Legend) -> bool:
    """A row with words or headings in it, and not mostly cells of the map."""
    strange = [cell for cell in row if cell and not legend.knows(cell) and not is_number(cell)]
    has_word = any(len(cell) > 1 and re.search(r"[^\W\d]", cell) for cell in strange)
    return has_word and 2 * len(set(strange)) >= sum(map(bool, row))


def _drawn_cells(drawing: Drawing) -> _Cells:
    text = "".join(drawing.rows)
    if text.isascii():
        points = np.frombuffer(text.encode("ascii"), np.uint8)
    else:
        points = np.frombuffer(text.encode("utf-32-le"), np.uint32)
    # Tables by code point find and number the symbols without sorting the cells.
    is_used = np.zeros(int(points.max()) + 1, bool)
    is_used[points] = True
    code_of_point = (is_used.cumsum() - 1).astype(points.dtype)
    codes = code_of_point[points].reshape(len(drawing.rows), -1)
    return _Cells(codes, [chr(point) for point in np.flatnonzero(is_used)], drawing.lines)


def _delimited_cells(sheet: Sheet, legend: Legend) -> _Cells:
    first = next((at for at, row in enumerate(sheet.rows) if not _is_title(row, legend)), 0)
    sheet = sheet.rows_from(first)
    width, height = sheet.usual_width(), len(sheet.rows)
    check_widths(sheet.path, sheet.rows, sheet.lines, width)
    check_size(sheet.path, width, height)
    if width > 2 and list(sheet.rows[0]) == [str(column) for column in range(width)]:
        raise sheet.error(0, "this row numbers the columns: save the map without a header")
    symbols = list(dict.fromkeys(chain.from_iterable(sheet.rows)))
    code_of = {symbol: code for code, symbol in enumerate(symbols)}
    codes = np.fromiter(map(code_of.__getitem__, chain.from_iterable(sheet.rows)), np.int32)
    return _Cells(codes.reshape(height, width), symbols, sheet.lines, sheet.delimiter)


def _symbol_costs(path: Path, cells: _Cells, legend: Legend) -> np.ndarray:
    symbols = cells.symbols
    costs = np.array([legend.cost(symbol) for symbol in symbols])
    numerals = [
        code for code, each in enumerate(symbols) if is_number(each) and not legend.knows(each)
    ]
    try:
        numbers = parse_numbers([symbols[code] for code in numerals], cells.delimiter)
    except NumeralError as error:
        line, column = _first_place(cells, cells.codes == numerals[error.index])
        raise file_error(path, f"in column {column}, {error}", line) from None
    costs[numerals] = [legend.cost_of_number(number) for number in numbers]
    if np.isnan(costs).any():
        is_unknown = np.isnan(costs)[cells.codes]
        line, column = _first_place(cells, is_unknown)
        symbol = symbols[cells.codes.flat[is_unknown.argmax()]]
        raise file_error(path, f"in column {column}, {why_unknown(symbol)}", line)
    return costs


def _first_place(cells: _Cells, where: np.ndarray) -> tuple[int, int]:
    y, x = divmod(int(where.argmax()), where.shape[1])
    return cells.lines[y], x + 1
