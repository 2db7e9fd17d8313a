"""Python's and NumPy's arithmetic on sums. Each function gives None where it would not be exact."""

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from harness.translation.sums import (
    EXACT,
    Linear,
    as_table,
    bounds,
    either_amount,
    holds,
    linear,
    operate,
)
from harness.translation.tables import (
    LARGE,
    Lookup,
    Symbolic,
    Value,
    negated,
    pick,
    tabulate,
    values_of,
)
from harness.translation.work import TooLargeError

_FLOATS = {float, np.float64}
_INTEGERS = {int, *(np.dtype(code).type for code in "bBhHiIlLqQ")}
_NUMBERS = {bool, np.bool_, *_FLOATS, *_INTEGERS}
_SIGNS = {operator.add: "+", operator.sub: "-", operator.mul: "*", operator.truediv: "/"}
# For each comparison: the test that decides it, whether its sides swap, and whether it is denied.
COMPARISONS = {
    operator.lt: ("<", False, False),
    operator.gt: ("<", True, False),
    operator.ge: ("<", False, True),
    operator.le: ("<", True, True),
    operator.eq: ("=", False, False),
    operator.ne: ("=", False, True),
}


@dataclass(eq=False)
class Quantity(Symbolic):
    """A number whose amount is kept apart from its type. Both may depend on the state."""

    amount: Value
    kind: Value


def quantity(value: Value) -> Quantity | None:
    if isinstance(value, Quantity):
        return value
    values = values_of(value)
    if not all(type(each) in _NUMBERS and -EXACT < _native(each) < EXACT for each in values):
        return None
    if all(type(each) is int for each in values):
        return Quantity(linear([(1, value)]), int)
    is_whole = all(each == int(each) and str(each) != "-0.0" for each in values)
    amount = linear([(1, tabulate(int, value))]) if is_whole else tabulate(float, value)
    return Quantity(amount, tabulate(type, value))


def _native(number: Value) -> float:
    return number.item() if isinstance(number, np.generic) else number


def tabulated(value: Value, most: int = LARGE) -> Value:
    """A quantity as a table of Python's own numbers. Other values are returned as they are."""
    if not isinstance(value, Quantity):
        return value
    amount = as_table(value.amount, most)
    return amount if value.kind is int else tabulate(_convert, value.kind, amount, most=most)


def shortened(value: Value) -> Value:
    """A sum as one table, if that is small."""
    is_sum = isinstance(value, Quantity) and isinstance(value.amount, Linear) and value.kind is int
    is_short = is_sum and not isinstance(value.amount.simplest, Linear)
    return value.amount.simplest if is_short else value


def _convert(kind: type, amount: float) -> Value:
    """The bounds of an amount are loose, so it can have entries that its type cannot hold."""
    is_held = kind not in _INTEGERS or _can_hold(kind, amount)
    return kind(amount if is_held else 0)


def _can_hold(kind: type, amount: Value) -> bool:
    if kind is int or kind in _FLOATS:
        return True
    low, high = bounds(amount)
    return kind in _INTEGERS and np.iinfo(kind).min <= low and high <= np.iinfo(kind).max


def _result_kind(function: Callable[..., Value], *kinds: type) -> type:
    return type(function(*(kind(1) for kind in kinds)))


def _result(function: Callable[..., Value], amount: Value, *operands: Quantity) -> Value:
    kind = tabulate(_result_kind, function, *(each.kind for each in operands))
    amounts = [amount, *(each.amount for each in operands)]
    if not all(_can_hold(each, amount) for each in values_of(kind) for amount in amounts):
        return None
    is_constant = isinstance(amount, Linear) and not amount.terms
    return tabulated(Quantity(amount, kind)) if is_constant else Quantity(amount, kind)


def _is_integer(*operands: Quantity) -> bool:
    return not any(kind in _FLOATS for each in operands for kind in values_of(each.kind))


