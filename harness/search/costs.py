"""Comparing costs. The tolerance for rounding lives here and nowhere else."""

from harness.compiler import helper
from harness.compiler.bits import bits_float, float_bits

TOLERANCE = 1e-9
_DROPPED_BITS = 22  # of a float's 52, which leaves steps of about TOLERANCE


@helper
def with_slack(cost: float) -> float:
    """The most that rounding can have made of a cost. Whole numbers always stay apart."""
    return cost + min(cost * TOLERANCE, 0.5)


@helper
def without_slack(cost: float) -> float:
    """What a finite cost must be below to be `cheaper` than this one."""
    return cost - min(cost * TOLERANCE, 0.5)


@helper
def cheaper(cost: float, other: float) -> bool:
    """Whether `cost` is below `other` by more than rounding.

    >>> cheaper(0.3, 0.1 + 0.2), cheaper(1e12, 1e12 + 1)
    (False, True)
    """
    return with_slack(cost) < other


@helper
def rounded(cost: float) -> float:
    """A cost without its rounding noise, so that equal priorities tie exactly."""
    if cost > 0.5 / TOLERANCE:
        return cost
    return bits_float((float_bits(cost) + (1 << _DROPPED_BITS - 1)) & -(1 << _DROPPED_BITS))
