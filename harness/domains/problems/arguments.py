"""Makes problems from `instances.args`. YAML has no tuples, so a list may stand for one."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from itertools import islice
from typing import Any

from harness.domains.problems.conventions import initial_of, is_problem


def made_from(
    make: Callable[..., Any], args: Mapping[str, Any] | list[Any], most: int
) -> list[Any]:
    """A list becomes a tuple if the parameter's default is one, or it is shaped like a state."""
    named, positional = (args, []) if isinstance(args, Mapping) else ({}, args)

    def problems(convert: Callable[[Any, Any], Any], count: int) -> list[Any]:
        keywords = {name: convert(value, defaults.get(name)) for name, value in named.items()}
        in_order = [*defaults.values(), *[None] * len(positional)]
        return listed(make(*map(convert, positional, in_order), **keywords), count)

    defaults, state = {}, None
    with suppress(ValueError):  # Some built-in functions have no signature.
        defaults = {key: each.default for key, each in inspect.signature(make).parameters.items()}
    if any(isinstance(value, list | dict) for value in (*named.values(), *positional)):
        for convert in (lambda value, _: _frozen(value), lambda value, _: _like(value, None)):
            with suppress(Exception):  # If the problem is at fault, the last attempt shows it.
                state = initial_of(problems(convert, 1)[0])
                break

    def converted(value: Any, default: Any) -> Any:
        if isinstance(default, list) and isinstance(value, list):
            return [_like(item, state) for item in value]
        return _frozen(value) if isinstance(default, tuple) else _like(value, state)

    return problems(converted, most)


def listed(made: Any, most: int) -> list[Any]:
    """One problem, or the first of several."""
    made = made.values() if isinstance(made, Mapping) else made
    is_one = is_problem(made) or not isinstance(made, Iterable)
    return [made] if is_one else list(islice(made, most))


def _frozen(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _frozen(item) for key, item in value.items()}
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def _like(value: Any, state: Any) -> Any:
    """A copy in which each list that is shaped like the state is a tuple."""
    if isinstance(value, dict):
        return {key: _like(item, state) for key, item in value.items()}
    if not isinstance(value, list):
        return value
    if isinstance(state, tuple) and len(value) == len(state):
        pairs = zip(value, state, strict=True)
        if all(isinstance(item, list) == isinstance(part, tuple) for item, part in pairs):
            return _frozen(value)
    return [_like(item, state) for item in value]
