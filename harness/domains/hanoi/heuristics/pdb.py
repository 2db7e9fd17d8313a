"""Additive pattern databases for the Towers of Hanoi."""

from typing import Annotated

import numpy as np

from harness.compiler import Array
from harness.config.checks import optional, whole
from harness.declarations.heuristic import Heuristic
from harness.domains.hanoi.domain import HanoiDomain, hanoi_domain, rank_of
from harness.engine.estimators import Estimator
from harness.engine.limits import Budget
from harness.engine.protocols import Evaluator, Goal, State

_PATTERN_DISCS = {3: 13, 4: 11}  # by pegs: a few million entries


class DiscPatternDatabases(Heuristic[HanoiDomain]):
    """Adds up the exact distances of separate groups of discs."""

    kind = "pdb"

    discs: Annotated[int | None, optional(whole(1, 15))] = None

    def declares_admissible(self, domain: HanoiDomain, goal: Goal, budget: Budget) -> bool:
        return True

    def build(self, domain: HanoiDomain, goal: Goal, budget: Budget) -> Estimator:
        # Unless told, the smallest two discs are a group apart, or the table would be h* itself.
        size = self.discs or min(max(domain.discs - 2, 1), _PATTERN_DISCS[domain.pegs])
        tables: list[Array] = []
        pegs, groups = domain.unpack(goal[0]), []
        for end in range(domain.discs, 0, -size):
            smallest = max(end - size, 0)
            pattern = hanoi_domain(end - smallest, domain.pegs)
            groups.append((smallest, pattern.discs, sum(map(len, tables))))
            tables.append(pattern.distances((pattern.pack(pegs[smallest:end]),), budget).values)
        heuristic = DiscPatterns(domain.pegs, np.concatenate(tables), np.array(groups))
        return Estimator(heuristic, 1, admissible=True, consistent=True)


class DiscPatterns(Evaluator):
    """The sum of the exact distances of separate groups of discs, each with the pegs to itself."""

    pegs: int
    table: Array
    groups: Array  # for each: its smallest disc, how many discs it has, and where its table starts

    def estimate(self, state: State) -> float:
        h = 0
        for group in range(len(self.groups)):
            smallest, count, start = self.groups[group]
            h += self.table[start + rank_of(state[0] >> 2 * smallest, count, self.pegs)] + 0
        return h
