"""Moves as permutations, and the pairs of them that a search need not try."""

from collections.abc import Sequence
from itertools import combinations, product
from typing import NamedTuple

Sources = tuple[int, ...]
"""For each place, the place whose token moves to it: `new[i] = old[sources[i]]`."""


class Move(NamedTuple):
    name: str
    sources: Sources
    cost: float = 1


def followed_by(first: Sources, second: Sources) -> Sources:
    return tuple(first[place] for place in second)


def inverse(sources: Sources) -> Sources:
    return tuple(sorted(range(len(sources)), key=sources.__getitem__))


def is_odd(sources: Sequence[int]) -> bool:
    return sum(one > other for one, other in combinations(sources, 2)) % 2 == 1


def onward_moves(moves: Sequence[Move]) -> list[list[int]]:
    """The moves to try after each move, and then those to try first.

    A pair is redundant if an earlier sequence has the same effect at no more cost. Sequences are
    in order of length, and then as in a dictionary. So the earliest of the cheapest paths has no
    redundant pair, and is kept (Burch and Holte).

    >>> onward_moves([Move("a", (1, 0, 2, 3)), Move("b", (0, 1, 3, 2))])
    [[1], [], [0, 1]]
    """
    least_cost = {tuple(range(len(moves[0].sources))): 0.0}

    def is_new(sources: Sources, cost: float) -> bool:
        if is_cheaper := sources not in least_cost or cost < least_cost[sources]:
            least_cost[sources] = cost
        return is_cheaper

    firsts = [at for at, move in enumerate(moves) if is_new(move.sources, move.cost)]
    onward: list[list[int]] = [[] for _ in moves]
    for one, other in product(firsts, firsts):
        both = followed_by(moves[one].sources, moves[other].sources)
        if is_new(both, moves[one].cost + moves[other].cost):
            onward[one].append(other)
    return [*onward, firsts]
