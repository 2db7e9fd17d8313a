"""Makes the trace of an instance.

The search runs twice: at full speed for its outcome, and then step by step as far as the cut.
"""

from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import replace
from math import inf
from typing import Any

import numpy as np

from harness.domains.base import Instance
from harness.errors import InputError, UserCodeError
from harness.runner.cells import Cell
from harness.runner.planner import plan
from harness.runner.rows import Row
from harness.runner.solver import Solver
from harness.runner.watchdog import watching
from harness.search.deepening import DepthFirstSearcher
from harness.search.driver import OutOfTime
from harness.search.outcome import LIMITS, Status
from harness.trace import wording
from harness.trace.best_first import Watched, watch_best_first
from harness.trace.depth_first import watch_depth_first
from harness.trace.grid_map import Coverage, coverage_of
from harness.trace.journal import Journal
from harness.trace.means_ends import walk_goal_tree
from harness.trace.model import Action, Lists, Node, Reason, Step, Trace, Tree


def trace_instance(cell: Cell, instance: Instance, steps: int) -> tuple[Trace, Coverage | None]:
    """The trace, and for a grid the cells that were expanded."""
    try:
        with watching(cell.limits.seconds) if cell.runs_users_code else nullcontext():
            return _trace(cell, instance, steps)
    except OutOfTime:
        raise InputError("one call of your code took longer than limits.seconds") from None


def _trace(cell: Cell, instance: Instance, steps: int) -> tuple[Trace, Coverage | None]:
    path: list[Any] = []
    solver = Solver(cell, on_path=path.extend)
    row = solver.solve(instance)
    if row.status == Status.ERROR:
        raise UserCodeError(row.message)
    journal, coverage = Journal(instance.domain, cell.algorithm), None
    nodes, is_planner = journal.nodes, cell.algorithm.kind == "gps"
    if instance.hopeless:
        events = _no_search(solver, instance, journal)
    elif is_planner:
        events = _goal_tree(cell, instance, row, nodes)
    else:
        searcher, query = solver.prepare(instance)
        if row.expanded is not None:  # else it was stopped in mid-step, and left no tree
            coverage = coverage_of(instance, searcher, path)
        if isinstance(searcher, DepthFirstSearcher):
            events = watch_depth_first(searcher, query, journal)
        else:
            assert isinstance(searcher, Watched)
            events = watch_best_first(searcher, query, journal)
    taken = _take(events, steps, row.expanded if row.status in LIMITS and not is_planner else None)
    _mark_solution(nodes, path, taken[-1])
    heading = wording.title(cell, instance), wording.facts(cell, instance)
    list_names = wording.list_names(cell.algorithm)
    trace = Trace(*heading, list_names, nodes, taken, steps, row, is_planner)
    return trace, coverage and coverage.completed_by(trace)


def _take(events: Iterator[Step], steps: int, most_expansions: int | None) -> list[Step]:
    taken = []
    for step in events:
        taken.append(step)
        if step.number == steps or step.expanded == most_expansions:
            break
    return taken


def _no_search(solver: Solver, instance: Instance, journal: Journal) -> Iterator[Step]:
    solver.aim(instance)
    h = solver.estimator.estimate_all(np.array([instance.start], np.int64))[0]
    journal.drop(journal.new_node(Tree(), None, instance.start, 0.0, float(h)), Reason.HOPELESS)
    journal.step.action, journal.step.note = Action.END, str(instance.hopeless)
    yield journal.end_step([Lists(Tree(), [], [])], is_last=True)


def _goal_tree(cell: Cell, instance: Instance, row: Row, nodes: list[Node]) -> Iterator[Step]:
    was_stopped, limits = row.status in LIMITS, cell.limits
    if was_stopped:  # stop at the same point, however long it takes this time
        limits = replace(limits, seconds=inf, expansions=row.expanded or 0)
    _, root = plan(instance, cell.depth_bound, limits, record=True)
    assert root
    return walk_goal_tree(root, was_stopped, nodes)


def _mark_solution(nodes: list[Node], path: list[Any], last_step: Step) -> None:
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
        while end:
            end.is_on_solution, end = True, end.parent
