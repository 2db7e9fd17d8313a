"""The memory of a depth-first search, and the calls that run one iteration of it."""

import numpy as np

from harness.compiler import Array, record
from harness.engine.depth_first.loop import Iteration, bounds_type, depth_first, settle
from harness.engine.depth_first.pathmax import NoPathmax
from harness.engine.depth_first.pruning import OnPath, Pruning, enter_path
from harness.engine.depth_first.stack import LEVEL, NO_MOVE, Stack
from harness.engine.driver import Setup
from harness.engine.events import observer_for
from harness.engine.memory import FIRST_LENGTH, bytes_in, extended, state_array
from harness.engine.outcome import COUNTS
from harness.engine.protocols import UNBOUNDED, Evaluator, Space

WIDEST_BLOCK = 2048
_NEVER = -1


class IterationRunner:
    """Runs iterations one after another. Its counts add up until `reset`."""

    def __init__(
        self,
        setup: Setup,
        pruning: Pruning,
        pathmax: NoPathmax,
        whole_numbers: bool = False,
        f_step: int = 0,
    ) -> None:
        self.pruning, self._pathmax, by_last_move = (
            pruning,
            pathmax,
            not isinstance(pruning, OnPath),
        )
        shape, self._listener = setup.shape, setup.listener
        self.shape, self.f_step = shape, f_step
        self._observer = observer_for(setup.listener, shape.words)
        number, stored = (np.int64, np.int32) if whole_numbers else (np.float64, np.float64)
        self.no_threshold = UNBOUNDED if whole_numbers else np.inf
        self.widest_block = WIDEST_BLOCK if by_last_move and not pathmax.is_on() else 1
        kinds = stored, stored, np.int64, LEVEL
        g, h, arcs, levels = (np.empty(FIRST_LENGTH, kind) for kind in kinds)
        listed = np.empty(self.widest_block * shape.branching_factor + 3, np.int64)
        self.stack = Stack(state_array(shape.words), g, h, arcs, levels, listed)
        self._bounds = np.zeros(1, bounds_type(number))
        self._counts = np.zeros(1, COUNTS)
        self.bounds, self.counts = self._bounds[0], self._counts[0]
        self.iteration: Iteration = None  # type: ignore[assignment]

    def reset(
        self, space: Space, heuristic: Evaluator, log: Array | None = None, binds: bool = True
    ) -> None:
        """Without `binds`, the caller runs a loop of its own, and this one is not compiled."""
        is_first = self.iteration is None
        self._counts[0] = record(COUNTS)
        log = self.stack.states[:0] if log is None else log
        self.iteration = Iteration(
            space,
            heuristic,
            self.pruning,
            self._pathmax,
            self.stack,
            self.bounds,
            self.counts,
            self._observer,
            log,
        )
        if isinstance(self.pruning, OnPath) and self.bounds["depth"]:
            self.pruning.deepest[:] = 0
        self.bounds["logged"] = self.bounds["depth"] = 0
        self.stack.levels[0] = 0, 0, 0, 0
        if is_first and binds:
            self._loop = depth_first.bind(self.iteration, 0)
            self._settle = settle.bind(self.iteration, self.stack.states)

    def begin(
        self,
        root: tuple[Array, float, int],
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
        stack.g[0], stack.levels[0] = 0, (0, 0, 1, 0)
        is_narrow = one_by_one or self._listener or hand_over_at != _NEVER
        widest = 1 if is_narrow else self.widest_block
        self._bounds[0] = (
            *(threshold, self.no_threshold, self.f_step, depth_bound, hand_over_at, 0),
            *(
                self.shape.branching_factor,
                widest,
                warm_up,
                limit,
                self.bounds["logged"],
                goal_on_generation,
            ),
        )

    def advance(self, until: int) -> int:
        reason: int = self._loop(self.iteration, until)
        return reason

    def settle(self) -> tuple[Array, int]:
        """The path to the next node, and how many successors along it are not yet visited."""
        path = state_array(self.shape.words, int(self.bounds["depth"]) + 1)
        return path, self._settle(self.iteration, path)

    def next_node(self) -> tuple[Array, float, int]:
        """The next node, as a root for `begin`."""
        place = self._next_place()
        stack = self.stack
        return stack.states[place].copy(), stack.h[place].item(), int(stack.arcs[place]) & NO_MOVE

    def next_g(self) -> float:
        return float(
            self.bounds["depth"]
            if self.pruning.has_unit_costs()
            else self.stack.g[self._next_place()]
        )

    def skip_node(self) -> None:
        self.stack.levels[self.bounds["depth"]]["next"] += 1

    def _next_place(self) -> int:
        return int(self.stack.levels[self.bounds["depth"]]["next"])

    def _height(self) -> int:
        return int(self.stack.levels[self.bounds["depth"]]["end"])

    def _arrays(self) -> tuple[Array, ...]:
        stack = self.stack
        return stack.states, stack.g, stack.h, stack.arcs, stack.levels

    def grow(self, limit: float) -> None:
        needed, depth = self._height() + len(self.stack.listed) + 2, int(self.bounds["depth"])
        states, g, h, arcs, levels = extended(needed, limit, *self._arrays())
        self.stack = Stack(states, g, h, arcs, levels, self.stack.listed)
        if isinstance(old := self.pruning, OnPath) and not old.can_enter(depth):
            self.pruning = OnPath.new(old.name_ranks, old.keeps_duplicates, depth)
            enter_path(self.pruning, self.stack, depth)
        self.iteration = self.iteration._replace(stack=self.stack, pruning=self.pruning)

    def bytes_used(self) -> int:
        return bytes_in(self._height(), *self._arrays())
