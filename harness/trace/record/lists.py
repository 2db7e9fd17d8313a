"""One tree's OPEN and CLOSED as a textbook shows them, kept up to date from the engine's events."""

from collections.abc import Hashable
from itertools import count

from harness.engine.driver import Searcher
from harness.engine.events import Event, Reason, Report
from harness.engine.protocols import Node, State
from harness.trace.model import Entry, ListsAtStep, TracedNode, TracedTree
from harness.trace.record.journal import Journal


class ListKeeper:
    """The engine drops a replaced node late, when it leaves OPEN. Here it goes at once."""

    def __init__(self, journal: Journal, tree: TracedTree, searcher: Searcher) -> None:
        self._journal, self.tree, self._searcher = journal, tree, searcher
        self._rules, self._keeps_only_its_path = (
            searcher.rules,
            journal.algorithm.keeps_only_its_path,
        )
        self._by_depth_too = bool(self._rules and self._rules.keep_shallower)
        self.by_place: dict[int, TracedNode] = {}  # the expanded nodes
        self._nodes: dict[tuple[State, TracedNode | None, float], TracedNode] = {}
        self._moves: dict[tuple[State, TracedNode | None], int] = {}  # in order of generation
        self._queued: dict[tuple[float, float, int], tuple[Node, Entry]] = {}  # by rank in OPEN
        self._shown: dict[TracedNode, Entry] = {}
        self._closed: dict[Hashable, Entry] = {}
        self._is_stale: dict[State, dict[Node, bool]] = {}  # until the state is met again
        self._redirected: set[TracedNode] = set()  # They wait for their turn in CLOSED.
        self._expanded: set[State] = set()
        self._ages, self._generated = (
            count(0, -1 if self._rules and self._rules.order.newest_first() else 1),
            count(),
        )

    def entry(self, node: Node) -> Entry:
        parent = self.by_place.get(node.parent)
        if (key := (node.state, parent, node.g)) not in self._nodes:
            move = self._moves.get((node.state, parent), 0)
            new = self._journal.new_node(self.tree, parent, node.state, node.g, node.h, move)
            self._nodes[key] = new.node
        return self._journal.entry(self._nodes[key], node.h)

    def generate(self, node: Node) -> None:
        self._is_stale.pop(node.state, None)
        if (key := (node.state, self.by_place.get(node.parent))) not in self._moves:
            self._moves[key] = next(self._generated)

    def queue(self, report: Report) -> None:
        entry = self.entry(report.node)
        self._is_stale.pop(report.node.state, None)
        if report.event is Event.REDIRECTED:
            self._redirected.add(entry.node)
        rank: tuple[float, float, int] = report.key, report.number, next(self._ages)
        if self._journal.algorithm.backs_up_f:  # A node's new f takes the place of its old one.
            self.take(report.node)
            rank = report.key, round(entry.f or 0.0, 9), entry.node.id
        self._queued[rank] = report.node, entry

    def take(self, node: Node) -> tuple[Entry, bool]:
        """Take a node out of OPEN. Also says whether OPEN was showing it."""
        entry = self.entry(node)
        for rank in sorted(
            rank for rank, (_, each) in self._queued.items() if each.node is entry.node
        )[:1]:
            entry = self._queued.pop(rank)[1]
        return entry, self._shown.pop(entry.node, None) is not None

    def was_expanded(self, node: Node) -> bool:
        is_graph_search = self._rules is not None and not self._rules.keeps_duplicates
        return is_graph_search and node.state in self._expanded

    def select(self, entry: Entry, place: int) -> None:
        self.by_place[place], self._generated = entry.node, count()
        self._expanded.add(entry.node.state)
        self._is_stale.pop(entry.node.state, None)
        self.cut_path_at(entry.node.depth)
        self._closed.pop(self._identity(entry.node), None)
        self._closed[self._identity(entry.node)] = entry

    def cut_path_at(self, depth: int) -> None:
        """A search that keeps only its path forgets the nodes that it has backed up from."""
        if self._keeps_only_its_path:
            self._closed = {
                at: each for at, each in self._closed.items() if each.node.depth < depth
            }

    def lists(self) -> ListsAtStep:
        """OPEN and CLOSED as they are now. What came and went is written in the journal."""
        before, self._shown, seen = self._shown, {}, set()
        for rank in sorted(self._queued):
            node, entry = self._queued[rank]
            # Under a depth bound, a partly expanded node seems replaced by its own expansion.
            has_come_back = entry.node.marks and self._by_depth_too
            is_stale = self._has_been_replaced(node) and not has_come_back
            if not is_stale and (identity := self._identity(entry.node)) not in seen:
                seen.add(identity)
                self._shown[entry.node] = entry
            elif entry.node not in before and not entry.node.fates:
                self._journal.reject(entry, Reason.DUPLICATE)
        for traced, entry in before.items():
            if traced not in self._shown:
                self._journal.drop(entry, Reason.REPLACED)
        for traced, entry in self._shown.items():
            if traced in self._redirected:
                self._closed[self._identity(traced)] = entry
            else:
                self._closed.pop(self._identity(traced), None)
            if traced not in before:
                self._journal.add(entry)
        waiting = [entry for traced, entry in self._shown.items() if traced not in self._redirected]
        return ListsAtStep(self.tree, waiting, [*reversed(self._closed.values())])

    def _has_been_replaced(self, node: Node) -> bool:
        answers = self._is_stale.setdefault(node.state, {})
        if node not in answers:
            answers[node] = self._searcher.is_stale(node, self.tree.is_backward)
        return answers[node]

    def _identity(self, node: TracedNode) -> Hashable:
        """A list shows each identity once."""
        if self._rules is None or self._rules.keeps_duplicates:
            return node
        return (node.state, node.depth) if self._by_depth_too else node.state
