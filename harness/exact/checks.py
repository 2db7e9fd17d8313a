"""Compares h with the true distance, h*, in every state that a finished search generated."""

from collections.abc import Callable, Iterable
from math import inf
from typing import NamedTuple

import numpy as np

from harness.compiler import Array, Record, helper, kernel, record
from harness.compiler.hints import never_unroll
from harness.compiler.values import prefetch, scratch
from harness.engine.costs import cheaper, tolerance_of
from harness.engine.estimators import value_at
from harness.engine.protocols import Evaluator, Shape, Space, State
from harness.exact.distances import Distances
from harness.exact.properties import is_inconsistent, overestimates

# A state's mark is the number of the check that last met it, and what that check did with it.
_EXPANDED, _BELOW_OPTIMAL = 1, 2
_NEXT_CHECK, _LAST_CHECK = 4, 252
_BLOCK = 1 << 16
_AT_ONCE = 32  # states whose entries are fetched from memory together
_WITH_G = np.dtype([("g", float)])
_MOST_CLEARED = 1 << 23  # arcs


class Violations(NamedTuple):
    states: int
    inadmissible: int
    inconsistent: int
    below_optimal: int = 0


def count_below(
    heuristic: Evaluator, states: Array, costs: Array, bound: float, has_repeats: bool
) -> int:
    """How many distinct states have g + h below the bound."""
    is_below = np.empty(len(states), bool)
    for first in range(0, len(states), _BLOCK):
        block = slice(first, first + _BLOCK)
        _mark_below(heuristic, states[block], costs[block].astype(float), bound, is_below[block])
    if not has_repeats or not is_below.any():
        return int(np.count_nonzero(is_below))
    below = states[is_below]  # `np.unique` is very slow on rows.
    below = np.sort(below, axis=0) if below.shape[1] == 1 else below[np.lexsort(below.T)]
    return 1 + int(np.count_nonzero((below[1:] != below[:-1]).any(axis=1)))


@kernel
def _mark_below(
    heuristic: Evaluator, states: Array, costs: Array, bound: float, is_below: Array
) -> None:
    for index in range(len(states)):
        is_below[index] = cheaper(
            costs[index] + heuristic.estimate(states[index]), bound, tolerance_of(4096)
        )


class Inspection(NamedTuple):
    space: Space
    heuristic: Evaluator
    distances: Distances
    marks: Array  # by rank
    # For a state at which nothing is wrong, nor at its successors: their ranks, plus 1. Later
    # searches toward the same goal have only to count those. Empty where it would not pay.
    cleared: Array
    branching_factor: int
    tally: Record  # the fields of `Violations`, and then the number of this check


class ExactChecker:
    """Counts the violations among all the states that a search generated."""

    def __init__(self, size: int, shape: Shape) -> None:
        self._marks = np.zeros(size, np.uint8)
        is_worth_clearing = (
            not shape.numbered_states and size * shape.branching_factor <= _MOST_CLEARED
        )
        self._branching_factor = shape.branching_factor * is_worth_clearing
        self._tally = record([(name, np.int64) for name in (*Violations._fields, "check")])
        self._inspect: Callable[..., float] | None = None

    def set_goal(self, space: Space, heuristic: Evaluator, distances: Distances) -> None:
        cleared = np.zeros(len(self._marks) * self._branching_factor, np.int32)
        self.inspection = Inspection(
            space, heuristic, distances, self._marks, cleared, self._branching_factor, self._tally
        )

    def inspect(
        self, start: State, expansions: Iterable[tuple[Array, Array]]
    ) -> tuple[float, Violations]:
        """The optimal cost, and the violations. `expansions` gives states with their g."""
        optimum, is_first = inf, True
        for states, costs in expansions:
            links = np.ascontiguousarray(costs, float).view(_WITH_G)
            arguments = self.inspection, start, states, links, is_first
            self._inspect = self._inspect or _inspect_block.bind(*arguments)
            optimum, is_first = self._inspect(*arguments), False
        return optimum, Violations(*self._tally.item()[:-1])


