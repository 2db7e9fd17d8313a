"""Follows the OPEN and CLOSED of one best-first search, or of one side of a bidirectional one."""

from collections.abc import Hashable

from harness.search.driver import Query
from harness.search.protocols import NO_PARENT, State
from harness.search.protocols import Node as Stored
from harness.search.workspace import Workspace
from harness.trace.frontier import waiting_nodes
from harness.trace.journal import Journal
from harness.trace.model import Action, Entry, Lists, Node, Reason, Tree
from harness.trace.successors import estimate, successors

_WHY_PASSED_OVER = {"beam": Reason.OUTSIDE_THE_BEAM, "branch_and_bound": Reason.BEATEN}


class Side:
    def __init__(self, journal: Journal, tree: Tree, workspace: Workspace, query: Query) -> None:
        self._journal, self._tree, self._workspace, self._query = journal, tree, workspace, query
        self._nodes: dict[tuple[State, int, float], Node] = {}  # by state, parent's place and g
        self._states: dict[Node, State] = {}
        self._placed: list[Node] = []  # the nodes of the engine's tree
        self._moves: dict[Node, list[State]] = {}  # the successors of each expanded node
        self._waiting: dict[Node, Entry] = {}
        self._closed: dict[Hashable, Entry] = {}
        self._expanded: set[State] = set()

    def newly_selected(self) -> list[Entry]:
        """The nodes that the engine has put in its tree since the last call."""
        tree, selected = self._workspace.tree, []
        for place in range(len(self._placed), int(tree.size["nodes"])):
            state, link = tuple(tree.states[place].tolist()), tree.links[place]
            g, depth, parent = float(link["g"]), int(link["depth"]), int(link["parent"])
            if (node := self._nodes.get((state, parent, g))) and node in self._waiting:
                entry = self._waiting.pop(node)
            else:  # it was selected in the very step that generated or queued it
                entry = self._entry(Stored(state, g, estimate(self._query, state), depth, parent))
            self._placed.append(entry.node)
            selected.append(entry)
        return selected

    def kind_of_expansion(self, node: Node) -> Action:
        if node.marks:
            return Action.CONTINUE
        return Action.REOPEN if self._was_expanded(node) else Action.EXPAND

    def close(self, entry: Entry) -> None:
        self._expanded.add(self._states[entry.node])
        self._closed.pop(self._identity(entry.node), None)
        self._closed[self._identity(entry.node)] = entry

    def lists(self) -> Lists:
        """OPEN and CLOSED as they are now. What came and went is written in the journal."""
        before, self._waiting = self._waiting, self._read_open()
        present = {self._identity(node) for node in self._waiting}
        for node, entry in before.items():
            if node not in self._waiting:
                self._journal.drop(entry, self._why_dropped(node, present))
        listed = []
        for node, entry in self._waiting.items():
            if node not in before:
                self._journal.add(entry)
            # The general graph search queues its revisions, but their nodes never leave CLOSED.
            if self._journal.algorithm.kind == "graph_search" and self._was_expanded(node):
                self._closed[self._identity(node)] = entry
            else:
                self._closed.pop(self._identity(node), None)
                listed.append(entry)
        return Lists(self._tree, listed, [*reversed(self._closed.values())])

    def _read_open(self) -> dict[Node, Entry]:
        """The engine drops needless nodes late, as they leave OPEN. Textbooks never show them."""
        waiting, seen = {}, set()
        for stored, is_bettered in waiting_nodes(self._workspace):
            identity = self._identify(stored.state, stored.depth)
            if identity not in seen and not (is_bettered and not self._has_come_back(stored)):
                seen.add(identity)
                entry = self._entry(stored)
                waiting[entry.node] = entry
        return waiting

    def _has_come_back(self, stored: Stored) -> bool:
        """Under a depth bound, a partly expanded node seems bettered by its own expansion."""
        node = self._nodes.get((stored.state, stored.parent, stored.g))
        return self._workspace.rules.keep_shallower and node is not None and bool(node.marks)

    def _entry(self, stored: Stored) -> Entry:
        state, g, h, _, place = stored
        if (state, place, g) not in self._nodes:
            parent = None if place == NO_PARENT else self._placed[place]
            move = self._successors(parent).index(state) if parent else 0
            node = self._journal.new_node(self._tree, parent, state, g, h, move).node
            self._nodes[state, place, g], self._states[node] = node, state
        return self._journal.entry(self._nodes[state, place, g], h)

    def _successors(self, node: Node) -> list[State]:
        if node not in self._moves:
            self._moves[node] = [each.state for each in successors(self._query, self._states[node])]
        return self._moves[node]

    def _why_dropped(self, node: Node, present: set[Hashable]) -> Reason:
        if node.depth >= self._workspace.rules.depth_bound:
            return Reason.AT_THE_BOUND
        if self._identity(node) in present:
            return Reason.REPLACED
        return _WHY_PASSED_OVER.get(self._journal.algorithm.kind, Reason.REPLACED)

    def _was_expanded(self, node: Node) -> bool:
        return self._states[node] in self._expanded

    def _identity(self, node: Node) -> Hashable:
        return self._identify(self._states[node], node.depth)

    def _identify(self, state: State, depth: int) -> Hashable:
        """A list holds a state once, or where shallower ways are kept, once for each depth."""
        return (state, depth) if self._workspace.rules.keep_shallower else state
