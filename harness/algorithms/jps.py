"""Jump point search (Harabor and Grastien): A* on the space in `harness/domains/grid/jumps.py`."""

from dataclasses import replace
from typing import cast

import numpy as np

from harness.compiler import Array
from harness.declarations.algorithm import Conditions, Guarantees
from harness.declarations.best_first import BestFirstAlgorithm
from harness.declarations.domain import Domain
from harness.declarations.instances import Instance
from harness.domains.grid.domain import GridDomain
from harness.domains.grid.jumps import NO_DIRECTION, JumpSpace, fill_in, most_jumps, write_cells
from harness.engine.best_first.searcher import BestFirstSearcher
from harness.engine.best_first.series import Series
from harness.engine.best_first.workspace import Workspace
from harness.engine.driver import Expansions, Query, Searcher, Setup
from harness.engine.estimators import Estimator
from harness.engine.events import Report
from harness.engine.limits import Budget
from harness.engine.memory import state_array
from harness.engine.outcome import Outcome, Status
from harness.engine.protocols import Evaluator, Node, State
from harness.errors import NotApplicableError

_MEAN_JUMP = 16.0  # cells; it only sizes the days of OPEN


class JumpPointSearch(BestFirstAlgorithm):
    """Runs A* on a map, and expands only the cells at which a shortest path may turn."""

    kind = "jps"
    aliases = ("jump_point_search",)
    ties = "auto"
    duplicates = "drop"

    def validate(self, instance: Instance, depth_bound: int | None, budget: Budget) -> None:
        domain = instance.domain
        if not isinstance(domain, GridDomain):
            raise NotApplicableError(f"{self.kind} needs a map, and cannot search {domain.name}")
        for is_unmet, need in (
            (domain.moves != 8 or domain.cut_corners, "8 moves that cut no corners"),
            (not domain.shape.is_undirected, "a map with no terrain costs and no water"),
            (depth_bound is not None, "no depth_bound"),
        ):
            if is_unmet:
                raise NotApplicableError(f"{self.kind} needs {need}")

    def guarantees(self, given: Conditions) -> Guarantees:
        return Guarantees.complete_and(optimal=given.admissible)

    def searcher(self, domain: Domain, setup: Setup) -> Searcher:
        grid, listener = cast(GridDomain, domain), setup.listener

        def tell(report: Report) -> bool:
            node = report.node._replace(state=report.node.state[:1])
            return listener is not None and listener(report._replace(node=node))

        shape = replace(
            setup.shape, words=2, branching_factor=most_jumps(grid), mean_cost=_MEAN_JUMP
        )
        setup = setup._replace(shape=shape, listener=listener and tell)
        return JumpSearcher(setup, self.workspace(setup), JumpSpace.new(grid))

    def explain_order(self) -> str:
        return f"Only jump points join OPEN. {super().explain_order()}"


class JumpSeries(Series):
    def root_at(self, start: State) -> State:
        return start[0], NO_DIRECTION + 0

    def write_path(self, paths: Array, first: int) -> int:
        return write_cells(
            self.search.space, self.search.tree, self.search.counts.found, paths, first
        )


class JumpSearcher(BestFirstSearcher):
    """Inside it, a state has a second word, which is the direction of its last jump."""

    series_class = JumpSeries

    def __init__(self, setup: Setup, workspace: Workspace, jumps: JumpSpace) -> None:
        super().__init__(setup, workspace)
        self._jumps = jumps
        self._fill_in = fill_in.bind(jumps, workspace.tree, 0, state_array(1, 0))

    def start(self, query: Query) -> None:
        given = query.estimator
        on_cell = OnCell(given.fastest)
        estimator = Estimator(on_cell, 2, given.admissible, given.consistent, inline=True)
        starts = np.array([[query.starts[0, 0], NO_DIRECTION]])
        super().start(Query(self._jumps._replace(goal=query.goal[0][0]), estimator, starts))

    def outcome(self, status: Status | None) -> Outcome:
        outcome = super().outcome(status)
        if outcome.path is not None:
            cells = state_array(1, int(outcome.claimed_cost or 0) + 2)
            goal = int(self.workspace.counts["found"])
            outcome.path = cells[: self._fill_in(self._jumps, self.workspace.tree, goal, cells)]
        return outcome

    def expansions(self, is_backward: bool = False) -> Expansions | None:
        expansions = super().expansions(is_backward)
        return expansions and (np.ascontiguousarray(expansions[0][:, :1]), expansions[1])

    def is_stale(self, node: Node, is_backward: bool) -> bool:
        return super().is_stale(node._replace(state=(*node.state, 0)), is_backward)


class OnCell(Evaluator):
    heuristic: Evaluator

    def estimate(self, state: State) -> float:
        return self.heuristic.estimate((state[0],))

    def toward(self, goal: State) -> "OnCell":
        return OnCell(self.heuristic.toward(goal))
