"""Finds out which arguments a user's heuristic takes, and makes a function of a method."""

import dis
import inspect
import re
from collections.abc import Callable, Mapping
from types import FunctionType, MethodType
from typing import Any, Literal, NoReturn

from harness.errors import UserCodeError

Function = Callable[..., Any]
Order = Literal["state", "state, goal", "goal, state"]

_GOAL = re.compile("goal|target|final|solved|^end|^dest", re.IGNORECASE)
_SIZE = re.compile("n|k|w|dim|cols|(.*_)?(size|width|side|weight)", re.IGNORECASE)


def adapter(call: str) -> str:
    """The end of an error message, for a function that fits none of the known ways."""
    return (
        ". If it needs other arguments, name an adapter of two lines in its place: "
        f"`def adapter(state, goal):` and `return {call}`"
    )


def order_of(function: Function, args: Mapping[str, Any], name: str) -> Order:
    """Which of the state and the goal it takes, in which order, before `heuristic.args`."""
    try:
        signature = inspect.signature(function)
    except ValueError:  # Some built-in functions do not say.
        return "state, goal"

    def fits(count: int) -> bool:
        try:
            signature.bind(*range(count), **args)
        except TypeError:
            return False
        return True

    parameters = list(signature.parameters.values())
    if fits(2) and len(parameters) > 1:
        first, second = parameters[:2]
        if _GOAL.search(first.name) and not _GOAL.search(second.name):
            return "goal, state"
        is_setting = isinstance(second.default, int | float | str) or _SIZE.fullmatch(second.name)
        if _GOAL.search(second.name) or not is_setting or not fits(1):
            return "state, goal"
    if fits(1) or fits(2):
        return "state" if len(parameters) > 1 or not fits(2) else "state, goal"
    unknown = [key for key in args if key not in signature.parameters]
    if unknown and all(each.kind != each.VAR_KEYWORD for each in parameters):
        raise UserCodeError(f"heuristic.args has {unknown[0]}, which {name} does not take")
    needed = [each.name for each in parameters if each.default is each.empty]
    owner, _, method = name.rpartition(".")
    call = f"{name}({', '.join(['state', 'goal', *(f'{each}=...' for each in needed[2:])])})"
    raise UserCodeError(
        f"{name} takes ({', '.join(needed)}), but a heuristic takes (state) or (state, goal), and "
        "then heuristic.args"
        + adapter(f"{owner}(list(state)).{method}()" if owner and not needed else call)
    )


def as_function(owner: Any, value: Any) -> Any:
    """A method that is named through its class gets an object. Anything else stays as it is."""
    if not isinstance(owner, type) or not isinstance(value, FunctionType):
        return value
    if value.__code__.co_varnames[:1] != ("self",):
        return value
    steps = dis.get_instructions(value)
    used = {each for step in steps for each in _flat(step.argval) if step.opname != "LOAD_CONST"}
    if "self" in used or "super" in used:
        try:
            inspect.signature(owner).bind()
        except (TypeError, ValueError):
            pass
        else:
            return MethodType(value, owner())
    return MethodType(value, _unmade(owner))


def _flat(argument: Any) -> list[str]:
    items = argument if isinstance(argument, tuple) else (argument,)
    return [item for item in items if isinstance(item, str)]


def _unmade(owner: type) -> Any:
    """An object with the class's methods and constants, but nothing that `__init__` would set."""

    def unset(self: Any) -> NoReturn:
        raise AttributeError(f"it reads what {owner.__name__}.__init__ sets")

    makers = [vars(each).get("__init__") for each in owner.__mro__]
    steps = (s for each in makers if isinstance(each, FunctionType) for s in dis.Bytecode(each))
    names = {step.argval for step in steps if step.opname == "STORE_ATTR"}
    hidden = {name: property(unset) for name in names if hasattr(owner, name)}
    kind = type(owner.__name__, (owner,), hidden) if hidden else owner
    return object.__new__(kind)
