"""The maximum of several heuristics, which is as admissible and consistent as they all are."""

from collections.abc import Callable
from typing import Any

from harness.declarations.base import Anything
from harness.declarations.domain import Domain
from harness.declarations.heuristic import Heuristic
from harness.engine.combinations import largest
from harness.engine.estimators import Estimator
from harness.engine.limits import Budget
from harness.engine.protocols import Goal
from harness.errors import InputError


class Max(Heuristic[Domain]):
    """Takes the largest value of the heuristics in the list `of`."""

    kind = "max"

    of: Anything = None

    def load(self, part_from: Callable[[Any], Heuristic[Any]], shared: dict[str, Any]) -> None:
        if not self.of:
            raise InputError('heuristic=max needs a list: "heuristic.of=[NAME,NAME]"')
        self.parts = tuple(
            map(part_from, self.of if isinstance(self.of, list | tuple) else [self.of])
        )

    def declares_admissible(self, domain: Domain, goal: Goal, budget: Budget) -> bool:
        verdicts = [part.validate(domain, goal, budget) for part in self.parts]
        return all(verdicts)

    def build(self, domain: Domain, goal: Goal, budget: Budget) -> Estimator:
        return largest([part.estimator(domain, goal, budget) for part in self.parts])

    def backward_estimator(self, domain: Domain, start: Goal, budget: Budget) -> Estimator | None:
        parts = [part.backward_estimator(domain, start, budget) for part in self.parts]
        usable = [part for part in parts if part]
        return self.adjusted(largest(usable), domain) if usable else None
