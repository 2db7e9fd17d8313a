"""Ways to make one estimator of several."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

import numpy as np

from harness.compiler import Array
from harness.compiler.bits import field
from harness.engine.estimators import Called, Estimator
from harness.engine.hashing import hash_of
from harness.engine.protocols import Evaluator, State


class LargerOf(Evaluator):
    first: Called
    second: Called

    def estimate(self, state: State) -> float:
        return max(self.first.estimate(state), self.second.estimate(state))


class SumOf(Evaluator):
    first: Called
    second: Called

    def estimate(self, state: State) -> float:
        return self.first.estimate(state) + self.second.estimate(state)


class OneOf(Evaluator):
    """Picks by the state's hash, so that a state always has the same value."""

    first: Called
    second: Called
    choices: int  # `second` is one of so many, and `first` stands for the others.

    def estimate(self, state: State) -> float:
        lot = field(hash_of((hash_of(state) + self.choices,)), 40, 24)
        return (self.first if lot % self.choices else self.second).estimate(state)


def largest(estimators: Sequence[Estimator]) -> Estimator:
    return reduce(_larger, estimators)


def total(estimators: Sequence[Estimator]) -> Estimator:
    """The sum keeps its terms' promises only if no move's cost is counted by two of them."""

    def add(first: Estimator, second: Estimator) -> Estimator:
        both = _larger(first, second)
        ceiling = both.ceiling and (first.ceiling or 0) + (second.ceiling or 0)
        return replace(both, part=SumOf(first.called, second.called), ceiling=ceiling)

    return reduce(add, estimators)


def one_at_random(estimators: Sequence[Estimator]) -> Estimator:
    chosen = estimators[0]
    for choices, other in enumerate(estimators[1:], 2):
        pick = OneOf(chosen.called, other.called, choices)
        chosen = replace(_larger(chosen, other), part=pick, consistent=False)
    return chosen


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
