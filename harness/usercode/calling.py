"""Calls a user's heuristic as Python, on one state or on an array of them, and times it."""

from collections.abc import Callable
from time import perf_counter
from typing import NamedTuple

import numpy as np

from harness.compiler import Array, Record
from harness.declarations.domain import Domain
from harness.engine.protocols import Goal
from harness.errors import UserCodeError
from harness.usercode.forms.signatures import Function
from harness.usercode.frames import calls_users_code
from harness.usercode.loading import PASSED_ON, blame
from harness.usercode.values import usable

METER = np.dtype([("calls", np.float64), ("seconds", np.float64)])


class Caller(NamedTuple):
    """Makes the engine's estimates of a `function(state, goal)`."""

    label: str
    domain: Domain
    clip: bool
    meter: Record
    advice: str = ""  # to add to an exception's message

    def on_states(self, function: Function, goal: Goal) -> Callable[..., float]:
        label, domain, clip, meter, advice = self
        unpack, target = domain.unpack, domain.goal_argument(goal)
        readings = meter.base.view(np.float64).data

        @calls_users_code
        def estimate(*state: int) -> float:
            value = unpack(state)
            began = perf_counter()
            try:
                h = function(value, target)
            except PASSED_ON:
                raise
            except BaseException as error:
                raise blame(error, f"on the state {domain.write(state)}{advice}") from error
            readings[1] += perf_counter() - began
            readings[0] += 1
            return h if type(h) is int and 0 <= h < 1e300 else usable(h, label, domain, state, clip)

        return estimate

    def on_arrays(self, function: Function, goal: Goal) -> Callable[[Array], Array]:
        label, domain, clip, meter, _ = self
        target = domain.goal_argument(goal)

        @calls_users_code
        def estimate_all(states: Array) -> Array:
            values, began = domain.unpack_all(states), perf_counter()
            try:
                returned = function(values, target)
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
                    f"{label} returned the shape {estimates.shape} for {len(states)} states: "
                    "with heuristic.batch=true it must return one value for each"
                )
            estimates = np.maximum(estimates, 0) if clip else estimates
            for index in np.flatnonzero(~(estimates >= 0))[:1]:
                usable(
                    float(estimates.flat[index]),
                    label,
                    domain,
                    tuple(states[index].tolist()),
                    False,
                )
            return estimates.reshape(-1)

        return estimate_all
