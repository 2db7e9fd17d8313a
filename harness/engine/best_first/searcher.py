"""Drives the best-first loop."""

from collections.abc import Callable

from harness.engine.best_first.loop import Variant, best_first
from harness.engine.best_first.plain import PlainAStar, PlainUniformCost
from harness.engine.best_first.workspace import Workspace
from harness.engine.costs import cheaper
from harness.engine.driver import Expansions, Query, Searcher, Setup, status_without_a_goal
from harness.engine.outcome import Outcome, Status
from harness.engine.protocols import Node
from harness.engine.rules import BY_F, Rules


class BestFirstSearcher(Searcher):
    """`new_variant` makes a variant with fresh state for each query."""

    rules: Rules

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
        self._ranks_by_g_plus_h = (
            order.scheme == BY_F and order.g_weight == 1 and is_unweighted and not rules.pathmax
        )
        # Only the commonest searches are worth a compiled loop for each heuristic.
        is_common = not new_variant and not setup.listener
        self._inlines_h = is_common and (self.is_by_f or setup.estimator.ceiling == 0)
        plain = [PlainAStar(), PlainUniformCost()] * is_common
        usual = next((each for each in plain if each.assume(rules) == rules), Variant())
        self._new_variant = new_variant or (lambda _: usual)
        self._loop: Callable[..., int] | None = None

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
        expanded, generated, reopened, peak_stored, f_decreases, _, found, *_ = counts.item()
        status = status or status_without_a_goal(counts, self.query.estimator, self.rules.reopen)
        outcome = Outcome(status, expanded, generated, peak_stored)
        outcome.reopened = None if self.rules.keeps_duplicates else reopened
        outcome.f_decreases = f_decreases if self.is_by_f else None
        self.is_solved = status is Status.SOLVED
        if self.is_solved:
            outcome.path, outcome.claimed_cost = workspace.path_to(found), workspace.g_at(found)
            if self._ranks_by_g_plus_h and not (reopened or f_decreases):
                is_last_below = cheaper(counts["last_f"], outcome.claimed_cost, counts["tolerance"])
                outcome.below_its_cost = expanded if is_last_below else int(counts["before_last_f"])
        return outcome

    def expansions(self, is_backward: bool = False) -> Expansions | None:
        return None if is_backward else self.workspace.expansions(self.is_solved)

    def is_stale(self, node: Node, is_backward: bool) -> bool:
        return self.workspace.is_stale(node)
