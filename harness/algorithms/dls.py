"""Depth-limited search."""

from typing import ClassVar

from harness.declarations.algorithm import (
    Algorithm,
    Conditions,
    Duplicates,
    GoalTest,
    Guarantees,
    NameTies,
    Needs,
)
from harness.declarations.domain import Domain
from harness.engine.depth_first.searcher import DepthFirstSearcher
from harness.engine.driver import Searcher, Setup


class DepthLimited(Algorithm):
    """Searches depth-first to `depth_bound`, and keeps only its path."""

    kind = "dls"
    aliases: ClassVar[tuple[str, ...]] = ("depth_limited",)
    keeps_only_its_path = True
    deepens: ClassVar[bool] = False

    goal_test: GoalTest = "selection"
    ties: NameTies = "auto"
    duplicates: Duplicates = "drop"

    def needs(self) -> Needs:
        return Needs(depth_bound=not self.deepens, names=self.ties == "name")

    def guarantees(self, given: Conditions) -> Guarantees:
        return Guarantees.complete_and(optimal=False)

    def searcher(self, domain: Domain, setup: Setup) -> Searcher:
        tests_early, keeps = self.goal_test == "generation", self.duplicates == "keep"
        return DepthFirstSearcher(setup, self.deepens, tests_early, keeps)

    def explain_order(self) -> str:
        return "OPEN is a stack. A node at the depth bound is tested, and not expanded."
