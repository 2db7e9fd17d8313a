"""Proves that a heuristic is consistent, or dominates another, without visiting the states.

The solver reasons about single functions. What `scale`, `round` and `max` do to them is reasoned
about here, by rules that can only fail to find a proof. The solver's counterexample is only a lead:
the audit confirms it with the heuristic itself.
"""

import inspect
import logging
from collections.abc import Iterable, Mapping
from math import ceil, factorial, inf, isnan
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np

from harness.audit.survey import Survey
from harness.declarations.heuristic import Heuristic
from harness.engine.estimators import Estimator
from harness.engine.protocols import Evaluator, State
from harness.exact.walks import sample_states
from harness.heuristics.max import Max
from harness.heuristics.python import UsersHeuristic
from harness.heuristics.zero import NoEstimate
from harness.translation import (
    ProofResult,
    StateShape,
    Translation,
    UntranslatableError,
    formula,
    prove_consistent,
    prove_dominates,
    translate,
)
from harness.usercode.translated import state_shape

log = logging.getLogger(__name__)

_NOUNS = {"consistent": "consistency", "dominates": "dominance"}
_UNCONFIRMED = "the solver's counterexample is not one after scale, round, clip or max"
_COMPARED_STATES = 100
_MOST_CELLS_OF_SMALL = 16
_SECONDS_IF_SMALL, _SECONDS_IF_LARGE = 60, 300  # unless limits.seconds is given


class Attempt(NamedTuple):
    is_proved: bool
    reason: str = ""  # why not
    leads: tuple[State, ...] = ()  # states in which the solver saw a function fail


class Itself(Evaluator):
    """h is the state's first word, so that `scale` and `round` can be tried on any number."""

    def estimate(self, state: State) -> float:
        return state[0]


