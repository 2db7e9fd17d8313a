"""Drives the depth-first loop, to one depth or to growing depths."""

from math import inf

from harness.compiler import Array
from harness.engine.depth_first.iterations import IterationRunner
from harness.engine.depth_first.pathmax import NoPathmax
from harness.engine.depth_first.pruning import OnPath
from harness.engine.depth_first.stack import NO_MOVE
from harness.engine.driver import Query, Searcher, Setup, status_without_a_goal
from harness.engine.events import Event, Report
from harness.engine.outcome import EXHAUSTED, FULL, Outcome, Status
from harness.engine.protocols import root_node, with_h


class DepthFirstSearcher(Searcher):
    """Searches to the depth bound. If it `deepens`, it tries each smaller bound first."""

    def __init__(
        self,
        setup: Setup,
        deepens: bool,
        goal_on_generation: bool = False,
        keeps_duplicates: bool = False,
    ) -> None:
        super().__init__(setup)
        self.deepens, self.goal_on_generation = deepens, goal_on_generation
        self.on_path = OnPath.new(setup.name_ranks, keeps_duplicates)
        self.runner = self.new_runner()

    def new_runner(self) -> IterationRunner:
        return IterationRunner(self.setup, self.on_path, NoPathmax())

    def start(self, query: Query) -> None:
        self.query, self.iterations = query, 1
        self.runner.reset(query.space, query.estimator.fastest)
        self._search_to_depth(0 if self.deepens else self.setup.depth_bound)

    def _search_to_depth(self, depth: int) -> None:
        self.runner.counts["cut"] = False
        root = self.query.starts[0], 0.0, NO_MOVE
        self.runner.begin(root, inf, depth, goal_on_generation=self.goal_on_generation)
        self.announce(root, depth)

    def announce(self, root: tuple[Array, float, int], bound: float | None) -> None:
        """Tell the listener of the root, and of the bound if this is an iteration."""
        if listener := self.setup.listener:
            node = with_h(root_node(tuple(root[0].tolist())), root[1])
            if bound is not None:
                listener(Report(Event.ITERATION, node, self.iterations * self.deepens, bound))
            listener(Report(Event.QUEUED, node))
            listener(Report(Event.READY, node))

    def advance(self, until: int) -> int:
        reason = self.runner.advance(until)
        while reason == EXHAUSTED and self._deepen():
            if not self.guard.has_time():
                return FULL
            reason = self.runner.advance(until)
        return reason

    def _deepen(self) -> bool:
        """Begin the next iteration, if there is one."""
        depth = int(self.runner.bounds["depth_bound"])
        if depth >= self.setup.depth_bound or not self.runner.counts["cut"]:
            return False
        self.iterations += 1
        self._search_to_depth(depth + 1)
        return True

    def expanded(self) -> int:
        return int(self.runner.counts["expanded"])

    def grow(self) -> None:
        self.runner.grow(self.guard.limits.memory)

    def bytes_used(self) -> int:
        return self.runner.bytes_used()

    def outcome(self, status: Status | None) -> Outcome:
        counts = self.runner.counts
        outcome = Outcome(status or status_without_a_goal(counts, self.query.estimator, True))
        self.unvisited = 0  # successors along the path that were generated and never visited
        if status is Status.SOLVED:
            outcome.claimed_cost = self.runner.next_g()
            outcome.path, self.unvisited = self.runner.settle()
        outcome.expanded, outcome.generated, _, outcome.peak_stored, *_ = counts.item()
        outcome.iterations = self.iterations if self.deepens else None
        return outcome
