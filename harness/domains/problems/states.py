"""Finds the two faults that make a search lose states: changing one, and not comparing them."""

from collections.abc import Hashable
from contextlib import suppress
from copy import deepcopy
from typing import Any

from harness.domains.problems.conventions import Members
from harness.errors import UserCodeError


def require_hashable(members: Members, state: Any) -> None:
    try:
        hash(state)
    except TypeError as error:
        kind = type(state)
        cure = "use tuples and frozensets" if kind.__module__ == "builtins" else "define __hash__"
        raise UserCodeError(
            f"{members.title}: states must be hashable, and a {kind.__name__} is not "
            f"({error}): {cure}"
        ) from None


def changed_state(members: Members, state: Hashable) -> UserCodeError:
    return UserCodeError(
        f"{members.title}: `{members.mover}` (or another method) changed its state, a "
        f"{type(state).__name__}, in place: copy the state, change the copy and return that"
    )


def examine(members: Members, state: Hashable) -> None:
    """Expand a state twice. It must stay as it was, and have the same successors both times."""
    known, copy = hash(state), state
    with suppress(Exception):  # Not everything can be copied.
        copy = made if (made := deepcopy(state)) == state else state

    def children() -> list[Hashable]:
        found = []
        for child in members.children(state):
            if hash(state) != known or (copy is not state and copy != state):
                raise changed_state(members, state)
            require_hashable(members, child)
            found.append(child)
        return found

    for first, second in zip(children(), children(), strict=False):
        if first is not second and (first != second or hash(first) != hash(second)):
            raise UserCodeError(f"{members.title}: {_why_unequal(members, first, second)}")


def _why_unequal(members: Members, first: Any, second: Any) -> str:
    if isinstance(first, tuple) and isinstance(second, tuple):
        for pair in zip(first, second, strict=False):
            if pair[0] != pair[1] or hash(pair[0]) != hash(pair[1]):
                return _why_unequal(members, *pair)
    kind = type(first)
    if first == second:
        return f"two equal {kind.__name__}s have different hashes: define __hash__ to match __eq__"
    if kind.__eq__ is object.__eq__:
        return f"no two {kind.__name__}s are ever the same state: define __eq__ and __hash__"
    return (
        f"`{members.mover}` gave {first!r} and then {second!r} for one state: it must give the "
        "same answer each time, in the same order, and __eq__ must say so"
    )
