"""Boards from the command line and from files."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from harness.collector import collector_paused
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
from harness.domains.tiles.numbering import Label, NumberedBoard, number_boards
from harness.domains.tiles.pairs import NAMES_A_GOAL, check_order, paired, parts_of
from harness.errors import InputError
from harness.formats.files import file_error, quoted, read_text
from harness.formats.spreadsheet import without_end_marker

# A spreadsheet's `#N/A` or `#REF!` is a lost tile, and must not hide its board as a comment would.
_COMMENT = re.compile(r"#(?!N/A|[A-Z/0]+[!?][,;\t]).*")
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
    text = _text_of(path)
    has_goals = file_error(path, "it holds starts with their goals: give instances.format=pairs")
    if NAMES_A_GOAL.search(text):
        raise has_goals
    try:
        return _boards(path, text, width, has_goals=False)
    except InputError as error:
        try:
            read_pairs(path, width)
        except InputError:
            raise error from None
        raise has_goals from None


def read_pairs(path: Path, width: int | None = None) -> dict[int, tuple[Board, Board]]:
    """A file's starts, each with the goal that follows it. Ids run from 1."""
    text = _text_of(path)
    check_order(path, text)
    return paired(path, list(_boards(path, text, width, has_goals=True).values()))


def _text_of(path: Path) -> str:
    return _COMMENT.sub("", without_end_marker(read_text(path)))


@collector_paused()
def _boards(path: Path, text: str, width: int | None, has_goals: bool) -> dict[int, Board]:
    lines = [
        _Line(number, line, words)
        for number, line in enumerate(text.split("\n"), 1)
        if (words := split_words(line))
    ]
    first = next((at for at, line in enumerate(lines) if not _is_title(line)), None)
    if first is None:
        raise file_error(path, "the file holds no boards")
    first += _numbers_the_columns(lines[first]) and first + 1 < len(lines)
    if first > 0 and (boards := read_board_columns(path, lines[first - 1].words, width, has_goals)):
        return boards
    lines = lines[first:]
    if has_goals:
        parts = ((line.number, part) for line in lines for part in parts_of(line.text))
        lines = [_Line(number, part, split_words(part)) for number, part in parts]
    entries = list(_entries(path, lines, width))
    if not entries:
        raise file_error(path, "the file holds no boards")
    # A count such as 1023 also spells a 2x2 board.
    if lines[0].words == (str(len(entries) - 1),) and not entries[0].labels:
        del entries[0]
    return number_boards(path, entries)


def _numbers_the_columns(line: _Line) -> bool:
    """Whether it is a header such as `0,1,2,3,4,5,6,7,8,cost`."""
    numbers = [word for word in line.words if word.isdecimal()]
    in_order = numbers == [str(column) for column in range(len(numbers))]
    has_heading = re.search(_LETTER * 2, line.words[0] + " " + line.words[-1]) is not None
    return (
        in_order
        and has_heading
        and bool(re.search(r"0[,;\t]1", line.text))
        and ":" not in line.text
    )


def _is_title(line: _Line) -> bool:
    """Words, rather than a board with a slip or a name in it, which must not be skipped."""
    numbers = [word for word in line.words if word.isdecimal()]
    if 2 * len(numbers) > len(line.words) + 1 or len("".join(numbers)) >= _TILES_OF_8_PUZZLE:
        return False
    has_word = re.search(_LETTER * 2, line.text) is not None
    return has_word or not any(re.fullmatch(r"\d.*|[xX_]\d*", word) for word in line.words)


def _entries(path: Path, lines: Sequence[_Line], width: int | None) -> Iterator[NumberedBoard]:
    labels: list[Label] = []
    rows_above: Board | None = None
    at = 0
    while at < len(lines):
        line = lines[at]
        try:
            numbers, board, used = _read_next(lines[at : at + MAX_SIDE + 1], width)
        except InputError as error:
            raise file_error(path, error, line.number) from None
        in_rows = board if used > 1 else None
        if rows_above and in_rows and _could_trade_rows(rows_above, in_rows):
            cause = (
                "the board above may end here or sooner: write both on a line each, with slashes"
            )
            raise file_error(path, cause, line.number)
        rows_above = in_rows
        labels += [Label(line.number, number) for number in numbers]
        if board:
            yield NumberedBoard(line.number, board, tuple(labels))
            labels = []
        at += used
    if labels:
        cause = f"{labels[0].number} is not a board, and no board follows it"
        raise file_error(path, cause, labels[0].line)


def _read_next(lines: Sequence[_Line], width: int | None) -> tuple[list[int], Board | None, int]:
    """The labels and the board that start at the first line, and how many lines they take."""
    line = lines[0]
    rows = _rows_alike(lines)
    if board := _tallest_board(rows, width):
        return [], board, board.height
    try:
        label, board = labelled_board_from_line(line.text, width)
        return [] if label is None else [label], board, 1
    except InputError:
        if (number := _lone_number(line)) is not None:
            return [number], None, 1
        if _gives_sides(line, _tallest_board(_rows_alike(lines[1:]), width)):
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


def _tallest_board(rows: Sequence[Sequence[str]], width: int | None) -> Board | None:
    """The board in the most leading rows that hold each of its tiles once."""
    tiles: list[int] = []
    board = None
    with suppress(InputError):
        for height, row in enumerate(rows, 1):
            tiles += read_tiles(row)
            if len(set(tiles)) < len(tiles):
                break
            if height >= MIN_SIDE and max(tiles) < len(tiles) and width in (None, len(row)):
                board = Board(tuple(tiles), len(row))
    return board


def _could_trade_rows(upper: Board, lower: Board) -> bool:
    """Whether the upper board's last rows could as well begin the lower one."""
    size = len(lower.tiles)
    is_taller = upper.width == lower.width and upper.height > lower.height
    return is_taller and max(upper.tiles[:size]) < size


def _lone_number(line: _Line) -> int | None:
    """A count, size or id on a line of its own. A longer one is a mistyped 8-puzzle."""
    is_short = len(line.words) == 1 and len(line.words[0]) < _TILES_OF_8_PUZZLE - 1
    return whole_number(line.words[0]) if is_short else None


def _gives_sides(line: _Line, board: Board | None) -> bool:
    """Whether the line is the size of the board below it, as in `3 4`."""
    return board is not None and sorted(line.words) == sorted([str(board.width), str(board.height)])
