"""Builds, grows and measures the memory of one best-first search."""

from collections.abc import Callable

import numpy as np

from harness.compiler import Array, kernel
from harness.engine.best_first.loop import Search
from harness.engine.closed_lists import ClosedList
from harness.engine.closed_lists.best_g import BestG
from harness.engine.closed_lists.expanded import ExpandedOnly
from harness.engine.driver import Expansions, Query, Setup
from harness.engine.events import observer_for
from harness.engine.open_lists import OpenList
from harness.engine.open_lists.buckets import MOST_H, Buckets
from harness.engine.open_lists.calendar import Calendar
from harness.engine.outcome import COUNTS
from harness.engine.protocols import NO_PARENT, Evaluator, Node
from harness.engine.rules import BY_F, LOW_H, Order, Rules
from harness.engine.tree import Tree, copy_path

_DAYS_PER_MOVE = 256


class Workspace:
    """OPEN, CLOSED and the tree.

    With `drops_late`, duplicates are dropped when they leave OPEN and not when they are generated.
    `has_own_keys` says that a variant pushes nodes under other keys than the order gives.
    """

    has_plain_tree = True

    def __init__(
        self,
        setup: Setup,
        rules: Rules,
        *,
        expansions_per_step: int = 1,
        drops_late: bool = False,
        has_own_keys: bool = False,
        is_backward: bool = False,
        open_list: OpenList | None = None,
    ) -> None:
        shape, self.rules = setup.shape, rules
        self.branching_factor = expansions_per_step * shape.branching_factor + 1
        self.tree = Tree.new(shape.words, shape.unit_costs)
        self._name_ranks = setup.name_ranks
        self.open_list = open_list or _new_open_list(setup, rules.order, has_own_keys)
        self.closed_list = _new_closed_list(setup, rules, drops_late)
        self.observer = observer_for(setup.listener, shape.words, is_backward)
        self.counts_and_zeros = np.zeros(2, COUNTS)
        self.counts = self.counts_and_zeros[0]
        self._is_stale: Callable[..., bool] | None = None
        # These two compile now, while no clock is running.
        self._copy_path = copy_path.bind(self.tree, 0, self.tree.states)
        self.closed_list._index(self.tree)

    def reset(self, query: Query, heuristic: Evaluator) -> None:
        """The loop clears the rest when it finds the counts at zero."""
        self.counts_and_zeros[0] = self.counts_and_zeros[1]
        self._space, self._heuristic = query.space, heuristic
        # Clearing a large hash table would cost an easy query more than its search.
        self.closed_list = self.closed_list._to_reuse(self.tree)
        if len(query.starts) > 1:
            self.open_list = self.open_list._grown(len(query.starts), np.inf)
        self._link()

    def grow(self, limit: float, spare: float) -> None:
        del self.search  # It holds the old arrays, which should be freed as they are replaced.
        self.tree = self.tree._grown(2, limit)
        self.open_list = self.open_list._grown(self.branching_factor, limit)
        self.closed_list = self.closed_list._grown(self.tree, self.branching_factor, limit, spare)
        self.closed_list._index(self.tree)
        self._link()

    def _link(self) -> None:
        self.search = Search(
            self._space,
            self._heuristic,
            self.rules,
            self.open_list,
            self.closed_list,
            self.tree,
            self.counts,
            self.observer,
            self._name_ranks,
            self.branching_factor,
        )

    def bytes_used(self) -> int:
        in_table = self.closed_list._bytes_used(self.rules, self.tree)
        return self.tree._bytes_used() + self.open_list._bytes_used() + in_table

    def bytes_per_expansion(self) -> int:
        return self.branching_factor * (16 * self.tree.states.shape[1] + 140)

    def g_at(self, place: int) -> float:
        return float(self.tree.links[place]["g"])

    def path_to(self, place: int) -> Array:
        """The states from the root to a node of the tree."""
        length = 0 if place == NO_PARENT else int(self.tree.links[place]["depth"]) + 1
        path = np.empty((length, self.tree.states.shape[1]), np.int64)
        self._copy_path(self.tree, place, path)
        return path

    def expansions(self, ended_at_goal: bool) -> Expansions:
        count = int(self.tree.size["nodes"]) - ended_at_goal
        return self.tree.states[:count], self.tree.links["g"][:count]

    def is_stale(self, node: Node) -> bool:
        arguments = self.closed_list, self.rules, self.tree, node
        self._is_stale = self._is_stale or _is_stale.bind(*arguments)
        return self._is_stale(*arguments)


@kernel
def _is_stale(closed_list: ClosedList, rules: Rules, tree: Tree, node: Node) -> bool:
    return closed_list.is_stale(rules, tree, node)


def _new_closed_list(setup: Setup, rules: Rules, drops_late: bool) -> ClosedList:
    if rules.keeps_duplicates:
        return ClosedList()
    shape = setup.shape
    return ExpandedOnly.new() if drops_late else BestG.new(shape.words, shape.numbered_states)


def _new_open_list(setup: Setup, order: Order, has_own_keys: bool) -> OpenList:
    """Buckets are the fastest, and serve A*'s order wherever g and h are small whole numbers."""
    shape, ceiling = setup.shape, setup.estimator.ceiling
    is_astar = order == Order(g_weight=1.0, h_weight=1.0, ties=LOW_H, cost_gap=order.cost_gap)
    is_whole = shape.unit_costs and ceiling is not None and ceiling < MOST_H
    if is_astar and is_whole and not has_own_keys and not shape.numbered_states:
        return Buckets.new(shape.words)
    step = order.g_weight * shape.mean_cost if order.scheme == BY_F else 0
    days_per_unit = _DAYS_PER_MOVE / (step or shape.mean_cost or 1)
    return Calendar.new(shape.words, days_per_unit, order.newest_first())
