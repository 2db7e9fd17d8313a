"""Anytime weighted A* (Hansen and Zhou)."""

from typing import Annotated

from harness.config.checks import number
from harness.declarations.algorithm import Conditions, Duplicates, Guarantees
from harness.declarations.best_first import WithTies
from harness.declarations.domain import Domain
from harness.engine.best_first.improving import ImprovingSearcher
from harness.engine.driver import Searcher, Setup


class AnytimeAStar(WithTies):
    """Runs weighted A*, and goes on after each solution until it has proved the optimum."""

    kind = "anytime_astar"

    weight: Annotated[float, number(0, 10**9)] = 2
    duplicates: Duplicates = "drop"

    def guarantees(self, given: Conditions) -> Guarantees:
        return Guarantees.complete_and(optimal=given.admissible)

    def searcher(self, domain: Domain, setup: Setup) -> Searcher:
        return ImprovingSearcher(setup, self.workspace(setup))
