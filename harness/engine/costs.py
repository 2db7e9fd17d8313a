"""Adding and comparing costs. A difference counts as noise only if rounding can explain it."""

from harness.compiler import Array, helper
from harness.compiler.bits import bits_float, float_bits

ROUNDING = 2.0**-52
"""The most that one operation on floats is off by, as a share of its result."""

SUM_TOLERANCE = 8 * ROUNDING
"""How far apart `add_cost` can put two sums that should be equal, however long they are."""

# Priorities lose so many of a float's 52 bits, so that those that should be equal tie.
_FEW_BITS, _MANY_BITS = 4, 22


@helper
def add_cost(g: float, lost: float, cost: float) -> tuple[float, float]:
    """Kahan's summation: the new g, and the part of it that rounding has lost so far.

    The lost part is added back at the next step, so the error does not grow with a path's length.
    """
    if cost == 0:  # Adding the lost part alone could move g.
        return g, lost
    step = cost + lost
    total = g + step
    return total, step - (total - g)


@helper
def cost_at(costs: Array | None, index: int) -> float:
    """An entry of a table of costs. With no table the cost is 1, and nothing is read."""
    if costs is None:
        return 1
    return costs[index]


@helper
def tolerance_of(terms: int) -> float:
    """The relative error of a plain sum of so many terms, such as a user's table of distances."""
    return ROUNDING * min(64 + terms, 1 << 18)


@helper
def noise_in(cost: float, tolerance: float) -> float:
    """How far rounding may have moved a cost. Whole numbers always stay apart."""
    return min(cost * tolerance, 0.5)


@helper
def cheaper(cost: float, other: float, tolerance: float = SUM_TOLERANCE) -> bool:
    """Whether `cost` is below `other` by more than rounding.

    >>> cheaper(0.3, 0.1 + 0.2), cheaper(1e9 + 1, 1e9 + 1.0001)
    (False, True)
    """
    return cost + noise_in(cost, tolerance) < other


@helper
def _bits_dropped(priority: float, cost_gap: float) -> int:
    """As many as leave two path costs apart if they differ by `cost_gap`, or by 1."""
    if priority < cost_gap * 2.0 ** (50 - _MANY_BITS):
        return _MANY_BITS
    return _FEW_BITS if priority < 2.0 ** (50 - _FEW_BITS) else 0


@helper
def rounded(priority: float, cost_gap: float) -> float:
    """A priority without its noise."""
    step = 1 << _bits_dropped(priority, cost_gap)
    return bits_float((float_bits(priority) + (step >> 1)) & -step)


@helper
def may_be_cheaper(priority: float, cost: float, cost_gap: float) -> bool:
    """Whether a bound that is made of `rounded` priorities leaves room for a cheaper path."""
    return cheaper(priority, cost, ROUNDING * (2 << _bits_dropped(cost, cost_gap)))
