"""Sliding-tile boards, their usual goals, and the parity test."""

from functools import cache, lru_cache
from typing import NamedTuple

from harness.errors import InputError, unknown

MIN_SIDE = 2
MAX_SIDE = 5
GOALS = ("blank_last", "blank_first", "spiral")


class Board(NamedTuple):
    """Tiles row by row, with 0 for the blank."""

    tiles: tuple[int, ...]
    width: int

    @property
    def height(self) -> int:
        return len(self.tiles) // self.width

    def __str__(self) -> str:
        gap = " " if len(self.tiles) > 9 else ""
        starts = range(0, len(self.tiles), self.width)
        return "/".join(gap.join(map(str, self.tiles[at : at + self.width])) for at in starts)


def check_sides(width: int, height: int) -> None:
    if not (MIN_SIDE <= width <= MAX_SIDE and MIN_SIDE <= height <= MAX_SIDE):
        raise InputError(
            f"a board's sides are {MIN_SIDE} to {MAX_SIDE} cells, not {width} wide by {height} high"
        )


@cache
def named_goal(name: str, width: int, height: int) -> Board:
    """The goal that numbers the cells in the named order.

    >>> print(named_goal("spiral", 3, 3))
    123/804/765
    """
    check_sides(width, height)
    size = width * height
    blank_last = (*range(1, size), 0)
    match name:
        case "blank_last":
            return Board(blank_last, width)
        case "blank_first":
            return Board(tuple(range(size)), width)
        case "spiral":
            tile_at = dict(zip(_clockwise_cells(width, height), blank_last, strict=True))
            return Board(tuple(tile_at[cell] for cell in range(size)), width)
    raise unknown("goal", name, GOALS)


def is_solvable(start: Board, goal: Board) -> bool:
    """Whether moves can turn one board into the other."""
    if (start.width, start.height) != (goal.width, goal.height):
        raise InputError(f"the board {start} and its goal {goal} differ in shape")
    return _parity(start) == _parity(goal)


@lru_cache(maxsize=16)  # The boards of a file have the same few goals.
def _parity(board: Board) -> int:
    """What no move changes: each is one swap, and takes the blank one step."""
    tiles, swaps = list(board.tiles), 0
    row, column = divmod(tiles.index(0), board.width)
    for cell in range(len(tiles)):  # Count the swaps that sort the tiles.
        while (tile := tiles[cell]) != cell:
            tiles[cell], tiles[tile], swaps = tiles[tile], tile, swaps + 1
    return (swaps + row + column) % 2


def _clockwise_cells(width: int, height: int) -> list[int]:
    rows = [tuple(range(row * width, (row + 1) * width)) for row in range(height)]
    cells: list[int] = []
    while rows:
        # Peel off the top row, then turn the rest so that its right side is on top.
        cells += rows[0]
        rows = list(zip(*rows[1:], strict=True))[::-1]
    return cells
