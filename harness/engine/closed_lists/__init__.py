"""CLOSED: what a search remembers of the states that it has reached."""

from harness.engine.protocols import Node, Prefetcher, State
from harness.engine.rules import Rules
from harness.engine.tree import Tree


class ClosedList(Prefetcher):
    """This class remembers nothing, which makes a search a tree search."""

    def improves(self, rules: Rules, node: Node) -> bool:
        """Whether a generated node should join OPEN. If so, it is noted as the best way so far."""
        return True

    def is_stale(self, rules: Rules, tree: Tree, node: Node) -> bool:
        """Whether a better way to the node's state was found while the node waited in OPEN."""
        return False

    def is_plainly_stale(self, rules: Rules, node: Node) -> bool:
        """A test that needs no tree, and finds some of the nodes that `is_stale` would."""
        return False

    def close(self, rules: Rules, node: Node, place: int) -> bool:
        """Note an expansion at a place in the tree. True if the state was expanded before."""
        return False

    def is_closed(self, state: State) -> bool:
        """Whether a state that has been generated has been expanded too."""

    def is_scattered(self) -> bool:
        """Whether `improves` reads memory at random, so that it pays to prefetch successors."""
        return False

    def can_take(self, tree: Tree, nodes: int) -> bool:
        return True

    def forget_all(self, tree: Tree) -> None:
        """Forget the last search, which made this tree."""
        return

    def _grown(self, tree: Tree, nodes: int, limit: float, spare: float) -> "ClosedList":
        """A list with room for more nodes. It is not usable until `_index` has been called."""
        return self

    def _index(self, tree: Tree) -> None:
        pass

    def _to_reuse(self, tree: Tree) -> "ClosedList":
        """This list, or a new one if that is quicker than clearing this."""
        return self

    def _bytes_used(self, rules: Rules, tree: Tree) -> int:
        return 0
