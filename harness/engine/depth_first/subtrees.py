"""One iteration of IDA*, shared among threads, with the counts of the sequential search.

The top of the tree is searched first, and stops at the roots of many subtrees. Threads take those
in order. Only the subtrees up to the first that holds a goal are counted.
"""

import itertools
import math
import threading
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from harness.compiler import Array
from harness.engine.depth_first.iterations import IterationRunner
from harness.engine.depth_first.loop import HANDED_OVER
from harness.engine.limits import Guard
from harness.engine.outcome import EXHAUSTED, FOUND, FULL, PAUSED, Outcome, Status
from harness.engine.pool import Pool
from harness.system import cpu_stopwatch

WORTH_SHARING = 1 << 20  # expansions in the earlier iterations
_SLICE = 1 << 18


@dataclass
class _Subtree:
    root: tuple[Array, float, int]
    path: Array  # to its root, and then on to the goal if it holds one
    # The counts of the top of the tree when it reached the root.
    expanded_before: int
    generated_before: int
    # Its own.
    expanded: int = 0
    generated: int = 0
    height: int = 0
    next_threshold: float = math.inf
    is_cut: bool = False


class SharedIteration:
    def __init__(self, pool: Pool, new_runner: Callable[[], IterationRunner], guard: Guard) -> None:
        self._pool, self._new_runner, self._guard = pool, new_runner, guard
        self.helpers_cpu_seconds = 0.0  # the time of the threads that helped this one
        self._subtrees: list[_Subtree] = []
        self._turns = itertools.count()
        self._lock = threading.Lock()
        self._winner: float = math.inf  # the first subtree that is known to hold a goal

    def begin(
        self,
        top: IterationRunner,
        root: tuple[Array, float, int],
        threshold: float,
        depth_bound: int,
    ) -> None:
        self._top, self._threshold, self._depth_bound = top, threshold, depth_bound
        # Subtrees of some 100,000 nodes: smaller ones cost more to hand out than to search.
        self._depth = min(5 + int(math.log2(top.counts["expanded"] / WORTH_SHARING) / 2), 13)
        top.begin(root, threshold, depth_bound, hand_over_at=self._depth)

    def run(self) -> int:
        """Search the whole iteration, or until the deadline."""
        top = self._top
        while (reason := top.advance(1 << 62)) != EXHAUSTED:
            path, unvisited = top.settle()
            expanded, generated = top.counts.item()[:2]
            self._subtrees.append(_Subtree(top.next_node(), path, expanded, generated - unvisited))
            if reason != HANDED_OVER:  # a goal in the top of the tree is the last subtree
                break
            top.skip_node()
        self._own_thread = threading.current_thread()
        self._pool.share(self._work)
        is_complete = self._has_time()
        if is_complete and self._winner < math.inf:
            return FOUND
        for subtree in self._subtrees:
            top.counts["expanded"] += subtree.expanded
            top.counts["generated"] += subtree.generated
            top.counts["cut"] |= subtree.is_cut
            top.counts["peak_stored"] = max(top.counts["peak_stored"], subtree.height)
            top.bounds["next_threshold"] = min(top.bounds["next_threshold"], subtree.next_threshold)
        return EXHAUSTED if is_complete else PAUSED

    def solution(self) -> Outcome:
        counted = self._subtrees[: int(self._winner) + 1]
        winner = counted[-1]
        return Outcome(
            Status.SOLVED,
            expanded=winner.expanded_before + sum(each.expanded for each in counted),
            generated=winner.generated_before + sum(each.generated for each in counted),
            peak_stored=max(int(self._top.counts["peak_stored"]), *(s.height for s in counted)),
            path=winner.path,
            claimed_cost=len(winner.path) - 1.0,
        )

    def _work(self) -> None:
        runner, worked = self._new_runner(), cpu_stopwatch()
        for turn in self._turns:
            if turn >= len(self._subtrees) or not self._is_wanted(turn):
                break
            self._search(runner, turn)
        if threading.current_thread() is not self._own_thread:
            with self._lock:
                self.helpers_cpu_seconds += worked()

    def _is_wanted(self, turn: int) -> bool:
        return turn < self._winner and self._has_time()

    def _has_time(self) -> bool:
        return self._guard.has_time() and not self._pool.is_dismissed

    def _search(self, runner: IterationRunner, turn: int) -> None:
        subtree = self._subtrees[turn]
        depth = len(subtree.path) - 1
        runner.reset(self._top.iteration.space, self._top.iteration.heuristic)
        bounds = self._threshold - depth, self._depth_bound - depth
        runner.begin(subtree.root, *bounds, warm_up=WORTH_SHARING)
        reason, unvisited = PAUSED, 0
        while reason in (PAUSED, FULL) and self._is_wanted(turn):
            reason = runner.advance(int(runner.counts["expanded"]) + _SLICE)
            if reason == FULL:
                runner.grow(math.inf)
        if reason == FOUND:
            rest, unvisited = runner.settle()
            subtree.path = np.concatenate([subtree.path[:-1], rest])
            with self._lock:
                self._winner = min(self._winner, turn)
        counts = runner.counts
        subtree.expanded = int(counts["expanded"])
        subtree.generated = int(counts["generated"]) - unvisited
        subtree.height, subtree.is_cut = depth + int(counts["peak_stored"]), bool(counts["cut"])
        subtree.next_threshold = depth + runner.bounds["next_threshold"].item()
