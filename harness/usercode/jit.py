"""Compiles a user's heuristic function, where Numba can and the result is the same.

This machine code is never cached: it holds the values that the function's globals have now.
"""

import dis
import inspect
import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import pairwise
from math import nan
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

import numba
import numpy as np
from numba import types
from numba.cpython.unsafe.tuple import tuple_setitem

from harness.compiler import Held, Record, record
from harness.compiler.bits import field
from harness.compiler.calls import address_of, call_address, call_python, nanoseconds
from harness.declarations.domain import Domain
from harness.engine.estimators import Estimator
from harness.engine.protocols import Evaluator, Goal, State
from harness.errors import UserCodeError
from harness.exact.walks import sample_states

METER = np.dtype([("calls", np.float64), ("seconds", np.float64)])
_TRIED_STATES = 2000
_TIMED_CALLS = 16  # one call in so many is timed, since the clock takes longer than most calls
_SAFE_MODULES = ("math", "numpy", "operator", "heapq", "numba")


class Translated(Evaluator):
    address: int
    goal: State
    original: Callable[..., float]
    meter: Record
    code: Held

    def estimate(self, state: State) -> float:
        is_timed = int(self.meter.calls) % _TIMED_CALLS == 0
        began = nanoseconds() if is_timed else 0
        h = call_address(self.address, (state, self.goal))
        if not h >= 0:  # Python decides what a failure or a bad value means, and reports it
            return call_python(self.original, state)
        if is_timed:
            self.meter.seconds += (nanoseconds() - began) * 1e-9 * _TIMED_CALLS
        self.meter.calls += 1
        return h


@dataclass(frozen=True)
class Translation:
    compiled: Any

    def heuristic(self, goal: State, original: Callable[..., float], meter: Record) -> Translated:
        return Translated(address_of(self.compiled), goal, original, meter, Held(self.compiled))


class _UnfaithfulError(Exception):
    """Compiled, the function might do something else."""


def translate(
    function: Callable[..., Any],
    args: Mapping[str, Any],
    domain: Domain,
    goal: Goal,
    original: Callable[..., float],
) -> tuple[Translation | None, str]:
    """The compiled function, or else why there is none. `original` calls it as Python."""
    if domain.layout is None:
        return None, "its states are Python objects"
    states = sample_states(domain.space(goal), domain.shape, goal[0], _TRIED_STATES, seed=0)
    try:
        with warnings.catch_warnings(action="ignore"):
            translation = Translation(_compile(function, args, domain))
    except _UnfaithfulError as reason:
        return None, str(reason)
    except Exception:  # Numba has many kinds of error for code that it does not support
        return None, "Numba cannot compile it"
    meter = record(METER)
    compiled = Estimator(translation.heuristic(goal[0], original, meter), domain.shape.words)
    try:
        expected = [original(*state) for state in states.tolist()]
    except UserCodeError:  # if a search meets that state, it will say so
        return None, "it fails on some states"
    if not np.array_equal(compiled.estimate_all(states), expected):
        return None, "compiled, it gives other values"
    return translation, ""


def _compile(function: Callable[..., Any], args: Mapping[str, Any], domain: Domain) -> Any:
    assert domain.layout
    jitted = _jitted(getattr(function, "py_func", function), {})
    bound = inspect.signature(function).bind(None, None, **args)
    bound.apply_defaults()
    if bound.kwargs:
        raise _UnfaithfulError("it has keyword-only parameters")
    rest, (offsets, width) = bound.args[2:], domain.layout
    blank = (0,) * len(offsets)

    def estimate(state: State, goal: State) -> float:
        value, target = blank, blank
        for place in range(len(offsets)):
            value = tuple_setitem(value, place, field(state, offsets[place], width))
            target = tuple_setitem(target, place, field(goal, offsets[place], width))
        try:
            return float(jitted(*((value, target) + rest)))  # noqa: RUF005 (Numba needs the +)
        except Exception:
            return nan

    words = types.UniTuple(types.int64, domain.shape.words)
    return numba.njit(types.float64(words, words))(estimate).overloads[words, words]


def _jitted(function: Any, done: dict[FunctionType, Any]) -> Any:
    """A compiled copy of a function, which calls compiled copies of the user's other functions."""
    if not isinstance(function, FunctionType):
        raise _UnfaithfulError("it is not a plain function")
    if function in done:
        return done[function]

    def adopted(value: Any) -> Any:
        if isinstance(value, ModuleType) and value.__name__.partition(".")[0] not in _SAFE_MODULES:
            raise _UnfaithfulError(f"it uses the module {value.__name__}")
        if isinstance(value, FunctionType) and not value.__module__.startswith(_SAFE_MODULES):
            return _jitted(value, done)
        return value

    namespace = dict(function.__globals__)
    cells = tuple(CellType() for _ in function.__closure__ or ())
    copy = FunctionType(function.__code__, namespace, None, function.__defaults__, cells)
    done[function] = numba.njit(boundscheck=True)(copy)
    for name in _globals_used(function.__code__) & namespace.keys():
        namespace[name] = adopted(namespace[name])
    for cell, original in zip(cells, function.__closure__ or (), strict=True):
        cell.cell_contents = adopted(original.cell_contents)
    return done[function]


def _globals_used(code: CodeType) -> set[str]:
    """Also refuses what differs in Numba on too few states for a sample to show it."""
    names = set()
    for before, step in pairwise(dis.get_instructions(code)):
        if step.opname == "LOAD_GLOBAL":
            names.add(step.argval)
        is_power = step.opname == "BINARY_OP" and step.argrepr.startswith("**")
        if is_power and not (before.opname == "LOAD_CONST" and before.argval in (0.5, 2, 3)):
            raise _UnfaithfulError("compiled, a power could overflow or be rounded")
    if unfaithful := {"print", "hash", "random"} & {*code.co_names}:
        raise _UnfaithfulError(f"it uses {min(unfaithful)}")
    nested = (constant for constant in code.co_consts if isinstance(constant, CodeType))
    return names.union(*map(_globals_used, nested))