class Prover:
    """Its attempts share one allowance of time."""

    def __init__(self, survey: Survey) -> None:
        shape = state_shape(survey.domain)
        assert shape
        self._survey, self._shape = survey, shape
        self._seconds, self._deadline = survey.config.budget.seconds, survey.guard.deadline
        if self._seconds == inf:
            is_large = len(shape.sizes) > _MOST_CELLS_OF_SMALL
            self._seconds = _SECONDS_IF_LARGE if is_large else _SECONDS_IF_SMALL
            self._deadline = perf_counter() + self._seconds
        self._is_announced = False
        self._translations: dict[Heuristic[Any], Translation] = {}

    def consistent(self, heuristic: Heuristic[Any]) -> Attempt:
        """The maximum of consistent heuristics is consistent."""
        if isinstance(heuristic, Max):
            attempt = _all_of(map(self.consistent, heuristic.parts))
        else:
            try:
                translation = self._translation(heuristic)
            except UntranslatableError as error:
                return Attempt(False, str(error))
            attempt = self._attempt(prove_consistent(translation, self._seconds_left()))
        if attempt.is_proved and not self._stays_consistent(heuristic):
            return Attempt(False, f"scale or round may make {heuristic.label} inconsistent")
        return attempt

    def dominates(self, high: Heuristic[Any], low: Heuristic[Any]) -> Attempt:
        """Scaling and rounding keep the order of values, so only their direction matters."""
        if isinstance(low, NoEstimate):
            return Attempt(True)
        if not self._is_adjusted_no_lower(high, low):
            return Attempt(False, f"scale or round may put {high.label} below {low.label}")
        return self._dominates(high, low)

    def summary(self, attempts: Mapping[str, Attempt]) -> str | None:
        """What was proved, and why the rest was not."""
        states = factorial(len(self._shape.sizes)) // (2 if self._shape.puzzle == "tiles" else 1)
        count = f"{states:,}" if states < 10**15 else f"{states:.1e}".replace("e+", " x 10^")
        proved = " and ".join(_NOUNS[name] for name in attempts if attempts[name].is_proved)
        sentences = [f"The solver proved {proved} for all {count} states."] if proved else []
        for name, attempt in attempts.items():
            if not attempt.is_proved:
                reason = _UNCONFIRMED if attempt.leads else attempt.reason
                sentences.append(f"There is no proof of {_NOUNS[name]}: {reason}.")
        return " ".join(sentences) or None

    def _dominates(self, high: Heuristic[Any], low: Heuristic[Any]) -> Attempt:
        """The same, before either is scaled or rounded."""
        if isinstance(low, Max):
            return _all_of(
                self._dominates(high, part)
                if self._never_raises_h(part)
                else Attempt(False, f"scale or round may raise {part.label}")
                for part in low.parts
            )
        if isinstance(high, Max):
            parts = filter(self._never_lowers_h, high.parts)
            return _any_of((self._dominates(part, low) for part in parts), low)
        try:
            pair = self._translation(high), self._translation(low)
        except UntranslatableError as error:
            return Attempt(False, str(error))
        return self._attempt(prove_dominates(*pair, self._seconds_left()))

    def _stays_consistent(self, heuristic: Heuristic[Any]) -> bool:
        """Whether values that are at most 1 apart stay so when they are scaled and rounded."""
        if heuristic.scale > 1 or heuristic.round is None:
            return heuristic.scale <= 1
        # Rounding forgives noise, and could forgive one end of an arc but not the other.
        if (ceiling := self._ceiling(heuristic)) is None:
            return False
        adjusted = heuristic.adjusted(Estimator(Itself(), 1), self._survey.domain)
        steps = np.diff(adjusted.estimate_all(np.arange(ceiling + 1).reshape(-1, 1)))
        return bool(np.isin(steps, (0, 1)).all())

    def _is_adjusted_no_lower(self, high: Heuristic[Any], low: Heuristic[Any]) -> bool:
        is_alike = high.round == low.round and high.scale >= low.scale
        return is_alike or (self._never_lowers_h(high) and self._never_raises_h(low))

    def _never_lowers_h(self, heuristic: Heuristic[Any]) -> bool:
        is_safe = heuristic.round is None or self._ceiling(heuristic) is not None
        return heuristic.scale >= 1 and is_safe

    def _never_raises_h(self, heuristic: Heuristic[Any]) -> bool:
        is_safe = heuristic.round is None or self._ceiling(heuristic) is not None
        return heuristic.scale <= 1 and is_safe

    def _ceiling(self, heuristic: Heuristic[Any]) -> int | None:
        """A bound on h before it is scaled and rounded, if that is always a whole number."""
        if not isinstance(heuristic, Max):
            try:
                return self._translation(heuristic).ceiling
            except UntranslatableError:
                return None
        ceilings = []
        for part in heuristic.parts:
            ceiling = self._ceiling(part)
            if ceiling is None or part.scale > 1 or (part.scale < 1 and not part.round):
                return None
            ceilings.append(ceiling)
        return max(ceilings)

    def _translation(self, heuristic: Heuristic[Any]) -> Translation:
        if heuristic not in self._translations:
            domain, goal = self._survey.domain, self._survey.goal
            if isinstance(heuristic, UsersHeuristic):
                translation = heuristic.translation(domain, goal)
            else:
                translation = _built_in(heuristic, self._shape, domain.unpack(goal[0]))
            self._compare(heuristic, translation)
            self._translations[heuristic] = translation
        return self._translations[heuristic]

    def _compare(self, heuristic: Heuristic[Any], translation: Translation) -> None:
        """A safeguard that what is proved is the heuristic that searches would use."""
        domain, goal = self._survey.domain, self._survey.goal
        states = sample_states(domain.space(goal), domain.shape, goal[0], _COMPARED_STATES, 0)
        estimates = heuristic.build(domain, goal, self._survey.config.budget).estimate_all(states)
        for state, h in zip(domain.unpack_all(states).tolist(), estimates.tolist(), strict=True):
            value = translation.value(state)
            if value != h and not isnan(value):
                raise UntranslatableError(f"{heuristic.label} differs from its formula at {state}")

    def _attempt(self, result: ProofResult) -> Attempt:
        states = filter(None, (result.state, result.successor))
        leads = tuple(map(self._survey.domain.pack, states))
        return Attempt(result.status == "proved", result.reason, leads)

    def _seconds_left(self) -> float:
        self._survey.guard.check()
        if not self._is_announced:
            log.info("trying a proof, for up to %g s", self._seconds)
            self._is_announced = True
        return float(max(ceil(self._deadline - perf_counter()), 0))


def _built_in(heuristic: Heuristic[Any], shape: StateShape, goal: tuple[int, ...]) -> Translation:
    """There is a translation only if the formula takes every setting of the heuristic's own."""
    function = _zero if isinstance(heuristic, NoEstimate) else formula(heuristic.kind, shape)
    own = heuristic.checks.keys() - Heuristic.checks.keys()
    if function is None or not own <= inspect.signature(function).parameters.keys():
        raise UntranslatableError(f"{heuristic.kind} has no formula for the solver")
    return translate(function, shape, goal, {key: getattr(heuristic, key) for key in own})


def _zero(state: tuple[int, ...], goal: tuple[int, ...]) -> int:
    return 0


def _all_of(attempts: Iterable[Attempt]) -> Attempt:
    return next((attempt for attempt in attempts if not attempt.is_proved), Attempt(True))


def _any_of(attempts: Iterable[Attempt], low: Heuristic[Any]) -> Attempt:
    leads: tuple[State, ...] = ()
    for attempt in attempts:
        if attempt.is_proved:
            return attempt
        leads += attempt.leads
    return Attempt(False, f"no part of the maximum was shown to dominate {low.label}", leads)
