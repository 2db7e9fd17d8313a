"""Reads the goal tree of a means-ends analysis as steps: a goal or an operator each."""

from collections.abc import Iterator

from harness.engine.means_ends.goal_tree import GoalNode, GoalStatus
from harness.text import printable
from harness.trace.model import Action, Entry, Face, Fate, ListsAtStep, Step, TracedNode, TracedTree

_KINDS = {"goal": (Action.SUBGOAL, Fate.SUBGOAL), "operator": (Action.OPERATOR, Fate.OPERATOR)}


def walk_goal_tree(root: GoalNode, was_stopped: bool, nodes: list[TracedNode]) -> Iterator[Step]:
    """The steps, from the top goal down and from left to right. Their nodes go into `nodes`."""
    unvisited: list[tuple[GoalNode, TracedNode | None]] = [(root, None)]
    while unvisited:
        attempt, parent = unvisited.pop()
        # An attempt counts as failed until it succeeds, so a stopped search leaves that in doubt.
        in_doubt = was_stopped and attempt.outcome is GoalStatus.FAILED
        outcome = "not achieved" if in_doubt else str(attempt.outcome)
        name = printable(attempt.text)
        node = TracedNode(len(nodes), TracedTree(), parent, name, Face(name.split(", "), [outcome]))
        node.depth = parent.depth + 1 if parent else 0
        action, fate = _KINDS[attempt.kind]
        is_achieved = attempt.outcome is GoalStatus.ACHIEVED
        node.is_on_solution = is_achieved and (parent is None or parent.is_on_solution)
        node.fates[node.id] = fate if is_achieved else Fate.FAILED
        nodes.append(node)
        unvisited += [(child, node) for child in reversed(attempt.children)]
        is_last = not unvisited and not was_stopped
        yield Step(
            node.id, action, Entry(node), lists=[_above(node)], note=outcome, is_last=is_last
        )


def _above(node: TracedNode) -> ListsAtStep:
    """The goals and the operators that wait for a node. They take turns, from the top goal."""
    chain = []
    while node.parent:
        node = node.parent
        chain.append(Entry(node))
    goals, operators = ([each for each in chain if each.node.depth % 2 == turn] for turn in (0, 1))
    return ListsAtStep(node.tree, goals, operators)
