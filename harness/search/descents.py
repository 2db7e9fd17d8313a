"""The memory of one depth-first descent, and the calls that run it."""

import numpy as np

from harness.compiler import Column, Part, record
from harness.search.depth_first import Descent, bounds_type, depth_first, settle
from harness.search.driver import Shape
from harness.search.memory import FIRST_LENGTH, bytes_in, extended, state_column
from harness.search.outcome import COUNTS
from harness.search.pruning import OnPath, ParentOnly
from harness.search.rules import UNBOUNDED
from harness.search.stack import LEVEL, NO_MOVE, Stack

WIDEST_BLOCK = 2048
_NEVER = -1


class Descender:
    """Runs descents one after another. Its counts add up until `reset`."""

    def __init__(
        self, shape: Shape, parent_only: bool, whole_numbers: bool, f_step: int = 0
    ) -> None:
        self.shape, self.parent_only, self.f_step = shape, parent_only, f_step
        number, stored = (np.int64, np.int32) if whole_numbers else (np.float64, np.float64)
        self.no_threshold = UNBOUNDED if whole_numbers else np.inf
        self.widest_block = WIDEST_BLOCK if parent_only else 1
        self.pruning: Part = ParentOnly() if parent_only else OnPath.new()
        columns = [np.empty(FIRST_LENGTH, kind) for kind in (stored, stored, np.int64, LEVEL)]
        listed = np.empty(self.widest_block * shape.fanout + 3, np.int64)
        self.stack = Stack._make([state_column(shape.words), *columns, listed])
        self._bounds = np.zeros(1, bounds_type(number))
        self._counts = np.zeros(1, COUNTS)
        self.bounds, self.counts = self._bounds[0], self._counts[0]
        self.descent: Descent = None  # type: ignore[assignment]

    def reset(self, space: Part, heuristic: Part, log: Column | None = None) -> None:
        is_first = self.descent is None
        self._counts[0] = record(COUNTS)
        log = self.stack.states[:0] if log is None else log
        self.descent = Descent(
            space, heuristic, self.pruning, self.stack, self.bounds, self.counts, log
        )
        if not isinstance(self.pruning, ParentOnly) and self.bounds["depth"]:
            self.pruning.marks[:] = 0
        self.bounds["logged"] = self.bounds["depth"] = 0
        self.stack.levels[0] = 0, 0, 0
        if is_first:
            self._loop = depth_first.bind(self.descent, 0)
            self._settle = settle.bind(self.descent, self.stack.states)

    def begin(
        self,
        root: tuple[Column, float, int],
        threshold: float,
        depth_bound: int,
        *,
        goal_on_generation: bool = False,
        hand_over_at: int = _NEVER,
        one_by_one: bool = False,
        warm_up: int = 0,
        limit: int = UNBOUNDED,
    ) -> None:
        """Put a root on the stack: a state, its h, and the move that led to it or NO_MOVE."""
        stack = self.stack
        stack.states[0], stack.h[0], stack.arcs[0] = root
        stack.g[0], stack.levels[0] = 0, (0, 0, 1)
        widest = 1 if one_by_one or hand_over_at != _NEVER else self.widest_block
        self._bounds[0] = (
            *(threshold, self.no_threshold, self.f_step, depth_bound, hand_over_at, 0),
            *(self.shape.fanout, widest, warm_up, limit, self.bounds["logged"], goal_on_generation),
        )

    def advance(self, until: int) -> int:
        reason: int = self._loop(self.descent, until)
        return reason

    def settle(self) -> tuple[Column, int]:
        """The path to the next node, and how many successors along it are not yet visited."""
        path = state_column(self.shape.words, int(self.bounds["depth"]) + 1)
        return path, self._settle(self.descent, path)

    def next_node(self) -> tuple[Column, float, int]:
        """The next node, as a root for `begin`."""
        place = self._next_place()
        stack = self.stack
        return stack.states[place].copy(), stack.h[place].item(), int(stack.arcs[place]) & NO_MOVE

    def next_g(self) -> float:
        return float(self.bounds["depth"] if self.parent_only else self.stack.g[self._next_place()])

    def skip_node(self) -> None:
        self.stack.levels[self.bounds["depth"]]["next"] += 1

    def _next_place(self) -> int:
        return int(self.stack.levels[self.bounds["depth"]]["next"])

    def _height(self) -> int:
        return int(self.stack.levels[self.bounds["depth"]]["end"])

    def grow(self, limit: float) -> None:
        needed = self._height() + len(self.stack.listed) + 2
        self.stack = Stack._make([*extended(needed, limit, *self.stack[:-1]), self.stack.listed])
        self.descent = self.descent._replace(stack=self.stack)

    def bytes_used(self) -> int:
        return bytes_in(self._height(), *self.stack[:-1])
