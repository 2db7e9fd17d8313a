"""Pattern databases for permutation puzzles."""

from collections.abc import Mapping
from typing import Any

from harness.declarations.patterns import Pattern
from harness.declarations.tokens import TokenPatternDatabases
from harness.domains.permutation.domain import PermutationDomain
from harness.engine.limits import Budget
from harness.engine.protocols import Goal


class PermutationPatternDatabases(TokenPatternDatabases[PermutationDomain]):
    """Takes the greatest of the exact costs of putting each pattern's tokens in their places."""

    kind = "pdb"

    def byte_of(self, domain: PermutationDomain) -> Mapping[Any, int]:
        return domain.byte_of

    def chosen_patterns(
        self, domain: PermutationDomain, goal: Goal, budget: Budget
    ) -> list[Pattern]:
        usual = None if self.patterns else domain.usual_patterns
        return usual or super().chosen_patterns(domain, goal, budget)
