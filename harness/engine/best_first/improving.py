"""Best-first search that keeps improving on its solution until it has proved the optimum."""

from math import inf
from time import perf_counter

import numpy as np

from harness.compiler import Record, record
from harness.engine.best_first.loop import Search, Variant, reason_if_stale
from harness.engine.best_first.searcher import BestFirstSearcher
from harness.engine.best_first.workspace import Workspace
from harness.engine.costs import cheaper
from harness.engine.driver import Expansions, Query, Setup
from harness.engine.events import Reason
from harness.engine.outcome import EXHAUSTED, FOUND, Improvement, Outcome, Status
from harness.engine.protocols import Node


class ImprovingSearcher(BestFirstSearcher):
    """Goes on after a solution, and drops the nodes that cannot lead to a cheaper one."""

    improves_solutions = True

    def __init__(self, setup: Setup, workspace: Workspace) -> None:
        self._best = record([("cost", float)])
        super().__init__(setup, workspace, lambda _: Bounding(self._best))

    def start(self, query: Query) -> None:
        self._best["cost"] = inf
        self._places: list[int] = []  # of the solutions in the tree
        self._improvements: list[Improvement] = []
        super().start(query)

    def advance(self, until: int) -> int:
        while (reason := super().advance(until)) == FOUND:
            self._places.append(int(self.workspace.counts["found"]))
            cost = self._best["cost"] = self.workspace.g_at(self._places[-1])
            seconds = perf_counter() - self.guard.began
            self._improvements.insert(0, Improvement(cost, seconds, self.expanded()))
        return FOUND if reason == EXHAUSTED and self._places else reason

    def outcome(self, status: Status | None) -> Outcome:
        outcome = super().outcome(status)
        if self._places:  # A search that reached a limit still has its best path so far.
            outcome.path = self.workspace.path_to(self._places[-1])
            outcome.claimed_cost, outcome.improvements = self._best["cost"], self._improvements
        return outcome

    def expansions(self, is_backward: bool = False) -> Expansions | None:
        states, costs = self.workspace.expansions(ended_at_goal=False)
        kept = np.delete(states, self._places, axis=0), np.delete(costs, self._places)
        return None if is_backward else kept


class Bounding(Variant):
    best: Record  # the cost of the best solution so far

    def reason_to_drop(self, search: Search, node: Node) -> Reason:
        if not cheaper(node.g + node.h, self.best.cost):
            return Reason.BEATEN
        return reason_if_stale(search, node)
