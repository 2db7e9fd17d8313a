"""Drives the best-first loop."""

from collections.abc import Callable, Sequence
from typing import Any

from harness.compiler import Record, helper
from harness.engine.best_first.loop import Variant, best_first
from harness.engine.best_first.plain import PlainAStar, PlainUniformCost
from harness.engine.best_first.series import Series
from harness.engine.best_first.workspace import Workspace
from harness.engine.costs import cheaper
from harness.engine.driver import Expansions, Query, Searcher, Setup, status_without_a_goal
from harness.engine.outcome import Outcome, Status
from harness.engine.protocols import Node
from harness.engine.rules import BY_F, Rules

UNKNOWN = -1


class BestFirstSearcher(Searcher):
    """`new_variant` makes a variant with fresh state for each query."""

    rules: Rules
    series_class = Series

    def __init__(
        self,
        setup: Setup,
        workspace: Workspace,
        new_variant: Callable[[Query], Variant] | None = None,
    ) -> None:
        super().__init__(setup)
        self.workspace = workspace
        rules = self.rules = workspace.rules
        order = rules.order
        self.is_by_f = order.scheme == BY_F and order.g_weight > 0 and order.h_weight > 0
        is_unweighted = order.h_weight == 1 or setup.estimator.ceiling == 0
        self.ranks_by_g_plus_h = (
            order.scheme == BY_F and order.g_weight == 1 and is_unweighted and not rules.pathmax
        )
        # Only the commonest searches are worth a compiled loop for each heuristic.
        is_common = not new_variant and not setup.listener
        self._inlines_h = is_common and (self.is_by_f or setup.estimator.ceiling == 0)
        plain = [PlainAStar(), PlainUniformCost()] * is_common
        usual = next((each for each in plain if each.assume(rules) == rules), Variant())
        self._new_variant = new_variant or (lambda _: usual)
        self.runs_in_series = is_common and workspace.has_plain_tree
        self._loop: Callable[..., int] | None = None
        self._address = 0

    def start(self, query: Query) -> None:
        self.query, self.variant, estimator = query, self._new_variant(query), query.estimator
        self.workspace.reset(query, estimator.fastest if self._inlines_h else estimator.called)
        if self._loop is None:
            self._loop = best_first.bind(self.workspace.search, self.variant, query.starts, 0)

    def advance(self, until: int) -> int:
        assert self._loop
        return self._loop(self.workspace.search, self.variant, self.query.starts, until)

    def expanded(self) -> int:
        return int(self.workspace.counts["expanded"])

    def grow(self) -> None:
        self.workspace.grow(self.guard.limits.memory, self.guard.spare)

    def bytes_used(self) -> int:
        return self.workspace.bytes_used()

    def bytes_per_expansion(self) -> int:
        return self.workspace.bytes_per_expansion()

    def outcome(self, status: Status | None) -> Outcome:
        workspace, counts = self.workspace, self.workspace.counts
        status = status or status_without_a_goal(counts, self.query.estimator, self.rules.reopen)
        outcome = self.counted(status, counts.item())
        self.is_solved = status is Status.SOLVED
        if self.is_solved:
            found = int(counts["found"])
            outcome.path, outcome.claimed_cost = workspace.path_to(found), workspace.g_at(found)
            if self.ranks_by_g_plus_h:
                below = expanded_below(counts, outcome.claimed_cost)
                outcome.below_its_cost = None if below == UNKNOWN else int(below)
        return outcome

    def counted(self, status: Status, counts: Sequence[Any]) -> Outcome:
        """`counts` has the fields of COUNTS: numbers for one search, or arrays for a batch."""
        expanded, generated, reopened, peak_stored, f_decreases, *_ = counts
        outcome = Outcome(status, expanded, generated, peak_stored)
        outcome.reopened = None if self.rules.keeps_duplicates else reopened
        outcome.f_decreases = f_decreases if self.is_by_f else None
        return outcome

    def series(self) -> Series:
        """For queries like the one that was started. Call it only if `runs_in_series`."""
        search, starts = self.workspace.search, self.query.starts.copy()
        self._address = self._address or best_first.address(search, self.variant, starts, 0)
        counts = self.workspace.counts_and_zeros
        return self.series_class(search, self.variant, self._address, starts, counts)

    def take_over(self, query: Query) -> None:
        counts = self.workspace.counts.copy()
        self.start(query)
        self.workspace.counts_and_zeros[0] = counts

    def expansions(self, is_backward: bool = False) -> Expansions | None:
        return None if is_backward else self.workspace.expansions(self.is_solved)

    def is_stale(self, node: Node, is_backward: bool) -> bool:
        return self.workspace.is_stale(node)


@helper
def expanded_below(counts: Record, cost: float) -> int:
    """How many expansions had f below the cost of the path. It is UNKNOWN if f ever fell."""
    if counts["reopened"] or counts["f_decreases"]:
        return UNKNOWN
    is_last_below = cheaper(counts["last_f"], cost, counts["tolerance"])
    return counts["expanded"] if is_last_below else counts["before_last_f"]
