"""Runs a compiled loop in short slices, and between them gives it room and checks its limits."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from time import perf_counter
from typing import NamedTuple

import numpy as np

from harness.collector import collector_paused
from harness.compiler import Array, Record
from harness.engine.estimators import Estimator
from harness.engine.events import Listener
from harness.engine.limits import Guard, Limits, OutOfExpansions, OutOfTime
from harness.engine.outcome import EXHAUSTED, FOUND, FULL, Outcome, Status
from harness.engine.pool import Pool
from harness.engine.protocols import UNBOUNDED, Goal, Node, Shape, Space
from harness.engine.rules import Rules
from harness.system import cpu_stopwatch

_SLICE_SECONDS = _BRIEF_SECONDS = 0.02
_FIRST_SLICE, _FIRST_PYTHON_SLICE = 1 << 16, 1  # expansions

Expansions = tuple[Array, Array]
"""Expanded states, and the g of each."""


class Setup(NamedTuple):
    """What a searcher is built for. Its queries have spaces and estimators like these."""

    shape: Shape
    estimator: Estimator
    depth_bound: int = UNBOUNDED
    pool: Pool | None = None
    listener: Listener | None = None
    name_ranks: Array = np.empty(0, np.int32)  # by a state's rank, if ties go by name


class Query(NamedTuple):
    """One problem. Searches that work backward get the same problem reversed, too."""

    space: Space
    estimator: Estimator
    starts: Array
    goal: Goal = ()
    reverse: "Query | None" = None
    make_reverse: "Callable[[], Query] | None" = None  # for a search that may turn out to need it


class Begun(NamedTuple):
    """A search that a batch began, and left for the driver to finish."""

    reason: int  # why its loop returned
    seconds: float


class Searcher(ABC):
    """Solves queries on one space, one after another, and reuses its memory between them."""

    rules: Rules | None = None  # of its OPEN and CLOSED, if it has both
    calls_python = False
    improves_solutions = False  # It goes on after a solution, to look for a cheaper one.
    runs_in_series = False  # Compiled code can run it on one query after another.
    is_two_sided = False  # It searches from the start and from the goals at once.

    def __init__(self, setup: Setup) -> None:
        self.setup, self.shape = setup, setup.shape
        self.guard = Guard(Limits())

    @abstractmethod
    def start(self, query: Query) -> None:
        """Get ready for a query. This compiles, so it is not timed."""

    @abstractmethod
    def advance(self, until: int) -> int:
        """Search on, up to that many expansions in all, and say why the loop returned."""

    @abstractmethod
    def expanded(self) -> int: ...

    @abstractmethod
    def outcome(self, status: Status | None) -> Outcome:
        """The result so far. With no status, the search has run out of nodes."""

    def grow(self) -> None:
        """Make room for the next step, or raise MemoryError."""
        return

    def bytes_used(self) -> int:
        return 0

    def bytes_per_expansion(self) -> int:
        """The most that one expansion can add to `bytes_used`."""
        return 0

    def expansions(self, is_backward: bool = False) -> Expansions | None:
        """What the last search expanded in that direction, if it kept its nodes."""
        return None

    def expansions_to_check(self, outcome: Outcome) -> Iterable[Expansions] | None:
        """What the last search expanded under the heuristic, in blocks, if that can be known."""
        expansions = self.expansions()
        return expansions and [expansions]

    def is_stale(self, node: Node, is_backward: bool) -> bool:
        """Whether a node in OPEN will be dropped when its turn comes, because it was replaced."""
        return False

    def take_over(self, query: Query) -> None:
        """Get ready to go on with a search that a batch began."""
        raise NotImplementedError

    def solve(self, query: Query, limits: Limits, begun: Begun | None = None) -> Outcome:
        self.guard.limits = limits
        self.take_over(query) if begun else self.start(query)
        in_python = self.calls_python or self.shape.calls_python or query.estimator.calls_python
        # A collection takes longer than most searches, and compiled code leaves no garbage.
        with nullcontext() if in_python else collector_paused():
            return self._timed(limits, in_python, begun)

    def _timed(self, limits: Limits, in_python: bool, begun: Begun | None) -> Outcome:
        spent = begun.seconds if begun else 0.0
        self.guard, worked = Guard(limits, in_python, spent), cpu_stopwatch()
        try:
            status = self._drive(_FIRST_PYTHON_SLICE if in_python else _FIRST_SLICE, begun)
        except MemoryError:
            status = Status.MEMORY_LIMIT
        except OutOfTime:
            status = Status.TIME_LIMIT
        except OutOfExpansions:
            status = Status.EXPANSION_LIMIT
        # Putting the result into Python's objects takes longer than a short search does.
        cpu_seconds, seconds = spent + worked(), perf_counter() - self.guard.began
        outcome = self.outcome(status)
        outcome.seconds, outcome.cpu_seconds = seconds, outcome.cpu_seconds + cpu_seconds
        if outcome.seconds < _BRIEF_SECONDS and not in_python and status != Status.TIME_LIMIT:
            # Waiting for another thread to give up the GIL can take longer than such a search.
            outcome.seconds = outcome.cpu_seconds
        return outcome

    def first_pause(self, limits: Limits) -> int:
        """After how many expansions a compiled search must first return to the driver."""
        return min(self._within_memory(_FIRST_SLICE, limits.memory), limits.expansions)

    def _within_memory(self, steps: int, spare: float) -> int:
        return max(1, int(min(steps, spare / (1 + self.bytes_per_expansion()) + 64)))

    def _drive(self, steps: int, begun: Begun | None) -> Status | None:
        guard, expanded = self.guard, 0
        while True:
            steps = self._within_memory(steps, guard.spare)
            began, until = perf_counter(), min(expanded + steps, guard.limits.expansions)
            reason, begun = begun.reason if begun else self.advance(until), None
            if reason in (FOUND, EXHAUSTED):
                return Status.SOLVED if reason == FOUND else None
            expanded = self.expanded()
            guard.check(-1 if reason == FULL else expanded, self.bytes_used())
            if reason == FULL:
                self.grow()
            elif expanded >= until:
                steps = 4 * steps if perf_counter() - began < _SLICE_SECONDS else steps // 2


def status_without_a_goal(counts: Record, estimator: Estimator, is_complete: bool) -> Status:
    """What it proves that a search ran out of nodes."""
    trusted_blindly = counts["dead_end"] and not estimator.admissible
    if counts["discarded"] or trusted_blindly or (counts["cut"] and not is_complete):
        return Status.GAVE_UP
    return Status.CUTOFF if counts["cut"] else Status.UNSOLVABLE
