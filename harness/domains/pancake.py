"""The pancake puzzle: sort a stack by flipping its top. A state has a byte a pancake, top first."""

from functools import cache
from math import factorial
from typing import NamedTuple

import numpy as np

from harness.compiler import Column, part
from harness.compiler.bits import count_ones, field, low_bytes_reversed, lowest_one, toggled
from harness.domains.base import Goal, Layout, Puzzle, Request
from harness.search.driver import Shape
from harness.search.estimators import Estimator
from harness.search.protocols import Heuristic, Space, State

MOST_PANCAKES = 64
_MOST_RANKED = 12


@part(Space)
class Pancakes(NamedTuple):
    """A move is the number of pancakes to flip."""

    goal: State
    empty: State
    size: int

    def moves(self, state: State) -> range:
        return range(2, self.size + 1)

    def child(self, state: State, move: int) -> State:
        return low_bytes_reversed(state, move)

    def is_goal(self, state: State) -> bool:
        return state == self.goal

    def rank(self, state: State) -> int:
        rank = seen = 0
        for place in range(self.size - 1):
            pancake = field(state, 8 * place, 8) - 1
            rank = rank * (self.size - place) + pancake - count_ones(seen & (1 << pancake) - 1)
            seen |= 1 << pancake
        return rank

    def unrank(self, rank: int) -> State:
        digits = 0
        for left in range(1, self.size + 1):
            rank, digit = divmod(rank, left)
            digits = digits << 4 | digit
        state, unused = self.empty, -1
        for place in range(self.size):
            candidates = unused
            for _ in range(field(digits, 4 * place, 4)):
                candidates &= candidates - 1
            state = toggled(state, 8 * place, lowest_one(candidates) + 1)
            unused ^= 1 << lowest_one(candidates)
        return state


@part(Heuristic)
class Gap(NamedTuple):
    """Neighbours in the stack that are not neighbours in the goal. The plate counts as one."""

    places: Column  # by pancake, in the goal
    size: int

    def estimate(self, state: State) -> float:
        gaps = 0
        for place in range(1, self.size + 1):
            gaps += self.is_gap(state, place - 1, place)
        return gaps

    def estimate_child(
        self, space: Pancakes, h: float, state: State, move: int, child: State
    ) -> float:
        return h - self.is_gap(state, move - 1, move) + self.is_gap(state, 0, move)

    def is_gap(self, state: State, upper: int, lower: int) -> bool:
        below = self.size if lower == self.size else self.places[field(state, 8 * lower, 8)]
        return abs(self.places[field(state, 8 * upper, 8)] - below) != 1


def gap(domain: "PancakeDomain", request: Request) -> Estimator:
    places = np.argsort([0, *domain.unpack(request.goal[0])]) - 1
    size = domain.pancakes
    return Estimator(Gap(places, size), domain.shape.words, True, True, ceiling=size, inline=True)


class PancakeDomain(Puzzle):
    name = "pancakes"
    heuristics = {"gap": gap}  # noqa: RUF012

    def __init__(self, pancakes: int) -> None:
        self.pancakes, self.parameters = pancakes, (pancakes,)
        self.layout = Layout(tuple(range(0, 8 * pancakes, 8)), 8)
        words = next(words for words in (2, 5, 8) if pancakes <= 8 * words)
        self.shape = Shape(words, fanout=max(pancakes - 1, 1), diameter=2 * pancakes)
        self.size = factorial(pancakes) if pancakes <= _MOST_RANKED else None

    def space(self, goal: Goal) -> Pancakes:
        return Pancakes(goal[0], (0,) * self.shape.words, self.pancakes)

    def default_heuristic(self, goal: Goal) -> str:
        return "gap"

    def name_moves(self, path: Column, moves: Column) -> str:
        return " ".join(map(str, moves.tolist()))

    def write(self, state: State) -> str:
        return " ".join(map(str, self.unpack(state)))


pancake_domain = cache(PancakeDomain)
