"""Brute force, which shares no code with the translation or the prover."""

import itertools
import math
import warnings
from functools import cache

import numpy as np

from harness.compiler import kernel
from harness.compiler.bits import to_words


def python_h(function, state, goal):
    """The function's value, or None if it raises, warns or gives no number from 0 up."""
    try:
        with warnings.catch_warnings(action="error"):
            h = function(state, goal)
    except Exception:
        return None
    return float(h) if isinstance(h, int | float | np.number | np.bool_) and h >= 0 else None


def successors(state, width):
    """Slides if there is a width, and otherwise flips."""
    if not width:
        return [state[:count][::-1] + state[count:] for count in range(2, len(state) + 1)]
    blank, found = state.index(0), []
    for cell in range(len(state)):
        if math.dist(divmod(cell, width), divmod(blank, width)) == 1:
            found.append(tuple(0 if t == state[cell] else t or state[cell] for t in state))
    return found


@cache
def solvable(goal, width):
    """Each state that can reach the goal, with its successors."""
    graph, waiting = {}, [goal]
    while waiting:
        if (state := waiting.pop()) not in graph:
            graph[state] = successors(state, width)
            waiting += graph[state]
    return graph


def is_consistent(h, goal, width):
    """`h` maps each solvable state to its value. It must also be 0 at the goal."""
    graph = solvable(goal, width)
    if any(h[state] is None for state in graph) or h[goal]:
        return False
    return all(h[state] <= h[child] + 1 for state in graph for child in graph[state])


def all_states(goal):
    return list(itertools.permutations(goal))


def packed(states, layout, words):
    offsets, _ = layout
    numbers = (sum(n << at for n, at in zip(state, offsets, strict=True)) for state in states)
    return np.array([to_words(number, words) for number in numbers])


@kernel
def _estimate(part, states, values):
    for at in range(len(states)):
        values[at] = part.estimate(states[at])


def compiled_h(part, states):
    values = np.empty(len(states))
    _estimate(part, states, values)
    return values
