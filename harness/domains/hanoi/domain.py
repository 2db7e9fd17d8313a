"""Hanoi with 3 or 4 pegs. A state has two bits a disc, the smallest first: its peg."""

from collections.abc import Callable
from functools import cache
from itertools import combinations

import numpy as np

from harness.compiler import Array, helper
from harness.compiler.bits import lowest_one
from harness.declarations.domain import Layout
from harness.declarations.puzzle import Puzzle
from harness.domains.planning.tasks import hanoi_task
from harness.engine.means_ends.analysis import Task
from harness.engine.protocols import Goal, Shape, Space, State

MOST_DISCS = 31
PEGS = "ABCD"
_EVERY_DISC = 0x5555555555555555


@helper
def _rank(discs: int, count: int, pegs: int) -> int:
    if pegs == 4:
        return discs & (1 << 2 * count) - 1
    rank = 0
    for disc in range(count - 1, -1, -1):
        rank = 3 * rank + (discs >> 2 * disc & 3)
    return rank


class Hanoi(Space):
    """Between two pegs that are not both empty there is one move: the smaller top disc's."""

    goal: State
    discs: int
    pegs: int
    pairs: Array  # for each mask of occupied pegs, 8 places for the pairs that have a move
    counts: Array  # by that mask

    def moves(self, state: State) -> range:
        occupied = 0
        for peg in range(4):
            occupied |= (self.top_of(state, peg) < 64) << peg
        return range(8 * occupied, 8 * occupied + self.counts[occupied])

    def child(self, state: State, move: int) -> State:
        one, other = self.pairs[move]
        return (
            state[0] ^ (one ^ other) << min(self.top_of(state, one), self.top_of(state, other)),
        )

    def top_of(self, state: State, peg: int) -> int:
        """The bit offset of the peg's top disc, or 64."""
        elsewhere = state[0] ^ peg * _EVERY_DISC
        return lowest_one(~(elsewhere | elsewhere >> 1) & _EVERY_DISC & (1 << 2 * self.discs) - 1)

    def is_goal(self, state: State) -> bool:
        return state == self.goal

    def rank(self, state: State) -> int:
        return _rank(state[0], self.discs, self.pegs)

    def unrank(self, rank: int) -> State:
        discs = 0
        for disc in range(self.discs):
            rank, peg = divmod(rank, self.pegs)
            discs |= peg << 2 * disc
        return (discs,)


class HanoiDomain(Puzzle):
    name = "hanoi"

    def __init__(self, discs: int, pegs: int) -> None:
        self.discs, self.pegs = self.parameters = discs, pegs
        self.layout = Layout(tuple(range(0, 2 * discs, 2)), 2)
        self.shape, self.size = (
            Shape(words=1, branching_factor=pegs * (pegs - 1) // 2, is_undirected=True),
            pegs**discs,
        )
        self.distance_type = np.uint32 if pegs == 3 else np.uint16
        self._pairs, self._counts = np.zeros((16 * 8, 2), np.int64), np.zeros(16, np.int64)
        for occupied in range(1, 1 << pegs):
            pairs = [
                (a, b) for a, b in combinations(range(pegs), 2) if occupied & (1 << a | 1 << b)
            ]
            self._pairs[8 * occupied : 8 * occupied + len(pairs)] = pairs
            self._counts[occupied] = len(pairs)

    def space(self, goal: Goal) -> Hanoi:
        return Hanoi(goal[0], self.discs, self.pegs, self._pairs, self._counts)

    def default_heuristic(self, goal: Goal) -> str:
        return "zero"

    def name_moves(self, path: Array, moves: Array) -> str:
        """Each move is a disc, counted from the smallest, and its two pegs: `1AC`."""
        pegs = self.unpack_all(path)
        steps, discs = np.nonzero(pegs[:-1] != pegs[1:])
        moved = zip(discs.tolist(), pegs[steps, discs], pegs[steps + 1, discs], strict=True)
        return " ".join(f"{disc + 1}{PEGS[source]}{PEGS[target]}" for disc, source, target in moved)

    def task(self, start: State, goal: Goal) -> tuple[Task, Callable[[frozenset[str]], State]]:
        def state_of(conditions: frozenset[str]) -> State:
            # Conditions such as "2 on A" give the state, and "2 on A or B" adds nothing.
            pegs = dict(words[::2] for words in map(str.split, conditions) if len(words) == 3)
            return self.pack([PEGS.index(pegs[str(disc + 1)]) for disc in range(self.discs)])

        return hanoi_task(self.unpack(start), self.unpack(goal[0]), self.pegs), state_of

    def write(self, state: State) -> str:
        return "".join(PEGS[peg] for peg in self.unpack(state))

    def draw(self, state: State) -> str:
        placed = list(enumerate(self.write(state), 1))[::-1]
        towers = [" ".join(str(disc) for disc, on in placed if on == peg) for peg in PEGS]
        return "\n".join(
            f"{peg}|{tower}" for peg, tower in zip(PEGS[: self.pegs], towers, strict=False)
        )


hanoi_domain = cache(HanoiDomain)
