"""Rows and columns of text, as spreadsheets and people save them."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

import numpy as np

from harness.collector import collector_paused
from harness.errors import InputError
from harness.formats.files import file_error, read_text
from harness.formats.numerals import NumeralError, parse_numbers

# The comma comes last because it also turns up inside numbers and names.
_DELIMITERS = "\t;|,"
_DECLARED_DELIMITER = re.compile(r'"?sep=(.)"?[,; \t]*$', re.IGNORECASE | re.MULTILINE)
# A space must follow, since `#1` can be a node's name and `#` a wall.
_COMMENT = re.compile(r"^ *[#%]+(?: .*)?$", re.MULTILINE)
SAMPLED_ROWS = 50


@dataclass(frozen=True)
class Sheet:
    """The rows that hold anything, with cells trimmed and no empty cells at a row's end."""

    path: Path
    delimiter: str
    rows: Sequence[Sequence[str]]
    lines: Sequence[int]
    header: Sequence[str] = ()

    def error(self, row: int, cause: object) -> InputError:
        return file_error(self.path, cause, self.lines[row])

    def rows_from(self, first: int) -> "Sheet":
        return replace(self, rows=self.rows[first:], lines=self.lines[first:])

    def under_header(self, row: int) -> "Sheet":
        return replace(self.rows_from(row + 1), header=self.rows[row])

    def usual_width(self) -> int:
        widths = Counter(map(len, self.rows[:SAMPLED_ROWS]))
        return max(widths, key=lambda width: (width > 1, widths[width], width))

    def filled_columns(self) -> list[int]:
        """The columns with a heading or, if there is no header, with anything near the top."""
        rows = [self.header] if self.header else self.rows[:SAMPLED_ROWS]
        return sorted({column for row in rows for column, cell in enumerate(row) if cell})

    def column(self, index: int, what: str) -> list[str]:
        """A column's cells, none of which may be empty."""
        cells = [row[index] if index < len(row) else "" for row in self.rows]
        if "" in cells:
            raise self.error(cells.index(""), f"the {what} is missing")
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
    """Every row but comments, which start with `# ` or `% `."""
    return parse_sheet(path, _COMMENT.sub("", plain_spelling(read_text(path))))


@collector_paused()
def parse_sheet(path: Path, text: str) -> Sheet:
    if declared := _DECLARED_DELIMITER.match(text):
        delimiter, text = declared[1], text[declared.end() :]
    else:
        delimiter = find_delimiter(text)
    if delimiter == " ":
        text = text.replace("\t", " ")
    else:
        # Strict parsing catches an unclosed quote, but refuses a space after a closed one too.
        text = re.sub(f'" +(?={re.escape(delimiter)}|$)', '"', text, flags=re.MULTILINE)
    rows, lines, line = [], [], 1
    try:
        reader = csv.reader(
            io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True
        )
        for record in reader:
            cells = tuple(map(str.strip, record))
            if any(cells):
                rows.append(cells if cells[-1] else _without_empty_end(cells))
                lines.append(line)
            line = reader.line_num + 1
    except (csv.Error, ValueError) as error:
        raise file_error(path, f"a quote is unclosed or out of place ({error})", line) from None
    if not rows:
        raise file_error(path, "the file is empty")
    return Sheet(path, delimiter, rows, lines)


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


def _without_empty_end(cells: tuple[str, ...]) -> tuple[str, ...]:
    end = len(cells)
    while not cells[end - 1]:
        end -= 1
    return cells[:end]
