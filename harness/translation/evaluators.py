"""Evaluates a translation on packed states. A heuristic is only the data of a generic part."""

from collections import defaultdict
from collections.abc import Sequence
from math import nan
from typing import Any, NamedTuple, cast

import numpy as np

from harness.compiler import Array, Part
from harness.compiler.bits import field
from harness.compiler.values import scratch
from harness.translation.sums import OPERATIONS, Linear, Operation, in_order
from harness.translation.tables import Expression, Lookup, Unknown, Value
from harness.translation.translator import MOST_NODES, Translation

Words = tuple[int, ...]

_REGISTERS = 4 * MOST_NODES + 256  # A node needs one for itself, and three at most for constants.
_ROW = 32  # `CellSum` has a row of this length for each move
_CODES = (*OPERATIONS, "constant", "table", "sum", "state", "goal", "places", "hazard")
(_ADD, _SUBTRACT, _MULTIPLY, _DIVIDE, _LESS, _EQUAL, _POWER, _ROOT, _ABS, _FLOOR, _ROUND, _IF) = (
    range(12)
)
_CONSTANT, _TABLE, _SUM, _STATE, _GOAL, _PLACES, _HAZARD = range(12, len(_CODES))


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


class Instructions(Part):
    """Any translation, as instructions. The one with index i writes register i."""

    goal: Words
    width: int
    least: int  # of a state's numbers
    code: Array  # an operation and three operands
    links: Array  # of tables and sums: a register, and where its shares start or its factor is
    shares: Array
    numbers: Array

    def estimate(self, state: Words) -> float:
        registers = scratch(_REGISTERS, np.float64)
        places = scratch(256, np.int32)
        value = 0.0
        for at in range(len(self.code)):
            operation, a, b, c = self.code[at]
            if operation == _TABLE:
                index = c + 0
                for link in range(a, b):
                    register, first = self.links[link]
                    index += self.shares[first + int(registers[register])]
                value = self.numbers[index]
            elif operation == _SUM:
                value = self.numbers[c]
                for link in range(a, b):
                    register, factor = self.links[link]
                    value += self.numbers[factor] * registers[register]
            elif operation == _STATE:
                item = field(state, a, self.width) - self.least
                if not 0 <= item < b:  # The tables have no entry for a cell that is off the map.
                    return nan
                value, places[item & 255] = item, c
            elif operation == _GOAL:
                value = field(self.goal, a, self.width)
                if value >= b:
                    return nan
            elif operation == _PLACES:
                value = places[a]
            elif operation == _CONSTANT:
                value = self.numbers[a]
            elif operation == _HAZARD:
                if registers[a]:
                    return nan
            else:
                value = self.operated(operation, registers[a], registers[b], registers[c])
            registers[at] = value
        return value

    def operated(self, operation: int, x: float, y: float, z: float) -> float:
        if operation == _ADD:
            return x + y
        if operation == _SUBTRACT:
            return x - y
        if operation == _MULTIPLY:
            return x * y
        if operation == _DIVIDE:
            return x / y
        if operation in (_LESS, _EQUAL):
            return 1.0 if (x < y if operation == _LESS else x == y) else 0.0
        if operation == _POWER:
            return x**y
        if operation == _ROOT:
            return np.sqrt(x)
        if operation == _ABS:
            return abs(x)
        if operation == _IF:
            return y if x else z
        return np.floor(x) if operation == _FLOOR else np.rint(x)

    def estimate_child(self, space: Any, h: float, state: Words, move: int, child: Words) -> float:
        return self.estimate(child)


class CompiledTranslation(NamedTuple):
    """A part with `estimate` and `estimate_child`, and what the engine may assume of it."""

    part: Part
    ceiling: int | None  # If there is one, h is always a whole number, and never NaN.
    keeps_parity: bool  # Every move changes h by an odd number.
    inline: bool  # `estimate_child` is quick enough to be worth a loop of its own.

    def toward(self, goal: Words) -> Part:
        """The part for a packed goal. On a grid that can be any cell; elsewhere it is fixed."""
        return self.part._replace(goal=goal[:1]) if type(self.part) is Instructions else self.part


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
        return CompiledTranslation(_Assembler(translation, *layout).part, ceiling, False, False)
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


