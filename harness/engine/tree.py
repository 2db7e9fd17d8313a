"""The search tree: every expanded node, in the order of expansion."""

import numpy as np

from harness.compiler import Array, Part, Record, record
from harness.compiler.kernels import brief_kernel
from harness.engine.memory import FIRST_LENGTH, bytes_in, extended, state_array
from harness.engine.protocols import Node

_LINK = np.dtype([("parent", np.int32), ("depth", np.int32), ("g", np.float64)], align=True)
# Where every move costs 1, g is the depth, and the two share their bytes.
_UNIT_LINK = np.dtype(
    {"names": ["parent", "depth", "g"], "formats": [np.int32] * 3, "offsets": [0, 4, 4]}
)


class Tree(Part):
    states: Array
    links: Array
    size: Record

    @staticmethod
    def new(words: int, unit_costs: bool) -> "Tree":
        links = np.empty(FIRST_LENGTH, _UNIT_LINK if unit_costs else _LINK)
        return Tree(state_array(words), links, record([("nodes", np.int64)]))

    def add(self, node: Node) -> int:
        place = self.size.nodes
        self.size.nodes = place + 1
        self.states[place] = node.state
        link = self.links[place]
        link.parent, link.g, link.depth = node.parent, node.g, node.depth
        return place

    def write_states(self, place: int, path: Array, first: int, end: int) -> None:
        """Write the states of the path that ends at this node, in `path[first:end]`."""
        for step in range(end - 1, first - 1, -1):
            path[step] = self.states[place]
            place = self.links[place].parent

    def has_room(self, nodes: int) -> bool:
        return self.size.nodes + nodes <= len(self.states)

    def clear(self) -> None:
        self.size.nodes = 0

    def _grown(self, nodes: int, limit: float) -> "Tree":
        needed = int(self.size["nodes"]) + nodes
        states, links = extended(needed, limit, self.states, self.links)
        return Tree(states, links, self.size)

    def _bytes_used(self) -> int:
        return bytes_in(self.size["nodes"], self.states, self.links)


@brief_kernel
def copy_path(tree: Tree, place: int, path: Array) -> None:
    """Fill `path` with the states from the root down to the node at `place`."""
    tree.write_states(place, path, 0, len(path))
