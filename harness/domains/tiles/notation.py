"""The ways in which people write one board."""

import re
from collections.abc import Sequence
from math import isqrt

from harness.domains.tiles.boards import MAX_SIDE, MIN_SIDE, Board, check_sides
from harness.errors import InputError
from harness.formats.files import quoted

_SEPARATORS_TO_SPACES = str.maketrans(dict.fromkeys(",;:/|()[]{}\"'\uff0c", " "))
_ROW_END = re.compile(r"[/|)\]}]")
_NUMBER = re.compile(r"\d{1,15}(\.\d*)?([eE]\+?0*\d)?")
_MOST_SINGLE_DIGITS = 10
_TILES = {"x": 0, "X": 0, "_": 0} | {str(tile): tile for tile in range(MAX_SIDE**2)}


def split_words(text: str) -> tuple[str, ...]:
    return tuple(text.translate(_SEPARATORS_TO_SPACES).split())


def whole_number(word: str) -> int | None:
    """The word's value, also as a table of floats prints it: `7.0`, `7.000e+00`."""
    return int(float(word)) if _NUMBER.fullmatch(word) and float(word).is_integer() else None


def read_tiles(words: Sequence[str]) -> tuple[int, ...]:
    try:
        return tuple(map(_TILES.__getitem__, words))
    except KeyError:
        return tuple(_TILES[word] if word in _TILES else _unusual_tile(word) for word in words)


def is_run_together(word: str) -> bool:
    """Whether the word is several tiles of one digit each, as no single tile is so long."""
    return len(word) > 2 and "." not in word and "+" not in word


def board_from_rows(rows: Sequence[Sequence[str]], width: int | None) -> Board:
    """The board with these rows. A single row holds the whole of it."""
    tiles = read_tiles(rows[0] if len(rows) == 1 else [word for row in rows for word in row])
    if not tiles:
        raise InputError("there are no tiles")
    if len(rows) > 1:
        lengths = [len(row) for row in rows]
        if min(lengths) != max(lengths):
            raise InputError(f"the rows differ in length: {', '.join(map(str, lengths[:9]))} tiles")
        if width not in (None, lengths[0]):
            raise InputError(f"the rows have {lengths[0]} tiles, but instances.width is {width}")
        width = lengths[0]
    elif not _fills_rows(len(tiles), width):
        raise InputError(_why_no_shape(tiles, width))
    width = width or isqrt(len(tiles))
    check_sides(width, len(tiles) // width)
    if sorted(tiles) != list(range(len(tiles))):
        raise InputError(_why_no_permutation(tiles))
    return Board(tiles, width)


def board_from_line(text: str, width: int | None) -> Board:
    return board_from_rows(_split_rows(text), width)


def labelled_board_from_line(text: str, width: int | None) -> tuple[int | None, Board]:
    """A board and the id or size that stands before it, if one does."""
    rows = _split_rows(text)
    if not _has_shape(rows, width) and rows[0]:
        first = split_words(text)[0]
        label, rest = whole_number(first), _split_rows(text.partition(first)[2])
        if label is not None and _has_shape(rest, width):
            return label, board_from_rows(rest, width)
    return None, board_from_rows(rows, width)


def _split_rows(text: str) -> Sequence[Sequence[str]]:
    """The rows of a board written on one line; a single row if it marks none."""
    parts = _ROW_END.split(text) if _ROW_END.search(text) else text.split(";")
    rows = list(filter(None, map(split_words, parts)))
    words = rows[0] if len(rows) == 1 else [word for row in rows for word in row]
    marked = 1 < len(rows) <= MAX_SIDE
    if 0 < len(words) <= MAX_SIDE:
        is_narrow_row = marked and len(rows[-1]) == 1 and len(words[-1]) == 2
        if is_narrow_row or is_run_together(words[-1]):
            return words  # each word is a row, and each of its characters a tile
    return rows if marked and len(rows) < len(words) else [words]


def _has_shape(rows: Sequence[Sequence[str]], width: int | None) -> bool:
    if len(rows) == 1:
        return len(rows[0]) >= MIN_SIDE**2 and _fills_rows(len(rows[0]), width)
    if isinstance(rows[0], str) and len(rows) * len(rows[0]) > _MOST_SINGLE_DIGITS:
        return False
    return len({len(row) for row in rows}) == 1


def _unusual_tile(word: str) -> int:
    tile = whole_number(word)
    if tile is None:
        raise InputError(
            f"{quoted(word)} is not a tile: write numbers, and 0, x or _ for the blank"
        )
    return tile


def _fills_rows(count: int, width: int | None) -> bool:
    return count % width == 0 if width else isqrt(count) ** 2 == count


def _why_no_shape(tiles: Sequence[int], width: int | None) -> str:
    count = len(tiles)
    cause = f"{count} tiles do not " + (f"fill rows of {width}" if width else "make a square")
    absent = set(range(count + 1)) - set(tiles)
    if len(absent) == 1 and _fills_rows(count + 1, width):
        hint = " (put quotes round a board that starts with 0)" if absent == {0} else ""
        return f"{cause}: {_name(min(absent))} is missing{hint}"
    return cause if width else f"{cause}: for an oblong board give instances.width"


def _why_no_permutation(tiles: Sequence[int]) -> str:
    missing = min(set(range(len(tiles))) - set(tiles))
    wrong = next(tile for tile in tiles if tile >= len(tiles) or tiles.count(tile) > 1)
    fault = f"is too high for {len(tiles)} cells" if wrong >= len(tiles) else "is repeated"
    hint = f": if {wrong} is the blank, write 0" if (wrong, missing) == (len(tiles), 0) else ""
    return f"{_name(wrong)} {fault}, and {_name(missing)} is missing{hint}"


def _name(tile: int) -> str:
    return f"tile {tile}" if tile else "the blank"
