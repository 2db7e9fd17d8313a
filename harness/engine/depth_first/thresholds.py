"""Drives the depth-first loop with a growing threshold on f, which is IDA*."""

import math
from collections.abc import Iterator

import numpy as np

from harness.compiler import Array
from harness.engine.costs import cheaper, noise_in, tolerance_of
from harness.engine.depth_first.iterations import IterationRunner
from harness.engine.depth_first.pathmax import NoPathmax, WithPathmax
from harness.engine.depth_first.pruning import Pruning
from harness.engine.depth_first.searcher import DepthFirstSearcher
from harness.engine.depth_first.stack import NO_MOVE
from harness.engine.depth_first.subtrees import WORTH_SHARING, SharedIteration
from harness.engine.driver import Expansions, Query, Setup
from harness.engine.events import Event, Reason, Report
from harness.engine.limits import Guard, Limits, OutOfTime
from harness.engine.memory import state_array
from harness.engine.outcome import EXHAUSTED, FULL, PAUSED, Outcome, Status
from harness.engine.protocols import UNBOUNDED, root_node, with_h

_LOG_LENGTH = 1 << 16


class ThresholdSearcher(DepthFirstSearcher):
    """Where it expands nodes in blocks, the pool's idle threads share a large iteration."""

    def __init__(
        self,
        setup: Setup,
        keeps_duplicates: bool = False,
        pathmax: str = "none",
        pruning: Pruning | None = None,
    ) -> None:
        self._pathmax = NoPathmax() if pathmax == "none" else WithPathmax(pathmax == "both")
        self._pruning = None if keeps_duplicates or len(setup.name_ranks) else pruning
        super().__init__(setup, deepens=True, keeps_duplicates=keeps_duplicates)
        self._log: Array | None = None  # While it is set, expanded states are written to it.

    def new_runner(self) -> IterationRunner:
        pruning, estimator = self._pruning or self.on_path, self.setup.estimator
        whole = pruning.has_unit_costs() and estimator.inline and estimator.ceiling is not None
        f_step = whole * (1 + estimator.keeps_parity)
        return IterationRunner(self.setup, pruning, self._pathmax, whole, f_step)

    def start(self, query: Query) -> None:
        self.query, self.iterations, estimator = query, 0, query.estimator
        self._shared: SharedIteration | None = None
        self._helpers_cpu_seconds = 0.0
        self.runner.reset(query.space, estimator.fastest, self._log)
        self._h_start = float(estimator.estimate_all(query.starts)[0])
        self.runner.counts["dead_end"] = self._h_start == math.inf
        self._is_over = not self._search_to_f(self._h_start)
        self.iterations = 1
        if self._is_over and (listener := self.setup.listener):
            self.announce((query.starts[0], self._h_start, NO_MOVE), None)
            root = with_h(root_node(tuple(query.starts[0].tolist())), self._h_start)
            listener(Report(Event.DROPPED, root, Reason.DEAD_END))

    def _search_to_f(self, f: float) -> bool:
        """Begin an iteration that reaches f, unless no solution can lie there."""
        runner, estimator, depth_bound = self.runner, self.query.estimator, self.setup.depth_bound
        if f >= runner.no_threshold:
            return False
        if self.shape.whole_costs:
            is_whole = not cheaper(math.floor(f), f, self.query.space.tolerance())
            f = math.floor(f) if is_whole else math.ceil(f)
        if self.shape.unit_costs and estimator.admissible and f > depth_bound:
            runner.counts["cut"] = True
            return False
        root, self.iterations = (self.query.starts[0], self._h_start, NO_MOVE), self.iterations + 1
        # This loop adds up g plainly, so the noise in it grows with the depth.
        threshold = f + noise_in(f, tolerance_of(int(runner.counts["peak_stored"])))
        # A user's function is asked about no state that the plain search would not reach.
        one_by_one = self._log is not None or bool(estimator.meters or self.setup.listener)
        if not one_by_one and self._is_worth_sharing():
            assert self.setup.pool
            self._shared = SharedIteration(self.setup.pool, self.new_runner, self.guard)
            self._shared.begin(runner, root, threshold, depth_bound)
        else:
            limit = self.guard.limits.expansions
            runner.begin(root, threshold, depth_bound, one_by_one=one_by_one, limit=limit)
        self.announce(root, f)
        return True

    def _is_worth_sharing(self) -> bool:
        return (
            self.runner.widest_block > 1
            and self.shape.unit_costs
            and self.expanded() > WORTH_SHARING
            and self.setup.pool is not None
            and self.setup.pool.size > 1
            and self.guard.limits.expansions == UNBOUNDED
        )

    def advance(self, until: int) -> int:
        if self.setup.pool and self.setup.pool.is_dismissed:
            raise OutOfTime
        while not self._is_over:
            reason = self._shared.run() if self._shared else self.runner.advance(until)
            self._helpers_cpu_seconds += self._shared.helpers_cpu_seconds if self._shared else 0
            if reason == PAUSED and self.expanded() >= self.guard.limits.expansions:
                self.runner.settle()  # Nodes that were expanded early do not count yet.
            if reason != EXHAUSTED:
                return reason
            self._shared = None
            self._is_over = not self._search_to_f(self.runner.bounds["next_threshold"].item())
            if not self._is_over and not self.guard.has_time():
                return FULL
        return EXHAUSTED

    def outcome(self, status: Status | None) -> Outcome:
        if self._shared and status is Status.SOLVED:
            outcome = self._shared.solution()
        else:
            outcome = super().outcome(status)
            outcome.generated -= self.unvisited  # IDA* counts a child when it visits it.
        outcome.iterations, outcome.cpu_seconds = self.iterations, self._helpers_cpu_seconds
        return outcome

    def expansions_to_check(self, outcome: Outcome) -> Iterator[Expansions]:
        """Search again, because recording states would have slowed the search that was timed."""
        self._log, self.guard = state_array(self.shape.words, _LOG_LENGTH), Guard(Limits())
        try:
            self.start(self.query)
            reason = FULL
            while reason == FULL:
                reason = self.advance(outcome.expanded)
                states = self._log[: self.runner.bounds["logged"]]
                yield states, np.zeros(len(states))
                self.runner.bounds["logged"] = 0
                self.grow()
        finally:
            self._log = None
