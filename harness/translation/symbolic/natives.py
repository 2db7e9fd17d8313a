"""Calls Python's own pure functions on the objects that symbolic values stand for."""

import math
import operator
from collections import namedtuple
from collections.abc import Callable, Sequence
from types import NoneType

import numpy as np

from harness.translation.symbolic.arithmetic import tabulated
from harness.translation.symbolic.values import (
    Container,
    Either,
    SymbolicArray,
    is_scalar,
    is_symbolic,
    masked,
)
from harness.translation.tables import Lookup, Value, both, negated, tabulate, values_of
from harness.translation.work import RefusalError, results, spend

_Maker = Callable[[Sequence[Value], list[Value]], Value]

_ATOMS = {int, bool, str, bytes, bytearray, NoneType, type(...)}
_TYPES = (int, float, bool, str, *(np.dtype(code).type for code in "?bBhHiIlLqQfd"))
_NAMED_TUPLE = {*vars(namedtuple("Any", ())), "__annotations__", "__orig_bases__"}
_GROWING = {operator.pow, pow, operator.lshift, math.factorial, math.comb, math.perm}
_LONGEST = 1 << 20


def describe(value: Value) -> str:
    if is_symbolic(value):
        return "this value"
    is_named = isinstance(value, type) or type(value).__name__.endswith(("function", "method"))
    return value.__name__ if is_named else f"an object of type {type(value).__name__}"


def is_named_tuple(kind: type) -> bool:
    """Whether the class is a named tuple that changes nothing about how a tuple behaves."""
    special = {name for name in vars(kind) if name.startswith("__")} - _NAMED_TUPLE
    return kind.__bases__ == (tuple,) and "_field_defaults" in vars(kind) and not special


def require_data(value: Value) -> None:
    """Refuse an object through which a built-in function could run other code, or change it.

    NaN is refused too, because containers compare it by identity.
    """
    kind = type(value)
    if kind in _ATOMS or (kind is type and value in _TYPES) or isinstance(value, np.dtype):
        return
    if kind in _TYPES and value == value:
        return
    if (kind is np.ndarray and value.dtype.kind in "biuf") or ("data", id(value)) in results():
        return
    if kind is range and not value[_LONGEST:]:
        return
    if kind is slice:
        items = [value.start, value.stop, value.step]
    elif kind in (tuple, list, set, frozenset, dict) or is_named_tuple(kind):
        items = [*value, *value.values()] if kind is dict else value
    else:
        raise RefusalError(f"it uses {describe(value)} in a way that is not translated")
    spend(len(items) / 20)
    for item in items:
        require_data(item)
    results()["data", id(value)] = value


def call_natively(function: Callable[..., Value], arguments: Sequence[Value], most: int) -> Value:
    """A table of the function's results, with `Raised` where it raises."""
    arguments = [tabulated(each, most) for each in arguments]
    if all(map(is_scalar, arguments)):
        for argument in arguments:
            for value in values_of(argument):
                require_data(value)
        return tabulate(_call, function, *arguments, most=most)
    leaves: list[Lookup] = []
    makers = [_maker(each, True, leaves) for each in arguments]

    def call(*row: Value) -> Value:
        copies: list[Value] = []
        spend(1 + len(row) / 2)
        result = _call(function, *[make(row, copies) for make in makers])
        if copies and _holds_any(result, {*map(id, copies)}):
            raise RefusalError("a list, dict or set is passed on in a way that is not translated")
        return result

    return tabulate(call, *leaves, most=most)


def _call(function: Callable[..., Value], *arguments: Value) -> Value:
    if function in _GROWING or function is operator.mul:
        _require_modest(function, arguments)
    try:
        result = function(*[_read_only(a) if type(a) is np.ndarray else a for a in arguments])
    except ValueError as error:
        if "read-only" in str(error):
            raise RefusalError("changing a NumPy array is not translated") from None
        raise
    if isinstance(result, float | np.floating) and result != result:
        raise FloatingPointError("the result is not a number")
    return result


def _require_modest(function: Callable[..., Value], arguments: Sequence[Value]) -> None:
    integers = [abs(int(each)) for each in arguments if isinstance(each, int | np.integer)]
    if function is operator.mul:
        sizes = [len(each) for each in arguments if isinstance(each, str | bytes | tuple | list)]
        is_huge = bool(sizes) and math.prod(sizes + integers) > _LONGEST
    else:
        is_huge = len(integers) == len(arguments) and integers[-1] > 4096
    if is_huge or any(each.bit_length() > 4096 for each in integers):
        raise RefusalError("a value here could be too large to compute")


def _read_only(array: Value) -> Value:
    view = array.view()
    view.flags.writeable = False
    return view


def _holds_any(value: Value, identities: set[int]) -> bool:
    if isinstance(value, tuple | list | dict) and id(value) not in identities:
        items = value.values() if isinstance(value, dict) else value
        return any(_holds_any(item, identities) for item in items)
    return id(value) in identities


def _maker(value: Value, guard: Value, leaves: list[Lookup]) -> _Maker:
    """A function that makes the object from a row of the leaves' values, noting mutable copies."""
    spend(1)
    value = masked(guard, tabulated(value))
    if isinstance(value, Either):
        test = _maker(value.condition, guard, leaves)
        yes = _maker(value.yes, both(guard, value.condition), leaves)
        no = _maker(value.no, both(guard, negated(value.condition)), leaves)
        return lambda row, copies: (yes if test(row, copies) else no)(row, copies)
    if isinstance(value, SymbolicArray):
        items, shape = [_maker(item, guard, leaves) for item in value.items.flat], value.items.shape
        return lambda row, copies: np.array([item(row, copies) for item in items]).reshape(shape)
    if isinstance(value, Container):
        if value.kind in (set, frozenset):
            raise RefusalError("the result could depend on the order of a set")
        kind = value.kind
        slots = [
            (_maker(there, guard, leaves), _maker(item, both(guard, there), leaves))
            for there, item in value.slots
        ]

        def make(row: Sequence[Value], copies: list[Value]) -> Value:
            items = [item(row, copies) for there, item in slots if there(row, copies)]
            made = "".join(items) if kind is str else kind(items)
            copies += [made] if kind in (list, dict) else []
            return made

        return make
    for each in values_of(value):
        require_data(each)
    if not isinstance(value, Lookup):
        return lambda row, copies: value
    at = len(leaves)
    leaves.append(value)
    return lambda row, copies: row[at]
