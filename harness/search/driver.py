"""Runs a compiled loop in slices. Limits, growth and timing live here, for every algorithm."""

from abc import ABC, abstractmethod
from contextlib import nullcontext
from dataclasses import dataclass
from math import inf
from time import perf_counter, thread_time
from typing import NamedTuple

import psutil

from harness.collector import collector_paused
from harness.compiler import Column, Part, Record
from harness.search.estimators import Estimator
from harness.search.outcome import EXHAUSTED, FOUND, FULL, Outcome, Status
from harness.search.rules import UNBOUNDED

_SLICE_SECONDS = _BRIEF_SECONDS = 0.02
_LARGE = 400 << 20  # bytes; other programs may have taken the memory that the limit counted on
_FIRST_SLICE, _FIRST_PYTHON_SLICE = 1 << 16, 1  # expansions


@dataclass(frozen=True)
class Limits:
    seconds: float = inf
    expansions: int = UNBOUNDED
    memory: float = inf  # bytes


@dataclass(frozen=True)
class Shape:
    """What a search needs to know of a space before it starts."""

    words: int  # in a state
    fanout: int  # the most moves out of a state
    unit_costs: bool = True
    whole_costs: bool = True
    mean_cost: float = 1.0
    numbered_states: int | None = None  # how many, if a state's low 32 bits number it
    diameter: int | None = None  # a bound on the moves in an optimal path, where one is known
    rare_duplicates: bool = False  # if so, the space is also a `ReversibleSpace`
    calls_python: bool = False


class Query(NamedTuple):
    """One problem. Searches that work backward get the same problem reversed, too."""

    space: Part
    estimator: Estimator
    starts: Column
    reverse: "Query | None" = None


class Searcher(ABC):
    """Solves queries on one space, one after another, and reuses its memory between them."""

    def __init__(self, shape: Shape) -> None:
        self.shape = shape
        self.limits = Limits()
        self.deadline = inf

    @abstractmethod
    def start(self, query: Query) -> None:
        """Get ready for a query. This compiles, so it is not timed."""

    @abstractmethod
    def advance(self, until: int) -> int:
        """Search on, up to that many expansions in all, and say why the loop returned."""

    @abstractmethod
    def expanded(self) -> int: ...

    @abstractmethod
    def grow(self, spare: float) -> None:
        """Make room for the next step, or raise MemoryError."""

    @abstractmethod
    def bytes_used(self) -> int: ...

    @abstractmethod
    def outcome(self, status: Status | None) -> Outcome:
        """The result so far. With no status, the search has run out of nodes."""

    def bytes_per_expansion(self) -> int:
        """The most that one expansion can add to `bytes_used`."""
        return 0

    def expansions(self) -> tuple[Column, Column] | None:
        """The state and the g of each expansion, where the search keeps them."""
        return None

    def solve(self, query: Query, limits: Limits) -> Outcome:
        self.limits = limits
        self.start(query)
        in_python = self.shape.calls_python or query.estimator.calls_python
        # A collection takes longer than most searches, and compiled code leaves no garbage.
        with nullcontext() if in_python else collector_paused():
            return self._timed(in_python)

    def _timed(self, in_python: bool) -> Outcome:
        resident = resident_bytes() if self.shape.calls_python else None
        began, began_working = perf_counter(), thread_time()
        self.deadline = began + self.limits.seconds
        try:
            status = self._drive(_FIRST_PYTHON_SLICE if in_python else _FIRST_SLICE, resident)
        except MemoryError:
            status = Status.MEMORY_LIMIT
        except OutOfTime:
            status = Status.TIME_LIMIT
        outcome = self.outcome(status)
        outcome.seconds = perf_counter() - began
        if outcome.seconds < _BRIEF_SECONDS and not in_python and status != Status.TIME_LIMIT:
            # Waiting for another thread to give up the GIL can take longer than such a search.
            outcome.seconds = thread_time() - began_working
        return outcome

    def _drive(self, steps: int, resident: int | None) -> Status | None:
        limits, expanded, spare = self.limits, 0, self.limits.memory
        while True:
            steps = max(1, int(min(steps, spare / (1 + self.bytes_per_expansion()) + 64)))
            began, until = perf_counter(), min(expanded + steps, limits.expansions)
            reason = self.advance(until)
            if reason in (FOUND, EXHAUSTED):
                return Status.SOLVED if reason == FOUND else None
            now, expanded = perf_counter(), self.expanded()
            if reason != FULL and self.has_reached(limits.expansions):
                return Status.EXPANSION_LIMIT
            if now >= self.deadline:
                return Status.TIME_LIMIT
            # States that live in Python take memory that only the system can count.
            used = self.bytes_used() if resident is None else resident_bytes() - resident
            spare = 0.95 * limits.memory - used
            if spare <= 0 or (used > _LARGE and psutil.virtual_memory().available < _LARGE):
                return Status.MEMORY_LIMIT
            if reason == FULL:
                self.grow(spare)
            elif expanded >= until:
                steps = 4 * steps if now - began < _SLICE_SECONDS else steps // 2

    def has_reached(self, expansions: int) -> bool:
        return self.expanded() >= expansions


class OutOfTime(BaseException):
    """Raised inside users' code that is still running at the time limit."""


def status_without_a_goal(counts: Record, estimator: Estimator, is_complete: bool) -> Status:
    """What it proves that a search ran out of nodes."""
    trusted_blindly = counts["dead_end"] and not estimator.admissible
    if counts["discarded"] or trusted_blindly or (counts["cut"] and not is_complete):
        return Status.GAVE_UP
    return Status.CUTOFF if counts["cut"] else Status.UNSOLVABLE


def resident_bytes() -> int:
    return psutil.Process().memory_info().rss
