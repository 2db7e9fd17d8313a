"""Compiles a user's function with Numba's meaning, for `heuristic.compile=true` and for `@njit`.

This machine code is never cached: it holds the values that the function's globals have now.
"""

import inspect
import warnings
from collections.abc import Mapping
from math import nan
from types import CellType, CodeType, FunctionType
from typing import Any

import numba
from numba import types
from numba.cpython.unsafe.tuple import tuple_setitem
from numba.extending import is_jitted

from harness.compiler import Held
from harness.compiler.bits import field
from harness.compiler.calls import address_of, call_address
from harness.declarations.domain import Domain
from harness.engine.protocols import Evaluator, State
from harness.usercode.forms.boards import Convert
from harness.usercode.forms.signatures import Function, Order
from harness.usercode.frames import is_library
from harness.usercode.jit.loops import WithBoundedLoops


class NotCompiledError(Exception):
    """The message says why Numba's meaning cannot be had."""


class Jitted(Evaluator):
    """It gives NaN where the function raises, or loops for too long."""

    address: int
    goal: State
    code: Held

    def estimate(self, state: State) -> float:
        return call_address(self.address, (state, self.goal))


def jitted_toward(code: Any, goal: State) -> Jitted:
    return Jitted(address_of(code), goal, Held(code))


def python_form(function: Function) -> Function:
    """The function under the user's `@njit`, unless they gave it types, which Python would drop."""
    own: Any = function
    return own.py_func if is_jitted(own) and own._can_compile else function


def compile_with_numba(
    function: Function,
    order: Order,
    args: Mapping[str, Any],
    convert: Convert | None,
    domain: Domain,
) -> Any:
    if domain.layout is None:
        raise NotCompiledError("its states are Python objects")
    if not inspect.isfunction(function) and not is_jitted(function):
        raise NotCompiledError("it is not a plain function")
    count = 1 if order == "state" else 2
    bound = inspect.signature(getattr(function, "py_func", function)).bind(*range(count), **args)
    bound.apply_defaults()
    if bound.kwargs:
        raise NotCompiledError("it has keyword-only parameters")
    rest, (offsets, width) = bound.args[count:], domain.layout
    blank, own, board = (0,) * len(offsets), _copy(function, {}), _copy(convert or _same, {})
    arrange = _copy({"state": _first, "state, goal": _both, "goal, state": _swapped}[order], {})

    def estimate(state: State, goal: State) -> float:
        value, target = blank, blank
        for place in range(len(offsets)):
            value = tuple_setitem(value, place, field(state, offsets[place], width))
            target = tuple_setitem(target, place, field(goal, offsets[place], width))
        try:
            return float(own(*(arrange(board(value), board(target)) + rest)))
        except Exception:
            return nan

    words = types.UniTuple(types.int64, domain.shape.words)
    try:
        with warnings.catch_warnings(action="ignore"):
            return numba.njit(types.float64(words, words))(estimate).overloads[words, words]
    except Exception:  # Numba has many kinds of error for code that it does not support.
        raise NotCompiledError("Numba cannot compile it") from None


def _same(state: Any) -> Any:
    return state


def _first(state: Any, goal: Any) -> tuple[Any, ...]:
    return (state,)


def _both(state: Any, goal: Any) -> tuple[Any, ...]:
    return state, goal


def _swapped(state: Any, goal: Any) -> tuple[Any, ...]:
    return goal, state


def _copy(original: Any, done: dict[Any, Any]) -> Any:
    """A compiled copy of a function, which calls compiled copies of the user's other functions."""
    function = python_form(original)
    if not isinstance(function, FunctionType):
        return function
    if function in done:
        if done[function] is None:  # Compiled, endless recursion would crash the process.
            raise NotCompiledError("it is recursive")
        return done[function]

    def adopted(value: Any) -> Any:
        code = getattr(value, "__code__", None)
        return _copy(value, done) if code and not is_library(code.co_filename) else value

    done[function], namespace = None, dict(function.__globals__)
    for name in _names_in(function.__code__) & namespace.keys():
        namespace[name] = adopted(namespace[name])
    cells = tuple(CellType(adopted(cell.cell_contents)) for cell in function.__closure__ or ())
    copy = FunctionType(function.__code__, namespace, None, function.__defaults__, cells)
    chosen = getattr(original, "targetoptions", {})
    options = {key: chosen[key] for key in ("fastmath", "error_model") if key in chosen}
    options |= {"locals": getattr(original, "locals", {}), "pipeline_class": WithBoundedLoops}
    done[function] = numba.njit(boundscheck=True, **options)(copy)
    return done[function]


def _names_in(code: CodeType) -> set[str]:
    nested = (constant for constant in code.co_consts if isinstance(constant, CodeType))
    return set(code.co_names).union(*map(_names_in, nested))
