"""Evaluates a translation on packed states. A heuristic is only the data of a generic part."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple, cast

import numpy as np

from harness.compiler import Array, Part
from harness.compiler.bits import field
from harness.translation.grids import ByCell, aimed, keeping_values
from harness.translation.instructions import Assembler, Instructions, Words, shares_of
from harness.translation.sums import Linear
from harness.translation.tables import Lookup, Unknown, Value
from harness.translation.translator import Translation

_ROW = 32  # `CellSum` has a row of this length for each move


class TableSums(Part):
    """Sums of tables over cells. Each step adds one cell's share to the index into a table."""

    width: int
    starts: Array  # by sum: its first step
    constants: Array  # by sum
    steps: Array  # a cell's bit offset, where its shares start, and -1 if it ends its table, else 0
    shares: Array
    entries: Array  # The first is 0, for the steps that end no table.

    def total(self, state: Words, number: int) -> int:
        total, index = self.constants[number] + 0, 0
        for step in range(self.starts[number], self.starts[number + 1]):
            offset, first, ends = self.steps[step]
            index += self.shares[first + field(state, offset, self.width)]
            total += self.entries[index & ends]
            index &= ~ends
        return int(total)

    def estimate(self, state: Words) -> float:
        return self.total(state, 0)

    def estimate_child(self, space: Any, h: float, state: Words, move: int, child: Words) -> float:
        return self.estimate(child)


class UpdatedSum(TableSums):
    """Sum 0 is h, and the sum after it by a move's number is what that move adds to h."""

    def estimate_child(self, space: Any, h: float, state: Words, move: int, child: Words) -> float:
        return h + self.total(state, move + 1)


class CellSum(Part):
    """A sum that each move changes by an amount that depends on one cell."""

    whole: TableSums
    offsets: Array  # by move: that cell's
    changes: Array  # by move and the cell's item

    def estimate(self, state: Words) -> float:
        return self.whole.estimate(state)

    def estimate_child(self, space: Any, h: float, state: Words, move: int, child: Words) -> float:
        return h + self.changes[move * _ROW + field(state, self.offsets[move], self.whole.width)]


class CompiledTranslation(NamedTuple):
    """A part with `estimate` and `estimate_child`, and what the engine may assume of it."""

    part: Part
    ceiling: int | None  # If there is one, h is always a whole number, and never NaN.
    keeps_parity: bool  # Every move changes h by an odd number.
    inline: bool  # `estimate_child` is quick enough to be worth a loop of its own.

    def toward(self, goal: Words) -> Part:
        """The part for a packed goal. On a grid that can be any cell; elsewhere it is fixed."""
        if isinstance(self.part, ByCell):
            return aimed(self.part, goal)
        is_general = isinstance(self.part, Instructions)
        return self.part._replace(goal=goal[:1]) if is_general else self.part


def compile_translation(
    translation: Translation,
    layout: tuple[Sequence[int], int],
    slides: Sequence[tuple[int, int]] = (),
) -> CompiledTranslation:
    """`layout` has each number's bit offset, and their width. `slides` has, by the number of a
    move on tiles, the blank's cell and the cell of the tile that slides.
    """
    shape, h, ceiling = translation.shape, translation.h, translation.ceiling
    if ceiling is None or shape.puzzle == "grid" or not _is_flat(h):
        slow = Assembler(translation, *layout).part
        part = keeping_values(slow, translation, layout[0]) if shape.puzzle == "grid" else slow
        return CompiledTranslation(part, ceiling, False, False)
    if shape.puzzle == "pancakes":
        moves = [shape.flip(count) for count in range(len(shape.sizes) + 1)]
    else:
        moves = [shape.slide(int(blank), int(source)) for blank, source in slides]
    known: dict[Value, Value] = translation.changes if moves else {}
    parity = translation.keeps_parity
    # A flip of fewer than two pancakes is no move, and h stands in for its change.
    changes: list[Value] = [known.get(move, h) for move in moves] if known else []
    sums = _table_sums(translation, [h, *changes], *layout)
    steps = np.diff(sums.starts)
    if not changes or steps[1:].mean() > steps[0]:
        return CompiledTranslation(_table_sums(translation, [h], *layout), ceiling, parity, False)
    if shape.puzzle == "pancakes" or steps[1:].max() > 1:
        return CompiledTranslation(UpdatedSum(*cast(Any, sums)), ceiling, parity, True)
    offsets, table = np.zeros(len(moves), np.int64), np.zeros((len(moves), _ROW), np.int32)
    for move, first_step in enumerate(sums.starts[1:-1]):
        table[move] = sums.constants[move + 1]
        if steps[move + 1]:
            offsets[move], first, _ = sums.steps[first_step]
            table[move, : len(shape.sizes)] += sums.entries[sums.shares[first:][: len(shape.sizes)]]
    return CompiledTranslation(CellSum(sums, offsets, table.ravel()), ceiling, parity, True)


def _is_flat(h: Linear) -> bool:
    """Whether every term is a table over the state itself, with entries that 32 bits hold."""
    return all(
        isinstance(term, Lookup)
        and all(isinstance(axis, Unknown) for axis in term.axes)
        and abs(factor) * max(term.high, -term.low) < 1 << 20
        for term, factor in h.terms.items()
    )


def _table_sums(
    translation: Translation, sums: list[Linear], offsets: Sequence[int], width: int
) -> TableSums:
    least = translation.shape.least
    starts, steps, shares, entries = [0], [], list[int](), [0]
    for total in sums:
        for term, factor in total.terms.items():
            assert isinstance(term, Lookup)
            by_cell = defaultdict[int, Array](lambda: np.zeros(translation.shape.sizes[0], int))
            for axis, share in shares_of(term):
                if axis.role != "place":
                    by_cell[axis.index] += share
                    continue
                for cell in range(axis.size):
                    by_cell[cell][axis.index] += share[cell]
            for left, (cell, share) in enumerate(by_cell.items(), 1 - len(by_cell)):
                steps.append((offsets[cell], len(shares) - least, 0 if left else -1))
                shares += (share + (0 if left else len(entries))).tolist()
            entries += (factor * np.array(term.values)[term.codes.ravel()]).tolist()
        starts.append(len(steps))
    constants = np.array([total.constant for total in sums])
    rows, tables = np.array(steps, np.int32).reshape(-1, 3), (shares, entries)
    return TableSums(
        width, np.array(starts), constants, rows, *(np.array(t, np.int32) for t in tables)
    )
