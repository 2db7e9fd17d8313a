"""Pattern databases: exact distances in a smaller space, onto which a domain's states project."""

from dataclasses import replace
from typing import Annotated, Any, ClassVar, Literal, NamedTuple

import numpy as np

from harness.compiler import Array, Part
from harness.compiler.values import prefetch, scratch
from harness.config.checks import list_of, one_of, optional
from harness.declarations.domain import Domain
from harness.declarations.heuristic import D, Heuristic
from harness.engine.combinations import largest, one_at_random, total
from harness.engine.estimators import Estimator, value_at
from harness.engine.limits import Budget
from harness.engine.protocols import Evaluator, Goal, State
from harness.errors import InputError, NotApplicableError

Pattern = list[Any]
_AT_ONCE = 64  # states whose entries are fetched from memory together


def _patterns(key: str, value: Any) -> list[Pattern]:
    is_listed = isinstance(value, list | tuple) and len(value) > 0
    if is_listed and not any(isinstance(each, list | tuple) for each in value):
        return [list(value)]
    if not is_listed or not all(isinstance(each, list | tuple) and each for each in value):
        raise InputError(f"{key} must be lists such as [[1,2],[3,4]], not {value!r}")
    return [list(each) for each in value]


class Projection(Part):
    def abstract_rank(self, state: State) -> int:
        """The rank, in the smaller space, of what is left of the state there."""


class Abstraction(NamedTuple):
    """A smaller domain. Each move of the real one is a move there at no more cost, or stays put."""

    projection: Projection
    domain: Domain
    goal: Goal


class WithLookups(Heuristic[D]):
    """The settings of `pdb` on every domain. A subclass says which lookups it has."""

    patterns: Annotated[list[Pattern] | None, optional(_patterns)] = None
    lookups: Annotated[
        list[str] | None,
        optional(list_of(one_of("regular", "reflected", "dual", "reflected_dual"))),
    ] = None
    pick: Literal["max", "random"] = "max"

    def why_no_lookup(self, domain: D, goal: Goal, lookup: str) -> str | None:
        return None if lookup == "regular" else f"{domain.name} have only the regular one"

    def checked_lookups(self, domain: D, goal: Goal) -> list[str]:
        for lookup in self.lookups or ():
            if reason := self.why_no_lookup(domain, goal, lookup):
                raise NotApplicableError(f"there is no {lookup} lookup here: {reason}")
        return list(dict.fromkeys(self.lookups or ["regular"]))

    def picked(self, estimators: list[Estimator]) -> Estimator:
        return largest(estimators) if self.pick == "max" else one_at_random(estimators)


class PatternDatabases(WithLookups[D]):
    """A subclass gives its domain's abstractions. Their values are added if it `is_additive`."""

    is_additive: ClassVar[bool] = False

    def chosen_patterns(self, domain: D, goal: Goal, budget: Budget) -> list[Pattern]:
        """The user's patterns, checked, or else some whose tables fit in memory."""
        raise NotImplementedError

    def abstraction(
        self, domain: D, goal: Goal, pattern: Pattern, lookup: str, budget: Budget
    ) -> Abstraction:
        raise NotImplementedError

    def declares_admissible(self, domain: D, goal: Goal, budget: Budget) -> bool:
        self.checked_lookups(domain, goal)
        self.chosen_patterns(domain, goal, budget)
        return True

    def build(self, domain: D, goal: Goal, budget: Budget) -> Estimator:
        patterns, combine = (
            self.chosen_patterns(domain, goal, budget),
            total if self.is_additive else largest,
        )
        estimators = []
        for lookup in self.checked_lookups(domain, goal):
            abstractions = [
                self.abstraction(domain, goal, each, lookup, budget) for each in patterns
            ]
            combined = combine([_database(domain, each, budget) for each in abstractions])
            estimators.append(
                combined if lookup == "regular" else replace(combined, consistent=False)
            )
        return self.picked(estimators)


def _database(domain: Domain, abstraction: Abstraction, budget: Budget) -> Estimator:
    values, infinite = abstraction.domain.distances(abstraction.goal, budget)
    is_small = values.dtype == np.uint8
    return Estimator(
        PatternLookup(abstraction.projection, values, infinite),
        domain.shape.words,
        admissible=True,
        consistent=True,
        ceiling=_greatest_finite(values) if is_small else None,
        inline=is_small,
    )


def _greatest_finite(values: Array) -> int:
    return int((values + np.uint8(1)).max()) - 1  # The highest byte stands for infinity, and wraps.


class PatternLookup(Evaluator):
    projection: Projection
    values: Array
    infinite: float

    def estimate(self, state: State) -> float:
        return value_at(self, self.projection.abstract_rank(state))

    def prefers_blocks(self) -> bool:
        return True

    def estimate_block(self, states: Array, estimates: Array, first: int, last: int) -> None:
        ranks = scratch(_AT_ONCE, np.int64)
        for start in range(first, last, _AT_ONCE):
            count = min(last - start, _AT_ONCE)
            for lane in range(count):
                ranks[lane] = self.projection.abstract_rank(states[start + lane])
                prefetch(self.values, ranks[lane])
            for lane in range(count):
                estimates[start + lane] = value_at(self, ranks[lane])
