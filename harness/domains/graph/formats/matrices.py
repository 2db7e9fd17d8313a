"""Adjacency matrices: the cell in a source's row and a target's column is the arc's cost."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from harness.domains.graph.edges import EdgeList, check_costs
from harness.domains.graph.formats.edge_columns import is_header
from harness.errors import InputError
from harness.formats.files import file_error, quoted
from harness.formats.numerals import NumeralError, is_number, parse_numbers
from harness.formats.spreadsheet import SAMPLED_ROWS, Sheet

_NO_ARC = {"", "-", "x", "inf", "infinity", "\u221e"}


class _Matrix(NamedTuple):
    body: Sheet  # a row for each node
    names: Sequence[str]
    has_row_names: bool
    order: Sequence[int] = ()  # each node's column, if the rows are in another order

    def cells(self, row: Sequence[str]) -> list[str]:
        given = row[self.has_row_names :]
        cells = [*given, *[""] * (len(self.names) - len(given))]
        return [cells[column] for column in self.order] or cells


def is_matrix(sheet: Sheet) -> bool:
    """Whether the rows and columns have the same names. A square without those is refused."""
    matrix = _find_matrix(sheet)
    if matrix is None or is_header(matrix.body.header):
        return False
    size = min(len(matrix.names), SAMPLED_ROWS)
    corner = [matrix.cells(row)[:size] for row in matrix.body.rows[:size]]
    if size < 2 or not all(_is_entry(cell) for row in corner for cell in row):
        return False
    has_no_loops = all(_is_no_arc_or_zero(row[at]) for at, row in enumerate(corner))
    is_symmetric = corner == [list(column) for column in zip(*corner, strict=True)]
    if matrix.has_row_names and matrix.body.header:
        has_empty_corner = not matrix.body.header[0]
        if not all(map(is_number, matrix.names)) or (has_empty_corner and has_no_loops):
            return True
    has_even_diagonal = len({row[at] for at, row in enumerate(corner)}) == 1
    if has_no_loops or (is_symmetric and has_even_diagonal and size > 2):
        cause = "this could be a matrix or a list of edges: give instances.format=matrix or edges"
        raise file_error(sheet.path, cause)
    return False


def read_matrix(sheet: Sheet, directed: bool | None) -> EdgeList:
    matrix = _find_matrix(sheet)
    if matrix is None:
        cause = "a matrix has as many rows as columns, and the same names on both, if any"
        raise file_error(sheet.path, cause)
    if len(set(matrix.names)) < len(matrix.names):
        raise file_error(sheet.path, "two of the matrix's columns have the same name")
    costs = _costs(matrix)
    is_arc, is_symmetric = np.isfinite(costs), bool((costs == costs.T).all())
    is_triangle = not (np.triu(is_arc, 1).any() and np.tril(is_arc, -1).any())
    if not is_symmetric and is_triangle and directed is None:
        cause = "only half of the matrix is filled: give instances.directed=true or false"
        raise file_error(sheet.path, cause)
    if not is_symmetric and not is_triangle and directed is False:
        raise file_error(sheet.path, "the matrix is not symmetric: drop instances.directed")
    directed = not is_symmetric if directed is None else directed
    sources, targets = np.nonzero(np.triu(is_arc) if is_symmetric and not directed else is_arc)
    remarks = ("it is a matrix with a row for each source, in which 0 means no arc",)
    return EdgeList(
        list(matrix.names), sources, targets, costs[sources, targets], directed, remarks=remarks
    )


def _find_matrix(sheet: Sheet) -> _Matrix | None:
    """The square that ends the sheet, under any title or count of nodes."""
    width = sheet.rows.width()
    if len(sheet.rows) > width + SAMPLED_ROWS:
        return None
    for at, heading in enumerate(sheet.rows[:SAMPLED_ROWS]):
        below = sheet.under_header(at)
        size = len(below.rows)
        # The row of names has a corner cell before them, unless spaces part the cells.
        if size and size <= len(heading) <= size + 1 and below.rows.width() <= size + 1:
            names = heading[-size:]
            has_corner_entry = len(heading) > size and is_number(heading[0])
            row_names = tuple(below.rows.column(0))
            is_shuffled = row_names != names and sorted(row_names) == sorted(names)
            if is_shuffled and not any(map(is_number, names)):
                return _Matrix(below, row_names, True, list(map(names.index, row_names)))
            if row_names == names and not has_corner_entry:
                if max(map(len, below.rows)) > size or not all(map(is_number, names)):
                    return _Matrix(below, names, has_row_names=True)
            elif len(heading) == size >= max(map(len, below.rows)) and _are_names(names):
                return _Matrix(below, names, has_row_names=False)
        body = sheet.rows_from(at)
        if len(heading) > 1 and all(map(_is_entry, heading[1:])):
            if max(map(len, body.rows)) == size + 1 and _is_entry(heading[0]):
                return _Matrix(body, [str(node) for node in range(size + 1)], has_row_names=False)
            if max(map(len, body.rows)) == size + 2 and not _is_entry(heading[0]):
                return _Matrix(body, list(body.rows.column(0)), has_row_names=True)
            return None
    return None


def _are_names(cells: Sequence[str]) -> bool:
    counted = [tuple(map(str, range(first, first + len(cells)))) for first in (0, 1)]
    return tuple(cells) in counted or not all(map(_is_entry, cells))


def _costs(matrix: _Matrix) -> np.ndarray:
    """The cost of each arc, with inf where there is none."""
    size = len(matrix.names)
    cells = [cell for row in matrix.body.rows for cell in matrix.cells(row)]
    filled = [at for at, cell in enumerate(cells) if cell.casefold() not in _NO_ARC]

    def error_at(entry: int, cause: object) -> InputError:
        row, column = divmod(filled[entry], size)
        return matrix.body.error(row, f"under {quoted(matrix.names[column])}, {cause}")

    try:
        numbers = parse_numbers([cells[at] for at in filled], matrix.body.delimiter)
    except NumeralError as error:
        raise error_at(error.index, error) from None
    check_costs(numbers, error_at)
    costs = np.full((size, size), np.inf)
    costs.flat[filled] = numbers
    apart = costs[~np.eye(size, dtype=bool)]
    is_half_empty = any(np.isinf(costs[half]).all() for half in _halves(size))
    if (apart == 0).any() and np.isinf(apart).any() and not is_half_empty:
        cause = "missing arcs are marked otherwise, so a 0 may be a cost: list the edges instead"
        raise file_error(matrix.body.path, cause)
    return np.where(costs == 0, np.inf, costs)


def _halves(size: int) -> tuple[tuple[np.ndarray, ...], ...]:
    return np.triu_indices(size, 1), np.tril_indices(size, -1)


def _is_entry(cell: str) -> bool:
    return cell.casefold() in _NO_ARC or is_number(cell)


def _is_no_arc_or_zero(cell: str) -> bool:
    return cell.casefold() in _NO_ARC or cell == "-1" or not cell.strip("0.,e+")
