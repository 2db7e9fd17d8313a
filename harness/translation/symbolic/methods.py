"""Operators and methods of Python's built-in types."""

import operator
from collections.abc import Callable
from functools import cache, partial

import numpy as np

from harness.translation.symbolic.arrays import Arrays
from harness.translation.symbolic.containers import (
    SEQUENCES,
    SETS,
    entry,
    is_character,
    pair,
    require_own,
)
from harness.translation.symbolic.natives import require_data
from harness.translation.symbolic.values import (
    Container,
    Either,
    Stream,
    SymbolicArray,
    container,
    kind_of,
    present,
)
from harness.translation.tables import Lookup, Value, both, negated
from harness.translation.work import RefusalError, spend

# Methods that change nothing. Those of strings and numbers never do.
_READING = {
    *("index", "count", "get", "issubset", "issuperset", "isdisjoint"),
    *("sum", "any", "all", "min", "max", "argmin", "argmax", "argsort", "nonzero", "item"),
    *("reshape", "flatten", "ravel", "transpose", "copy", "astype", "tolist", "searchsorted"),
}
_CHANGING_LISTS = ("pop", "remove", "insert", "sort", "reverse", "clear")


@cache
def with_names(function: Callable[..., Value], *names: str) -> Callable[..., Value]:
    """The function, taking its named arguments last and by position."""
    if "out" in names:
        raise RefusalError("changing a NumPy array is not translated")

    def call(*arguments: Value) -> Value:
        first = len(arguments) - len(names)
        return function(*arguments[:first], **dict(zip(names, arguments[first:], strict=True)))

    return call if names else function


@cache
def _method(name: str) -> Callable[..., Value]:
    def call(owner: Value, *arguments: Value, **named: Value) -> Value:
        if not (name in _READING or type(owner) in (str, int, bool, float)) or "format" in name:
            raise RefusalError(f"the method {name} is not translated, or changes an outside object")
        if name == "copy" and type(owner) is not np.ndarray:
            raise RefusalError("this copy is not translated")
        return getattr(owner, name)(*arguments, **named)

    return call


