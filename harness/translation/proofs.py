"""Proves that a translation is consistent, or dominates another, or finds where it is not."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from math import isclose
from time import monotonic
from typing import Literal, NamedTuple

import numpy as np

from harness.translation.changes import after, change
from harness.translation.shapes import Numbers, Rearrangement
from harness.translation.solver import Link, Question, UndecidedError
from harness.translation.sums import Linear, bounds, gathered, linear, value_in
from harness.translation.symbolic.paths import Hazard
from harness.translation.tables import Lookup, Value, tabulate
from harness.translation.translator import Translation
from harness.translation.work import RefusalError, working

_FIRST_SECONDS = 1.0  # for each question, so that a hard one hides no easy counterexample
_ROUNDING = 1e-9


@dataclass(frozen=True)
class ProofResult:
    """A refutation's state is solvable, and the user's own function has confirmed it.

    Its `fault` is one of these:
    - `raises`: in the state, a function raises or returns no number from 0 up;
    - `goal`: h is not 0 at the goal;
    - `move`: h falls by more than 1 from the state to the successor;
    - `smaller`: in the state, h is below the other heuristic.
    """

    status: Literal["proved", "refuted", "undecided"]
    reason: str = ""
    fault: Literal["raises", "goal", "move", "smaller"] | None = None
    state: Numbers | None = None
    successor: Numbers | None = None
    values: tuple[float, ...] = ()  # h in the state, then the successor's h or the other heuristic


class _Obligation(NamedTuple):
    """No solvable state has `larger > smaller + by`, with the blank in its cell if it has one."""

    larger: Value
    smaller: Value
    by: float
    confirm: Callable[[Numbers], ProofResult]
    blank: int | None = None
    links: Sequence[Link] = ()


def prove_consistent(translation: Translation, seconds: float) -> ProofResult:
    """Prove that h is 0 at the goal, and that no move lowers it by more than 1.

    Together these make h admissible. It is also proved that h never raises on a solvable state.
    """
    if (fault := _failure(translation, translation.goal)) is not None:
        return fault
    if h := translation.python_value(translation.goal):
        return ProofResult("refuted", f"h is {h} at the goal", "goal", translation.goal, None, (h,))
    return _prove(translation, _consistency(translation), seconds)


def prove_dominates(translation: Translation, other: Translation, seconds: float) -> ProofResult:
    """Prove that h is at least the other heuristic on every solvable state."""
    if (translation.shape, translation.goal) != (other.shape, other.goal):
        raise ValueError("the two translations are for different puzzles or goals")
    return _prove(translation, _dominance(translation, other), seconds)


def _consistency(translation: Translation) -> Iterator[_Obligation]:
    yield from _safety(translation)
    h = translation.h
    for move in translation.shape.moves():
        moved = after(move, h)
        # A long sum that is looked up in a table is, in the child, the parent's plus a few terms.
        axes = [axis for node in moved if isinstance(node, Lookup) for axis in node.axes]
        sums = {axis: moved[axis] for axis in axes if isinstance(axis, Linear)}
        links = [(old, new, change(move, old, new)) for old, new in sums.items() if new not in sums]
        child: Value = moved.get(h, h)
        parent, child = (0, change(move, h, child)) if isinstance(h, Linear) else (h, child)
        confirm = partial(_confirm_move, translation, move)
        yield _Obligation(parent, child, 1, confirm, move.blank, links)


def _dominance(translation: Translation, other: Translation) -> Iterator[_Obligation]:
    def confirm(state: Numbers) -> ProofResult:
        if fault := _failure(translation, state) or _failure(other, state):
            return fault
        h, theirs = translation.python_value(state), other.python_value(state)
        reason = f"h is {h} where the other heuristic is {theirs}"
        return _if_below(
            h, theirs, ProofResult("refuted", reason, "smaller", state, None, (h, theirs))
        )

    yield from _safety(translation)
    yield from _safety(other)
    if isinstance(translation.h, Linear) and isinstance(other.h, Linear):
        yield _Obligation(gathered(linear([(1, other.h), (-1, translation.h)])), 0, 0, confirm)
    else:
        yield _Obligation(other.h, translation.h, 0, confirm)


def _safety(translation: Translation) -> Iterator[_Obligation]:
    def confirm(hazard: Hazard, state: Numbers) -> ProofResult:
        reason = "{}, line {}: what happens here in some states was not translated"
        return _failure(translation, state) or ProofResult(
            "undecided", reason.format(*hazard.where)
        )

    for hazard in translation.hazards:
        yield _Obligation(tabulate(int, hazard.condition), 0, 0, partial(confirm, hazard))


def _failure(translation: Translation, state: Numbers) -> ProofResult | None:
    try:
        translation.python_value(state)
    except Exception as error:
        return ProofResult("refuted", f"{type(error).__name__}: {error}", "raises", state)
    return None


def _confirm_move(translation: Translation, move: Rearrangement, state: Numbers) -> ProofResult:
    child = move.child(state)
    if fault := _failure(translation, state) or _failure(translation, child):
        return fault
    h, below = translation.python_value(state), translation.python_value(child)
    reason = f"one move lowers h from {h} to {below}"
    return _if_below(below + 1, h, ProofResult("refuted", reason, "move", state, child, (h, below)))


def _if_below(value: float, bound: float, refutation: ProofResult) -> ProofResult:
    if isclose(value, bound, rel_tol=_ROUNDING, abs_tol=_ROUNDING) and bound % 1 + value % 1:
        return ProofResult("undecided", "it fails, but only by the rounding of floats")
    if value < bound:
        return refutation
    return ProofResult("undecided", "Python does not confirm the solver's counterexample")


def _prove(
    translation: Translation, obligations: Iterable[_Obligation], seconds: float
) -> ProofResult:
    if not translation.shape.is_permutation:
        return ProofResult("undecided", "there are proofs only for sliding tiles and pancakes")
    deadline, result = monotonic() + seconds, ProofResult("proved")
    later: deque[tuple[_Obligation, float]] = deque()

    def turns() -> Iterator[tuple[_Obligation, float]]:
        yield from ((each, _FIRST_SECONDS) for each in obligations)
        while later:
            yield later.popleft()

    try:
        with working():
            for obligation, allowed in turns():
                if (left := deadline - monotonic()) <= 0:
                    return ProofResult("undecided", f"the solver needs more than {seconds:g} s")
                try:
                    state = _counterexample(translation, obligation, min(allowed, left))
                except TimeoutError:
                    later.append((obligation, 4 * allowed))
                    continue
                if state is not None:
                    with np.errstate(all="ignore"):
                        result = obligation.confirm(state)
                    if result.status == "refuted":
                        break
                    if "rounding" in result.reason and obligation.by % 1 == 0:
                        later.append((obligation._replace(by=obligation.by + 1e-6), allowed))
    except (UndecidedError, RefusalError) as error:
        return ProofResult("undecided", str(error))
    return result


def _counterexample(
    translation: Translation, obligation: _Obligation, seconds: float
) -> Numbers | None:
    larger, smaller, by, _, blank, links = obligation
    most, least = bounds(larger)[1], bounds(smaller)[0]
    if isinstance(most, int) and isinstance(least, int) and most - least <= by:
        return None
    shape, deadline = translation.shape, monotonic() + seconds
    # First the long sums may have any values at all. What holds even then holds on every board.
    for is_relaxed in (True, False) if links else (False,):
        question = Question(shape, deadline, links, is_relaxed)
        question.require_excess(larger, smaller, by)
        if blank is not None:
            question.require(f"x{blank}_0")
        if (state := question.answer()) is None:
            return None
    assert state
    if shape.puzzle != "tiles" or shape.parity(state) == shape.parity(translation.goal):
        return state
    # Parity is hard for the solver, and swapping two tiles that do not matter usually mends it.
    for one, other in combinations([cell for cell, tile in enumerate(state) if tile], 2):
        swapped = shape.slide(one, other).child(state)
        if value_in(larger, swapped) > value_in(smaller, swapped) + by:
            return swapped
    question.require_parity(shape.parity(translation.goal))
    return question.answer()
