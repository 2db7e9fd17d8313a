"""All that the trace reads of a depth-first search's stack."""

from harness.search.descents import Descender
from harness.search.protocols import State
from harness.search.stack import move_of


def next_node(descender: Descender) -> tuple[State, int]:
    """The state that the search has paused at, and its depth."""
    return tuple(descender.next_node()[0].tolist()), int(descender.bounds["depth"])


def kept_moves(descender: Descender, depth: int) -> set[int]:
    """The moves to the successors that the last expansion, at this depth, put on the stack.

    They are still there when the search has left their level, until it expands another node.
    """
    stack = descender.stack
    level = stack.levels[depth + 1]
    return {move_of(arc) for arc in stack.arcs[level["block"] : level["end"]].tolist()}


def threshold(descender: Descender) -> float:
    """IDA*'s bound on f, without its slack for rounding."""
    return float(f"{descender.bounds['threshold']:.8g}")


def depth_bound(descender: Descender) -> int:
    return int(descender.bounds["depth_bound"])
