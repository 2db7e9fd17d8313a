"""Telling a table's title and header from its data."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from harness.formats.files import file_error, quoted
from harness.formats.numerals import is_number
from harness.formats.spreadsheet import SAMPLED_ROWS, Sheet, read_sheet

HeaderTest = Callable[[Sequence[str]], bool]


def read_table(
    path: Path, is_header: HeaderTest, may_be_header: HeaderTest = lambda _: False
) -> Sheet:
    """The rows under any title and header. No row is wider than the table.

    `is_header` knows headings that cannot be data. Failing those, the header is a first full row
    of words that never recur, if it stands over numbers or `may_be_header` vouches for it.
    """
    sheet = read_sheet(path)
    header = _find_header(sheet, is_header, may_be_header)
    table = _without_title(sheet) if header is None else sheet.under_header(header)
    if not table.rows:
        raise file_error(path, "there is a header but no rows")
    width = len(table.header) or sheet.usual_width()
    for row, cells in enumerate(table.rows):
        if len(cells) > width:
            cause = f"{quoted(cells[-1])} is past the table's {width} columns"
            raise table.error(row, f"{cause}: put quotes round a field that holds the delimiter")
    return table


def heading_words(heading: str) -> list[str]:
    """A heading's words, however they are joined.

    >>> heading_words("FromNode_1 (km)")
    ['from', 'node', '1', 'km']
    """
    return re.findall(r"[^\W\d_]+|\d+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading).casefold())


def _find_header(sheet: Sheet, is_header: HeaderTest, may_be_header: HeaderTest) -> int | None:
    top, width = sheet.rows[:SAMPLED_ROWS], sheet.usual_width()
    # Spaces part a title's words too, so there only a row of the table's width can be its header.
    is_full = [
        len(cells) == width or (len(cells) > width and sheet.delimiter != " ") for cells in top
    ]
    for row, cells in enumerate(top):
        if (is_full[row] or sheet.delimiter != " ") and not _has_number(cells) and is_header(cells):
            return row
    first = is_full.index(True)
    is_likely = may_be_header(top[first]) or any(map(_has_number, top[first + 1 : first + 2]))
    return first if is_likely and not _has_number(top[first]) and _is_apart(sheet, first) else None


def _without_title(sheet: Sheet) -> Sheet:
    width = sheet.usual_width()

    def is_title(row: int) -> bool:
        cells = sheet.rows[row]
        if len(cells) == width or len(cells) == 1:
            return len(cells) != width
        is_prose = sheet.delimiter == " " or not _has_number(cells)
        return is_prose and not all(map(is_number, cells)) and _is_apart(sheet, row)

    return sheet.rows_from(next(row for row in range(len(sheet.rows)) if not is_title(row)))


def _is_apart(sheet: Sheet, row: int) -> bool:
    """Whether none of the row's words recur below, as the names in a mistyped row of data do."""
    words = {cell for cell in sheet.rows[row] if cell and not is_number(cell)}
    return all(map(words.isdisjoint, sheet.rows[row + 1 :]))


def _has_number(cells: Sequence[str]) -> bool:
    return any(map(is_number, cells))
