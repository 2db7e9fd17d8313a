"""Statuses and counters, defined once for all the algorithms."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

import numpy as np

# Why a compiled loop returns.
PAUSED, FULL, FOUND, EXHAUSTED = range(4)


class Status(StrEnum):
    SOLVED = "solved"
    UNSOLVABLE = "unsolvable"  # proved
    CUTOFF = "cutoff"  # no solution within the depth bound
    GAVE_UP = "gave_up"  # an incomplete algorithm ended
    TIME_LIMIT = "time_limit"
    EXPANSION_LIMIT = "expansion_limit"
    MEMORY_LIMIT = "memory_limit"
    ERROR = "error"


LIMITS = (Status.TIME_LIMIT, Status.EXPANSION_LIMIT, Status.MEMORY_LIMIT)

COUNTS = np.dtype(
    [
        ("expanded", np.int64),
        ("generated", np.int64),
        ("reopened", np.int64),
        ("peak_stored", np.int64),
        ("f_decreases", np.int64),
        ("last_f", np.float64),
        ("found", np.int64),  # where the loop left the goal
        ("before_last_f", np.int64),  # the expansions before f last rose
        ("tolerance", np.float64),  # the space's, by which f may fall without counting
        ("started", np.bool_),
        ("cut", np.bool_),  # the depth bound kept the search from a node
        ("discarded", np.bool_),  # a node that might have led to a goal was thrown away
        ("dead_end", np.bool_),  # a node was dropped because h was infinite
    ],
    align=True,
)


class Improvement(NamedTuple):
    """A solution of a search that goes on to look for cheaper ones, and when it was found."""

    cost: float
    seconds: float
    expanded: int


@dataclass(slots=True)
class Outcome:
    """What one search did. A counter that the algorithm does not keep is None."""

    status: Status
    expanded: int = 0
    generated: int = 0
    peak_stored: int | None = 0
    reopened: int | None = None
    f_decreases: int | None = None
    iterations: int | None = None
    path: np.ndarray | None = None  # its states, from the start to the goal
    claimed_cost: float | None = None  # the path's g, which replaying must confirm
    improvements: list[Improvement] = field(default_factory=list)  # the newest first
    seconds: float = 0.0
    cpu_seconds: float = 0.0
    below_its_cost: int | None = None  # expansions with f below the path's cost, if f never fell
    h_calls: int | None = None  # of a user's function
    h_seconds: float | None = None
    counted_by: str | None = None  # set if a user's program gave its own counts
    message: str | None = None
