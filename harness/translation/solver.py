"""Asks Z3 for a permutation in which one amount exceeds another. The question is SMT-LIB text."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import combinations, groupby, pairwise
from math import inf
from time import monotonic

import numpy as np
from numpy.typing import NDArray

from harness.translation.shapes import Numbers, StateShape
from harness.translation.sums import Linear, Operation, in_order
from harness.translation.tables import Expression, Lookup, Unknown, Value, View

Link = tuple[Linear, Linear, Linear]
"""A sum in the parent, the same sum in the child, and the second minus the first."""

_INFINITY = 10**400  # It is beyond every float by more than any move costs.
_MOST_VALUES = 2000
_MOST_DEFINITIONS = 300_000


class UndecidedError(Exception):
    """The question cannot be put to the solver."""


class Question:
    """Constraints on the Booleans `x{cell}_{item}`, which say that a cell holds an item."""

    def __init__(
        self, shape: StateShape, deadline: float, links: Sequence[Link], is_relaxed: bool
    ) -> None:
        """If it `is_relaxed`, the parents' sums in the links can have any value in their bounds."""
        self.shape, self.cells, self.deadline = shape, range(len(shape.sizes)), deadline
        self._links: dict[Expression, tuple[Linear, Linear]] = {
            child: (parent, change) for parent, child, change in links
        }
        self._lines = [f"(declare-const x{c}_{t} Bool)" for c in self.cells for t in self.cells]
        self._names: dict[object, str] = {}
        self._relaxed = [total for link in links for total in link[:2]] if is_relaxed else []
        for at, parent in enumerate(self._relaxed[::2]):
            self._names[parent] = f"s{at}"
            self._lines.append(f"(declare-const s{at} Int)")
        for one in self.cells:
            for pattern in ("x{0}_{1}", "x{1}_{0}"):
                group = " ".join(pattern.format(one, other) for other in self.cells)
                self.require(f"(and (or {group}) ((_ at-most 1) {group}))")

    def require(self, formula: str) -> None:
        self._lines.append(f"(assert {formula})")

    def require_excess(self, larger: Value, smaller: Value, by: float) -> None:
        nodes = in_order([larger, smaller])  # In this order, no recursion goes deep.
        if any(isinstance(node, Operation) and not node.is_whole for node in nodes):
            raise UndecidedError("it does too much floating-point arithmetic for the solver")
        for node in nodes:
            if isinstance(node, Linear | Operation):
                self._number(node)
            elif isinstance(node, Lookup):
                for axis, classes in node.view:
                    self._members(axis, classes)
        for total in self._relaxed:
            self.require(f"(<= {_literal(total.low)} {self._number(total)} {_literal(total.high)})")
        self.require(f"(> {self._number(larger)} (+ {self._number(smaller)} {_literal(by)}))")

    def require_parity(self, parity: int) -> None:
        """Allow only the boards for which `StateShape.parity` has this value."""
        odd = _any(f"x{cell}_0" for cell in self.cells if self.shape.steps(cell, 0) % 2)
        for first, second in combinations(self.cells, 2):
            below = [
                self._define("Bool", _any(f"x{second}_{u}" for u in range(t))) for t in self.cells
            ]
            is_inverted = _any(f"(and x{first}_{t} {below[t]})" for t in self.cells)
            odd = self._define("Bool", f"(xor {odd} {is_inverted})")
        self.require(odd if parity else f"(not {odd})")

    def answer(self) -> Numbers | None:
        """A state that meets the constraints, or None. It raises TimeoutError if it cannot say."""
        import z3

        context = z3.Context()
        solver = z3.SimpleSolver(ctx=context)
        solver.set(timeout=int(min(max((self.deadline - monotonic()) * 1000, 1), 2**31)))
        solver.from_string("\n".join(self._lines))
        outcome = solver.check()
        if outcome == z3.unsat:
            return None
        if outcome != z3.sat:
            if "keyboard" in solver.reason_unknown():  # Z3 takes over Ctrl-C while it works.
                raise KeyboardInterrupt
            raise TimeoutError
        model = solver.model()
        return tuple(
            item + self.shape.least
            for cell in self.cells
            for item in self.cells
            if z3.is_true(model.eval(z3.Bool(f"x{cell}_{item}", context)))
        )

    def _define(self, sort: str, formula: str) -> str:
        if formula not in self._names:
            if len(self._names) > _MOST_DEFINITIONS:
                raise UndecidedError("its tables are too large for the solver")
            self._names[formula] = f"d{len(self._names)}"
            self._lines.append(f"(define-fun {self._names[formula]} () {sort} {formula})")
        return self._names[formula]

    def _number(self, amount: Value) -> str:
        if not isinstance(amount, Expression):
            return _literal(amount)
        if amount not in self._names:
            is_real = isinstance(amount, Lookup) and float in map(type, amount.values)
            formula = self._formula(amount)
            self._names[amount] = (
                self._define("Real", f"(+ 0.0 {formula})")
                if is_real
                else self._define("Int", formula)
            )
        return self._names[amount]

    def _formula(self, amount: Expression) -> str:
        if amount in self._links:
            return "(+ {} {})".format(*map(self._number, self._links[amount]))
        if isinstance(amount, Linear):
            terms = [f"(* {_literal(n)} {self._number(term)})" for term, n in amount.terms.items()]
            return f"(+ 0 {_literal(amount.constant)} {' '.join(terms)})"
        if isinstance(amount, Lookup):
            levels = sorted({*amount.values})
            if len(levels) > _MOST_VALUES:
                raise UndecidedError("a table in it has too many values for the solver")
            if len(amount.view) == 1 and isinstance(amount.axes[0], Linear):
                return self._piecewise(amount)
            ranks = np.array([levels.index(value) for value in amount.values])[amount.codes]
            steps = [
                f"(ite {self._where(amount.view, ranks > at)} {_literal(_exact(b) - _exact(a))} 0)"
                for at, (a, b) in enumerate(pairwise(levels))
            ]
            return f"(+ 0 {_literal(levels[0])} {' '.join(steps)})"
        assert isinstance(amount, Operation)
        operands = " ".join(map(self._number, amount.operands))
        if amount.name in ("floor", "round"):
            raise UndecidedError("it rounds a float that has too many values for the solver")
        if amount.name == "if":
            return "(ite (= {} 1) {} {})".format(*map(self._number, amount.operands))
        return (
            f"(ite ({amount.name} {operands}) 1 0)"
            if amount.name in "<="
            else f"({amount.name} {operands})"
        )

    def _piecewise(self, table: Lookup) -> str:
        """A table over one long sum, as straight pieces. Often there are only one or two."""
        (axis, classes), total = table.view[0], self._number(table.axes[0])
        values = [_exact(table.values[table.codes[number]]) for number in classes]
        formula, at = _literal(values[0]), 0
        for slope, run in groupby(b - a for a, b in pairwise(values)):
            start, offset = _literal(axis.low + at), values[at] - slope * (axis.low + at)
            piece = f"(+ {_literal(offset)} (* {_literal(slope)} {total}))"
            formula, at = f"(ite (> {total} {start}) {piece} {formula})", at + len(list(run))
        return formula

    def _where(self, view: View, mask: NDArray[np.bool_]) -> str:
        """The condition that the state is at one of the table's marked entries."""
        if monotonic() > self.deadline:
            raise TimeoutError
        if mask.all() or not mask.any():
            return "true" if mask.all() else "false"
        key = tuple(view), mask.tobytes()
        if key not in self._names:
            members = self._members(*view[0])
            cases = [(members[at], self._where(view[1:], rest)) for at, rest in enumerate(mask)]
            formula = _any(f"(and {here} {rest})" for here, rest in cases if rest != "false")
            self._names[key] = self._define("Bool", formula)
        return self._names[key]

    def _members(self, axis: Expression, classes: Numbers) -> list[str]:
        """For each class, the condition that the axis is in it."""
        numbers = range(max(classes) + 1)
        if isinstance(axis, Lookup):
            return [self._where(axis.view, np.array(classes)[axis.codes] == n) for n in numbers]
        cases: list[list[str]] = [[] for _ in numbers]
        if isinstance(axis, Unknown):
            pattern = "x{0}_{1}" if axis.role == "cell" else "x{1}_{0}"
            for code, number in enumerate(classes):
                cases[number].append(pattern.format(axis.index, code))
        else:
            value, low = self._number(axis), int(axis.low)
            for number, run in groupby(classes):
                first, low = low, low + len(list(run))
                cases[number].append(f"(<= {_literal(first)} {value} {_literal(low - 1)})")
        return [self._define("Bool", _any(each)) for each in cases]


def _any(formulas: Iterable[str]) -> str:
    return f"(or false {' '.join(formulas)})"


def _exact(number: Value) -> Fraction:
    return Fraction(_INFINITY if number == inf else number)


def _literal(number: Value) -> str:
    exact = _exact(number)
    text = (
        str(abs(exact))
        if exact.denominator == 1
        else "(/ {}.0 {}.0)".format(*abs(exact).as_integer_ratio())
    )
    return f"(- {text})" if exact < 0 else text
