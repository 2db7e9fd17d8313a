"""Numbers that have too many values for one table: sums of tables, and machine arithmetic.

Every number here is below 2**53 in size, so a double holds each whole number exactly. An amount
is a `Linear` if it is always whole, and otherwise a float, a table of floats or an `Operation`.
"""

import operator
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import product
from math import floor, sqrt

from harness.translation.tables import (
    LARGE,
    Expression,
    Lookup,
    Unknown,
    Value,
    fits,
    interned,
    key_of,
    negated,
    over,
    pick,
    tabulate,
    unknown,
)
from harness.translation.work import TooLargeError, spend

EXACT = 2**53
OPERATIONS: dict[str, Callable[..., Value]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "<": operator.lt,
    "=": operator.eq,
    "pow": operator.pow,
    "sqrt": sqrt,
    "abs": abs,
    "floor": floor,
    "round": round,
    "if": pick,
}


class Linear(Expression):
    """A whole number plus whole multiples of terms, which are tables and operations."""

    def __init__(self, constant: int, terms: dict[Expression, int]) -> None:
        super().__init__()
        spend(len(terms) / 4)
        self.constant, self.terms = constant, terms
        self.low = constant + sum([n * (t.low if n > 0 else t.high) for t, n in terms.items()])
        self.high = constant + sum([n * (t.high if n > 0 else t.low) for t, n in terms.items()])
        # No partial sum may be inexact either, in whatever order the terms are added.
        if abs(constant) + sum([abs(n) * max(t.high, -t.low) for t, n in terms.items()]) >= EXACT:
            raise TooLargeError

    operands = property(lambda self: tuple(self.terms))

    @cached_property
    def simplest(self) -> Value:
        """The same number as a constant or one small table, or else with like terms gathered."""
        tables = [term for term in self.terms if isinstance(term, Lookup)]
        if len(tables) == len(self.terms) and fits(tables):
            return tabulate(_weighted, self.constant, tuple(self.terms.values()), *tables)
        return gathered(self)


class Operation(Expression):
    """One of `OPERATIONS` on amounts, as doubles. It is defined for all values in their bounds."""

    def __init__(self, name: str, operands: Sequence[Value], is_whole: bool) -> None:
        super().__init__()
        self.name, self._operands, self.is_whole = name, operands, is_whole
        ends = [bounds(operand) for operand in operands]
        if (name == "/" and ends[1][0] <= 0 <= ends[1][1]) or (name == "sqrt" and ends[0][0] < 0):
            raise TooLargeError
        extremes = [0, 1] if name in "<=" else [OPERATIONS[name](*at) for at in product(*ends)]
        if name in ("abs", "pow"):  # The C library's pow may be out in its last digit.
            extremes += [0, max(extremes) * (2 if name == "pow" else 1)]
        self.low, self.high = min(extremes), max(extremes)
        if not max(self.high, -self.low) < EXACT:
            raise TooLargeError

    operands = property(lambda self: self._operands)


def bounds(amount: Value) -> tuple[Value, Value]:
    return (amount.low, amount.high) if isinstance(amount, Expression) else (amount, amount)


def operate(name: str, *amounts: Value, is_whole: bool = False) -> Value:
    operands = [each.simplest if isinstance(each, Linear) else each for each in amounts]
    result = operation(name, operands, is_whole)
    return linear([(1, result)]) if is_whole else result


def operation(name: str, operands: Sequence[Value], is_whole: bool) -> Operation:
    key = name, is_whole, *map(key_of, operands)
    return interned(key, lambda: Operation(name, operands, is_whole))


def holds(name: str, one: Value, other: Value) -> Value:
    """The condition that one amount is less than (`<`) or equal to (`=`) another."""
    (low, high), (other_low, other_high) = bounds(one), bounds(other)
    if high < other_low or low > other_high or (name == "<" and low == other_high):
        return name == "<" and high < other_low
    return over(next(iter(operate(name, one, other, is_whole=True).terms)), (False, True))


def linear(parts: Iterable[tuple[int, Value]]) -> Linear:
    """The sum of multiples of whole numbers."""
    constant, terms = 0, defaultdict[Expression, int](int)
    for times, part in parts:
        if isinstance(part, Linear):
            constant += times * part.constant
            for term, factor in part.terms.items():
                terms[term] += times * factor
        elif isinstance(part, Expression):
            terms[part] += times
        else:
            constant += times * part
    return Linear(constant, {term: factor for term, factor in terms.items() if factor})


def _weighted(constant: int, factors: tuple[int, ...], *values: int) -> int:
    return constant + sum(map(operator.mul, factors, values))


