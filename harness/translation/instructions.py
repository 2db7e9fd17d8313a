"""Evaluates any translation on packed states, as instructions for one compiled loop."""

from collections.abc import Sequence
from math import nan
from typing import Any

import numpy as np

from harness.compiler import Array, Part
from harness.compiler.bits import field
from harness.compiler.values import scratch
from harness.translation.sums import OPERATIONS, Linear, Operation, in_order
from harness.translation.tables import Expression, Lookup, Unknown, Value
from harness.translation.translator import MOST_NODES, Translation

Words = tuple[int, ...]

_REGISTERS = 4 * MOST_NODES + 256  # A node needs one for itself, and three at most for constants.
_CODES = (*OPERATIONS, "constant", "table", "sum", "state", "goal", "places", "hazard")
(_ADD, _SUBTRACT, _MULTIPLY, _DIVIDE, _LESS, _EQUAL, _POWER, _ROOT, _ABS, _FLOOR, _ROUND, _IF) = (
    range(12)
)
_CONSTANT, _TABLE, _SUM, _STATE, _GOAL, _PLACES, _HAZARD = range(12, len(_CODES))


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


def shares_of(table: Lookup) -> list[tuple[Any, Array]]:
    """For each axis, what each of its codes adds to the index into the flattened table."""
    strides = np.array(table.codes.strides) // table.codes.itemsize
    return [
        (axis, np.array(classes) * n)
        for (axis, classes), n in zip(table.view, strides, strict=True)
    ]


def _is_identity(table: Lookup) -> bool:
    axis, classes = table.view[0]
    is_plain = len(table.view) == 1 and isinstance(axis, Unknown)
    return is_plain and [table.values[table.codes[n]] for n in classes] == [*range(axis.size)]


class Assembler:
    """Writes a translation's instructions into `part`."""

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
            if not is_code and _is_identity(node):
                return self.register(node.axes[0])
            for axis, share in shares_of(node):
                least = 0 if isinstance(axis, Lookup) else int(axis.low)
                links.append((self.register(axis, is_axis=True), len(self.shares) - least))
                self.shares += share.tolist()
            entries = node.codes if is_code else np.array(node.values, float)[node.codes]
            name, first = "table", self.stored(entries.ravel().tolist())
        self.links += links
        return self.emit(name, len(self.links) - len(links), len(self.links), first)
