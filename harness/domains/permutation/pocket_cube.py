"""The 2x2x2 cube. Its 24 stickers are the tokens, and one corner never moves."""

from itertools import product

from harness.domains.permutation.domain import PermutationDomain
from harness.domains.permutation.moves import Move, followed_by
from harness.domains.permutation.sets import Scrambles

Corner = tuple[int, ...]  # x to the right, y upward and z to the front, each -1 or 1
_STICKERS = [(corner, axis) for corner in product((1, -1), repeat=3) for axis in range(3)]
_FACES = {"R": 0, "U": 1, "F": 2}  # and the axis that each turns about


class PocketCube(Scrambles):
    """The 2x2x2 cube, with quarter and half turns of its right, upper and front faces."""

    kind = "pocket_cube"

    def puzzle(self) -> PermutationDomain:
        moves = []
        for face, axis in _FACES.items():
            turned = [_STICKERS.index(_turned(*sticker, axis)) for sticker in _STICKERS]
            quarter = tuple(map(turned.index, range(len(turned))))
            half = followed_by(quarter, quarter)
            moves += [Move(face, quarter), Move(f"{face}2", half)]
            moves.append(Move(f"{face}'", followed_by(half, quarter)))
        # One sticker of a corner shows where the corner is, and how it is twisted.
        patterns = [[0, 3, 6, 9], [9, 12, 15, 18]]
        return PermutationDomain(range(len(_STICKERS)), moves, patterns, least_size=3_674_160)


def _turned(corner: Corner, facing: int, axis: int) -> tuple[Corner, int]:
    """Where a clockwise quarter turn takes the sticker that faces along one axis."""
    if corner[axis] < 0:
        return corner, facing
    one, other = (axis + 1) % 3, (axis + 2) % 3
    moved = {axis: 1, one: corner[other], other: -corner[one]}
    return (moved[0], moved[1], moved[2]), {one: other, other: one}.get(facing, facing)
