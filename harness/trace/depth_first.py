"""Steps the searches that keep only their path: `dls`, `iddfs` and IDA*."""

from collections.abc import Iterator
from math import inf

from harness.runner.output import figure
from harness.search.deepening import DepthFirstSearcher, IdaStarSearcher
from harness.search.driver import Query
from harness.search.outcome import EXHAUSTED, FOUND, FULL
from harness.search.protocols import State
from harness.trace import stack
from harness.trace.journal import Journal
from harness.trace.model import Action, Entry, Lists, Node, Reason, Step, Tree
from harness.trace.successors import estimate, successors


def watch_depth_first(
    searcher: DepthFirstSearcher, query: Query, journal: Journal
) -> Iterator[Step]:
    if isinstance(searcher, IdaStarSearcher):
        searcher.one_by_one = True
    searcher.deadline = -inf  # a searcher that is out of time returns between two iterations
    searcher.start(query)
    while True:
        iteration = _Iteration(searcher, query, journal)
        yield iteration.end_step()
        while (reason := iteration.reach_next_node()) not in (FOUND, EXHAUSTED):
            iteration.expand()
            yield iteration.end_step()
        if reason == FOUND:
            journal.select(iteration.take_next_node(), Action.GOAL)
            yield iteration.end_step(is_last=True)
            return
        iteration.give_up()
        if not iteration.is_superseded():
            journal.step.action = Action.END
            yield iteration.end_step(is_last=True)
            return


class _Iteration:
    """One descent from the start. OPEN is the successors that wait along the path."""

    def __init__(self, searcher: DepthFirstSearcher, query: Query, journal: Journal) -> None:
        self._searcher, self._query, self._journal = searcher, query, journal
        self._number, self._descender = searcher.iterations, searcher.descender
        self._is_by_f = isinstance(searcher, IdaStarSearcher)
        self._tree = self._new_tree()
        self._states: dict[Node, State] = {}
        self._path: list[Entry] = []
        self._open = [self._new_node(None, tuple(query.starts[0].tolist()), 0.0, 0)]
        journal.add(self._open[0])
        journal.step.note = self._tree.title

    def _new_tree(self) -> Tree:
        if not self._is_by_f:
            bound: float = stack.depth_bound(self._descender)
        elif self._searcher.advance(self._searcher.expanded()) == EXHAUSTED:
            return Tree()  # h of the start rules out every solution, so no iteration began
        else:
            bound = stack.threshold(self._descender)
        title = f"{'threshold' if self._is_by_f else 'depth bound'} {figure(bound)}"
        prefix = f"iteration {self._number}, " if self._searcher.deepens else ""
        return Tree(prefix + title, bound=bound)

    def is_superseded(self) -> bool:
        return self._searcher.iterations != self._number

    def reach_next_node(self) -> int:
        """Why the search stops before its next expansion: EXHAUSTED if this iteration is over."""
        reason = FULL
        while reason == FULL and not self.is_superseded():
            reason = self._advance(self._searcher.expanded())
        return EXHAUSTED if self.is_superseded() else reason

    def _advance(self, until: int) -> int:
        if (reason := self._searcher.advance(until)) == FULL:
            self._searcher.grow(inf)
        return reason

    def take_next_node(self) -> Entry:
        """The node that the engine has paused at. It passed over those before it."""
        state, depth = stack.next_node(self._descender)
        while (self._states[self._open[0].node], self._open[0].node.depth) != (state, depth):
            self._journal.drop(self._open.pop(0), Reason.AT_THE_BOUND)
        del self._path[depth:]
        return self._open.pop(0)

    def expand(self) -> None:
        entry = self.take_next_node()
        self._path.append(entry)
        self._journal.select(entry, Action.EXPAND)
        while self._searcher.expanded() < self._journal.step.expanded:
            self._advance(self._journal.step.expanded)
        self._open[:0] = self._note_successors(entry.node)

    def _note_successors(self, node: Node) -> list[Entry]:
        kept, added = stack.kept_moves(self._descender, node.depth), []
        pruned = self._path[-2:] if self._descender.parent_only else self._path
        ancestors = {self._states[entry.node] for entry in pruned}
        for place, (move, state, cost) in enumerate(successors(self._query, self._states[node])):
            if move in kept or (self._is_by_f and state not in ancestors):
                child = self._new_node(node, state, (node.g or 0.0) + cost, place)
                if move in kept:
                    self._journal.add(child)
                    added.append(child)
                else:
                    self._journal.drop(child, Reason.OVER_THE_THRESHOLD)
        return added

    def give_up(self) -> None:
        for entry in self._open:
            self._journal.drop(entry, Reason.AT_THE_BOUND if self._tree.title else Reason.HOPELESS)
        self._open, self._path = [], []

    def end_step(self, is_last: bool = False) -> Step:
        lists = Lists(self._tree, [*self._open], self._path[::-1])
        return self._journal.end_step([lists], is_last)

    def _new_node(self, parent: Node | None, state: State, g: float, move: int) -> Entry:
        h = estimate(self._query, state) if self._is_by_f else 0.0
        entry = self._journal.new_node(self._tree, parent, state, g, h, move)
        self._states[entry.node] = state
        return entry
