"""Recursive best-first search (Korf), with its recursion kept on a stack.

A node's stored value, F, starts as its f. When the search backs up from a node, it forgets the
node's subtree, and F becomes the least F in it.
"""

from collections.abc import Callable
from math import inf

import numpy as np

from harness.compiler import Array, helper, kernel
from harness.declarations.algorithm import (
    Algorithm,
    Conditions,
    Duplicates,
    Guarantees,
    NameTies,
    Needs,
)
from harness.declarations.domain import Domain
from harness.engine.costs import cheaper
from harness.engine.depth_first.iterations import IterationRunner
from harness.engine.depth_first.loop import Iteration, expand_block, has_room_below, notify
from harness.engine.depth_first.pathmax import NoPathmax
from harness.engine.depth_first.stack import NO_MOVE
from harness.engine.depth_first.thresholds import ThresholdSearcher
from harness.engine.driver import Query, Searcher, Setup, status_without_a_goal
from harness.engine.events import Event, Reason
from harness.engine.outcome import EXHAUSTED, FOUND, FULL, PAUSED, Outcome, Status
from harness.engine.protocols import with_h


class RecursiveBestFirst(Algorithm):
    """Expands nodes in best-first order, and keeps only its path and the siblings along it."""

    kind = "rbfs"
    keeps_only_its_path = True
    backs_up_f = True
    open_order = "deepest first"

    ties: NameTies = "auto"
    duplicates: Duplicates = "drop"

    def needs(self) -> Needs:
        return Needs(heuristic=True, names=self.ties == "name")

    def guarantees(self, given: Conditions) -> Guarantees:
        return Guarantees.complete_and(optimal=given.admissible)

    def searcher(self, domain: Domain, setup: Setup) -> Searcher:
        return RecursiveSearcher(setup, self.duplicates == "keep")

    def explain_order(self) -> str:
        return (
            "OPEN holds the successors along the path. Backing up raises a node's f from g + h "
            "to the least f below it, and its successors later inherit that value."
        )


class RecursiveSearcher(ThresholdSearcher):
    """It uses IDA*'s stack. A level's `next` is its first node, and `block` the one on the path."""

    def __init__(self, setup: Setup, keeps_duplicates: bool) -> None:
        super().__init__(setup, keeps_duplicates)
        self._values = np.empty(0, [("F", float), ("limit", float)])  # by place on the stack
        self._loop: Callable[..., int] | None = None

    def new_runner(self) -> IterationRunner:
        return IterationRunner(self.setup, self.on_path, NoPathmax())

    def start(self, query: Query) -> None:
        self.query, self.iterations, runner = query, 0, self.runner
        runner.reset(query.space, query.estimator.called, self._log, binds=False)
        root = query.starts[0], float(query.estimator.estimate_all(query.starts)[0]), NO_MOVE
        runner.begin(root, inf, self.setup.depth_bound)
        runner.counts["dead_end"] = root[1] == inf
        self.grow()
        self._values[0] = root[1], inf
        self._loop = self._loop or recursive_best_first.bind(runner.iteration, self._values, 0)
        self.announce(root, None)

    def grow(self) -> None:
        super().grow()
        length = len(self.runner.stack.h)
        if len(self._values) < length:
            old, self._values = self._values, np.empty(length, self._values.dtype)
            self._values[: len(old)] = old

    def advance(self, until: int) -> int:
        assert self._loop
        return self._loop(self.runner.iteration, self._values, until)

    def outcome(self, status: Status | None) -> Outcome:
        runner, counts = self.runner, self.runner.counts
        outcome = Outcome(status or status_without_a_goal(counts, self.query.estimator, True))
        outcome.expanded, outcome.generated, _, outcome.peak_stored, *_ = counts.item()
        if status is Status.SOLVED:
            places = runner.stack.levels["block"][: runner.bounds["depth"] + 1]
            outcome.path = runner.stack.states[places]
            outcome.claimed_cost = float(runner.stack.g[places[-1]])
        return outcome


@kernel
def recursive_best_first(iteration: Iteration, values: Array, until: int) -> int:
    stack, bounds, counts = iteration.stack, iteration.bounds, iteration.counts
    while True:
        depth, level = bounds.depth, stack.levels[bounds.depth]
        best, least, second = _best_two(values, level.next, level.end)
        limit = values[stack.levels[depth - 1].block].limit if depth else inf
        if least == inf or cheaper(limit, least):
            if depth == 0:
                return EXHAUSTED
            _back_up(iteration, values, least)
            continue
        level.block = best
        if iteration.space.is_goal(stack.states[best]):
            notify(iteration, Event.GOAL, best, depth, 0)
            return FOUND
        if depth >= bounds.depth_bound:
            notify(iteration, Event.DROPPED, best, depth, Reason.AT_THE_BOUND.value)
            values[best].F, counts.cut = inf, True
        elif counts.expanded >= until:
            return PAUSED
        elif not has_room_below(iteration, level):
            return FULL
        else:
            values[best].limit = min(limit, second)
            _expand(iteration, values, best)


@helper
def _best_two(values: Array, first: int, end: int) -> tuple[int, float, float]:
    """The place of the first node with the least F, that F, and the least F among the others."""
    best, least, second = first, inf, inf
    for place in range(first, end):
        if least > values[place].F:
            best, least, second = place, values[place].F, least
        else:
            second = min(second, values[place].F)
    return best, least, second


@helper
def _expand(iteration: Iteration, values: Array, place: int) -> None:
    """Put all of a node's successors on the stack, as the next level."""
    stack, depth = iteration.stack, iteration.bounds.depth
    level = stack.levels[depth]
    first, level.next = level.next, place
    expand_block(iteration, depth, 1)
    level.next = first
    # If the node has been left before, no successor is better than what was backed up then.
    inherited = (
        values[place].F if cheaper(stack.g[place] + stack.h[place], values[place].F) else 0.0
    )
    below = stack.levels[depth + 1]
    for child in range(below.next, below.end):
        values[child].F = max(stack.g[child] + stack.h[child], inherited)
        if cheaper(stack.g[child] + stack.h[child], inherited):
            _report_raised(iteration, child, depth + 1, inherited)
        iteration.counts.dead_end |= stack.h[child] == inf
    iteration.counts.peak_stored = max(iteration.counts.peak_stored, below.end)


@helper
def _back_up(iteration: Iteration, values: Array, least: float) -> None:
    stack, depth = iteration.stack, iteration.bounds.depth
    for place in range(stack.levels[depth].next, stack.levels[depth].end):
        notify(iteration, Event.DROPPED, place, depth, Reason.FORGOTTEN.value)
    iteration.bounds.depth = depth - 1
    iteration.pruning.leave(stack, depth - 1)
    parent = stack.levels[depth - 1].block
    values[parent].F = least
    if least < inf:
        _report_raised(iteration, parent, depth - 1, least)


@helper
def _report_raised(iteration: Iteration, place: int, depth: int, value: float) -> None:
    node = iteration.stack.node_in_place(place, depth, False)
    iteration.observer.notify(Event.QUEUED, with_h(node, value - node.g), 0, -float(depth))