def _shares(table: Lookup) -> list[tuple[Any, Array]]:
    """For each axis, what each of its codes adds to the index into the flattened table."""
    strides = np.array(table.codes.strides) // table.codes.itemsize
    return [
        (axis, np.array(classes) * n)
        for (axis, classes), n in zip(table.view, strides, strict=True)
    ]


def _table_sums(
    translation: Translation, sums: list[Linear], offsets: Sequence[int], width: int
) -> TableSums:
    least = translation.shape.least
    starts, steps, shares, entries = [0], [], list[int](), [0]
    for total in sums:
        for term, factor in total.terms.items():
            assert isinstance(term, Lookup)
            by_cell = defaultdict[int, Array](lambda: np.zeros(translation.shape.sizes[0], int))
            for axis, share in _shares(term):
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


class _Assembler:
    def __init__(self, translation: Translation, offsets: Sequence[int], width: int) -> None:
        self.code: list[tuple[int, ...]] = []
        self.links: list[tuple[int, int]] = []
        self.shares: list[int] = []
        self.numbers: list[float] = []
        self.registers: dict[tuple[Expression, bool], int] = {}
        self.offsets = offsets
        for index, offset in enumerate(offsets):  # Number i of the state is in register i.
            self.emit("state", offset, translation.shape.sizes[index], index)
        conditions = [hazard.condition for hazard in translation.hazards]
        for node in in_order([*conditions, translation.h]):  # In this order, no recursion is deep.
            for operand in node.operands:
                if isinstance(operand, Expression):
                    self.register(operand, is_axis=isinstance(node, Lookup))
        for condition in conditions:
            self.emit("hazard", self.register(condition))
        self.emit("abs", self.register(translation.h))  # That turns a negative zero into zero.
        code, links = np.array(self.code, np.int32), np.array(self.links, np.int64).reshape(-1, 2)
        tables = np.array(self.shares, np.int32), np.array(self.numbers, float)
        self.part = Instructions((0,), width, translation.shape.least, code, links, *tables)

    def emit(self, name: str, a: int, b: int = 0, c: int = 0) -> int:
        self.code.append((_CODES.index(name), a, b, c))
        assert len(self.code) <= _REGISTERS
        return len(self.code) - 1

    def stored(self, numbers: Sequence[float]) -> int:
        self.numbers += numbers
        return len(self.numbers) - len(numbers)

    def register(self, node: Value, is_axis: bool = False) -> int:
        """The register that holds a value. For a table that is an axis, it holds the code."""
        if not isinstance(node, Expression):
            return self.emit("constant", self.stored([node]))
        key = node, is_axis and isinstance(node, Lookup)
        if key not in self.registers:
            self.registers[key] = self.compute(*key)
        return self.registers[key]

    def compute(self, node: Expression, is_code: bool) -> int:
        if isinstance(node, Unknown):
            if node.role == "place":
                return self.emit("places", node.index)
            in_goal = node.index - len(self.offsets)
            return (
                node.index if in_goal < 0 else self.emit("goal", self.offsets[in_goal], node.size)
            )
        if isinstance(node, Operation):
            return self.emit(node.name, *map(self.register, node.operands))
        links = []
        if isinstance(node, Linear):
            links = [(self.register(term), self.stored([n])) for term, n in node.terms.items()]
            name, first = "sum", self.stored([node.constant])
        elif isinstance(node, Lookup):
            for axis, share in _shares(node):
                least = 0 if isinstance(axis, Lookup) else int(axis.low)
                links.append((self.register(axis, is_axis=True), len(self.shares) - least))
                self.shares += share.tolist()
            entries = node.codes if is_code else np.array(node.values, float)[node.codes]
            name, first = "table", self.stored(entries.ravel().tolist())
        self.links += links
        return self.emit(name, len(self.links) - len(links), len(self.links), first)