class Methods(Arrays):
    def binary(self, function: Callable[..., Value], left: Value, right: Value) -> Value:
        if isinstance(left, Either) or isinstance(right, Either):
            return self.split(left, lambda a: self.split(right, partial(self.binary, function, a)))
        kinds = kind_of(left), kind_of(right)
        if SymbolicArray in kinds:
            return self.array_binary(function, left, right)
        if function in (operator.eq, operator.ne) and {*kinds} <= {*SEQUENCES, type(None)}:
            is_equal = self.equal(left, right)
            return is_equal if function is operator.eq else negated(is_equal)
        if function is operator.add and kinds[0] is kinds[1] in SEQUENCES:
            return container(kinds[0], self.slots(left) + self.slots(right))
        if function is operator.mul and int in kinds:
            repeated, times = (left, right) if kinds[1] is int else (right, left)
            if kind_of(repeated) in SEQUENCES:
                spend(max(min(times, 10**9), 0) * len(self.slots(repeated)))
                return container(kind_of(repeated), self.slots(repeated) * times)
        if function in (operator.and_, operator.sub) and {*kinds} <= {*SETS}:
            return self._common(left, right, is_kept=function is operator.and_)
        return self.arithmetic(function, left, right)

    def _common(self, left: Value, right: Value, is_kept: bool) -> Value:
        slots = []
        for there, item in self.members(left):
            # Which of two equal items, such as 1 and 1.0, a set keeps is not followed.
            self.native(_require_plain_member, item)
            is_in = self.contains(right, item)
            slots.append((both(there, is_in if is_kept else negated(is_in)), item))
        for _, item in self.members(right):
            self.native(_require_plain_member, item)
        return Container(kind_of(left), tuple(slots))

    def members(self, value: Value) -> Value:
        """The slots of a set or a sequence, for a use in which their order does not matter."""
        return self.keys(value) if isinstance(value, Container) else self.slots(value)

    def collect(self, kind: type, source: Value = ()) -> Value:
        """`kind(source)`, for a tuple, list, set or dict."""
        if kind in SEQUENCES:
            return container(kind, self.slots(source))
        made = Container(kind, ())
        if kind is not dict:
            self.each(source, partial(self.add, made))
        elif kind_of(source) is dict:
            self.write(made, self.entries(source))
        elif isinstance(source, Lookup | Either):
            raise RefusalError("making a dict of this is not translated")
        else:
            self.each(source, lambda item: self.set_item(made, *self.unpack(item, 2)))
        return made

    def unpack(self, value: Value, count: int) -> list[Value]:
        """The items of something that must have so many."""
        slots = self.compact(self.slots(value))
        if len(slots) < count:
            self.fail("it raises ValueError: too few values to unpack")
        for at, (there, _) in enumerate(slots[: count + 1]):
            self.fail_if(negated(there) if at < count else there, "it raises ValueError")
        return [item for _, item in slots[:count]]

    def append(self, own: Value, item: Value) -> None:
        require_own(own, list)
        self.write(own, (*own.slots, (True, item)))

    def add(self, members: Container, item: Value) -> None:
        is_new = negated(self.contains(members, item))
        if is_new is not False:
            self.write(members, (*members.slots, (is_new, item)))

    def entries(self, mapping: Value) -> Value:
        if isinstance(mapping, Container):
            return mapping.slots
        spend(len(mapping))
        require_data(tuple(mapping))
        return present(entry(*item) for item in mapping.items())

    def method(self, owner: Value, name: str, /, *arguments: Value, **named: Value) -> Value:
        """Call a method of a built-in type."""
        if isinstance(owner, Either):
            return self.split(owner, lambda each: self.method(each, name, *arguments, **named))
        kind, is_own = kind_of(owner), isinstance(owner, Container)
        if kind is SymbolicArray:
            if (result := self.array_method(owner, name, *arguments, **named)) is not None:
                return result
        elif is_own and kind is list and name in _CHANGING_LISTS:
            return self._change_list(owner, name, *arguments, **named)
        modelled = kind.__name__ if kind in (*SEQUENCES, set, dict) and not named else ""
        match modelled, name, arguments:
            case "list", "append", [item]:
                return self.append(owner, item)
            case "list", "extend", [more]:
                require_own(owner, list)
                more = more if isinstance(more, Stream) else container(tuple, self.slots(more))
                return self.each(more, partial(self.append, owner))
            case "set", "add", [item]:
                require_own(owner, set)
                return self.add(owner, item)
            case "list" | "dict", "copy", []:
                return self.collect(kind, owner)
            case "tuple" | "list" | "str", "index" | "count", [item] if is_own and (
                kind is not str or is_character(item)
            ):
                return self._search(owner, name, item)
            case "dict", "get", [key, *default] if is_own and len(default) < 2:
                found = partial(self.get_item, owner, key)
                return self.branch(self.contains(owner, key), found, lambda: [*default, None][0])
            case "dict", "keys" | "values" | "items", []:
                part = {"keys": lambda item: pair(item)[0], "values": lambda item: pair(item)[1]}
                slots = tuple((g, part.get(name, _same)(each)) for g, each in self.entries(owner))
                view = self.snapshot(slots, owner)
                view.is_view = True
                return view
            case "str", "join", [parts] if not is_own:
                return self._join(owner, self.slots(parts))
        call = with_names(_method(name), *named)
        if name in ("tolist", "split"):
            return self.new_list(call, owner, *arguments, *named.values())
        return self.native(call, owner, *arguments, *named.values())

    def _change_list(self, own: Value, name: str, *arguments: Value, **named: Value) -> Value:
        return self.change(
            own, with_names(getattr(list, name), *named), *arguments, *named.values()
        )

    def _search(self, sequence: Container, name: str, item: Value) -> Value:
        slots = sequence.slots
        if name == "count":
            tests = [(there, partial(self.equal, each, item)) for there, each in slots]
            return self.count([self.branch(there, test, bool) for there, test in tests])
        position = self.locate(self.compact(slots), item)
        return self.native(_found, position)

    def _join(self, separator: str, slots: Value) -> Value:
        if not separator and all(is_character(item) for _, item in slots):
            return container(str, slots)
        return self.native(str.join, separator, Container(tuple, slots))

    def new_list(self, function: Callable[..., Value], *arguments: Value) -> Value:
        """Call a pure function that returns a new list, which the caller may go on to change."""
        rows = self.native(_as_tuple(function), *arguments)
        return Container(list, self.slots(rows))


@cache
def _as_tuple(function: Callable[..., Value]) -> Callable[..., Value]:
    def call(*arguments: Value) -> Value:
        result = function(*arguments)
        if type(result) is not list:
            raise RefusalError("this call is not translated")
        return tuple(result)

    return call


def _same(value: Value) -> Value:
    return value


def _found(position: int) -> int:
    if position < 0:
        raise ValueError("the item is not there")
    return position


def _require_plain_member(item: Value) -> None:
    if type(item) not in (int, str):
        raise RefusalError("only sets of whole numbers or strings can be combined")
