"""A user's own heuristic function, as a heuristic for the engine."""

import logging
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from time import perf_counter
from typing import Any

import numpy as np

from harness.compiler import Array, Record, record
from harness.declarations.domain import Domain
from harness.engine.estimators import Estimator, FromPython
from harness.engine.limits import OutOfTime
from harness.engine.protocols import Goal
from harness.errors import UserCodeError
from harness.usercode.frames import calls_users_code
from harness.usercode.jit import METER, Translation, translate
from harness.usercode.loading import PASSED_ON, Reference, blame
from harness.usercode.values import usable

log = logging.getLogger(__name__)


@dataclass(eq=False)
class UserFunction:
    """`h(state, goal, **args)`: a `FILE.py:NAME`, or a function given to the Python API."""

    source: Reference | Callable[..., Any]
    args: Mapping[str, Any] = field(default_factory=dict)
    batch: bool = False
    clip: bool = False
    may_compile: bool = True
    has_namesake: bool = False  # in another folder, so that its label needs the whole path

    def __post_init__(self) -> None:
        self._translations: dict[object, Translation | None] = {}
        self._lock = threading.Lock()
        self._is_announced = False

    def __str__(self) -> str:
        if isinstance(self.source, Reference):
            return (
                f"{self.source.path}:{self.source.name}" if self.has_namesake else str(self.source)
            )
        return getattr(self.source, "__name__", type(self.source).__name__)

    @cached_property
    def function(self) -> Callable[..., Any]:
        function = self.source.load() if isinstance(self.source, Reference) else self.source
        if not callable(function):
            raise UserCodeError(f"{self} is {type(function).__name__}, not a function")
        return function

    def estimator(self, domain: Domain, goal: Goal) -> Estimator:
        meter, words = record(METER), domain.shape.words
        if self.batch:
            estimate_all = self._on_arrays(domain, goal, meter)
            one = FromPython(lambda *state: float(estimate_all(np.array([state]))[0]))
            return Estimator(
                one, words, estimate_batch=estimate_all, calls_python=True, meters=(meter,)
            )
        estimate = self._on_states(domain, goal, meter)
        if translation := self._translation(domain, goal, estimate):
            return Estimator(
                translation.heuristic(goal[0], estimate, meter), words, meters=(meter,)
            )
        return Estimator(FromPython(estimate), words, calls_python=True, meters=(meter,))

    def compiles(self, domain: Domain, goal: Goal) -> bool:
        try:
            return not self.estimator(domain, goal).calls_python
        except OutOfTime:
            return False

    def _translation(
        self, domain: Domain, goal: Goal, estimate: Callable[..., float]
    ) -> Translation | None:
        # Each goal of a puzzle may take the function down other branches, so each is tried.
        key = (
            domain.layout,
            goal if domain.shape.numbered_states is None and domain.layout else None,
        )
        with self._lock:
            if key not in self._translations:
                self._translations[key] = None  # it stays so if the function hangs when tried
                if not self.may_compile:
                    translation, reason = None, "heuristic.compile is false"
                else:
                    translation, reason = translate(
                        self.function, self.args, domain, goal, estimate
                    )
                log.info(
                    "%s is %s", self, "compiled" if translation else f"called as Python: {reason}"
                )
                self._translations[key] = translation
            return self._translations[key]

    def _on_states(self, domain: Domain, goal: Goal, meter: Record) -> Callable[..., float]:
        function, args, unpack = self.function, dict(self.args), domain.unpack
        target, readings = domain.goal_argument(goal), meter.base.view(np.float64).data

        @calls_users_code
        def estimate(*state: int) -> float:
            value = unpack(state)
            began = perf_counter()
            try:
                h = function(value, target, **args)
            except PASSED_ON:
                raise
            except BaseException as error:
                raise blame(error, f"on the state {domain.write(state)}") from error
            readings[1] += perf_counter() - began
            readings[0] += 1
            return (
                h
                if type(h) is int and 0 <= h < 1e300
                else usable(h, self, domain, state, self.clip)
            )

        return estimate

    def _on_arrays(self, domain: Domain, goal: Goal, meter: Record) -> Callable[[Array], Array]:
        function, target = self.function, domain.goal_argument(goal)
        with self._lock:
            if not self._is_announced:
                self._is_announced = True
                log.info("%s is called as Python, on arrays of states", self)

        @calls_users_code
        def estimate_all(states: Array) -> Array:
            values, began = domain.unpack_all(states), perf_counter()
            try:
                returned = function(values, target, **self.args)
                tensor_or_array = returned.detach() if hasattr(returned, "detach") else returned
                estimates = np.asarray(tensor_or_array).astype(float)
            except PASSED_ON:
                raise
            except BaseException as error:
                first = domain.write(tuple(states[0].tolist()))
                raise blame(error, f"on {len(states)} states, the first {first}") from error
            meter["seconds"] += perf_counter() - began
            meter["calls"] += 1
            is_lone_value = estimates.size == len(states) == 1
            if estimates.shape not in ((len(states),), (len(states), 1)) and not is_lone_value:
                raise UserCodeError(
                    f"{self} returned the shape {estimates.shape} for {len(states)} states: "
                    "with heuristic.batch=true it must return one value for each"
                )
            estimates = np.maximum(estimates, 0) if self.clip else estimates
            for index in np.flatnonzero(~(estimates >= 0))[:1]:
                usable(estimates.flat[index], self, domain, tuple(states[index].tolist()), False)
            return estimates.reshape(-1)

        return estimate_all
