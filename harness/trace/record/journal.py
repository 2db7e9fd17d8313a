"""Where the recorder writes down the nodes that it hears of, and what each step does to them."""

from harness.declarations.algorithm import Algorithm
from harness.declarations.domain import Domain
from harness.domains.tiles.domain import TileDomain
from harness.engine.events import Reason
from harness.engine.protocols import State
from harness.text import figure, printable
from harness.trace.model import Action, Entry, Face, Fate, ListsAtStep, Step, TracedNode, TracedTree


class Journal:
    def __init__(self, domain: Domain, algorithm: Algorithm, shows_rejected: bool) -> None:
        self.domain, self.algorithm, self.shows_rejected = domain, algorithm, shows_rejected
        self.nodes: list[TracedNode] = []
        self.step = Step(0)  # the one being written

    def new_node(
        self,
        tree: TracedTree,
        parent: TracedNode | None,
        state: State,
        g: float,
        h: float,
        move: int = 0,
    ) -> Entry:
        node = TracedNode(
            len(self.nodes), tree, parent, self.name_of(state), self._face(state, g, h)
        )
        node.state, node.value, node.g, node.move = state, self.domain.unpack(state), g, move
        node.h = h if self.algorithm.is_informed else None
        node.depth = parent.depth + 1 if parent else 0
        self.nodes.append(node)
        return self.entry(node, h)

    def entry(self, node: TracedNode, h: float) -> Entry:
        if not self.algorithm.is_informed:
            return Entry(node)
        f = self.algorithm.f(node.g or 0.0, h)
        return Entry(node, node.h if self.algorithm.backs_up_f else h, f)

    def name_of(self, state: State) -> str:
        return printable(self.domain.write(state))

    def add(self, entry: Entry) -> None:
        self.step.added.append(entry)
        entry.node.fates[self.step.number] = Fate.WAITING
        self._show_f(entry)

    def drop(self, entry: Entry, reason: Reason) -> None:
        self.step.dropped.append((entry, reason))
        entry.node.fates[self.step.number] = Fate.EXPANDED if entry.node.marks else Fate.DROPPED

    def reject(self, entry: Entry, reason: Reason) -> None:
        """A successor that never joins OPEN is left out, unless the user has asked for it."""
        if self.shows_rejected:
            self.drop(entry, reason)

    def select(self, entry: Entry, action: Action) -> None:
        step, node = self.step, entry.node
        step.selected, step.action = entry, action
        step.expanded += action.is_expansion
        self._show_f(entry)
        node.fates[step.number] = Fate.GOAL if action is Action.GOAL else Fate.EXPANDED
        if action is not Action.GOAL:
            node.marks[step.number] = str(step.expanded) if action.is_expansion else "r"

    def end_step(self, lists: list[ListsAtStep], is_last: bool = False) -> Step:
        step = self.step
        step.lists, step.is_last = lists, is_last
        step.added.sort(key=lambda entry: entry.node.move)
        self.step = Step(step.number + 1, expanded=step.expanded)
        return step

    def _show_f(self, entry: Entry) -> None:
        node, number, caption = entry.node, self.step.number, f"f={figure(entry.f, 2)}"
        if entry.f is not None and node.captions_at(number)[-1] != caption:
            node.captions[number] = caption

    def _face(self, state: State, g: float, h: float) -> Face:
        captions = [f"g={figure(g, 2)}"]
        if self.algorithm.is_informed:
            captions = [f"{captions[0]} h={figure(h, 2)}", f"f={figure(self.algorithm.f(g, h), 2)}"]
        lines, board = [printable(line) for line in self.domain.draw(state).split("\n")], None
        if isinstance(self.domain, TileDomain):
            tiles, width = self.domain.unpack(state), self.domain.width
            board = [list(tiles[at : at + width]) for at in range(0, len(tiles), width)]
        return Face(lines, captions, board)
