"""Reads the history of a means-ends analysis as steps, in the order in which they happened."""

from collections.abc import Iterator

from harness.engine.means_ends.goal_tree import GoalNode, GoalStatus
from harness.engine.means_ends.searcher import MeansEndsSearcher
from harness.text import printable
from harness.trace.model import Action, Entry, Face, Fate, ListsAtStep, Step, TracedNode, TracedTree
from harness.trace.record.journal import Journal


def means_ends_steps(
    searcher: MeansEndsSearcher, journal: Journal, was_stopped: bool
) -> Iterator[Step]:
    """The steps. Their goals and operators become the journal's nodes."""
    history = searcher.analysis.history
    nodes: dict[GoalNode, TracedNode] = {}
    parents: dict[GoalNode, TracedNode] = {}
    for number, (attempt, status, situation) in enumerate(history):
        if is_new := attempt not in nodes:
            nodes[attempt] = _new_node(attempt, parents.get(attempt), journal)
            parents |= dict.fromkeys(attempt.children, nodes[attempt])
        node, plan = nodes[attempt], [printable(operator.name) for operator in situation.plan()]
        action, node.fates[number], note = _told(attempt, status, is_new, len(plan))
        node.captions[number] = "pending" if status is GoalStatus.PENDING else note
        yield Step(
            number,
            action,
            Entry(node),
            lists=[_pending(node, number)],
            note=note,
            state=journal.name_of(searcher.state_of(situation.state)),
            plan=plan,
            is_last=number == len(history) - 1 and not was_stopped,
        )


def _new_node(attempt: GoalNode, parent: TracedNode | None, journal: Journal) -> TracedNode:
    name = printable(attempt.text)
    node = TracedNode(len(journal.nodes), TracedTree(), parent, name, Face(name.split(", "), [""]))
    node.depth = parent.depth + 1 if parent else 0
    is_achieved = attempt.outcome is GoalStatus.ACHIEVED
    node.is_on_solution = is_achieved and (parent is None or parent.is_on_solution)
    journal.nodes.append(node)
    return node


def _told(
    attempt: GoalNode, status: GoalStatus, is_new: bool, moves: int
) -> tuple[Action, Fate, str]:
    """The step's action, what it makes of the node, and a note on that."""
    is_goal = attempt.kind == "goal"
    opening = Action.SUBGOAL if is_goal else Action.OPERATOR
    match status:
        case GoalStatus.PENDING if is_new:
            return opening, Fate.PENDING, ""
        case GoalStatus.PENDING:
            return Action.UNDO, Fate.PENDING, "it led nowhere, so the search looks for another way"
        case GoalStatus.ACHIEVED if is_goal:
            return Action.ACHIEVE, Fate.ACHIEVED, "achieved"
        case GoalStatus.ACHIEVED:
            return Action.APPLY, Fate.APPLIED, f"move {moves}"
        case GoalStatus.STATE_RECURS:
            return Action.UNDO, Fate.FAILED, str(status)
    return opening if is_new else Action.FAIL, Fate.FAILED, str(status)


def _pending(last: TracedNode, step: int) -> ListsAtStep:
    """The goals and the operators that are still open. They take turns, from the top goal down."""
    chain, node = [], last if last.fates[step] is Fate.PENDING else last.parent
    while node:
        chain.append(Entry(node))
        node = node.parent
    goals, operators = ([each for each in chain if each.node.depth % 2 == turn] for turn in (0, 1))
    return ListsAtStep(last.tree, goals, operators)
