"""Lights Out as a compiled domain. Pressing a light switches it and its four neighbours.

search-harness run instances=examples/lights_out.py:boards "instances.args={side:4}"
"""

import numpy as np

from harness.compiler import Array
from harness.compiler.bits import count_ones
from harness.declarations.domain import Layout
from harness.declarations.heuristic import Heuristic
from harness.declarations.instances import Instance
from harness.declarations.puzzle import Puzzle
from harness.engine.estimators import Estimator
from harness.engine.protocols import Evaluator, Shape, Space, State


class Lights(Space):
    """A state is one word, with a bit for each light. These methods are compiled by Numba."""

    goal: State
    switched: Array  # by move: the lights that it switches

    def moves(self, state):
        return range(len(self.switched))

    def child(self, state, move):
        return (state[0] ^ self.switched[move],)

    def is_goal(self, state):
        return state == self.goal


class LightsOut(Puzzle):
    """With a `size`, the word is the state's rank, so the puzzle has exact distances."""

    name = "Lights Out"

    def __init__(self, side):
        rows, columns = np.divmod(np.arange(side * side), side)
        is_near = abs(rows - rows[:, None]) + abs(columns - columns[:, None]) <= 1
        self.switched = is_near @ (1 << np.arange(side * side))
        self.shape = Shape(words=1, branching_factor=side * side, is_undirected=True)
        self.size, self.layout = 1 << side * side, Layout(tuple(range(side * side)), width=1)

    def space(self, goal):
        return Lights(goal[0], self.switched)

    def default_heuristic(self, goal):
        return "own"

    def name_moves(self, path, moves):
        return " ".join(map(str, moves))


class FifthOfLights(Evaluator):
    goal: State

    def estimate(self, state):
        return (count_ones(state[0] ^ self.goal[0]) + 4) // 5


class WrongLights(Heuristic[LightsOut]):
    """A press puts at most five lights right."""

    kind = "own"

    def build(self, domain, goal, budget):
        return Estimator(FifthOfLights(goal[0]), words=1, admissible=True, consistent=True)


def boards(side=3, count=10, presses=4):
    domain, random = LightsOut(side), np.random.default_rng(0)
    starts = [np.bitwise_xor.reduce(random.choice(domain.switched, presses)) for _ in range(count)]
    return [Instance(at, domain, (int(start),), ((0,),)) for at, start in enumerate(starts, 1)]
