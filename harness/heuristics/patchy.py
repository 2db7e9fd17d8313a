"""A way to make any heuristic inconsistent while it stays admissible."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from harness.compiler.bits import field
from harness.declarations.base import Anything, Seed
from harness.declarations.domain import Domain
from harness.declarations.heuristic import Heuristic
from harness.engine.estimators import Called, Estimator
from harness.engine.hashing import hash_of
from harness.engine.limits import Budget
from harness.engine.protocols import Evaluator, Goal, State
from harness.errors import InputError


class Patchy(Heuristic[Domain]):
    """Gives the heuristic `base` on a random half of the states, and 0 on the rest."""

    kind = "patchy"

    base: Anything = "auto"
    seed: Seed = 0

    def load(self, part_from: Callable[[Any], Heuristic[Any]], shared: dict[str, Any]) -> None:
        if not self.base or isinstance(self.base, list):
            raise InputError("heuristic.base must name one heuristic")
        self.parts = (part_from(self.base),)

    def declares_admissible(self, domain: Domain, goal: Goal, budget: Budget) -> bool:
        return self.parts[0].validate(domain, goal, budget)

    def build(self, domain: Domain, goal: Goal, budget: Budget) -> Estimator:
        base = self.parts[0].estimator(domain, goal, budget)
        return replace(base.through(OnHalfTheStates(base.called, self.seed)), consistent=False)


class OnHalfTheStates(Evaluator):
    """A heuristic on a seeded half of the states, and 0 on the rest."""

    base: Called
    seed: int

    def estimate(self, state: State) -> float:
        is_patch = field(hash_of((hash_of(state) + self.seed,)), 63, 1)
        return self.base.estimate(state) if is_patch else 0.0