def gathered(total: Linear) -> Linear:
    """The same sum, with like terms added up. Terms of one item's place become terms of cells."""
    for _ in range(2):  # A table that was added up may depend on fewer axes than its parts.
        tables = [term for term in total.terms if isinstance(term, Lookup)]
        parts = [(n, term) for term, n in total.terms.items() if not isinstance(term, Lookup)]
        groups, hosts = defaultdict(list), defaultdict[Expression, list[Lookup]](list)
        for table in sorted(tables, key=lambda table: -len(table.axes)):
            host = next((each for each in hosts[table.axes[0]] if _covers(each, table)), table)
            groups[host.axes].append((total.terms[table], table))
            for axis in table.axes if host is table else ():
                hosts[axis].append(table)
        for group in groups.values():
            factors, members = zip(*group, strict=True)
            is_done = factors == (1,) or not fits(members)
            merged = group if is_done else [(1, tabulate(_weighted, 0, factors, *members))]
            parts += [(factor, each) for factor, term in merged for each in _by_cell(term)]
        total = linear([(1, total.constant), *parts])
    return canonical(total)


def _covers(host: Lookup, table: Lookup) -> bool:
    """Whether the table can be added to the host without making that any larger."""
    theirs = dict(host.view)
    # A term of one cell stays apart, which keeps the bounds close and each term's parity plain.
    return len(table.view) > 1 and all(
        axis in theirs and len({*zip(theirs[axis], classes, strict=True)}) == max(theirs[axis]) + 1
        for axis, classes in table.view
    )


def canonical(total: Linear) -> Linear:
    return interned((total.constant, frozenset(total.terms.items())), lambda: total)


def _by_cell(term: Value) -> list[Value]:
    match term:
        case Lookup(view=[(Unknown(role="place", index=item, size=size), classes)]):
            by_cell = [term.values[term.codes[number]] - term.low for number in classes]
            return [term.low] + [
                over(unknown("cell", cell, size), [value * (at == item) for at in range(size)])
                for cell, value in enumerate(by_cell)
                if value
            ]
    return [term]


def as_table(amount: Value, most: int = LARGE) -> Value:
    """An amount as a constant or a table. A long sum is the one axis of its table."""
    amount = amount.simplest if isinstance(amount, Linear) else amount
    if isinstance(amount, Operation) or (isinstance(amount, Linear) and amount.size > most):
        raise TooLargeError
    if isinstance(amount, Linear):
        return over(amount, range(amount.low, amount.high + 1))
    return amount


def either_amount(condition: Lookup, yes: Value, no: Value) -> Value:
    """One of two amounts. What two sums share stays outside the choice, so a sum stays a sum."""
    if not (isinstance(yes, Linear) and isinstance(no, Linear)):
        return operate("if", tabulate(int, condition), yes, no)
    terms = {
        term: min(factor, no.terms[term], key=abs)
        for term, factor in yes.terms.items()
        if factor * no.terms.get(term, 0) > 0
    }
    shared = Linear(min(yes.constant, no.constant), terms)
    yes, no = linear([(1, yes), (-1, shared)]), linear([(1, no), (-1, shared)])
    rest = [*yes.terms, *no.terms]
    is_local = len(rest) <= 4 or all(isinstance(axis, Unknown) for axis in condition.axes)
    if not (is_local and all(isinstance(term, Lookup) for term in rest)):
        choice = operate("if", tabulate(int, condition), yes, no, is_whole=True)
        return linear([(1, shared), (1, choice)])
    parts = [(1, shared), (1, tabulate(pick, condition, yes.constant, no.constant))]
    for side, when in ((yes, condition), (no, negated(condition))):
        parts += [(factor, tabulate(pick, when, term, 0)) for term, factor in side.terms.items()]
    return linear(parts)


def in_order(roots: Iterable[Value]) -> list[Expression]:
    """The expressions under the roots, each one after all of its operands."""
    done: dict[Expression, None] = {}
    stack = [(root, False) for root in roots]
    while stack:
        node, is_ready = stack.pop()
        if is_ready:
            done[node] = None
        elif isinstance(node, Expression) and node not in done:
            stack += [(node, True), *((operand, False) for operand in node.operands)]
    return list(done)


def value_in(root: Value, numbers: Sequence[int]) -> Value:
    """An expression's value in one state, whose numbers are counted from 0."""
    values: dict[Expression, Value] = {}
    codes: dict[Expression, int] = {}
    for node in in_order([root]):
        if isinstance(node, Lookup):
            codes[node] = node.codes[tuple(classes[codes[axis]] for axis, classes in node.view)]
            values[node] = node.values[codes[node]]
            continue
        operands = [values[x] if isinstance(x, Expression) else x for x in node.operands]
        if isinstance(node, Unknown):
            value = numbers.index(node.index) if node.role == "place" else numbers[node.index]
        elif isinstance(node, Linear):
            value = _weighted(node.constant, tuple(node.terms.values()), *operands)
        elif isinstance(node, Operation):
            value = OPERATIONS[node.name](*map(float, operands))
        values[node], codes[node] = value, int(value - node.low)
    return values[root] if isinstance(root, Expression) else root
