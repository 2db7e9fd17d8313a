"""The pancake puzzle: sort a stack by flipping its top. A state has a byte a pancake, top first."""

from functools import cache
from math import factorial

from harness.compiler import Array
from harness.compiler.bits import count_ones, field, low_bytes_reversed, lowest_one, toggled
from harness.declarations.domain import Layout
from harness.declarations.puzzle import Puzzle
from harness.engine.protocols import Goal, Shape, Space, State

MOST_PANCAKES = 64
_MOST_RANKED = 12


class Pancakes(Space):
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


class PancakeDomain(Puzzle):
    name = "pancakes"
    strong_heuristic = "gap"

    def __init__(self, pancakes: int) -> None:
        self.pancakes, self.parameters = pancakes, (pancakes,)
        self.layout = Layout(tuple(range(0, 8 * pancakes, 8)), 8)
        words = next(words for words in (2, 5, 8) if pancakes <= 8 * words)
        self.shape = Shape(
            words, branching_factor=max(pancakes - 1, 1), diameter=2 * pancakes, is_undirected=True
        )
        self.size = factorial(pancakes) if pancakes <= _MOST_RANKED else None

    def space(self, goal: Goal) -> Pancakes:
        return Pancakes(goal[0], (0,) * self.shape.words, self.pancakes)

    def default_heuristic(self, goal: Goal) -> str:
        return "gap"

    def name_moves(self, path: Array, moves: Array) -> str:
        return " ".join(map(str, moves.tolist()))

    def write(self, state: State) -> str:
        return " ".join(map(str, self.unpack(state)))


pancake_domain = cache(PancakeDomain)
