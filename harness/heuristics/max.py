"""The maximum of several heuristics, which is as admissible and consistent as they all are."""

from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np

from harness.compiler import Array
from harness.declarations.base import Anything
from harness.declarations.domain import Domain
from harness.declarations.heuristic import Heuristic
from harness.engine.estimators import Called, Estimator
from harness.engine.limits import Budget
from harness.engine.protocols import Evaluator, Goal, State
from harness.errors import InputError


class Max(Heuristic[Domain]):
    """Takes the largest value of the heuristics in the list `of`."""

    kind = "max"

    of: Anything = None

    def load(self, part_from: Callable[[Any], Heuristic[Any]], shared: dict[str, Any]) -> None:
        if not self.of:
            raise InputError("heuristic=max needs a list: 'heuristic.of=[NAME,NAME]'")
        self.parts = tuple(
            map(part_from, self.of if isinstance(self.of, list | tuple) else [self.of])
        )

    def declares_admissible(self, domain: Domain, goal: Goal, budget: Budget) -> bool:
        verdicts = [part.validate(domain, goal, budget) for part in self.parts]
        return all(verdicts)

    def build(self, domain: Domain, goal: Goal, budget: Budget) -> Estimator:
        return reduce(_larger, [part.estimator(domain, goal, budget) for part in self.parts])

    def backward_estimator(self, domain: Domain, start: Goal, budget: Budget) -> Estimator | None:
        parts = [part.backward_estimator(domain, start, budget) for part in self.parts]
        usable = [part for part in parts if part]
        return self.adjusted(reduce(_larger, usable), domain) if usable else None


class LargerOf(Evaluator):
    first: Called
    second: Called

    def estimate(self, state: State) -> float:
        return max(self.first.estimate(state), self.second.estimate(state))


def _larger(first: Estimator, second: Estimator) -> Estimator:
    def estimate_batch(states: Array) -> Array:
        return np.maximum(first.estimate_all(states), second.estimate_all(states))

    ceilings = [each.ceiling for each in (first, second) if each.ceiling is not None]
    return Estimator(
        LargerOf(first.called, second.called),
        first.words,
        admissible=first.admissible and second.admissible,
        consistent=first.consistent and second.consistent,
        ceiling=max(ceilings) if len(ceilings) == 2 else None,
        estimate_batch=estimate_batch if first.estimate_batch or second.estimate_batch else None,
        calls_python=first.calls_python or second.calls_python,
        is_costly=first.is_costly or second.is_costly,
        meters=first.meters + second.meters,
    )
