"""The drivers of the depth-first loop: one descent, growing depths, or growing thresholds."""

import math
from collections.abc import Iterator
from time import perf_counter

from harness.compiler import Column
from harness.search.costs import cheaper, with_slack
from harness.search.crew import Crew
from harness.search.descents import Descender
from harness.search.driver import OutOfTime, Query, Searcher, Shape, status_without_a_goal
from harness.search.memory import state_column
from harness.search.outcome import EXHAUSTED, FOUND, FULL, PAUSED, Outcome, Status
from harness.search.rules import UNBOUNDED
from harness.search.stack import NO_MOVE
from harness.search.subtrees import WORTH_SHARING, SharedIteration

_LOG_LENGTH = 1 << 16


class DepthFirstSearcher(Searcher):
    """`dls`, or with `deepens` `iddfs`."""

    def __init__(
        self, shape: Shape, depth_bound: int, deepens: bool, goal_on_generation: bool = False
    ) -> None:
        super().__init__(shape)
        self.depth_bound, self.deepens = depth_bound, deepens
        self.goal_on_generation = goal_on_generation
        self.descender: Descender = None  # type: ignore[assignment]

    def start(self, query: Query) -> None:
        self.query, self.iterations = query, 1
        self.descender = self.descender or Descender(self.shape, False, False)
        self.descender.reset(query.space, query.estimator.fastest)
        self._descend(0 if self.deepens else self.depth_bound)

    def _descend(self, depth: int) -> None:
        self.descender.counts["cut"] = False
        root = self.query.starts[0], 0.0, NO_MOVE
        self.descender.begin(root, math.inf, depth, goal_on_generation=self.goal_on_generation)

    def advance(self, until: int) -> int:
        reason = self.descender.advance(until)
        while reason == EXHAUSTED and self._iterate():
            self.iterations += 1
            if perf_counter() >= self.deadline:
                return FULL
            reason = self.descender.advance(until)
        return reason

    def _iterate(self) -> bool:
        """Begin the next iteration, if there is one."""
        depth = int(self.descender.bounds["depth_bound"])
        if depth >= self.depth_bound or not self.descender.counts["cut"]:
            return False
        self._descend(depth + 1)
        return True

    def expanded(self) -> int:
        return int(self.descender.counts["expanded"])

    def grow(self, spare: float) -> None:
        self.descender.grow(self.limits.memory)

    def bytes_used(self) -> int:
        return self.descender.bytes_used()

    def outcome(self, status: Status | None) -> Outcome:
        counts = self.descender.counts
        outcome = Outcome(status or status_without_a_goal(counts, self.query.estimator, True))
        unvisited = 0
        if status is Status.SOLVED:
            outcome.claimed_cost = self.descender.next_g()
            outcome.path, unvisited = self.descender.settle()
        outcome.expanded, outcome.generated, _, outcome.peak_stored, *_ = counts.item()
        outcome.generated -= self._uncounted(unvisited)
        outcome.iterations = self.iterations if self.deepens else None
        return outcome

    def _uncounted(self, unvisited: int) -> int:
        return 0


class IdaStarSearcher(DepthFirstSearcher):
    """IDA*. Where only the parent is pruned, a crew's idle threads share a large iteration."""

    def __init__(self, shape: Shape, depth_bound: int, crew: Crew | None = None) -> None:
        super().__init__(shape, depth_bound, deepens=True)
        self.crew = crew
        self.one_by_one = False  # set to watch the search, which then expands no node early
        self._log: Column | None = None

    def start(self, query: Query) -> None:
        self.query, self.iterations, estimator = query, 1, query.estimator
        self._shared: SharedIteration | None = None
        self.descender = self.descender or self._new_descender()
        self.descender.reset(query.space, estimator.fastest, self._log)
        self._h_start = float(estimator.estimate_all(query.starts)[0])
        self.descender.counts["dead_end"] = self._h_start == math.inf
        self._is_over = not self._descend_to(self._h_start)

    def _new_descender(self) -> Descender:
        parent_only, estimator = self.shape.rare_duplicates, self.query.estimator
        whole = parent_only and estimator.inline and estimator.ceiling is not None
        return Descender(self.shape, parent_only, whole, whole * (1 + estimator.keeps_parity))

    def _descend_to(self, f: float) -> bool:
        """Begin an iteration that reaches f, unless nothing can lie there."""
        descender, estimator = self.descender, self.query.estimator
        if f >= descender.no_threshold:
            return False
        if self.shape.whole_costs:
            f = math.floor(f) if not cheaper(math.floor(f), f) else math.ceil(f)
        if self.shape.unit_costs and estimator.admissible and f > self.depth_bound:
            descender.counts["cut"] = True
            return False
        root = self.query.starts[0], self._h_start, NO_MOVE
        # Users' functions are asked about no state that the plain search would not reach.
        one_by_one = self.one_by_one or bool(estimator.meters)
        if self._is_worth_sharing():
            assert self.crew
            self._shared = SharedIteration(self.crew, self._new_descender, self.deadline)
            self._shared.begin(descender, root, with_slack(f), self.depth_bound)
        else:
            bounds = with_slack(f), self.depth_bound
            descender.begin(root, *bounds, one_by_one=one_by_one, limit=self.limits.expansions)
        return True

    def _is_worth_sharing(self) -> bool:
        return (
            self.descender.parent_only
            and self.expanded() > WORTH_SHARING
            and self.crew is not None
            and self.crew.size > 1
            and self.limits.expansions == UNBOUNDED
            and not (self.one_by_one or self.query.estimator.meters)
        )

    def advance(self, until: int) -> int:
        if self.crew and self.crew.is_dismissed:
            raise OutOfTime
        while not self._is_over:
            reason = self._shared.run() if self._shared else self.descender.advance(until)
            if reason != EXHAUSTED:
                return reason
            self._shared = None
            self._is_over = not self._descend_to(self.descender.bounds["next_threshold"].item())
            self.iterations += not self._is_over
            if not self._is_over and perf_counter() >= self.deadline:
                return FULL
        return EXHAUSTED

    def has_reached(self, expansions: int) -> bool:
        if self.expanded() >= expansions:
            self.descender.settle()  # nodes that were expanded early do not count yet
        return self.expanded() >= expansions

    def outcome(self, status: Status | None) -> Outcome:
        if self._shared and status is Status.SOLVED:
            outcome = self._shared.solution()
            outcome.iterations = self.iterations
            return outcome
        return super().outcome(status)

    def _uncounted(self, unvisited: int) -> int:
        return unvisited  # IDA* counts a child when it visits it

    def replay(self, expansions: int) -> Iterator[Column]:
        """Search the last query again, and give the states that it expands, block by block."""
        self._log, self.one_by_one = state_column(self.shape.words, _LOG_LENGTH), True
        try:
            self.deadline = math.inf
            self.start(self.query)
            reason = FULL
            while reason == FULL:
                reason = self.advance(expansions)
                yield self._log[: self.descender.bounds["logged"]]
                self.descender.bounds["logged"] = 0
                self.descender.grow(math.inf)
            assert reason in (FOUND, EXHAUSTED, PAUSED)
        finally:
            self._log, self.one_by_one = None, False
