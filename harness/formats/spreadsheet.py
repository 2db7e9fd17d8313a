"""Rows and columns of text, as spreadsheets and people save them."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, islice, zip_longest
from operator import indexOf
from pathlib import Path

import numpy as np

from harness.collector import collector_paused
from harness.errors import InputError
from harness.formats.files import file_error, read_text
from harness.formats.numerals import NumeralError, parse_numbers
from harness.formats.rows import Block, Column, SheetRows, block_of

# The comma comes last because it also turns up inside numbers and names.
_DELIMITERS = "\t;|,"
_DECLARED_DELIMITER = re.compile(r'"?sep=(.)"?[,; \t]*$', re.IGNORECASE | re.MULTILINE)
# A space must follow, since `#1` can be a node's name and `#` a wall.
_COMMENT = re.compile(r"^ *[#%]+(?: .*)?$", re.MULTILINE)
_END_MARKER = re.compile(
    r'\n[ \t"]*(end|eof)([ _,;\t]of[ _,;\t](input|file|data))?[\s",;.]*\Z', re.I
)
_PIECE_LENGTH = 2**16
_BLOCK_ROWS = 2000
SAMPLED_ROWS = 50
MAX_LINE_LENGTH = 10_000_000


@dataclass(frozen=True)
class Sheet:
    """The rows that hold anything, with cells trimmed and no empty cells at a row's end."""

    path: Path
    delimiter: str
    rows: SheetRows
    header: Sequence[str] = ()

    @cached_property
    def lines(self) -> list[int]:
        return self.rows.lines()

    def error(self, row: int, cause: object) -> InputError:
        return file_error(self.path, cause, self.rows.line(row))

    def rows_from(self, first: int) -> "Sheet":
        return replace(self, rows=self.rows[first:])

    def under_header(self, row: int) -> "Sheet":
        return replace(self.rows_from(row + 1), header=self.rows[row])

    def usual_width(self) -> int:
        widths = Counter(map(len, self.rows[:SAMPLED_ROWS]))
        return max(widths, key=lambda width: (width > 1, widths[width], width))

    def filled_columns(self) -> list[int]:
        """The columns with a heading or, if there is no header, with anything near the top."""
        rows = [self.header] if self.header else self.rows[:SAMPLED_ROWS]
        return sorted({column for row in rows for column, cell in enumerate(row) if cell})

    def column(self, index: int, what: str) -> Column:
        """A column's cells, none of which may be empty."""
        cells = self.rows.column(index)
        if "" in cells:
            raise self.error(indexOf(cells, ""), f"the {what} is missing")
        return cells

    def numbers(self, index: int, what: str) -> np.ndarray:
        try:
            return parse_numbers(self.column(index, what), self.delimiter)
        except NumeralError as error:
            raise self.error(error.index, f"the {what} {error}") from None

    def find_column(self, names: Sequence[str]) -> int | None:
        """The column headed by the earliest of the names that the header has."""
        headings = [heading.casefold() for heading in self.header]
        return next((headings.index(name) for name in names if name in headings), None)


def read_sheet(path: Path) -> Sheet:
    return parse_sheet(path, read_text(path))


@collector_paused()
def parse_sheet(path: Path, text: str, has_comments: bool = True) -> Sheet:
    """Every row but an end marker and comments, which start with `# ` or `% `."""
    text = without_end_marker(text)
    declared = _DECLARED_DELIMITER.match(text)
    text = text[declared.end() :] if declared else text

    def pieces() -> Iterator[str]:
        for piece in map(plain_spelling, _pieces(path, text)):
            may_have_comments = has_comments and ("#" in piece or "%" in piece)
            yield _COMMENT.sub("", piece) if may_have_comments else piece

    top = "".join(islice(filter(str.strip, pieces()), 2))
    delimiter = declared[1] if declared else find_delimiter(top)
    tidied = (_tidied(piece, delimiter) for piece in pieces())
    if '"' in text or delimiter == " ":
        blocks = _blocks(path, chain.from_iterable(map(io.StringIO, tidied)), delimiter)
    else:
        blocks = _unquoted_blocks(path, tidied, delimiter)
    rows = SheetRows.of(list(blocks))
    if not rows:
        raise file_error(path, "the file is empty")
    return Sheet(path, delimiter, rows)


