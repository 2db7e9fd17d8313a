"""Operators on numbers: as a sum if possible, else as a table, else as machine arithmetic."""

import operator
from collections.abc import Callable
from contextlib import suppress
from functools import reduce
from types import FunctionType

from harness.translation.sums import Linear
from harness.translation.symbolic.arithmetic import (
    COMPARISONS,
    Quantity,
    computed,
    computed_alone,
    converted,
    quantity,
    summed,
)
from harness.translation.symbolic.paths import Paths
from harness.translation.symbolic.values import Container, Either, Routine, is_symbolic
from harness.translation.tables import SMALL, Lookup, Value, both, negated, tabulate
from harness.translation.work import TooLargeError

_LINEAR = (operator.add, operator.sub, operator.mul)


class Operators(Paths):
    def arithmetic(self, function: Callable[..., Value], left: Value, right: Value) -> Value:
        if not (is_symbolic(left) or is_symbolic(right)):
            return self.native(function, left, right)
        one, other = quantity(left), quantity(right)
        if one is None or other is None:
            return self.native(function, left, right)
        with suppress(TooLargeError):
            if function in _LINEAR and (result := summed(function, one, other)) is not None:
                return result
            # A solver compares two long sums more easily than it reads a table over both.
            if not (function in COMPARISONS and _is_long(one) and _is_long(other)):
                return self.native(function, left, right, most=SMALL)
        with suppress(TooLargeError):
            if (result := computed(function, one, other)) is not None:
                return result
        return self.native(function, left, right)

    def convert(self, function: Callable[..., Value], value: Value) -> Value:
        """A function of one argument, such as `abs` or `int`."""
        if not isinstance(value, Quantity):
            return self.native(function, value)
        if (result := converted(function, value)) is not None:
            return result
        with suppress(TooLargeError):
            return self.native(function, value, most=SMALL)
        result = computed_alone(function, value)
        return self.native(function, value) if result is None else result

    def truth(self, value: Value) -> Value:
        """The condition `bool(value)`."""
        if type(value) is bool:
            return value
        if isinstance(value, Either):
            return self.split(value, self.truth)
        if isinstance(value, Container):
            return negated(reduce(both, [negated(there) for there, _ in value.slots], True))
        if isinstance(value, Quantity):
            return tabulate(bool, self.arithmetic(operator.ne, value, 0))
        if isinstance(value, Lookup) and {*map(type, value.values)} == {bool}:
            return value
        return True if isinstance(value, Routine | FunctionType) else self.native(bool, value)


def _is_long(number: Quantity) -> bool:
    return isinstance(number.amount, Linear) and isinstance(number.amount.simplest, Linear)
