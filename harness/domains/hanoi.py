"""Hanoi with 3 or 4 pegs. A state has two bits a disc, the smallest first: its peg."""

from collections.abc import Callable
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from harness.compiler import Column, helper, part
from harness.compiler.bits import lowest_one
from harness.domains.base import Goal, Layout, Puzzle, Request
from harness.domains.planning.tasks import hanoi_task
from harness.search.driver import Shape
from harness.search.estimators import Estimator, zero
from harness.search.means_ends import Task
from harness.search.protocols import Heuristic, Space, State

MOST_DISCS = 31
PEGS = "ABCD"
_EVERY_DISC = 0x5555555555555555
_PATTERN_DISCS = {3: 13, 4: 11}  # by pegs: a few million entries


@helper
def _rank(discs: int, count: int, pegs: int) -> int:
    if pegs == 4:
        return discs & (1 << 2 * count) - 1
    rank = 0
    for disc in range(count - 1, -1, -1):
        rank = 3 * rank + (discs >> 2 * disc & 3)
    return rank


@part(Space)
class Hanoi(NamedTuple):
    """Between two pegs that are not both empty there is one move: the smaller top disc's."""

    goal: State
    discs: int
    pegs: int
    pairs: Column  # for each mask of occupied pegs, 8 places for the pairs that have a move
    counts: Column  # by that mask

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


@part(Heuristic)
class DiscPatterns(NamedTuple):
    """The sum of the exact distances of separate groups of discs, each with the pegs to itself."""

    pegs: int
    table: Column
    groups: Column  # for each: its smallest disc, how many discs it has, and where its table starts

    def estimate(self, state: State) -> float:
        h = 0
        for group in range(len(self.groups)):
            smallest, count, start = self.groups[group]
            h += self.table[start + _rank(state[0] >> 2 * smallest, count, self.pegs)] + 0
        return h


def pdb(domain: "HanoiDomain", request: Request) -> Estimator:
    if request.is_rehearsal:
        return zero(1)
    # Unless told, the smallest two discs are a group apart, or the table would be h* itself.
    size = request.options["discs"] or min(max(domain.discs - 2, 1), _PATTERN_DISCS[domain.pegs])
    tables: list[Column] = []
    goal, groups = domain.unpack(request.goal[0]), []
    for end in range(domain.discs, 0, -size):
        smallest = max(end - size, 0)
        pattern = hanoi_domain(end - smallest, domain.pegs)
        groups.append((smallest, pattern.discs, sum(map(len, tables))))
        tables.append(
            pattern.distances((pattern.pack(goal[smallest:end]),), request.allowance).values
        )
    heuristic = DiscPatterns(domain.pegs, np.concatenate(tables), np.array(groups))
    return Estimator(heuristic, 1, admissible=True, consistent=True)


class HanoiDomain(Puzzle):
    name = "hanoi"
    heuristics = {"pdb": pdb}  # noqa: RUF012

    def __init__(self, discs: int, pegs: int) -> None:
        self.discs, self.pegs = self.parameters = discs, pegs
        self.layout = Layout(tuple(range(0, 2 * discs, 2)), 2)
        self.shape, self.size = Shape(words=1, fanout=pegs * (pegs - 1) // 2), pegs**discs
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

    def name_moves(self, path: Column, moves: Column) -> str:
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
