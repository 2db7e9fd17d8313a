"""The tasks that ship, and users' own."""

from collections.abc import Sequence
from itertools import combinations, permutations
from pathlib import Path

from harness.domains.planning.reader import read_task
from harness.engine.means_ends.analysis import Difference, Operator, Task
from harness.errors import InputError

__all__ = ["hanoi_task", "monkey_bananas", "read_task"]

_PEG_NAMES = "ABCD"


def monkey_bananas() -> Task:
    return read_task(Path(__file__).with_name("monkey_bananas.yaml"))


def hanoi_task(start: Sequence[int], goal: Sequence[int], pegs: int) -> Task:
    """The Towers of Hanoi, given the peg of each disc from the smallest up.

    A larger disc is a harder difference. Conditions read `1 on C`, or with four pegs also
    `1 on C or D`, which is what keeps a disc out of the way of a move between A and B.
    """
    if pegs not in (3, 4):
        raise InputError(f"Hanoi has 3 or 4 pegs, not {pegs}")
    if len(start) != len(goal) or not {*start, *goal} <= set(range(pegs)):
        raise InputError(f"the start and the goal must put each disc on a peg from 0 to {pegs - 1}")
    names = _PEG_NAMES[:pegs]
    places = [place for size in sorted({1, pegs - 2}) for place in combinations(names, size)]

    def true_of(disc: int, peg: str) -> frozenset[str]:
        return frozenset(_on(disc, place) for place in places if peg in place)

    def move(disc: int, source: str, target: str) -> Operator:
        spare = [peg for peg in names if peg not in (source, target)]
        needs = frozenset([_on(disc, source), *(_on(smaller, spare) for smaller in range(disc))])
        before, after = true_of(disc, source), true_of(disc, target)
        return Operator(f"{disc + 1}{source}{target}", needs, after - before, before - after)

    operators: list[Operator] = []
    differences = {}
    for disc in range(len(start)):
        moves = [move(disc, source, target) for source, target in permutations(names, 2)]
        operators += moves
        for condition in (_on(disc, place) for place in places):
            reducing = tuple(each for each in moves if condition in each.adds)
            differences[condition] = Difference(disc + 1, reducing)
    return Task(
        frozenset().union(*(true_of(disc, names[peg]) for disc, peg in enumerate(start))),
        frozenset(_on(disc, names[peg]) for disc, peg in enumerate(goal)),
        tuple(operators),
        differences,
    )


def _on(disc: int, pegs: Sequence[str]) -> str:
    return f"{disc + 1} on {' or '.join(pegs)}"
