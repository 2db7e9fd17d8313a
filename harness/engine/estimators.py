"""Heuristics as Python holds them, and the ones that work on any space.

Each class of heuristic that a loop inlines is another loop to compile. So most are called by
address, which costs a few nanoseconds, and are combined behind that call.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, cached_property
from math import inf
from typing import Any

import numpy as np
from numba import types

from harness.compiler import Array, Held, Kernel, Record, helper, kernel
from harness.compiler.calls import (
    address_of,
    call_address,
    call_python,
    copied_at,
    copy_into,
    data_of,
)
from harness.compiler.values import outline_of, type_of
from harness.engine.costs import noise_in, tolerance_of
from harness.engine.protocols import Evaluator, Space, State

_LARGEST_PART = 512  # bytes
_addresses: dict[object, int] = {}  # of `estimate`, for each kind of heuristic


@dataclass(frozen=True)
class Estimator:
    """A heuristic toward one goal, and what it promises. False means "not promised"."""

    part: Evaluator
    words: int
    admissible: bool = False
    consistent: bool = False
    ceiling: int | None = None  # if h is always a whole number: a bound on it
    keeps_parity: bool = False  # every move changes h by an odd number
    inline: bool = False  # worth a loop of its own
    estimate_batch: Callable[[Array], Array] | None = None  # if users' code takes many states
    calls_python: bool = False
    is_costly: bool = False  # It is compiled, yet slow enough to be worth remembering.
    meters: tuple[Record, ...] = ()  # `calls` and `seconds` of each user's function within it

    @cached_property
    def called(self) -> "Called":
        return self.part if isinstance(self.part, Called) else by_address(self.part, self.words)

    @property
    def fastest(self) -> Evaluator:
        return self.part if self.inline else self.called

    def through(self, wrapper: Evaluator) -> "Estimator":
        """The same promises and meters, for an evaluator that calls this one."""
        return replace(self, part=wrapper, inline=False, keeps_parity=False, estimate_batch=None)

    def estimate_all(self, states: Array) -> Array:
        if self.estimate_batch:
            return self.estimate_batch(states)
        estimates = np.empty(len(states))
        self._estimate_all(self.called, states, estimates)
        return estimates

    @cached_property
    def _estimate_all(self) -> Callable[..., None]:
        return _estimate_each.bind(self.called, np.empty((0, self.words), np.int64), np.empty(0))


class Called(Evaluator):
    """Any heuristic, behind an address."""

    address: int
    memory: Array  # a copy of the heuristic, as compiled code lays it out
    source: Held  # owns the arrays that the copy points to

    def estimate(self, state: State) -> float:
        return call_address(self.address, (data_of(self.memory), state))


def by_address(heuristic: Evaluator, words: int) -> Called:
    memory = np.empty(_LARGEST_PART, np.uint8)
    if _copy(memory, heuristic) > len(memory):
        raise TypeError(f"{type(heuristic).__name__} has too many fields")
    if (outline := (outline_of((heuristic,)), words)) not in _addresses:
        signature = types.CPointer(type_of(heuristic)), types.UniTuple(types.int64, words)
        _addresses[outline] = address_of(_estimate_at.specialise(*signature))
    return Called(_addresses[outline], memory, Held(heuristic))


@kernel
def _copy(memory: Array, heuristic: Evaluator) -> int:
    return copy_into(memory, heuristic)


def _dereference_and_estimate(pointer: Any, state: State) -> float:
    return float(copied_at(pointer).estimate(state))


_estimate_at = Kernel(_dereference_and_estimate, from_python=False)


@kernel
def _estimate_each(heuristic: Evaluator, states: Array, estimates: Array) -> None:
    heuristic.estimate_block(states, estimates, 0, len(states))


class Zero(Evaluator):
    def estimate(self, state: State) -> float:
        return 0

    def toward(self, goal: State) -> "Zero":
        return self


@cache
def zero(words: int) -> Estimator:
    return Estimator(Zero(), words, admissible=True, consistent=True, ceiling=0, inline=True)


@helper
def value_at(table: Any, rank: int) -> float:
    """An entry of `table.values`, in which `table.infinite` stands for infinity."""
    value = float(table.values[rank])
    return inf if value == table.infinite else value


class Tabulated(Evaluator):
    """A value for each state of a space, by rank."""

    space: Space
    values: Array
    infinite: float  # the value that stands for infinity

    def estimate(self, state: State) -> float:
        return value_at(self, self.space.rank(state))


class Remembered(Evaluator):
    """A slow heuristic that is asked about each state once."""

    heuristic: Called
    space: Space
    values: Array  # by rank; NaN until asked

    def estimate(self, state: State) -> float:
        rank = self.space.rank(state)
        if self.values[rank] != self.values[rank]:
            self.values[rank] = self.heuristic.estimate(state)
        return self.values[rank]


@helper
def adjust(h: float, scale: float, rounding: int) -> float:
    """Scale an estimate, and round it down (-1), not at all (0) or up (1)."""
    h = h * scale if scale else 0.0  # 0 times infinity is NaN
    if not rounding or h == inf:
        return h
    nearest = np.rint(h)
    if abs(h - nearest) <= noise_in(nearest, tolerance_of(0)):
        return nearest
    return np.floor(h) if rounding < 0 else np.ceil(h)


class Adjusted(Evaluator):
    base: Called
    scale: float
    rounding: int

    def estimate(self, state: State) -> float:
        return adjust(self.base.estimate(state), self.scale, self.rounding)


class FromPython(Evaluator):
    function: Callable[..., float]  # of a state's words

    def estimate(self, state: State) -> float:
        return call_python(self.function, state)
