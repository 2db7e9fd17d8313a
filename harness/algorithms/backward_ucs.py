"""Goal-driven search."""

from harness.declarations.algorithm import Conditions, Guarantees, Needs
from harness.declarations.best_first import Ties, WithTies
from harness.declarations.domain import Domain
from harness.engine.best_first.searcher import BestFirstSearcher
from harness.engine.driver import Expansions, Query, Searcher, Setup
from harness.engine.outcome import Outcome, Status


class BackwardUniformCost(WithTies):
    """Runs uniform-cost search from the goals, over reversed arcs."""

    kind = "backward_ucs"
    order = "g"

    ties: Ties = "oldest"

    def needs(self) -> Needs:
        return super().needs()._replace(predecessors=True)

    def guarantees(self, given: Conditions) -> Guarantees:
        return self.guarantees_of_its_order(given)

    def searcher(self, domain: Domain, setup: Setup) -> Searcher:
        return BackwardSearcher(setup, self.workspace(setup, is_backward=True))

    def explain_order(self) -> str:
        return f"The search runs from the goal over reversed arcs. {super().explain_order()}"


class BackwardSearcher(BestFirstSearcher):
    def start(self, query: Query) -> None:
        assert query.reverse
        super().start(query.reverse)

    def outcome(self, status: Status | None) -> Outcome:
        outcome = super().outcome(status)
        if outcome.path is not None:
            outcome.path = outcome.path[::-1].copy()
        return outcome

    def expansions(self, is_backward: bool = False) -> Expansions | None:
        return super().expansions(not is_backward)

    def expansions_to_check(self, outcome: Outcome) -> list[Expansions]:
        return [self.workspace.expansions(self.is_solved)]
