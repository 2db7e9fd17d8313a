"""A table as LaTeX that fits the width of an article's page, and needs no package."""

import re
from collections.abc import Iterator

from harness.formats.markup import as_latex
from harness.report.render.document import Table
from harness.report.render.tables import TableCell, cells
from harness.report.render.text import as_text
from harness.text import wrapped

# Lengths are in points, for the 8-point type of an article whose text is 345 points wide.
_PAGE, _GAP, _EM = 340, 8, 8.5
_WIDTHS_IN_EMS = {" .,:;'!|il[]": 0.32, "()fjtrs-I": 0.42, "mw%&=+<>≤≥@#": 0.85, "MW": 1.05}
_UNKNOWN_LETTER_EMS = 4.5  # pdfLaTeX shows it by its code point.
_LINE_LENGTHS = (48, 36, 28, 22)  # in characters
_SHORTEST_HEADER = 6  # characters, so that "g < g*" stays on one line
_MOST_LINES = 50  # on one page

Column = list[tuple[TableCell, list[str]]]
"""Each cell with its lines, from the header down."""


def as_tabular(table: Table) -> str:
    r"""Tabulars to `\input`: one, unless the table is too wide or too long for a page."""
    given, remarks = list(zip(*cells(table), strict=True)), []
    if _excess([_broken_into_lines(column, _LINE_LENGTHS[0]) for column in given]):
        # Room is short, so a number that every row shares is said only once.
        shared = [column for column in given[1:] if _is_constant(column)]
        given = [column for column in given if column not in shared]
        said = ", ".join(f"{header.text} is {cell.text}" for header, cell, *_ in shared)
        remarks = [rf"\noindent In every row: {as_latex(said)}."] if said else []
    tabulars = [
        _tabular([[column[0], *(column[at] for at in rows)] for column in group])
        for group in _laid_out(given)
        for rows in _pages(group)
    ]
    opening = [f"% {as_latex(as_text(table.caption))}", r"{\footnotesize\tabcolsep=4pt"]
    return "\n".join([*opening, "\n\\par\\vspace{1.5ex}\n".join(tabulars + remarks) + "}\n"])


def _laid_out(given: list[tuple[TableCell, ...]]) -> list[list[Column]]:
    """The fewest groups of columns that fit the page, with lines as long as that allows."""
    layouts = (
        list(_side_by_side([_broken_into_lines(column, length) for column in given]))
        for length in _LINE_LENGTHS
    )
    return min(layouts, key=lambda groups: (max(map(_excess, groups)), len(groups)))


def _excess(columns: list[Column]) -> float:
    return max(0, sum(map(_width, columns)) - _PAGE)


def _is_constant(column: tuple[TableCell, ...]) -> bool:
    return column[0].is_number and len(column) > 2 and len(set(column[1:])) == 1


def _broken_into_lines(column: tuple[TableCell, ...], length: int) -> Column:
    """Where room is short, an interval goes under its value. A header is as wide as its column."""
    header, *body = column
    stacks_intervals = header.is_number and length < _LINE_LENGTHS[0]
    lines = [
        re.split(r" (?=\()", cell.text) if stacks_intervals else wrapped(cell.text, length)
        for cell in body
    ]
    pieces = [*header.text.split(), *(line for each in lines for line in each)]
    width = max(_SHORTEST_HEADER, *map(len, pieces))
    return [(header, wrapped(header.text, width)), *zip(body, lines, strict=True)]


def _width(column: Column) -> float:
    ems = max(
        sum(map(_ems, line)) * (1.16 if cell.is_best else 1)
        for cell, lines in column
        for line in lines
    )
    return ems * _EM + _GAP


def _ems(character: str) -> float:
    for characters, width in _WIDTHS_IN_EMS.items():
        if character in characters:
            return width
    if as_latex(character).startswith(("(U+", r"\ifdefined")):
        return _UNKNOWN_LETTER_EMS
    return 0.78 if character.isupper() else 0.53


def _side_by_side(columns: list[Column]) -> Iterator[list[Column]]:
    """Groups of columns that fit. Each begins with the one or two columns that name the rows."""
    naming = 1 if len({cell.text for cell, _ in columns[0]}) == len(columns[0]) else 2
    group = columns[:naming]
    for column in columns[naming:]:
        if len(group) > naming and _excess([*group, column]):
            yield group
            group = columns[:naming]
        group.append(column)
    yield group


def _pages(columns: list[Column]) -> list[list[int]]:
    """The numbers of the rows, in groups that fit on a page."""
    pages: list[list[int]] = [[]]
    used = 0
    for at in range(1, len(columns[0])):
        height = max(len(column[at][1]) for column in columns)
        if used and used + height > _MOST_LINES:
            pages.append([])
            used = 0
        pages[-1].append(at)
        used += height
    return pages


def _tabular(columns: list[Column]) -> str:
    header, *rows = (
        " & ".join(_cell(cell, lines, "t" if at else "b") for cell, lines in row) + r" \\"
        for at, row in enumerate(zip(*columns, strict=True))
    )
    alignment = "".join("r" if column[0][0].is_number else "l" for column in columns)
    opening = rf"\noindent\begin{{tabular}}{{{alignment}}}"
    return "\n".join([opening, r"\hline", header, r"\hline", *rows, r"\hline", r"\end{tabular}"])


def _cell(cell: TableCell, lines: list[str], anchor: str) -> str:
    texts = [rf"\textbf{{{line}}}" if cell.is_best else line for line in map(as_latex, lines)]
    if len(texts) == 1:
        return texts[0]
    side, stacked = "r" if cell.is_number else "l", r"\\".join(texts)
    return rf"\begin{{tabular}}[{anchor}]{{@{{}}{side}@{{}}}}{stacked}\end{{tabular}}"