def without_end_marker(text: str) -> str:
    """The text less a last line such as `END OF INPUT`."""
    marker = _END_MARKER.search(text, max(len(text) - 1000, 0))
    return text[: marker.start() + 1] if marker else text


def _pieces(path: Path, text: str) -> Iterator[str]:
    """The text, some whole lines at a time, so that it is never copied whole."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + _PIECE_LENGTH) + 1 or len(text)
        if end - max(text.rfind("\n", start, end - 1) + 1, start) > MAX_LINE_LENGTH:
            cause = f"this line is over the limit of {MAX_LINE_LENGTH:,} characters"
            raise file_error(path, cause, text.count("\n", 0, end - 1) + 1)
        yield text[start:end]
        start = end


def _tidied(piece: str, delimiter: str) -> str:
    if delimiter == " ":
        return piece.replace("\t", " ")
    if '"' not in piece:
        return piece
    # Strict parsing catches an unclosed quote, but refuses a space after a closed one too.
    return re.sub(f'" +(?={re.escape(delimiter)}|$)', '"', piece, flags=re.MULTILINE)


def _unquoted_blocks(path: Path, pieces: Iterator[str], delimiter: str) -> Iterator[Block]:
    """Where all the lines of a piece are as wide, one split gives its columns, with no rows."""
    first = 1
    for piece in pieces:
        count = piece.count("\n")
        cells = piece.replace("\n", f"{delimiter}\n{delimiter}").split(delimiter)
        step = len(cells) // max(count, 1)
        is_even = count > 1 and piece[-1] == "\n" and len(cells) == count * step + 1
        if is_even and cells[step - 1 :: step].count("\n") == count:
            columns = [cells[at:-1:step] for at in range(step - 1)]
            yield block_of(columns, np.arange(first, first + count, dtype=np.int32))
        else:
            yield from _blocks(path, io.StringIO(piece), delimiter, first)
        first += count


def _blocks(path: Path, lines: Iterator[str], delimiter: str, first: int = 1) -> Iterator[Block]:
    skipped = first - 1
    records: list[list[str]] = []
    try:
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
        while True:
            records.extend(islice(reader, _BLOCK_ROWS))
            if not records:
                return
            numbers = np.arange(first, skipped + reader.line_num + 1, dtype=np.int32)
            if len(numbers) > len(records):  # Some quoted cell runs over several lines.
                numbers = _first_lines(records, first)[:-1]
            yield block_of(zip_longest(*records, fillvalue=""), numbers)
            first, records = skipped + reader.line_num + 1, []
    except InputError:
        raise
    except (csv.Error, ValueError) as error:
        line = int(_first_lines(records, first)[-1])
        raise file_error(path, f"a quote is unclosed or out of place ({error})", line) from None


def _first_lines(records: Sequence[Sequence[str]], first: int) -> np.ndarray:
    """The line on which each record starts, and then the line after the last."""
    return np.cumsum([first, *(1 + "".join(record).count("\n") for record in records)])


def find_delimiter(text: str) -> str:
    """The mark that most lines have outside quotes, or a space if it is only the title's."""
    filled = islice(re.finditer(r"\S.*", text), SAMPLED_ROWS)
    lines = [re.sub(r'"[^"]*"', "", line[0]).strip() for line in filled]
    counts = {mark: sum(mark in line for line in lines) for mark in _DELIMITERS}
    # A title may hold a comma, which must not outvote the semicolons of the table under it.
    in_most = (mark for mark, count in counts.items() if 2 * count > len(lines))
    in_last = (mark for mark in _DELIMITERS if lines and mark in lines[-1])
    return next(in_most, None) or next(in_last, " ")


def plain_spelling(text: str) -> str:
    """One spelling for names that look the same: composed accents, and ordinary spaces."""
    return unicodedata.normalize("NFC", text).replace("\xa0", " ")
