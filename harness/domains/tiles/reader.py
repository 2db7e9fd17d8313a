"""Boards from the command line and from files."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from harness.domains.files import file_error, quoted, read_text
from harness.domains.tiles.boards import MAX_SIDE, MIN_SIDE, Board
from harness.domains.tiles.columns import read_board_columns
from harness.domains.tiles.notation import (
    board_from_line,
    board_from_rows,
    is_run_together,
    labelled_board_from_line,
    read_tiles,
    split_words,
    whole_number,
)
from harness.domains.tiles.numbering import Entry, Label, number_boards
from harness.errors import InputError

_COMMENT = re.compile(r"#.*")
_LETTER = r"[^\W\dxX_]"
_TILES_OF_8_PUZZLE = 9


class _Line(NamedTuple):
    number: int
    text: str
    words: tuple[str, ...]


def parse_board(text: str, width: int | None = None) -> Board:
    """One board, square unless its rows are marked or `width` is given.

    >>> parse_board("1 2 3/4 5 x")
    Board(tiles=(1, 2, 3, 4, 5, 0), width=3)
    """
    try:
        return board_from_line(text.strip().replace("\n", "/"), width)
    except InputError as error:
        raise InputError(f"board {quoted(text)}: {error}") from None


def read_boards(path: Path, width: int | None = None) -> dict[int, Board]:
    """A file's boards by id, in its order. Ids run from 1 unless the file gives them."""
    text = read_text(path)
    lines = [
        _Line(number, line, words)
        for number, line in enumerate(_COMMENT.sub("", text).split("\n"), 1)
        if (words := split_words(line))
    ]
    first = next((at for at, line in enumerate(lines) if not _is_title(line)), None)
    if first is None:
        raise file_error(path, "the file holds no boards")
    if first > 0 and (boards := read_board_columns(path, lines[first - 1].words, width)):
        return boards
    entries = list(_entries(path, lines[first:], width))
    # A count such as 1023 also spells a 2x2 board.
    if lines[first].words == (str(len(entries) - 1),) and not entries[0].labels:
        del entries[0]
    return number_boards(path, entries)


def _is_title(line: _Line) -> bool:
    """Words, rather than a board with a slip or a name in it, which must not be skipped."""
    digits = sum(len(word) for word in line.words if word.isdecimal())
    letters = _LETTER * 2 if digits else rf"^\W*{_LETTER}|^[^\w]*$"
    return digits < _TILES_OF_8_PUZZLE and re.search(letters, line.text) is not None


def _entries(path: Path, lines: Sequence[_Line], width: int | None) -> Iterator[Entry]:
    labels: list[Label] = []
    at = 0
    while at < len(lines):
        line = lines[at]
        try:
            numbers, board, used = _read_next(lines[at : at + MAX_SIDE + 1], width)
        except InputError as error:
            raise file_error(path, error, line.number) from None
        labels += [Label(line.number, number) for number in numbers]
        if board:
            yield Entry(line.number, board, tuple(labels))
            labels = []
        at += used
    if labels:
        cause = f"{labels[0].number} is not a board, and no board follows it"
        raise file_error(path, cause, labels[0].line)


def _read_next(lines: Sequence[_Line], width: int | None) -> tuple[list[int], Board | None, int]:
    """The labels and the board that start at the first line, and how many lines they take."""
    line = lines[0]
    rows = _rows_alike(lines)
    if len(rows) > 1:
        with suppress(InputError):
            board = board_from_rows(_until_a_tile_recurs(rows), width)
            return [], board, board.height
    try:
        label, board = labelled_board_from_line(line.text, width)
        return [] if label is None else [label], board, 1
    except InputError:
        if (number := _lone_number(line)) is not None:
            return [number], None, 1
        if _is_size_of_rows(line, _rows_alike(lines[1:])):
            return [], None, 1
        if len(rows) < MIN_SIDE:
            raise
    # The rows make no board of any height, so the fault is told of the square one.
    board = board_from_rows(rows[: len(rows[0])], width)
    return [], board, board.height


def _rows_alike(lines: Sequence[_Line]) -> list[Sequence[str]]:
    """The leading lines that could be rows of one board."""
    rows: list[Sequence[str]] = []
    for _, _, words in lines[:MAX_SIDE]:
        row = words[0] if len(words) == 1 else words
        is_row = MIN_SIDE <= len(row) <= MAX_SIDE and not is_run_together(row[-1])
        if not is_row or (rows and (len(row), type(row)) != (len(rows[0]), type(rows[0]))):
            break
        rows.append(row)
    return rows


def _until_a_tile_recurs(rows: Sequence[Sequence[str]]) -> Sequence[Sequence[str]]:
    seen = set(read_tiles(rows[0]))
    for height, row in enumerate(rows[1:], 1):
        tiles = read_tiles(row)
        if not seen.isdisjoint(tiles):
            return rows[: max(height, MIN_SIDE)]
        seen.update(tiles)
    return rows


def _lone_number(line: _Line) -> int | None:
    """A count, size or id on a line of its own. A longer one is a mistyped 8-puzzle."""
    is_short = len(line.words) == 1 and len(line.words[0]) < _TILES_OF_8_PUZZLE - 1
    return whole_number(line.words[0]) if is_short else None


def _is_size_of_rows(line: _Line, rows: Sequence[Sequence[str]]) -> bool:
    """Whether the line gives both sides of the board below, as in `3 4`."""
    if len(line.words) != 2 or len(rows) < MIN_SIDE:
        return False
    width, height = len(rows[0]), len(_until_a_tile_recurs(rows))
    return sorted(line.words) == sorted([str(width), str(height)])
