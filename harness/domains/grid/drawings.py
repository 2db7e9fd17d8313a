"""The rows of maps that are drawn with a character a cell: MovingAI's and plain ones."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from harness.domains.grid.legend import Legend
from harness.formats.files import file_error

MAX_CELLS = 100_000_000

_MOVINGAI_START = re.compile(r"\s*(type|height|width)[ \t]", re.IGNORECASE)
_SIDE = re.compile(r"(height|width)\s+([0-9]{1,18})")


class Drawing(NamedTuple):
    rows: Sequence[str]
    lines: Sequence[int]


def check_size(path: Path, width: int, height: int) -> None:
    if width * height > MAX_CELLS:
        raise file_error(path, f"{width:,} by {height:,} is over the limit of {MAX_CELLS:,} cells")


def check_widths(
    path: Path, rows: Sequence[Sequence[str]], lines: Sequence[int], width: int
) -> None:
    for row, line in zip(rows, lines, strict=True):
        if len(row) != width:
            raise file_error(path, f"this row has {len(row)} cells, not {width}", line)


def is_movingai(text: str) -> bool:
    return _MOVINGAI_START.match(text) is not None


def movingai_drawing(path: Path, text: str) -> Drawing:
    rows, lines = _filled_lines(text)
    sides = {}
    for at, row in enumerate(rows):
        entry = row.lower()
        if entry == "map":
            break
        if side := _SIDE.fullmatch(entry):
            sides[side[1]] = int(side[2])
        elif not entry.startswith("type"):
            raise file_error(path, "expected 'height N', 'width N' or 'map'", lines[at])
    width, height = sides.get("width"), sides.get("height")
    if not width or not height:
        raise file_error(path, "the header needs a height and a width above 0", lines[at])
    check_size(path, width, height)
    drawing = Drawing(rows[at + 1 :], lines[at + 1 :])
    check_widths(path, *drawing, width)
    if len(drawing.rows) != height:
        cause = f"the map ends after {len(drawing.rows)} rows, but its header says {height}"
        raise file_error(path, cause, lines[-1])
    return drawing


def plain_drawing(path: Path, text: str, legend: Legend) -> Drawing:
    rows, lines = _filled_lines(text)
    if not rows:
        raise file_error(path, "the file is empty")
    first = next(at for at, row in enumerate(rows) if not _is_title(row, rows[-1], legend))
    if sorted(rows[first].split()) == sorted([str(len(rows) - first - 1), str(len(rows[-1]))]):
        first += 1  # a line that gives the map's size
    rows, lines = rows[first:], lines[first:]
    if " " not in legend.given and _is_spaced_out(rows):
        cause = (
            "a space follows every symbol, so a space may be a cell or only a gap: write the "
            "open cells as dots, or make each space a cell with instances.legend"
        )
        raise file_error(path, cause, lines[0])
    if " " in legend.given or any(" " in row for row in rows):
        # Spaces are open ground here, so those at the edges and whole rows of them count too.
        lines = range(lines[0], lines[-1] + 1)
        rows = text.split("\n")[lines[0] - 1 : lines[-1]]
        trimmed = [row.rstrip() for row in rows]
        if not _is_rectangle(rows) or (_is_rectangle(trimmed) and " " not in legend.given):
            rows = trimmed
    check_widths(path, rows, lines, len(rows[0]))
    check_size(path, len(rows[0]), len(rows))
    return Drawing(rows, lines)


def _filled_lines(text: str) -> Drawing:
    stripped = [row.strip() for row in text.split("\n")]
    return Drawing(
        [row for row in stripped if row], [line for line, row in enumerate(stripped, 1) if row]
    )


def _is_spaced_out(rows: Sequence[str]) -> bool:
    return any(" " in row for row in rows) and not any(re.search(r"\S\S", row) for row in rows)


def _is_rectangle(rows: Sequence[str]) -> bool:
    return len(set(map(len, rows))) == 1


def _is_title(row: str, last_row: str, legend: Legend) -> bool:
    """A line of another length than the map's, with several letters that are not symbols."""
    if len(row) == len(last_row):
        return False
    return sum(letter.isalpha() and not legend.knows(letter) for letter in set(row)) > 1
