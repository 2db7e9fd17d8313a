"""Which tiles go together in a pattern database."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from harness.domains.tiles.boards import Board
from harness.errors import InputError, NotApplicableError

MOST_TILES = 8  # in a pattern
_DEFAULT_TILES = 6

# Compact regions of a square board's goal, by their cells, with the blank's goal in cell 0.
_REGIONS = {
    (5, 5, 5): ((1, 4, 5, 8, 12), (2, 3, 6, 7, 11), (9, 10, 13, 14, 15)),
    (6, 6, 3): ((1, 4, 5, 8, 9, 12), (2, 3, 6, 7, 10, 11), (13, 14, 15)),
    (6, 6, 6, 6): (
        *((1, 2, 5, 6, 7, 12), (3, 4, 8, 9, 13, 14)),
        *((10, 11, 15, 16, 20, 21), (17, 18, 19, 22, 23, 24)),
    ),
}

Partition = tuple[tuple[int, ...], ...]


def partition_of(goal: Board, setting: str | int | Sequence[Sequence[int]]) -> Partition:
    """The groups of tiles that `heuristic.partition` names. A tile left out is a group alone.

    >>> partition_of(Board((1, 2, 3, 4, 5, 0), 3), [[1, 2], [4, 5]])
    ((1, 2), (4, 5), (3,))
    """
    tiles = range(1, len(goal.tiles))
    if isinstance(setting, str | int):
        groups = _by_sizes(goal, _sizes(str(setting), len(tiles)))
    else:
        groups = _listed(setting, tiles)
    if max(map(len, groups)) > MOST_TILES:
        raise InputError(f"heuristic.partition: a pattern has at most {MOST_TILES} tiles")
    return groups


def _sizes(text: str, tiles: int) -> tuple[int, ...]:
    if text == "auto":
        count = -(-tiles // _DEFAULT_TILES)
        return (6, 6, 3) if tiles == 15 else tuple((tiles + at) // count for at in range(count))
    if not all(size.isdecimal() and int(size) for size in text.split("-")):
        raise InputError(
            f"heuristic.partition is sizes such as 7-8 or lists of tiles, not '{text}'"
        )
    sizes = tuple(map(int, text.split("-")))
    if sum(sizes) != tiles:
        raise NotApplicableError(f"heuristic.partition={text} does not add up to {tiles} tiles")
    return sizes


def _by_sizes(goal: Board, sizes: tuple[int, ...]) -> Partition:
    # Flip the board, so that the blank's goal is as near as it can be to cell 0.
    rows = [goal.tiles[at : at + goal.width] for at in range(0, len(goal.tiles), goal.width)]
    blank_row, blank_column = divmod(goal.tiles.index(0), goal.width)
    down, across = (
        (-1 if 2 * blank_row >= goal.height else 1),
        (-1 if 2 * blank_column >= goal.width else 1),
    )
    tiles = [tile for row in rows[::down] for tile in row[::across]]
    tiles[tiles.index(0)] = tiles[0]
    consecutive = [range(*ends) for ends in pairwise(accumulate(sizes, initial=1))]
    regions = _REGIONS.get(tuple(sorted(sizes, reverse=True)), consecutive)
    return tuple(tuple(tiles[cell] for cell in region) for region in regions)


def _listed(lists: Sequence[Sequence[int]], tiles: range) -> Partition:
    if not lists or not all(isinstance(group, list | tuple) and group for group in lists):
        raise InputError("heuristic.partition is sizes such as 7-8, or lists such as [[1,2],[3,4]]")
    named = [tile for group in lists for tile in group]
    for tile in named:
        if type(tile) is not int or tile not in tiles:
            raise InputError(f"heuristic.partition: the tiles are 1 to {len(tiles)}, not {tile}")
        if named.count(tile) > 1:
            raise InputError(f"heuristic.partition: tile {tile} is named twice")
    return (*map(tuple, lists), *((tile,) for tile in tiles if tile not in named))
