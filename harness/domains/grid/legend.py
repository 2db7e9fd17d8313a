"""What it costs to enter a cell, by the symbol that a map shows there."""

from collections.abc import Mapping
from math import inf, isnan, nan

from harness.errors import InputError
from harness.formats.files import quoted
from harness.formats.numerals import is_number

WATER = "W"
_DEFAULT_COSTS = dict.fromkeys(". GSE" + WATER, 1.0) | dict.fromkeys("@OT#X%\u2588", inf)
# A small `o` is left out: people use it for open ground as often as for an obstacle.
_SMALL_LETTERS = {symbol.lower(): cost for symbol, cost in _DEFAULT_COSTS.items() if symbol != "O"}


class Legend:
    """The user's symbols over the usual ones. A cost is inf for a wall, and NaN if unknown."""

    def __init__(self, given: Mapping[str, float | None] | None) -> None:
        self.given = {str(symbol): _cost(symbol, cost) for symbol, cost in (given or {}).items()}
        other_case = {symbol.swapcase(): cost for symbol, cost in self.given.items()}
        self._costs = _SMALL_LETTERS | other_case | _DEFAULT_COSTS | self.given

    def mark(self, symbol: str) -> None:
        """Take a symbol that marks the start or the goal for open ground, unless it has a cost."""
        if not self.knows(symbol):
            self._costs[symbol] = 1.0

    def cost(self, symbol: str) -> float:
        return self._costs.get(symbol, nan)

    def cost_of_number(self, number: float) -> float:
        """A number is its own cost, but people write 0 and -1 for walls and for floor alike."""
        return self.given.get(f"{number:g}", number if number > 0 else nan)

    def knows(self, symbol: str) -> bool:
        return not isnan(self.cost(symbol))

    def is_water(self, symbol: str) -> bool:
        return symbol.upper() == WATER and self.given.keys().isdisjoint([symbol, WATER])


def why_unknown(symbol: str) -> str:
    if is_number(symbol) and symbol[-1].isdecimal():
        return (
            f"{quoted(symbol)} could mean a wall or open ground: say which with instances.legend, "
            "as in '{0:1,1:null}' or '{0:null}'"
        )
    return (
        f"unknown symbol {quoted(symbol)}: give its cost, or null for a wall, in instances.legend"
    )


def _cost(symbol: str, cost: object) -> float:
    if cost is None or str(cost).lower() in ("none", "wall"):
        return inf
    if isinstance(cost, bool) or not isinstance(cost, int | float) or not cost >= 0:
        raise InputError(
            f"instances.legend gives {quoted(symbol)} the cost {quoted(cost)}: "
            "a cost is a number from 0 up, or null for a wall"
        )
    return float(cost)
