"""The memory and time that a table may take."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import inf
from time import perf_counter
from typing import NamedTuple

from harness.errors import NotApplicableError
from harness.progress import progress

_ALWAYS_ALLOWED = 64 << 20  # bytes; a small memory limit is meant for the search


class SlowTableError(NotApplicableError):
    """A table was not built in time."""


class Allowance(NamedTuple):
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
        deadline = inf

        def step(size: int) -> None:
            nonlocal deadline
            bar.update(size)
            deadline = min(deadline, perf_counter() + self.seconds)
            if perf_counter() > deadline:
                raise SlowTableError(
                    f"the {what} were not built within {self.seconds:g} s: raise limits.seconds"
                )

        with progress(what, total, unit) as bar:
            yield step


UNLIMITED = Allowance()
