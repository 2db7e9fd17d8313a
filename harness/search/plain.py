"""The two commonest searches, with their rules as constants, which cost the loop nothing."""

from typing import NamedTuple

from harness.compiler import helper, part
from harness.search.best_first import Variant
from harness.search.rules import BY_VALUE, LOW_H, OLDEST, UNBOUNDED, Order, Rules


@part(Variant)
class PlainAStar(NamedTuple):
    nothing: None = None

    def assume(self, rules: Rules) -> Rules:
        return _plain_rules(1.0, LOW_H)


@part(Variant)
class PlainUniformCost(NamedTuple):
    nothing: None = None

    def assume(self, rules: Rules) -> Rules:
        return _plain_rules(0.0, OLDEST)


@helper
def _plain_rules(h_weight: float, ties: int) -> Rules:
    order = Order(BY_VALUE, 1.0, h_weight, False, ties + 0, 1, 0)
    return Rules(order, True, False, False, True, False, UNBOUNDED, False, False)
