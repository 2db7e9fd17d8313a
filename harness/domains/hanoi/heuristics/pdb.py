"""Additive pattern databases for the Towers of Hanoi."""

from typing import Annotated

import numpy as np

from harness.compiler import Array
from harness.config.checks import optional, whole
from harness.declarations.patterns import Abstraction, Pattern, PatternDatabases, Projection
from harness.domains.hanoi.domain import HanoiDomain, hanoi_domain
from harness.engine.limits import Budget
from harness.engine.protocols import Goal, State
from harness.errors import InputError

_PATTERN_DISCS = {3: 13, 4: 11}  # by pegs: a few million entries
_MOST_DISCS = 15


class DiscPatternDatabases(PatternDatabases[HanoiDomain]):
    """Adds up the exact distances of separate groups of discs, each with the pegs to itself."""

    kind = "pdb"
    is_additive = True

    discs: Annotated[int | None, optional(whole(1, _MOST_DISCS))] = None

    def chosen_patterns(self, domain: HanoiDomain, goal: Goal, budget: Budget) -> list[Pattern]:
        """Discs are numbered from 1, the smallest."""
        discs = range(1, domain.discs + 1)
        if not self.patterns:
            # The smallest two discs are a group apart, or the table would be h* itself.
            size = self.discs or min(max(domain.discs - 2, 1), _PATTERN_DISCS[domain.pegs])
            return [list(discs[max(end - size, 0) : end]) for end in range(domain.discs, 0, -size)]
        named = [disc for pattern in self.patterns for disc in pattern]
        if self.discs:
            raise InputError("heuristic.patterns takes the place of heuristic.discs: give only one")
        if any(disc not in discs or named.count(disc) > 1 for disc in named):
            raise InputError(
                f"heuristic.patterns may name each of the discs 1 to {len(discs)} once"
            )
        if max(map(len, self.patterns)) > _MOST_DISCS:
            raise InputError(f"heuristic.patterns: a pattern has at most {_MOST_DISCS} discs")
        return [sorted(map(int, pattern)) for pattern in self.patterns]

    def abstraction(
        self, domain: HanoiDomain, goal: Goal, pattern: Pattern, lookup: str, budget: Budget
    ) -> Abstraction:
        smaller, pegs = hanoi_domain(len(pattern), domain.pegs), domain.unpack(goal[0])
        offsets = np.array([2 * (disc - 1) for disc in reversed(pattern)])
        abstract_goal = smaller.pack([pegs[disc - 1] for disc in pattern])
        return Abstraction(SomeDiscs(offsets, domain.pegs), smaller, (abstract_goal,))


class SomeDiscs(Projection):
    offsets: Array  # of the discs' bits, the largest disc first
    pegs: int

    def abstract_rank(self, state: State) -> int:
        first, last, count = self.offsets[0], self.offsets[len(self.offsets) - 1], len(self.offsets)
        if self.pegs == 4 and first - last == 2 * (count - 1):  # Neighbouring discs are their rank.
            return state[0] >> last & (1 << 2 * count) - 1
        rank = 0
        for place in range(count):
            rank = self.pegs * rank + (state[0] >> self.offsets[place] & 3)
        return rank
