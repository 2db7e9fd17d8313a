"""Steps the searches that keep OPEN and CLOSED, one selected node at a time."""

from collections.abc import Iterator
from math import inf

from harness.runner.output import figure
from harness.search.driver import Query
from harness.search.outcome import EXHAUSTED, FOUND
from harness.search.searchers import BackwardSearcher, BestFirstSearcher, BidirectionalSearcher
from harness.search.workspace import Workspace
from harness.trace.journal import Journal
from harness.trace.model import Action, Entry, Step, Tree
from harness.trace.sides import Side

Watched = BestFirstSearcher | BidirectionalSearcher
_FORWARD, _BACKWARD = Tree("forward"), Tree("backward", is_backward=True)


def workspaces(searcher: Watched) -> dict[Tree, Workspace]:
    if isinstance(searcher, BidirectionalSearcher):
        return dict(zip((_FORWARD, _BACKWARD), searcher.sides, strict=True))
    return {_BACKWARD if isinstance(searcher, BackwardSearcher) else Tree(): searcher.workspace}


def watch_best_first(searcher: Watched, query: Query, journal: Journal) -> Iterator[Step]:
    searcher.start(query)
    searcher.advance(-1)  # queues the roots, and selects nothing
    sides = [
        Side(journal, tree, workspace, (tree.is_backward and query.reverse) or query)
        for tree, workspace in workspaces(searcher).items()
    ]

    def end_step(is_last: bool = False) -> Step:
        return journal.end_step([side.lists() for side in sides], is_last)

    yield end_step()
    while True:
        reason = _select_one_node(searcher)
        selected = [(side, entry) for side in sides for entry in side.newly_selected()]
        if len(selected) == 2:  # a successor passed the goal test at generation
            (side, parent), (_, goal) = selected.pop(0), selected[0]
            _note_selection(searcher, journal, side, parent, reason)
            journal.add(goal)
            yield end_step()
        if selected:
            _note_selection(searcher, journal, *selected[0], reason)
        else:
            _note_end(searcher, journal, reason)
        is_last = reason in (FOUND, EXHAUSTED)
        yield end_step(is_last)
        if is_last:
            return


def _select_one_node(searcher: Watched) -> int:
    """Run the loop with room in its tree for one step, so that it returns straight after that.

    Pausing it would be too late: by then it has dropped nodes, made revisions or taken a goal.
    """
    searcher.grow(inf)
    whole = [(workspace, workspace.tree) for workspace in workspaces(searcher).values()]
    for workspace, tree in whole:
        room = int(tree.size["nodes"]) + 2
        workspace.tree = tree._replace(states=tree.states[:room], links=tree.links[:room])
    searcher.grow(inf)  # nothing need grow: this hands the shortened trees to the loop
    reason = searcher.advance(searcher.expanded() + 1)
    for workspace, tree in whole:
        workspace.tree = tree
    return reason


def _note_selection(
    searcher: Watched, journal: Journal, side: Side, entry: Entry, reason: int
) -> None:
    if searcher.expanded() > journal.step.expanded:
        action = side.kind_of_expansion(entry.node)
    elif journal.algorithm.kind == "graph_search" and reason != FOUND:
        action = Action.REVISE
    else:
        action = Action.GOAL
    journal.select(entry, action)
    if action is not Action.GOAL:
        side.close(entry)
    elif reason != FOUND:
        journal.step.note = f"its cost, {figure(entry.node.g)}, is the new bound on g + h"


def _note_end(searcher: Watched, journal: Journal, reason: int) -> None:
    journal.step.action = Action.END
    if isinstance(searcher, BidirectionalSearcher) and reason == FOUND:
        state = tuple(searcher.meeting_state[0].tolist())
        better = "fewer moves" if journal.algorithm.ordered_by == "depth" else "a cheaper path"
        journal.step.action, journal.step.meeting = Action.MEET, journal.domain.unpack(state)
        journal.step.note = (
            f"the sides meet at {journal.name_of(state)}, and no node in OPEN promises {better}"
        )
