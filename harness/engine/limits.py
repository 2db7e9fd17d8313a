"""Limits on time, memory and expansions. Searches, tables and audits all enforce them here."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from math import inf
from time import perf_counter
from typing import NamedTuple

import psutil

from harness.engine.protocols import UNBOUNDED
from harness.errors import NotApplicableError
from harness.progress import progress

_ALWAYS_ALLOWED = 64 << 20  # bytes for a table, because a small limit is meant for the search
_LARGE = 400 << 20  # bytes
_SECONDS_BETWEEN_LOOKS = 0.005  # Asking the system for the process's memory is slow.


@dataclass(frozen=True)
class Limits:
    seconds: float = inf
    expansions: int = UNBOUNDED
    memory: float = inf  # bytes


class OutOfTime(BaseException):
    """The time limit is reached. It may be raised inside a user's code."""


class OutOfExpansions(BaseException):
    """The limit on expansions is reached."""


class Guard:
    """Holds a piece of work to its limits, from the moment that the guard is made.

    Python objects take memory that only the system can count: pass `in_python` if there are any.
    """

    def __init__(self, limits: Limits, in_python: bool = False, spent: float = 0.0) -> None:
        self.limits, self.began = limits, perf_counter() - spent
        self.deadline = self.began + limits.seconds
        self.spare = limits.memory  # bytes
        self._resident = resident_bytes() if in_python else None
        self._next_look = self.began + _SECONDS_BETWEEN_LOOKS

    def has_time(self) -> bool:
        return perf_counter() < self.deadline

    def check(self, expanded: int = -1, used: int = 0) -> None:
        """Raise if a limit is reached. `used` is the bytes that the work knows it has taken."""
        if expanded >= self.limits.expansions:
            raise OutOfExpansions
        if (now := perf_counter()) >= self.deadline:
            raise OutOfTime
        if self._resident is not None and now >= self._next_look:
            self._next_look = now + _SECONDS_BETWEEN_LOOKS
            used = max(used, resident_bytes() - self._resident)
        self.spare = 0.95 * self.limits.memory - used
        # Other programs may have taken the memory that the limit counted on.
        if self.spare <= 0 or (used > _LARGE and psutil.virtual_memory().available < _LARGE):
            raise MemoryError


class SlowTableError(NotApplicableError):
    """A table was not built in time."""


class Budget(NamedTuple):
    """The memory and time that building a table may take."""

    memory: float = inf  # bytes
    seconds: float = inf

    @property
    def most_bytes(self) -> float:
        return max(self.memory, _ALWAYS_ALLOWED)

    def require_memory(self, what: str, needed: float) -> None:
        if needed > self.most_bytes:
            raise NotApplicableError(
                f"{what} would take {needed / 2**20:,.0f} MB, which is over the limit of "
                f"{self.memory / 2**20:,.0f} MB (limits.memory_mb)"
            )

    @contextmanager
    def building(self, what: str, total: int, unit: str) -> Iterator[Callable[[int], None]]:
        """Gives a function to call with the size of each finished step. It raises when time is up.

        The clock starts after the first step, which may have to compile.
        """
        guard = None

        def step(size: int) -> None:
            nonlocal guard
            bar.update(size)
            guard = guard or Guard(Limits(self.seconds))
            if not guard.has_time():
                raise SlowTableError(
                    f"the {what} were not built within {self.seconds:g} s: raise limits.seconds"
                )

        with progress(what, total, unit) as bar:
            yield step


UNLIMITED = Budget()


def resident_bytes() -> int:
    return psutil.Process().memory_info().rss
