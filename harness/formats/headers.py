"""Telling a table's title and header from its data."""

import re
from collections.abc import Callable, Sequence

from harness.formats.files import file_error, quoted
from harness.formats.numerals import is_number
from harness.formats.spreadsheet import SAMPLED_ROWS, Sheet

HeaderTest = Callable[[Sequence[str]], bool]

# What stands for a number in a row of data: `5km`, `$5`, `~5`, `?`, `n/a`.
_SPOILT_NUMBER = re.compile(r"[^\w]*\d.*|[-?.]+|#?n/?a|none|null|#[a-z/0]+[!?]", re.IGNORECASE)


def table_in(
    sheet: Sheet, is_header: HeaderTest, may_be_header: HeaderTest = lambda _: False
) -> Sheet:
    """The rows under any title and header. No row is wider than the table.

    `is_header` knows headings that cannot be data. Failing those, the header is a first full row
    of words that never recur, if it stands over numbers or `may_be_header` vouches for it.
    """
    header = _find_header(sheet, is_header, may_be_header)
    table = _without_title(sheet) if header is None else sheet.under_header(header)
    if not table.rows:
        raise file_error(sheet.path, "there is a header but no rows")
    if header is not None:
        _refuse_data_above(sheet, table, header)
    width = len(table.header) or sheet.usual_width()
    if any(any(table.rows.column(at)) for at in range(width, table.rows.width())):
        row, cells = next(each for each in enumerate(table.rows) if len(each[1]) > width)
        cause = f"{quoted(cells[-1])} is past the table's {width} columns"
        raise table.error(row, f"{cause}: put quotes round a field that holds the delimiter")
    return table


def _refuse_data_above(sheet: Sheet, table: Sheet, header: int) -> None:
    """Rows above a header are skipped as a title, but in two joined files they are data."""
    numeric = list(map(is_number, table.rows[0]))
    for row, cells in enumerate(sheet.rows[:header]):
        is_alike = len(cells) > 1 and list(map(is_number, cells)) == numeric
        # A row of words may be a title, unless one of them is also a name in the table.
        has_numbers = all(numeric) or (len(cells) > 2 and any(numeric))
        if is_alike and (has_numbers or _recurs(cells, table)):
            line = sheet.rows.line(header)
            cause = f"this looks like data, but the header is below it, on line {line}"
            raise sheet.error(row, f"{cause}: move the header to the top, or delete this line")


def _recurs(cells: Sequence[str], table: Sheet) -> bool:
    words = {cell for cell in cells if cell and not is_number(cell)}
    return any(table.rows.holds(column, words) for column in range(table.rows.width()))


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
        if (is_full[row] or sheet.delimiter != " ") and _are_headings(cells) and is_header(cells):
            return row
    first = is_full.index(True)
    is_likely = may_be_header(top[first]) or any(map(_has_number, top[first + 1 : first + 2]))
    return first if is_likely and _are_headings(top[first]) and is_apart(sheet, first) else None


def _without_title(sheet: Sheet) -> Sheet:
    width = sheet.usual_width()

    def is_title(row: int) -> bool:
        cells = sheet.rows[row]
        if len(cells) == width or len(cells) == 1:
            return len(cells) != width
        is_prose = sheet.delimiter == " " or not _has_number(cells)
        return is_prose and not all(map(is_number, cells)) and is_apart(sheet, row)

    return sheet.rows_from(next(row for row in range(len(sheet.rows)) if not is_title(row)))


def is_apart(sheet: Sheet, row: int) -> bool:
    """Whether none of the row's words recur below, as the names in a mistyped row of data do."""
    return not _recurs(sheet.rows[row], sheet.rows_from(row + 1))


def _has_number(cells: Sequence[str]) -> bool:
    return any(map(is_number, cells))


def _are_headings(cells: Sequence[str]) -> bool:
    """Whether the row has no number, nor a spoilt one where a narrow table has its numbers."""
    is_spoilt = len(cells) <= 3 and _SPOILT_NUMBER.fullmatch(cells[-1])
    return not (is_spoilt or _has_number(cells))
