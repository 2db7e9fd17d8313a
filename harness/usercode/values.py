"""Checks what a user's heuristic returns."""

from numbers import Real
from typing import Any

import numpy as np

from harness.declarations.domain import Domain
from harness.engine.protocols import State
from harness.errors import UserCodeError


def usable(h: Any, function: object, domain: Domain, state: State, clip: bool) -> float:
    """What a user's heuristic returned, as a float that is not negative."""
    try:
        value = float(h if isinstance(h, Real) or not hasattr(h, "item") else h.item())
    except (TypeError, ValueError, OverflowError, RuntimeError):
        value = np.nan
    if not isinstance(h, str | bytes) and (value >= 0 or (clip and value < 0)):
        return max(value, 0.0)
    rule = "h must be a number"
    if value < 0:
        rule = "h must not be negative (heuristic.clip=true makes it 0)"
    shown = value if value < 0 or isinstance(h, float) else repr(h)[:60]
    raise UserCodeError(f"{function} returned {shown} on the state {domain.write(state)}: {rule}")