def summed(function: Callable[..., Value], one: Quantity, other: Quantity) -> Value:
    """A sum, a difference or a multiple of whole numbers, which keeps their terms."""
    if not (isinstance(one.amount, Linear) and isinstance(other.amount, Linear)):
        return None
    if function in (operator.add, operator.sub):
        amount = linear([(1, one.amount), (function(0, 1), other.amount)])
        # A difference within one table's axes, such as a line's, has closer bounds as one table.
        table = amount.simplest if function is operator.sub else None
        if isinstance(table, Lookup) and any(term.operands == table.axes for term in amount.terms):
            amount = linear([(1, table)])
        return _result(function, amount, one, other)
    for factor, rest in ((one.amount, other.amount), (other.amount, one.amount)):
        # With floats, any other factor could make a negative zero.
        is_exact = factor.constant > 0 or _is_integer(one, other)
        if function is operator.mul and not factor.terms and is_exact:
            return _result(function, linear([(factor.constant, rest)]), one, other)
    return None


def computed(function: Callable[..., Value], one: Quantity, other: Quantity) -> Value:
    """An operator on numbers that have too many values for a table."""
    left, right = one.amount, other.amount
    if function in COMPARISONS:
        name, is_swapped, is_denied = COMPARISONS[function]
        condition = holds(name, right, left) if is_swapped else holds(name, left, right)
        kind = tabulate(_result_kind, function, one.kind, other.kind)
        return tabulate(_convert, kind, negated(condition) if is_denied else condition)
    low, high = bounds(right)
    if function is operator.pow and low == high and 0 < low <= 4:
        if low == 2 and _is_integer(one, other):
            return _result(function, operate("*", left, left, is_whole=True), one, other)
        is_real = bounds(left)[0] >= 0 or low == 2
        if is_real and {one.kind, other.kind} in ({float}, {float, int}):
            return Quantity(operate("pow", operate("abs", left), right), float)
    if function not in _SIGNS:
        return None
    is_whole = _is_integer(one, other) and function is not operator.truediv
    is_whole = is_whole and isinstance(left, Linear) and isinstance(right, Linear)
    return _result(function, operate(_SIGNS[function], left, right, is_whole=is_whole), one, other)


def converted(function: Callable[..., Value], number: Quantity) -> Value:
    """A function of one number, where that needs no table."""
    amount, is_whole = number.amount, isinstance(number.amount, Linear)
    is_positive = bounds(amount)[0] >= 0
    if function in (int, float, np.int64, round, math.floor, math.ceil) and is_whole:
        return _result(function, amount, number)
    if function is float or (function in (abs, np.abs) and is_positive):
        return _result(function, amount, number)
    if function is operator.neg and is_whole and _is_integer(number):
        return _result(function, linear([(-1, amount)]), number)
    return None


def computed_alone(function: Callable[..., Value], number: Quantity) -> Value:
    """A function of one number that has too many values for a table."""
    amount, is_positive = number.amount, bounds(number.amount)[0] >= 0
    if function in (abs, np.abs):
        is_whole = isinstance(amount, Linear)
        return _result(function, operate("abs", amount, is_whole=is_whole), number)
    if function in (math.sqrt, np.sqrt) and is_positive:
        return _result(function, operate("sqrt", amount), number)
    if function in (math.floor, round) or (function is int and is_positive):
        name = "round" if function is round else "floor"
        return _result(function, operate(name, amount, is_whole=True), number)
    if function is math.ceil:
        below = operate("floor", operate("-", 0, amount), is_whole=True)
        return _result(function, linear([(-1, below)]), number)
    return None


def either_number(condition: Lookup, yes: Value, no: Value) -> Value:
    one, other = quantity(yes), quantity(no)
    if one is None or other is None:
        return None
    try:
        amount = either_amount(condition, one.amount, other.amount)
    except TooLargeError:
        return None
    kind = one.kind if one.kind is other.kind else tabulate(pick, condition, one.kind, other.kind)
    return Quantity(amount, kind)
