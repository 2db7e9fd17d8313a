"""The bound on a translation's work, which counts steps and never reads the clock."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from math import inf
from typing import Any

import numpy as np


class RefusalError(Exception):
    """Something cannot be translated exactly. The interpreter adds the file and the line."""


class TooLargeError(RefusalError):
    def __init__(self) -> None:
        super().__init__("a value here depends on the state in too many ways to tabulate")


@dataclass
class _Work:
    steps_left: float
    results: dict[Hashable, Any] = field(default_factory=dict)


_current: ContextVar[_Work] = ContextVar("work")


@contextmanager
def working(steps: float = inf) -> Iterator[None]:
    """Allow so many steps. Inside, whatever NumPy would warn about raises an exception."""
    token = _current.set(_Work(steps))
    try:
        with np.errstate(all="raise"):
            yield
    finally:
        _current.reset(token)


def spend(steps: float) -> None:
    """Count work. A step is about as much as interpreting one expression."""
    work = _current.get()
    work.steps_left -= steps
    if work.steps_left < 0:
        raise RefusalError("following the function on every state at once takes too many steps")


def results() -> dict[Hashable, Any]:
    """What has been computed so far, so that nothing is computed twice."""
    return _current.get().results
