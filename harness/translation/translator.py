"""Turns a function into an expression of the state, or says which line prevents that."""

import inspect
import operator
import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import nan
from typing import Any

import numpy as np

from harness.errors import InputError
from harness.translation.changes import after, change
from harness.translation.shapes import Numbers, Rearrangement, StateShape
from harness.translation.sums import (
    EXACT,
    Linear,
    Operation,
    bounds,
    gathered,
    in_order,
    linear,
    value_in,
)
from harness.translation.symbolic.arithmetic import Quantity
from harness.translation.symbolic.interpreter import Interpreter
from harness.translation.symbolic.paths import DeadEndError, Hazard
from harness.translation.symbolic.values import Container, Either, present
from harness.translation.tables import ORDINARY_ERRORS, Lookup, Unknown, Value, values_of
from harness.translation.work import RefusalError, results, working

MOST_STEPS = 3_000_000
MOST_NODES = 4000  # tables and operations, each of which takes time in every state
_HIGHEST_CEILING = 1 << 16
_TRIED_STATES = 8


class UntranslatableError(InputError):
    """A function cannot be translated exactly. The message names the file, the line and why."""


@dataclass(frozen=True, eq=False)
class Translation:
    """A function of the state that equals the user's, except where one of the hazards holds."""

    function: Callable[..., Any]
    shape: StateShape
    goal: Numbers
    args: Mapping[str, Any]
    h: Value  # a `Linear` if it is always a whole number
    hazards: Sequence[Hazard]

    def value(self, state: Sequence[int], goal: Sequence[int] | None = None) -> float:
        """The translation's h, slowly, or NaN where only Python can tell."""
        numbers = [number - self.shape.least for number in (*state, *(goal or self.goal))]
        if any(value_in(hazard.condition, numbers) for hazard in self.hazards):
            return nan
        return float(value_in(self.h, numbers))

    def python_value(self, state: Numbers) -> float:
        """The function's own h. It raises what the function raises, or if that is no estimate."""
        return _estimate(self.function(state, self.goal, **self.args))

    @property
    def ceiling(self) -> int | None:
        """A modest bound on h, if it is a whole number in every state."""
        is_whole = isinstance(self.h, Linear) and not self.hazards
        return self.h.high if is_whole and self.h.high <= _HIGHEST_CEILING else None

    @cached_property
    def changes(self) -> dict[Rearrangement, Linear]:
        """What each move adds to h. It is empty unless h is whole and states are permutations."""
        if self.ceiling is None or not self.shape.is_permutation:
            return {}
        try:
            with working(MOST_STEPS):
                h, moves = self.h, self.shape.moves()
                return {move: change(move, h, after(move, h)[h]) for move in moves}
        except RefusalError:
            return {}

    @property
    def keeps_parity(self) -> bool:
        """Whether every move is known to change h by an odd number."""
        return bool(self.changes) and all(map(_is_odd, self.changes.values()))


def _is_odd(total: Linear) -> bool:
    parity = total.constant
    for term, factor in total.terms.items():
        parities = {factor * v % 2 for v in (term.values if isinstance(term, Lookup) else (0, 1))}
        if len(parities) > 1:
            return False
        parity += parities.pop()
    return parity % 2 == 1


def translate(
    function: Callable[..., Any],
    shape: StateShape,
    goal: Sequence[int],
    args: Mapping[str, Any] | None = None,
    steps: int = MOST_STEPS,
) -> Translation:
    """Translate `function(state, goal, **args)`, or raise `UntranslatableError`."""
    goal, args = tuple(map(int, goal)), dict(args or {})
    interpreter = Interpreter()
    code = getattr(inspect.unwrap(getattr(function, "func", function)), "__code__", None)
    interpreter.where = (code.co_filename, code.co_firstlineno) if code else (repr(function), 0)
    try:
        with working(steps):
            state = Container(tuple, present(shape.numbers()))
            target = Container(tuple, present(shape.numbers(2))) if shape.puzzle == "grid" else goal
            h = _amount(interpreter, interpreter.call(function, state, target, **args))
        hazards = {id(each.condition): each for each in reversed(interpreter.hazards)}
        if len(in_order([h, *(each.condition for each in hazards.values())])) > MOST_NODES:
            raise RefusalError("its translation is too long")
        translation = Translation(function, shape, goal, args, h, [*hazards.values()][::-1])
        _try_out(translation)
    except (RefusalError, DeadEndError, RecursionError, *ORDINARY_ERRORS) as error:
        cause = "its calls or branches nest too deeply" if type(error) is RecursionError else error
        if isinstance(error, ORDINARY_ERRORS):
            cause = f"the translator cannot follow this ({error!r})"
        file, line = interpreter.where
        raise UntranslatableError(f"{file}, line {line}: {cause}") from None
    return translation


