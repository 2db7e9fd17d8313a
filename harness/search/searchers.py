"""The drivers of the best-first loops."""

from collections.abc import Callable
from typing import Any

import numpy as np

from harness.compiler import Column, Part, record
from harness.search.best_first import Ordered, best_first
from harness.search.bidirectional import MEETING, bidirectional
from harness.search.driver import Query, Searcher, Shape, status_without_a_goal
from harness.search.memory import state_column
from harness.search.outcome import EXHAUSTED, FOUND, Outcome, Status
from harness.search.plain import PlainAStar, PlainUniformCost
from harness.search.rules import BY_VALUE, Rules
from harness.search.variants import Batching, Beam, Bounding
from harness.search.workspace import Workspace, fits_buckets


class BestFirstSearcher(Searcher):
    """Drives `best_first`. `new_variant` makes the variant's fresh state for each query."""

    def __init__(
        self, shape: Shape, rules: Rules, new_variant: Callable[[Query], Part] | None = None
    ) -> None:
        super().__init__(shape)
        self.rules, self.new_variant = rules, new_variant
        order = rules.order
        self.is_by_f = order.scheme == BY_VALUE and order.g_weight > 0 and order.h_weight > 0
        plain: list[Part] = [PlainAStar(), PlainUniformCost(), Ordered()]
        self._ordered = next(each for each in plain if each.assume(rules) == rules)
        self.workspace: Workspace = None  # type: ignore[assignment]
        self._loop: Callable[..., Any] | None = None

    def start(self, query: Query) -> None:
        self.query = query
        self.variant: Part = self.new_variant(query) if self.new_variant else self._ordered
        self.workspace = self.workspace or self._new_workspace()
        # Only A* and the blind searches are worth a loop for each heuristic.
        is_hot = not self.new_variant and (self.is_by_f or query.estimator.ceiling == 0)
        self.heuristic = query.estimator.fastest if is_hot else query.estimator.called
        self.workspace.reset()
        self.workspace.make_room_for(len(query.starts))
        self.search = self.workspace.search(query.space, self.heuristic)
        self._loop = self._loop or best_first.bind(self.search, self.variant, query.starts, 0)

    def _new_workspace(self) -> Workspace:
        shape, variant = self.shape, self.variant
        is_plain = (variant is self._ordered or isinstance(variant, Batching)) and self.is_by_f
        fanout = len(variant.states) if isinstance(variant, Batching) else shape.fanout + 1
        workspace = Workspace.new(
            shape,
            self.rules,
            fanout,
            closed_only=isinstance(variant, Beam) or (is_plain and shape.rare_duplicates),
            buckets=variant is self._ordered
            and self.rules.reopen
            and fits_buckets(shape, self.rules.order, self.query.estimator),
        )
        workspace.compile()
        return workspace

    def advance(self, until: int) -> int:
        assert self._loop
        reason: int = self._loop(self.search, self.variant, self.query.starts, until)
        return reason

    def expanded(self) -> int:
        return int(self.workspace.counts["expanded"])

    def grow(self, spare: float) -> None:
        del self.search  # it holds the old columns
        self.workspace.grow(self.limits.memory, spare)
        self.search = self.workspace.search(self.query.space, self.heuristic)

    def bytes_used(self) -> int:
        return self.workspace.bytes_used()

    def bytes_per_expansion(self) -> int:
        return self.workspace.bytes_per_expansion()

    def outcome(self, status: Status | None) -> Outcome:
        workspace, counts = self.workspace, self.workspace.counts
        expanded, generated, reopened, peak_stored, f_decreases, _, found, *_ = counts.item()
        status = status or status_without_a_goal(counts, self.query.estimator, self.rules.reopen)
        outcome = Outcome(status, expanded, generated, peak_stored, reopened)
        outcome.f_decreases = f_decreases if self.is_by_f else None
        self.is_solved = status is Status.SOLVED
        if self.is_solved:
            outcome.path = workspace.path_to(found)
            outcome.claimed_cost = float(workspace.tree.links[found]["g"])
        return outcome

    def expansions(self) -> tuple[Column, Column] | None:
        return self.workspace.expansions(self.is_solved)


class BackwardSearcher(BestFirstSearcher):
    """The same search from the goals, over reversed arcs."""

    def start(self, query: Query) -> None:
        assert query.reverse
        super().start(query.reverse)

    def outcome(self, status: Status | None) -> Outcome:
        outcome = super().outcome(status)
        if outcome.path is not None:
            outcome.path = outcome.path[::-1].copy()
        return outcome


