"""Finds out which form of board a function was written for, by trying it on a few states."""

import random
import warnings
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from harness.declarations.domain import Domain
from harness.engine.protocols import Goal
from harness.errors import UserCodeError
from harness.usercode.forms.boards import FORMS, SEPARATORS, Numbers, converter, forms_on, on_tuples
from harness.usercode.forms.nodes import wants_node
from harness.usercode.forms.signatures import Function, Order, adapter
from harness.usercode.forms.spies import Spy
from harness.usercode.frames import calls_users_code
from harness.usercode.values import as_number

_TRIED_STATES = 8
_STRING_FORMS = ("text", "words")
_WRONG_TYPE = (TypeError, AttributeError, LookupError, ValueError, AssertionError)


class Subject(NamedTuple):
    name: str
    function: Function
    order: Order
    args: Mapping[str, Any]


class _Trial(NamedTuple):
    values: list[float | None]  # None where it failed
    spy: Spy
    is_rejected: bool  # In most states it failed as it would on the wrong type.

    @property
    def fits(self) -> bool:
        return not self.is_rejected and not self.spy.misfit


def form_for(subject: Subject, domain: Domain, goal: Goal) -> str | None:
    """None if it runs on no form. Raises UserCodeError if the form is in doubt."""
    if domain.layout is None or domain.shape.numbered_states is not None:
        return "node" if _takes_node(subject, domain, goal) else "tuple"
    states = _states_from(domain.unpack(goal[0]), domain)
    flat = _try(subject, "tuple", domain, states)
    if flat.fits:
        # A look-up of "1" among numbers finds nothing, and compares nothing that could be watched.
        if len({*flat.values}) == 1:
            for form in (form for form in forms_on(domain) if form in _STRING_FORMS):
                trial = _try(subject, form, domain, states)
                if trial.fits and None not in trial.values and len({*trial.values}) > 1:
                    return form
        # `board != goal` is one truth value on tuples, and one for each cell on arrays.
        if flat.spy.compares_boards:
            array = _try(subject, "array", domain, states)
            if array.fits and None not in array.values and array.values != flat.values:
                return "array"
        return "tuple"
    trials = {form: _try(subject, form, domain, states) for form in forms_on(domain)[1:]}
    fitting = {form: trial.values for form, trial in trials.items() if trial.fits}
    if "text" in fitting:  # Whatever runs on text and on words was written for text.
        fitting.pop("words", None)
    if not flat.is_rejected:  # It ran on tuples, so merely running on another form shows little.
        fitting = {form: values for form, values in fitting.items() if len({*values}) > 1}
    fewest = min((values.count(None) for values in fitting.values()), default=len(states))
    forms = [form for form, values in fitting.items() if values.count(None) == fewest]
    if 2 * fewest < len(states):
        for other in forms:
            if fitting[other] != fitting[forms[0]]:
                raise UserCodeError(
                    f"{subject.name} runs on {FORMS[forms[0]]} and on {FORMS[other]}, with "
                    f"different values: choose heuristic.board={forms[0]} or {other}"
                )
        return forms[0]
    for form, trial in sorted({"tuple": flat, **trials}.items(), key=_most_telling):
        if not trial.is_rejected and trial.spy.misfit:
            raise UserCodeError(
                f"{subject.name} fits no form of board: on {FORMS[form]} it {trial.spy.misfit} "
                f"(heuristic.board={form} runs it anyway)" + adapter_for(subject)
            )
    return None


def _most_telling(item: tuple[str, _Trial]) -> bool:
    """A form whose tiles are at least of the right type explains a refusal best."""
    return bool(item[1].spy.strangers or item[1].spy.other_boards)


def adapter_for(subject: Subject) -> str:
    boards = subject.order.replace("state", "convert(state)").replace("goal", "convert(goal)")
    return adapter(f"{subject.name.replace('.', '(...).')}({boards})")


def _takes_node(subject: Subject, domain: Domain, goal: Goal) -> bool:
    code = getattr(subject.function, "__code__", None)
    if code is None or "state" not in code.co_names or subject.order == "goal, state":
        return False
    state = domain.unpack(goal[0] if goal else (0,))
    others = [domain.goal_argument(goal)] * (subject.order != "state")
    return wants_node(subject.function, state, *others, **subject.args)


def _states_from(goal: Numbers, domain: Domain) -> list[Numbers]:
    """The goal, and states ever further from it. Two swaps of tiles keep a board solvable."""
    generator, states, state = random.Random(0), [goal], list(goal)
    cells = [cell for cell, item in enumerate(goal) if item or domain.name != "tiles"]
    for _ in range(_TRIED_STATES if len(cells) > 2 else 0):
        a, b, c = generator.sample(cells, 3)
        state[a], state[b], state[c] = state[b], state[c], state[a]
        if domain.name == "hanoi":
            state[a] = generator.randrange(3)
        states.append(tuple(state))
    return states


@calls_users_code
def _try(subject: Subject, form: str, domain: Domain, states: Sequence[Numbers]) -> _Trial:
    _, function, order, args = subject
    cells = len(states[0]) if domain.name == "tiles" else 0
    spy, convert, rejections = Spy(cells), converter(form, domain, function), 0
    plain = on_tuples(function, order, args, form, convert)
    watched = on_tuples(function, order, args, form, spy.watching(form, convert))
    values: list[float | None] = []
    with warnings.catch_warnings(action="ignore"):
        for state in states:
            with suppress(Exception, SystemExit):  # first, because the function may have a cache
                watched(state, states[0])
            try:
                values.append(as_number(plain(state, states[0])))
            except (Exception, SystemExit) as error:
                # A tile times a large number is a long string, which shows only the wrong type.
                if isinstance(error, MemoryError) and form not in ("words", *SEPARATORS):
                    raise
                values.append(None)
                rejections += isinstance(error, _WRONG_TYPE) or "numba" in type(error).__module__
    is_left_whole = bool(SEPARATORS.get(form)) and True not in spy.splits
    return _Trial(values, spy, is_left_whole or 2 * rejections > len(states))
