"""What the numbers that stand before boards mean: a count, sizes or ids."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from harness.domains.tiles.boards import Board
from harness.formats.files import file_error


class Label(NamedTuple):
    line: int
    number: int


class NumberedBoard(NamedTuple):
    """A board, and the numbers between it and the board before."""

    line: int
    board: Board
    labels: tuple[Label, ...]


def number_boards(path: Path, entries: Sequence[NumberedBoard]) -> dict[int, Board]:
    """The boards by id, once every number in the file is accounted for."""
    first, *others = entries
    labels_each = len(others[0].labels) if others else _labels_of_only_board(first)
    if len(first.labels) > labels_each:
        _check_count(path, first.labels[0], entries)
        entries = [first._replace(labels=first.labels[1:]), *others]
    for entry in entries:
        if len(entry.labels) != labels_each:
            cause = "the boards differ in having an id or size before them, or a tile is astray"
            raise file_error(path, cause, entry.line)

    ids = [
        [entry.labels[position] for entry in entries]
        for position in range(labels_each)
        if not all(_is_size(entry.labels[position], entry.board) for entry in entries)
    ]
    if not ids:
        return {number: entry.board for number, entry in enumerate(entries, 1)}
    if len(ids) > 1:
        stray = ids[1][0]
        raise file_error(path, f"{stray.number} is not a count, a size, an id or a row", stray.line)
    return by_id(path, ids[0], [entry.board for entry in entries])


def by_id(path: Path, ids: Sequence[Label], boards: Sequence[Board]) -> dict[int, Board]:
    numbered: dict[int, Board] = {}
    for label, board in zip(ids, boards, strict=True):
        if label.number in numbered:
            raise file_error(path, f"the id {label.number} is repeated", label.line)
        numbered[label.number] = board
    return numbered


def _labels_of_only_board(entry: NumberedBoard) -> int:
    """How many are its own: a first one on a line apart is the file's count or size."""
    has_count = bool(entry.labels) and entry.labels[0].line != entry.line
    return len(entry.labels) - has_count


def _is_size(label: Label, board: Board) -> bool:
    return label.number == board.width


def _check_count(path: Path, count: Label, entries: Sequence[NumberedBoard]) -> None:
    found = len(entries)
    # A 3 above two 3x3 boards is more likely a file cut short than their size.
    cut_short = 1 < found < count.number
    is_size = not cut_short and all(_is_size(count, entry.board) for entry in entries)
    if count.number != found and not is_size:
        cause = f"the count says {count.number} boards, but the file holds {found}"
        raise file_error(path, cause, count.line)
