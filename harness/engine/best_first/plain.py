"""The two commonest searches, with their rules as constants, which cost the loop nothing."""

from harness.compiler import helper
from harness.engine.best_first.loop import Variant
from harness.engine.protocols import UNBOUNDED
from harness.engine.rules import BY_F, LOW_H, NO_PATHMAX, OLDEST, Order, Rules


class PlainAStar(Variant):
    def assume(self, rules: Rules) -> Rules:
        return _plain_rules(rules, 1.0, LOW_H)


class PlainUniformCost(Variant):
    def assume(self, rules: Rules) -> Rules:
        return _plain_rules(rules, 0.0, OLDEST)


@helper
def _plain_rules(given: Rules, h_weight: float, ties: int) -> Rules:
    order = Order(BY_F, 1.0, h_weight, False, ties + 0, 1, 0, given.order.cost_gap, 0.0)
    tolerance, pathmax = given.g_tolerance, NO_PATHMAX + 0
    return Rules(
        order, True, False, False, True, False, UNBOUNDED, False, False, tolerance, False, pathmax
    )