@kernel
def _inspect_block(
    inspection: Inspection, start: State, states: Array, links: Array, is_first: bool
) -> float:
    if is_first:
        begin_check(inspection)
    return inspect(inspection, start, states, links, len(states))


@helper
def begin_check(inspection: Inspection) -> None:
    tally = inspection.tally
    if tally.check == _LAST_CHECK:
        for rank in range(len(inspection.marks)):
            inspection.marks[rank] = 0
    tally.check = tally.check % _LAST_CHECK + _NEXT_CHECK
    tally.states = tally.inadmissible = tally.inconsistent = tally.below_optimal = 0


@helper
def inspect(inspection: Inspection, start: State, states: Array, links: Array, count: int) -> float:
    """Check the first `count` expansions, whose links have their g. Returns the optimal cost."""
    space, heuristic = inspection.space, inspection.heuristic
    optimum = value_at(inspection.distances, space.rank(start))
    _compare_with_h_star(inspection, space.rank(start), float(heuristic.estimate(start)))
    ranks = scratch(_AT_ONCE, np.int64)
    for first in range(0, count, _AT_ONCE):
        together = min(_AT_ONCE, count - first)
        for at in range(together):
            ranks[at] = space.rank(states[first + at])
            prefetch(inspection.cleared, ranks[at] * inspection.branching_factor)
        for at in range(together):
            g = links[first + at].g
            _inspect_expansion(inspection, states[first + at], ranks[at], g, optimum)
    return optimum


@helper
def _inspect_expansion(
    inspection: Inspection, state: State, rank: int, g: float, optimum: float
) -> None:
    marks, tally, h = (
        inspection.marks,
        inspection.tally,
        float(inspection.heuristic.estimate(state)),
    )
    check, mark = tally.check, marks[rank] + 0
    if mark < check:  # Most states have already been met as successors.
        _compare_with_h_star(inspection, rank, h)
        mark = check
    is_below = cheaper(g + h, optimum, inspection.space.tolerance())
    marks[rank] = mark | _EXPANDED | _BELOW_OPTIMAL * is_below
    tally.below_optimal += is_below & (mark & _BELOW_OPTIMAL == 0)
    if mark & _EXPANDED:
        return
    cleared, first = inspection.cleared, rank * inspection.branching_factor
    if inspection.branching_factor and cleared[first]:
        new = 0
        for place in range(first, first + inspection.branching_factor):
            never_unroll()
            new += _meet(marks, check, cleared[place] - 1)
        tally.states += new
    else:
        _inspect_arcs(inspection, state, rank, h)


@helper
def _inspect_arcs(inspection: Inspection, state: State, rank: int, h: float) -> None:
    space, cleared, width = inspection.space, inspection.cleared, inspection.branching_factor
    first, count, is_clear = rank * width, 0, True
    for move in space.moves(state):
        child = space.child(state, move)
        child_rank, h_child = space.rank(child), float(inspection.heuristic.estimate(child))
        falls = is_inconsistent(space, h, space.cost(state, move), h_child)
        inspection.tally.inconsistent += falls
        is_clear &= _compare_with_h_star(inspection, child_rank, h_child) and not falls
        if width:
            cleared[first + count], count = child_rank + 1, count + 1
    for place in range(first + count, first + width):  # The state itself fills its row up.
        cleared[place] = rank + 1
    if width and not is_clear:
        cleared[first] = 0


@helper
def _compare_with_h_star(inspection: Inspection, rank: int, h: float) -> bool:
    """Whether h is admissible here. A violation is counted the first time that a check meets it."""
    is_over = overestimates(inspection.space, h, value_at(inspection.distances, rank))
    is_new = _meet(inspection.marks, inspection.tally.check, rank)
    inspection.tally.states += is_new
    inspection.tally.inadmissible += is_new & is_over
    return not is_over


@helper
def _meet(marks: Array, check: int, rank: int) -> bool:
    """Mark a state, and say whether it is new to this check. Older checks have lower numbers."""
    mark = marks[rank]
    marks[rank] = max(mark, check)
    return mark < check
