"""Lists OPEN in the engine's exact order, by emptying a copy of it."""

from typing import Any

import numpy as np

from harness.compiler import Column, kernel
from harness.search.frontiers import Frontier
from harness.search.memory import state_column
from harness.search.protocols import Node
from harness.search.reached import Reached
from harness.search.rules import Rules
from harness.search.tree import Tree
from harness.search.workspace import Workspace

_ITEM = np.dtype(
    [
        ("g", np.float64),
        ("h", np.float64),
        ("depth", np.int64),
        ("parent", np.int64),
        ("is_bettered", np.bool_),
    ],
    align=True,
)
_FIRST_ROOM = 1024


def waiting_nodes(workspace: Workspace) -> list[tuple[Node, bool]]:
    """Each node, the next first, and whether it has become needless while it waited."""
    room, count = 0, _FIRST_ROOM
    while count > room:
        room = count
        states, items = state_column(workspace.tree.states.shape[1], room), np.empty(room, _ITEM)
        frontier = _copied(workspace.frontier)
        count = _drain(frontier, workspace.reached, workspace.rules, workspace.tree, states, items)
    rows = zip(states[:count].tolist(), items[:count].tolist(), strict=True)
    return [(Node(tuple(state), *values), is_bettered) for state, (*values, is_bettered) in rows]


def _copied(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return value.copy()
    if isinstance(value, np.void):
        return np.array([value])[0]
    return value._make(map(_copied, value)) if hasattr(value, "_make") else value


@kernel
def _drain(
    frontier: Frontier, reached: Reached, rules: Rules, tree: Tree, states: Column, items: Column
) -> int:
    """Write the nodes if they fit, and count them."""
    count = frontier.waiting()
    place = 0
    while count <= len(items) and frontier.find_next(reached, rules):
        node, item = frontier.pop(), items[place]
        states[place] = node.state
        item.g, item.h, item.depth, item.parent = node.g, node.h, node.depth, node.parent
        item.is_bettered = reached.is_bettered(rules, tree, node)
        place += 1
    return count if count > len(items) else place
