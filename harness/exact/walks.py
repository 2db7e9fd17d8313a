"""Seeded random walks, for scrambled instances and for samples of a large space."""

import numpy as np

from harness.compiler import Array, kernel
from harness.engine.memory import state_array
from harness.engine.protocols import Shape, Space, State

_LONGEST_WALK = 512


def walk(
    space: Space, shape: Shape, start: State, moves: int, random: np.random.Generator
) -> Array:
    """The states of a walk that steps straight back only from a dead end, and stops at a sink."""
    states = state_array(shape.words, moves + 1)
    states[0] = start
    return states[: _walk(space, random.integers(1 << 30, size=moves), states)]


def sample_states(space: Space, shape: Shape, start: State, count: int, seed: int) -> Array:
    """States from walks of many lengths, both near to the start and far from it."""
    random = np.random.default_rng(seed)
    walks = [walk(space, shape, start, 8, random)]
    while sum(map(len, walks)) < count and len(walks[-1]) > 1:
        walks.append(walk(space, shape, start, min(2 * len(walks[-1]), _LONGEST_WALK), random))
    return np.concatenate(walks)[:count]


@kernel
def _walk(space: Space, lots: Array, states: Array) -> int:
    for step in range(len(lots)):
        state, behind, onward = states[step], states[max(step - 1, 0)], 0
        for move in space.moves(state):
            onward += space.child(state, move) != behind
        chosen, has_moves = lots[step] % max(onward, 1), False
        for move in space.moves(state):
            child = space.child(state, move)
            if child != behind or onward == 0:
                if chosen == 0:
                    states[step + 1], has_moves = child, True
                chosen -= 1
        if not has_moves:
            return step + 1
    return len(states)
