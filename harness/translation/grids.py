"""Keeps the values of a heuristic on a grid, where a search asks about each cell many times."""

from collections.abc import Sequence
from math import nan, prod
from typing import Any

import numpy as np

from harness.compiler import Array, Part
from harness.compiler.bits import field, float_bits
from harness.compiler.parts import outlined
from harness.translation.instructions import Instructions, Words
from harness.translation.sums import Linear, in_order
from harness.translation.tables import LARGE, Expression, Lookup, Unknown
from harness.translation.translator import Translation

_MOST_CELLS = 1 << 22  # The values of a larger map would take too much memory.


@outlined
def _estimate(instructions: Instructions, state: Words) -> float:
    return instructions.estimate(state)


class ByCell(Part):
    """Runs the instructions once for each cell.

    If h depends only on the offset from the goal, all goals share `known`, with the goal in its
    middle.
    """

    slow: Instructions
    x_bits: int
    y_bits: int
    columns: int
    rows: int
    origin: int  # the index of the cell (0, 0)
    stride: int
    known: Array  # Minus h. Until that is known it is 0.0, which differs from -0.0.
    is_shared: bool

    def estimate(self, state: Words) -> float:
        x, y = (
            field(state, self.x_bits, self.slow.width),
            field(state, self.y_bits, self.slow.width),
        )
        if x >= self.columns or y >= self.rows:
            return nan
        at = self.origin + y * self.stride + x
        if float_bits(self.known[at]) == 0:
            self.known[at] = -1.0 * _estimate(self.slow, state)
        return abs(self.known[at])

    def estimate_child(self, space: Any, h: float, state: Words, move: int, child: Words) -> float:
        return self.estimate(child)


def keeping_values(slow: Instructions, translation: Translation, offsets: Sequence[int]) -> Part:
    columns, rows = translation.shape.sizes
    if columns * rows > _MOST_CELLS:
        return slow
    stride = 2 * columns + 8  # Rows of a power of two would compete for the same lines of cache.
    is_shared = _depends_only_on_offset(translation)
    known = np.zeros(2 * rows * stride if is_shared else 0)
    return aimed(
        ByCell(slow, offsets[0], offsets[1], columns, rows, 0, stride, known, is_shared), (0,)
    )


def aimed(part: ByCell, goal: Words) -> ByCell:
    """The part toward a packed goal. Unless its values serve every goal, it starts with none."""
    x, y = (goal[0] >> bits & (1 << part.slow.width) - 1 for bits in (part.x_bits, part.y_bits))
    if x >= part.columns or y >= part.rows:
        raise ValueError(f"the goal ({x}, {y}) is off the map")
    part = part._replace(slow=part.slow._replace(goal=goal))
    if part.is_shared:
        return part._replace(origin=(part.rows - y) * part.stride + part.columns - x)
    return part._replace(stride=part.columns, known=np.zeros(part.rows * part.columns))


def _depends_only_on_offset(translation: Translation) -> bool:
    """Whether it is evident that nothing changes when the state and the goal move together."""
    roots = [translation.h, *(hazard.condition for hazard in translation.hazards)]
    nodes = in_order(roots)
    for direction in (0, 1):
        slopes: dict[Expression, float] = {}
        for node in nodes:
            slopes[node] = _slope(node, direction, slopes)
        if any(slopes[root] for root in roots if isinstance(root, Expression)):
            return False
    return True


def _slope(node: Expression, direction: int, slopes: dict[Expression, float]) -> float:
    """What a step of both the state and the goal adds to an expression, or NaN if that varies."""
    if isinstance(node, Unknown):
        return node.index % 2 == direction
    if isinstance(node, Linear):
        return sum(factor * slopes[term] for term, factor in node.terms.items())
    moving = [each for each in node.operands if isinstance(each, Expression) and slopes[each]]
    if not moving:
        return 0
    if not isinstance(node, Lookup) or not all(isinstance(axis, Unknown) for axis in moving):
        return nan
    indices = [classes if axis in moving else [*{*classes}] for axis, classes in node.view]
    if prod(map(len, indices)) > LARGE:
        return nan
    codes = node.codes[np.ix_(*indices)]
    before, after = (
        codes[tuple(part if axis in moving else slice(None) for axis in node.axes)]
        for part in (slice(None, -1), slice(1, None))
    )
    if (before == after).all():
        return 0
    if not all(type(value) is int and abs(value) < LARGE**2 for value in node.values):
        return nan
    steps = np.unique(np.array(node.values)[after] - np.array(node.values)[before])
    return int(steps[0]) if len(steps) == 1 else nan
