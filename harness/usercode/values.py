"""Checks what a user's heuristic returns."""

from numbers import Real
from typing import Any

from harness.declarations.domain import Domain
from harness.engine.protocols import State
from harness.errors import UserCodeError


def as_number(h: Any) -> float | None:
    """A number, or an array or a tensor with one item, as a float. None for NaN and the rest."""
    try:
        value = float(h if isinstance(h, Real) or not hasattr(h, "item") else h.item())
    except (TypeError, ValueError, OverflowError, RuntimeError):
        return None
    return None if isinstance(h, str | bytes) or value != value else value


def usable(h: Any, function: object, domain: Domain, state: State, clip: bool) -> float:
    """What a user's heuristic returned, as a float that is not negative."""
    value = as_number(h)
    if value is not None and (value >= 0 or clip):
        return max(value, 0.0)
    shown, rule = repr(h)[:60], "h must be a number"
    if value is not None:
        shown, rule = str(value), "h must not be negative (heuristic.clip=true makes it 0)"
    raise UserCodeError(f"{function} returned {shown} on the state {domain.write(state)}: {rule}")
