"""Pattern databases for pancakes."""

from collections.abc import Mapping
from typing import Any

from harness.declarations.tokens import TokenPatternDatabases
from harness.domains.pancake.domain import PancakeDomain


class PancakePatternDatabases(TokenPatternDatabases[PancakeDomain]):
    """Takes the greatest of the exact flips that put each pattern's pancakes in their places."""

    kind = "pdb"

    def byte_of(self, domain: PancakeDomain) -> Mapping[Any, int]:
        return {pancake: pancake for pancake in range(1, domain.pancakes + 1)}
