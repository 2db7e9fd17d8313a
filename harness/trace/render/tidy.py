"""Lays out a tidy tree: each parent over the middle of its children, and no wasted width."""

from collections.abc import Hashable, Mapping, Sequence
from typing import TypeVar

_Node = TypeVar("_Node", bound=Hashable)
_Outline = list[tuple[float, float]]  # a subtree's left and right edge at each depth


def centres(
    roots: Sequence[_Node],
    children: Mapping[_Node, Sequence[_Node]],
    widths: Mapping[_Node, float],
    gap: float,
) -> dict[_Node, float]:
    """The x of each node's middle. The leftmost edge is at 0.

    >>> centres("a", {"a": "bc", "b": "", "c": ""}, dict.fromkeys("abc", 10), gap=2)
    {'a': 11.0, 'b': 5.0, 'c': 17.0}
    """
    order = list(roots)
    for node in order:  # it grows as it is read: a tree may be too deep for recursion
        order += children[node]
    outlines: dict[_Node, _Outline] = {}
    offsets: dict[_Node, float] = {}  # from the parent

    def side_by_side(siblings: Sequence[_Node]) -> _Outline:
        joined: _Outline = []
        for sibling in siblings:
            outline = outlines.pop(sibling)
            levels = zip(joined, outline, strict=False)
            shift = offsets[sibling] = max(
                (old[1] + gap - new[0] for old, new in levels), default=0
            )
            for depth, (left, right) in enumerate(outline):
                left = joined[depth][0] if depth < len(joined) else left + shift
                joined[depth : depth + 1] = [(left, right + shift)]
        middle = offsets[siblings[-1]] / 2 if siblings else 0
        for sibling in siblings:
            offsets[sibling] -= middle
        return [(left - middle, right - middle) for left, right in joined]

    for node in reversed(order):
        outlines[node] = [(-widths[node] / 2, widths[node] / 2), *side_by_side(children[node])]
    leftmost = min(left for left, _ in side_by_side(roots))
    placed = {root: offsets[root] - leftmost for root in roots}
    for node in order:
        placed |= {child: placed[node] + offsets[child] for child in children[node]}
    return placed
