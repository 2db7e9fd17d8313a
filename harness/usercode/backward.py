"""Turns a user's heuristic toward the start, for the backward half of a bidirectional search.

The function was written for the goal. It may ignore its second argument, or rely on the goal in
some other way, and then it would overestimate toward the start and hide the cheapest path.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from harness.compiler import Array
from harness.declarations.domain import Domain
from harness.engine.protocols import Goal
from harness.errors import UserCodeError
from harness.exact.arcs import arcs_out_of
from harness.exact.properties import is_inconsistent
from harness.exact.walks import sample_states
from harness.usercode.forms.boards import Numbers
from harness.usercode.forms.signatures import Function

Estimate = Callable[..., float]  # of a state's words

_NEAR, _FAR, _WHOLE_SPACE = 60, 120, 5000  # states


def toward_start(
    plain: Function,
    domain: Domain,
    start: Goal,
    goal: Goal,
    on_states: Callable[[Function, Goal], Estimate],
) -> Function | None:
    """A `function(state, start)` that is as trustworthy as `plain` is toward the goal, or None."""
    if not domain.shape.is_undirected or len(goal) != 1:
        return None
    first, last = domain.unpack(start[0]), domain.unpack(goal[0])
    has_labels = domain.name in ("tiles", "pancakes") and domain.shape.unit_costs
    if has_labels and (domain.name == "pancakes" or first.index(0) == last.index(0)):
        return _relabelled(plain, first, last)
    try:
        states, backward = _sample(domain, start, goal), on_states(plain, start)
        if not _is_heeded(on_states(plain, goal), backward, domain, start, states):
            return None
        if has_labels:  # It must not treat any tile specially.
            tiles = sorted(first)[1:]
            next_tile = dict(zip([0, *tiles], [0, *tiles[1:], tiles[0]], strict=True))
            other = on_states(_relabelled(plain, first, tuple(map(next_tile.get, first))), start)
            if any(other(*state) != backward(*state) for state in states.tolist()):
                return None
    except UserCodeError:
        return None
    return plain


def _relabelled(plain: Function, start: Numbers, goal: tuple[Any, ...]) -> Function:
    """Renaming the pieces so that the start becomes the goal changes no distance."""
    names = [0] * (len(start) + 1)
    for piece, name in zip(start, goal, strict=True):
        names[piece] = name

    def relabelled(state: Numbers, _start: Numbers) -> Any:
        return plain(tuple([names[piece] for piece in state]), goal)

    return relabelled


def _sample(domain: Domain, start: Goal, goal: Goal) -> Array:
    """The states near the start, or all of a small space, and walks from both ends."""
    space, most = domain.space(start), _NEAR if (domain.size or 1 << 62) > _WHOLE_SPACE else 1 << 62
    seen, layer = set(start), set(start)
    while layer and len(seen) < most:
        children = arcs_out_of(space, np.array(sorted(layer), np.int64)).children
        layer = set(map(tuple, children.tolist())) - seen
        seen |= layer
    walks = (sample_states(space, domain.shape, end[0], _FAR, seed=0) for end in (start, goal))
    return np.concatenate([np.array(sorted(seen), np.int64), *walks])


def _is_heeded(
    forward: Estimate, backward: Estimate, domain: Domain, start: Goal, states: Array
) -> bool:
    """Whether h is 0 at the start, consistent on the sample's arcs, and not the forward h."""
    space = domain.space(start)
    arcs = arcs_out_of(space, states)
    parents, children = (list(map(tuple, each.tolist())) for each in (states, arcs.children))
    # Forward first: a function that remembers values by state alone must keep the right ones.
    before = {state: forward(*state) for state in dict.fromkeys([*parents, *children])}
    h = {state: backward(*state) for state in before}
    steps = zip(arcs.sources.tolist(), arcs.costs.tolist(), children, strict=True)
    return (h != before and h[start[0]] == 0) and not any(
        is_inconsistent(space, max(pair), cost, min(pair))
        for source, cost, child in steps
        for pair in [(h[parents[source]], h[child])]
    )