def _amount(interpreter: Interpreter, result: Value) -> Value:
    """The result as an amount, with a hazard where it is not a number from 0 up."""

    def checked(value: Value) -> Value:
        if not isinstance(value, Quantity):
            return interpreter.native(_estimate, value)
        if bounds(gathered(value.amount) if type(value.amount) is Linear else value.amount)[0] < 0:
            is_negative = interpreter.truth(interpreter.arithmetic(operator.lt, value, 0))
            interpreter.fail_if(is_negative, "it returns a negative number")
        return value

    result = interpreter.split(result, checked)
    if isinstance(result, Either):
        raise RefusalError("it returns infinity in some states and a long sum in others")
    amount = result.amount if isinstance(result, Quantity) else result
    is_whole = all(isinstance(each, int | Linear) for each in values_of(amount))
    if not is_whole:
        return amount
    total = linear([(1, amount)])
    terms = [(factor, _without_shortcut(term)) for term, factor in total.terms.items()]
    return gathered(linear([(1, total.constant), *terms]))


def _without_shortcut(term: Value) -> Value:
    """Drop a choice such as `if state == goal: return 0`, where the other side says the same."""
    if isinstance(term, Operation) and term.name == "if" and isinstance(term.operands[0], Lookup):
        test, *sides = term.operands
        for code, is_true in enumerate(test.values):
            cells = _pinned(test, frozenset({code}))
            if cells and len(cells) == next(iter(cells)).size:
                state = [cells[cell] for cell in sorted(cells, key=lambda cell: cell.index)]
                is_state = len({*state}) == len(state)
                if is_state and value_in(sides[0], state) == value_in(sides[1], state):
                    return sides[is_true]
    return term


def _pinned(table: Lookup, codes: frozenset[int]) -> dict[Unknown, int]:
    """The cells that can hold only one item if the table has one of these codes."""
    cells: dict[Unknown, int] = results().get((table, codes), {})
    if (table, codes) in results():
        return cells
    results()[table, codes] = cells
    for (axis, classes), found in zip(
        table.view, np.isin(table.codes, [*codes]).nonzero(), strict=True
    ):
        allowed = frozenset(np.isin(classes, found).nonzero()[0].tolist())
        if isinstance(axis, Lookup) and len(allowed) < axis.size:
            cells |= _pinned(axis, allowed)
        elif isinstance(axis, Unknown) and axis.role == "cell" and len(allowed) == 1:
            cells[axis] = min(allowed)
    return cells


def _estimate(value: Value) -> float:
    number = value.item() if isinstance(value, np.generic) else value
    if type(number) not in (int, bool, float) or not number >= 0:
        raise ValueError(f"h is {value!r}, which is not a number from 0 up")
    return int(number) if number < EXACT and number == int(number) else float(number)


def _try_out(translation: Translation) -> None:
    """A last safeguard, against what reading the code cannot show, such as a stale cache."""
    shape, generator = translation.shape, random.Random(0)
    state = translation.goal
    for _ in range(_TRIED_STATES):
        expected = translation.value(state)
        try:
            is_same = expected != expected or translation.python_value(state) == expected
        except Exception:
            is_same = False
        if not is_same:
            raise RefusalError(f"in the state {state}, Python does not do what the code says")
        shuffled = generator.sample(state, len(state))
        state = tuple(shuffled if shape.is_permutation else map(generator.randrange, shape.sizes))
