"""Fits users' names, in any script, into columns of text."""

from collections.abc import Sequence
from unicodedata import combining, east_asian_width


def printable(text: str) -> str:
    r"""Text with its control characters spelt out, since XML and terminals cannot hold them.

    >>> print(printable("a\tb"))
    a\tb
    """
    if text.isprintable():
        return text
    return "".join(each if each.isprintable() else repr(each)[1:-1] for each in text)


def with_settings(name: str, settings: str) -> str:
    return f"{name} ({settings})" if settings else name


def columns_in(text: str) -> int:
    """
    >>> columns_in("北京 1")
    6
    """
    return sum(1 + (east_asian_width(each) in "WF") for each in text if not combining(each))


def padded(text: str, columns: int, is_left: bool = True) -> str:
    spaces = " " * (columns - columns_in(text))
    return text + spaces if is_left else spaces + text


def clipped(text: str, columns: int) -> str:
    """
    >>> clipped("Bucharest", 5)
    'Buch…'
    """
    return text if columns_in(text) <= columns else _head(text, columns - 1) + "…"


def wrapped(text: str, columns: int) -> list[str]:
    """Lines that break at a space where there is one.

    >>> wrapped("Rimnicu Vilcea", 10), wrapped("乌鲁木齐", 6)
    (['Rimnicu', 'Vilcea'], ['乌鲁木', '齐'])
    """
    lines = []
    while columns_in(text) > columns:
        head = _head(text, columns)
        lines.append(head.rpartition(" ")[0] or head)
        text = text[len(lines[-1]) :].lstrip()
    return [*lines, text]


def _head(text: str, columns: int) -> str:
    text = text[:columns]
    while columns_in(text) > columns:
        text = text[:-1]
    return text


def aligned(header: Sequence[str], rows: Sequence[Sequence[str]], text_columns: int) -> list[str]:
    """A table's lines. Columns that are empty in every row are left out.

    >>> aligned(["name", "h"], [["北京", "10"]], text_columns=1)
    ['name   h', '北京  10']
    """
    columns = []
    for at, given in enumerate(zip(header, *rows, strict=True)):
        cells = list(map(printable, given))
        if any(cells[1:]):
            width = max(map(columns_in, cells))
            columns.append([padded(cell, width, is_left=at < text_columns) for cell in cells])
    return ["  ".join(line).rstrip() for line in zip(*columns, strict=True)]


def figure(value: float | None, digits: int = 4) -> str:
    """A number for people.

    >>> figure(21.97239), figure(181440.0), figure(None)
    ('21.9724', '181,440', '')
    """
    if value is None:
        return ""
    text = f"{value:,.{digits}f}"
    return text.rstrip("0").rstrip(".") if digits else text