class BoundingSearcher(BestFirstSearcher):
    """Branch and bound: each solution tightens the bound, and the search goes on."""

    def __init__(self, shape: Shape, rules: Rules) -> None:
        super().__init__(shape, rules, lambda _: Bounding.new())

    def start(self, query: Query) -> None:
        super().start(query)
        self.solutions: list[int] = []  # their places in the tree, the best first

    def advance(self, until: int) -> int:
        while (reason := super().advance(until)) == FOUND:
            self.solutions.insert(0, int(self.workspace.counts["found"]))
            self.variant.best["cost"] = self.workspace.tree.links[self.solutions[0]]["g"]
        return FOUND if reason == EXHAUSTED and self.solutions else reason

    def outcome(self, status: Status | None) -> Outcome:
        outcome = super().outcome(status)
        outcome.solutions = self.workspace.tree.links["g"][self.solutions].astype(float).tolist()
        return outcome

    def expansions(self) -> tuple[Column, Column] | None:
        states, costs = self.workspace.expansions(ended_at_goal=False)
        return np.delete(states, self.solutions, axis=0), np.delete(costs, self.solutions)


class BidirectionalSearcher(Searcher):
    """Drives `bidirectional`. `sides` holds the forward and the backward workspace."""

    def __init__(self, shape: Shape, rules: Rules, is_informed: bool) -> None:
        super().__init__(shape)
        self.rules, self.is_informed = rules, is_informed
        self.sides: list[Workspace] = []
        self._arguments: tuple[Any, ...] = ()
        self.best, self.meeting_state = record(MEETING), state_column(shape.words, 1)
        self._loop: Callable[..., Any] | None = None

    def start(self, query: Query) -> None:
        assert query.reverse
        self.queries = query, query.reverse
        if not self.sides:
            for _ in self.queries:
                self.sides.append(Workspace.new(self.shape, self.rules, self.shape.fanout))
                self.sides[-1].compile()
        for side, each in zip(self.sides, self.queries, strict=True):
            side.reset()
            side.make_room_for(len(each.starts))
        self._link()
        self._loop = self._loop or bidirectional.bind(*self._arguments, 0)

    def _link(self) -> None:
        searches = [
            side.search(query.space, query.estimator.called)
            for side, query in zip(self.sides, self.queries, strict=True)
        ]
        counts_moves = self.shape.unit_costs or self.rules.by_depth
        starts = [query.starts for query in self.queries]
        self._arguments = (
            *(*searches, self.best, self.meeting_state),
            *(*starts, float(counts_moves)),
        )

    def advance(self, until: int) -> int:
        assert self._loop
        reason: int = self._loop(*self._arguments, until)
        return reason

    def expanded(self) -> int:
        return self._total("expanded")

    def _total(self, counter: str) -> int:
        return sum(int(side.counts[counter]) for side in self.sides)

    def grow(self, spare: float) -> None:
        self._arguments = ()
        for side in self.sides:
            side.grow(self.limits.memory, spare / 2)
        self._link()

    def bytes_used(self) -> int:
        return sum(side.bytes_used() for side in self.sides)

    def bytes_per_expansion(self) -> int:
        return self.sides[0].bytes_per_expansion()

    def outcome(self, status: Status | None) -> Outcome:
        forward, backward = self.sides
        if status is None:
            # Whichever side ran out of nodes has the last word.
            ended = forward if forward.frontier.size["waiting"] == 0 else backward
            status = status_without_a_goal(ended.counts, self.queries[0].estimator, True)
        counters = map(self._total, ("expanded", "generated", "peak_stored", "reopened"))
        outcome = Outcome(status, *counters)  # type: ignore[arg-type]
        if status is Status.SOLVED:
            ahead = forward.path_to(int(self.best["forward"]))
            behind = backward.path_to(int(self.best["backward"]))
            outcome.path = np.concatenate([ahead, self.meeting_state, behind[::-1]])
            outcome.claimed_cost = float(self.best["merit"]) if self.rules.by_cost else None
        return outcome

    def expansions(self) -> tuple[Column, Column] | None:
        """The forward side's, where the heuristic that was asked for is at work."""
        return self.sides[0].expansions(ended_at_goal=False) if self.is_informed else None
