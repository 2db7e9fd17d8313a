"""Breadth-first search from both ends."""

from harness.algorithms.bidirectional_ucs import BidirectionalUniformCost


class BidirectionalBreadthFirst(BidirectionalUniformCost):
    """Searches by depth from the start and from the goals, until the shortest meeting is proved."""

    kind = "bidirectional_bfs"
    order = "depth"
