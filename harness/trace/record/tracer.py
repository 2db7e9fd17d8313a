"""Makes the trace of an instance, by listening to its search."""

from contextlib import nullcontext
from itertools import islice
from typing import Any

import numpy as np

from harness.declarations.instances import Instance
from harness.domains.grid.domain import GridDomain
from harness.engine.driver import Searcher
from harness.engine.events import Reason, Report
from harness.engine.limits import OutOfTime
from harness.engine.means_ends.searcher import MeansEndsSearcher
from harness.engine.outcome import LIMITS, Status
from harness.errors import InputError, UserCodeError
from harness.run.cells import Cell
from harness.run.solver import Solver
from harness.trace import wording
from harness.trace.model import Action, ListsAtStep, Step, Trace, TracedNode, TracedTree
from harness.trace.options import MAP_STEPS, USUAL_STEPS
from harness.trace.record.coverage import Coverage, coverage_of
from harness.trace.record.graphs import drawn_graph
from harness.trace.record.journal import Journal
from harness.trace.record.means_ends import means_ends_steps
from harness.trace.record.moves import label_edges
from harness.trace.record.recorder import StepRecorder
from harness.usercode.watchdog import watching


def trace_instance(
    cell: Cell, instance: Instance, steps: int | None, shows_rejected: bool = False
) -> tuple[Trace, Coverage | None]:
    """The trace, and for a grid the cells that were expanded. With no `steps`, the usual cut."""
    most = steps or (MAP_STEPS if isinstance(instance.domain, GridDomain) else USUAL_STEPS)
    try:
        with watching(cell.limits.seconds) if cell.runs_users_code else nullcontext():
            trace, coverage = _trace(cell, instance, most, shows_rejected)
    except OutOfTime:
        raise InputError("one call of your code took longer than limits.seconds") from None
    return trace.cut_after(steps or USUAL_STEPS), coverage


def _trace(
    cell: Cell, instance: Instance, most: int, shows_rejected: bool
) -> tuple[Trace, Coverage | None]:
    path: list[Any] = []
    recorder = StepRecorder(Journal(instance.domain, cell.algorithm, shows_rejected), most)
    heard: Searcher | None = None

    def listen(report: Report) -> bool:
        nonlocal recorder, heard
        if solver.searcher and solver.searcher is not heard:  # The solver may have to begin again.
            recorder = StepRecorder(Journal(instance.domain, cell.algorithm, shows_rejected), most)
            heard = recorder.searcher = solver.searcher
            recorder.estimate = solver.estimator.estimate_all
        return recorder.hear(report)

    solver = Solver(cell, on_path=path.extend, listener=listen)
    row, searcher, coverage = solver.solve(instance), solver.searcher, None
    if row.status == Status.ERROR:
        raise UserCodeError(row.message)
    journal, steps, is_goal_tree = (
        recorder.journal,
        recorder.steps,
        isinstance(searcher, MeansEndsSearcher),
    )
    if isinstance(searcher, MeansEndsSearcher) and searcher.analysis.tree:
        walk = means_ends_steps(searcher, journal, row.status in LIMITS)
        steps = list(islice(walk, most + 1))
    elif not steps and row.status in LIMITS:
        raise OutOfTime
    elif not steps:
        steps = [_no_search(solver, instance, journal)]
    elif row.status not in LIMITS:
        recorder.end()
    if searcher and row.expanded is not None:  # Or else it was stopped in mid-step.
        coverage = coverage_of(instance, searcher, path)
    nodes = [node for node in journal.nodes if node.fates and node.first_step <= steps[-1].number]
    _mark_solution(nodes, path, steps[-1])
    heading = wording.title(cell, instance), wording.facts(cell, instance)
    trace = Trace(
        *heading, cell.algorithm.keeps_only_its_path, nodes, steps, most, row, is_goal_tree
    )
    trace.open_order = cell.algorithm.open_order
    if not is_goal_tree:
        label_edges(nodes, instance)
        trace.graph = drawn_graph(instance, nodes, solver.estimator if cell.heuristic else None)
    return trace, coverage and coverage.completed_by(trace)


def _no_search(solver: Solver, instance: Instance, journal: Journal) -> Step:
    """The one step of an instance whose start is known to lead to no solution."""
    solver.set_goal(instance)
    h = solver.estimator.estimate_all(np.array([instance.start], np.int64))[0]
    journal.drop(
        journal.new_node(TracedTree(), None, instance.start, 0.0, float(h)), Reason.DEAD_END
    )
    journal.step.action, journal.step.note = Action.END, instance.unsolvable_reason or ""
    return journal.end_step([ListsAtStep(TracedTree(), [], [])], is_last=True)


def _mark_solution(nodes: list[TracedNode], path: list[Any], last_step: Step) -> None:
    """In each tree that is still growing, mark the branch that follows the path the furthest.

    Sides that have met go no further than their meeting.
    """
    for tree in (lists.tree for lists in last_step.lists):
        states, following = path[::-1] if tree.is_backward else path, {}
        if last_step.action is Action.MEET and last_step.meeting in states:
            states = states[: states.index(last_step.meeting) + 1]
        for node in nodes:
            is_rooted = node.tree == tree and (node.parent is None or node.parent in following)
            if is_rooted and node.depth < len(states) and node.value == states[node.depth]:
                following[node] = node.depth, -(node.g or 0.0)
        end = max(following, key=following.__getitem__, default=None)
        if last_step.is_last and last_step.selected and last_step.action is Action.GOAL:
            # A jump adds several states to the path, so the depths in the tree may not match it.
            end = last_step.selected.node if last_step.selected.node.tree == tree else end
        while end:
            end.is_on_solution, end = True, end.parent
