"""The forms in which a user's function can get a board, and the function as one of tuples."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from harness.declarations.domain import Domain
from harness.usercode.forms.nodes import node_maker
from harness.usercode.forms.signatures import Function, Order

Numbers = tuple[int, ...]
Convert = Callable[[Any], Any]

FORMS = {
    "tuple": "tuples",
    "list": "lists",
    "rows": "lists of rows",
    "tuple_rows": "tuples of rows",
    "array": "flat arrays",
    "matrix": "2-D arrays",
    "text": "text",
    "words": "tuples of strings",
    "spaced": "text with spaces",
    "commas": "text with commas",
    "node": "nodes that have a tuple as `state`",
}
"""Each value of `heuristic.board`, and its name in messages. `auto` tries them in this order."""

SEPARATORS = {"text": "", "spaced": " ", "commas": ","}
_MOST_DIGITS = 10


def forms_on(domain: Domain) -> list[str]:
    if domain.layout is None:
        return ["tuple", "node"]
    if domain.name != "tiles":
        return ["tuple", "list", "array", "node"]
    has_digits = len(domain.layout.offsets) <= _MOST_DIGITS
    return [form for form in FORMS if form != "text" or has_digits]


def converter(form: str, domain: Domain, function: Function) -> Convert | None:
    """What makes this form of a tuple. A function may change what it gets, so each is new."""
    width: int = getattr(domain, "width", 1)
    separator = SEPARATORS.get(form, "")

    def as_list(state: Numbers) -> Any:
        return list(state)

    def as_rows(state: Numbers) -> Any:
        return [list(state[at : at + width]) for at in range(0, len(state), width)]

    def as_tuple_rows(state: Numbers) -> Any:
        return tuple([state[at : at + width] for at in range(0, len(state), width)])

    def as_array(state: Numbers) -> Any:
        return np.array(state)

    def as_matrix(state: Numbers) -> Any:
        return np.array(state).reshape(len(state) // width, width)

    def as_text(state: Numbers) -> Any:
        return separator.join(map(str, state))

    def as_words(state: Numbers) -> Any:
        return tuple([str(tile) for tile in state])

    if form == "node":
        return node_maker(function)
    return {
        "tuple": None,
        "list": as_list,
        "rows": as_rows,
        "tuple_rows": as_tuple_rows,
        "array": as_array,
        "matrix": as_matrix,
        "words": as_words,
        **dict.fromkeys(SEPARATORS, as_text),
    }[form]


def on_tuples(
    function: Function, order: Order, args: Mapping[str, Any], form: str, convert: Convert | None
) -> Function:
    """The function as `function(state, goal)`."""
    if order == "state, goal" and not args and not convert:
        return function
    keywords, takes_goal, is_swapped = dict(args), order != "state", order == "goal, state"
    convert_goal = None if form == "node" else convert

    def plain(state: Any, goal: Any) -> Any:
        board = convert(state) if convert else state
        if not takes_goal:
            return function(board, **keywords)
        target = convert_goal(goal) if convert_goal else goal
        if is_swapped:
            return function(target, board, **keywords)
        return function(board, target, **keywords)

    return plain
