"""Builds, grows and measures the memory of one best-first search."""

from dataclasses import dataclass

import numpy as np

from harness.compiler import Column, Part, record
from harness.search.best_first import Search
from harness.search.driver import Shape
from harness.search.estimators import Estimator
from harness.search.frontiers.buckets import MOST_F, MOST_H, Buckets
from harness.search.frontiers.calendar import Calendar
from harness.search.outcome import COUNTS
from harness.search.protocols import NO_PARENT
from harness.search.reached import Closed, Labels
from harness.search.rules import BY_VALUE, LOW_H, Order, Rules
from harness.search.tree import Tree, copy_path

_DAYS_PER_MOVE = 256
_NO_COUNTS = record(COUNTS).item()


@dataclass
class Workspace:
    rules: Rules
    frontier: Part
    reached: Part
    tree: Tree
    fanout: int

    def __post_init__(self) -> None:
        self._counts = np.zeros(1, COUNTS)
        self.counts = self._counts[0]

    @staticmethod
    def new(
        shape: Shape, rules: Rules, fanout: int, closed_only: bool = False, buckets: bool = False
    ) -> "Workspace":
        tree = Tree.new(shape.words, shape.unit_costs)
        reached = Closed.new() if closed_only else Labels.new(shape.words, shape.numbered_states)
        order = rules.order
        step = order.g_weight * shape.mean_cost if order.scheme == BY_VALUE else 0
        days_per_unit = _DAYS_PER_MOVE / (step or shape.mean_cost or 1)
        frontier = (
            Buckets.new(shape.words)
            if buckets
            else Calendar.new(shape.words, days_per_unit, order.newest_first())
        )
        return Workspace(rules, frontier, reached, tree, fanout)

    def search(self, space: Part, heuristic: Part) -> Search:
        parts = self.frontier, self.reached, self.tree, self.counts
        return Search(space, heuristic, self.rules, *parts, self.fanout)

    def reset(self) -> None:
        """The loop clears the rest when it finds the counts at zero."""
        self._counts[0] = _NO_COUNTS
        # Clearing a large hash table would cost an easy query more than its search.
        self.reached = self.reached._to_reuse(self.tree)

    def make_room_for(self, roots: int) -> None:
        if roots > len(self.frontier.states):
            self.frontier = self.frontier._grown(roots, np.inf)

    def grow(self, limit: float, spare: float) -> None:
        self.tree = self.tree._grown(2, limit)
        self.frontier = self.frontier._grown(self.fanout, limit)
        self.reached = self.reached._grown(self.tree, self.fanout, limit, spare)
        self.reached._index(self.tree)

    def bytes_used(self) -> int:
        in_table: int = self.reached._bytes_used(self.rules, self.tree)
        return self.tree._bytes_used() + self.frontier._bytes_used() + in_table

    def bytes_per_expansion(self) -> int:
        return self.fanout * (16 * self.tree.states.shape[1] + 140)

    def path_to(self, place: int) -> Column:
        """The states from the root to a node of the tree."""
        length = 0 if place == NO_PARENT else int(self.tree.links[place]["depth"]) + 1
        path = np.empty((length, self.tree.states.shape[1]), np.int64)
        self._copy_path(self.tree, place, path)
        return path

    def compile(self) -> None:
        self._copy_path = copy_path.bind(self.tree, 0, self.tree.states)
        self.reached._index(self.tree)

    def expansions(self, ended_at_goal: bool) -> tuple[Column, Column]:
        count = int(self.tree.size["nodes"]) - ended_at_goal
        return self.tree.states[:count], self.tree.links["g"][:count]


def fits_buckets(shape: Shape, order: Order, estimator: Estimator) -> bool:
    """Whether this is plain A* with whole numbers so small that `Buckets` can hold it."""
    ceiling = estimator.ceiling
    return (
        order == Order(g_weight=1.0, h_weight=1.0, ties=LOW_H)
        and shape.unit_costs
        and shape.diameter is not None
        and ceiling is not None
        and ceiling <= MOST_H
        and shape.diameter + 2 * ceiling < MOST_F  # the most that a successor's f can be
    )
