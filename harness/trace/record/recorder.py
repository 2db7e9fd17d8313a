"""Listens to a running search, and writes its events down as steps."""

from collections.abc import Callable

import numpy as np

from harness.engine.driver import Searcher
from harness.engine.events import Event, Reason, Report
from harness.engine.protocols import Node, with_h
from harness.text import figure
from harness.trace.model import Action, Entry, Step, TracedTree
from harness.trace.record.journal import Journal
from harness.trace.record.lists import ListKeeper


class StepRecorder:
    """It stops listening after the last step that was asked for, and the search runs on."""

    searcher: Searcher
    estimate: Callable[[np.ndarray], np.ndarray]

    def __init__(self, journal: Journal, most_steps: int) -> None:
        self.journal, self._most_steps = journal, most_steps
        self.steps: list[Step] = []
        self._keepers: dict[bool, ListKeeper] = {}  # by whether their side searches backward
        self._selected: tuple[Entry, Action] | None = None
        self._goal: Entry | None = None  # one that was accepted as it was generated

    @property
    def is_listening(self) -> bool:
        return len(self.steps) <= self._most_steps

    def hear(self, report: Report) -> bool:
        if self.is_listening:
            self._note(report, self._keeper_for(report))
        return self.is_listening

    def _keeper_for(self, report: Report) -> ListKeeper:
        if report.event is Event.ITERATION:
            name = "threshold" if self.journal.algorithm.is_informed else "depth bound"
            title = f"iteration {report.number}, " * bool(report.number)
            title = self.journal.step.note = f"{title}{name} {figure(report.key)}"
            tree = TracedTree(title, bound=float(f"{report.key:.8g}"))
            self._keepers[False] = ListKeeper(self.journal, tree, self.searcher)
        elif report.is_backward not in self._keepers:
            is_titled = report.is_backward or self.searcher.is_two_sided
            title = ("backward" if report.is_backward else "forward") * is_titled
            tree = TracedTree(title, report.is_backward)
            self._keepers[report.is_backward] = ListKeeper(self.journal, tree, self.searcher)
        return self._keepers[report.is_backward]

    def _note(self, report: Report, keeper: ListKeeper) -> None:
        journal, node = self.journal, report.node
        match report.event:
            case Event.READY if len(self._keepers) > self.searcher.is_two_sided:
                self._end_step()
            case Event.GENERATED:
                keeper.generate(node)
            case Event.QUEUED | Event.REDIRECTED:
                keeper.queue(report)
            case Event.REJECTED:
                keeper.generate(node)
                is_shown = journal.shows_rejected or report.number == Reason.OVER_THE_THRESHOLD
                if is_shown and not (entry := keeper.entry(self._estimated(node))).node.fates:
                    journal.drop(entry, Reason(report.number))
            case Event.DROPPED:
                entry, was_shown = keeper.take(node)
                if was_shown or (not entry.node.fates and report.number != Reason.REPLACED):
                    journal.drop(entry, Reason(report.number))
            case Event.SELECTED:
                self._select(keeper, node, report.number)
            case Event.EXPANDED | Event.REVISED:
                self._finish_expansion(is_revision=report.event is Event.REVISED)
            case Event.GOAL if self._selected:
                self._goal = keeper.entry(self._estimated(node))
                journal.add(self._goal)
            case Event.GOAL:
                self._reach_goal(keeper.take(node)[0])
            case Event.MET:
                better = (
                    "a cheaper path"
                    if self.searcher.rules and self.searcher.rules.by_cost
                    else "fewer moves"
                )
                journal.step.action, journal.step.meeting = (
                    Action.MEET,
                    journal.domain.unpack(node.state),
                )
                where = journal.name_of(node.state)
                journal.step.note = (
                    f"the sides meet at {where}, and no node in OPEN promises {better}"
                )
                self._end_step(is_last=True)

    def _estimated(self, node: Node) -> Node:
        """The search does not ask for the h of a successor that it has no use for."""
        is_known = node.h or not self.journal.algorithm.is_informed
        return node if is_known else with_h(node, self.estimate(np.array([node.state]))[0])

    def _select(self, keeper: ListKeeper, node: Node, place: int) -> None:
        entry, _ = keeper.take(node)
        is_reopened = keeper.was_expanded(node)
        action = (
            Action.CONTINUE if entry.node.marks else Action.REOPEN if is_reopened else Action.EXPAND
        )
        self._selected = entry, action
        keeper.select(entry, place)

    def _finish_expansion(self, is_revision: bool) -> None:
        assert self._selected
        (entry, action), self._selected = self._selected, None
        self.journal.select(entry, Action.REVISE if is_revision else action)
        self._end_step()
        if self._goal and self.is_listening:
            self._reach_goal(self._goal)

    def _reach_goal(self, goal: Entry) -> None:
        self.journal.select(goal, Action.GOAL)
        if self.searcher.improves_solutions:
            self.journal.step.note = f"its cost, {figure(goal.node.g)}, is the new bound on g + h"
        for keeper in self._keepers.values():
            keeper.cut_path_at(goal.node.depth)
        self._end_step(is_last=not self.searcher.improves_solutions)

    def end(self) -> None:
        """Write the last step of a search that ran out of nodes."""
        if self.is_listening and not (self.steps and self.steps[-1].is_last):
            for keeper in self._keepers.values():
                keeper.cut_path_at(0)
            self.journal.step.action = Action.END
            self._end_step(is_last=True)

    def _end_step(self, is_last: bool = False) -> None:
        lists = [keeper.lists() for keeper in self._keepers.values()]
        self.steps.append(self.journal.end_step(lists, is_last))
