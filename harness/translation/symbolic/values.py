"""What a function's variables hold during a translation, and how two branches' values merge.

An ordinary Python object stands for itself, and is never changed. The lists, dicts and sets that
the function makes are `Container`s, which it may change.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from itertools import count, zip_longest
from typing import Any, TypeAlias

from numpy.typing import NDArray

from harness.translation.symbolic.arithmetic import Quantity, either_number, tabulated
from harness.translation.tables import (
    SMALL,
    Lookup,
    Symbolic,
    Value,
    both,
    key_of,
    negated,
    pick,
    tabulate,
)
from harness.translation.work import RefusalError, TooLargeError, spend

Slots: TypeAlias = tuple[tuple[Value, Value], ...]
"""Items in order, each after the condition under which it is there at all."""

Body: TypeAlias = Callable[[Value], object]
Wanted: TypeAlias = Callable[[], Value]

clock = count()


@dataclass(eq=False)
class Merge:
    """The slots after a branch. Most are never read again, so they are merged only on demand."""

    condition: Lookup
    yes: "Slots | Merge"
    no: "Slots | Merge"
    slots: Slots | None = None


class Location:
    """Something that can be written. A variable has one slot, or none while it is unbound."""

    def __init__(self, slots: Slots = (), born: int | None = None) -> None:
        self.content: Slots | Merge = slots
        self.born = next(clock) if born is None else born

    @property
    def slots(self) -> Slots:
        waiting = [self.content]
        while waiting:
            last = waiting.pop()
            if isinstance(last, Merge) and last.slots is None:
                yes, no = _merged(last.yes), _merged(last.no)
                if yes is None or no is None:
                    waiting += [last, last.yes, last.no]
                else:
                    last.slots = choose_slots(last.condition, yes, no)
        return _merged(self.content) or ()


def _merged(content: Slots | Merge) -> Slots | None:
    return content.slots if isinstance(content, Merge) else content


class Container(Location, Symbolic):
    """A tuple, list, set, dict or string. The items of a dict are tuples of key and value."""

    def __init__(self, kind: type, slots: Slots) -> None:
        super().__init__(slots)
        self.kind = kind
        self.is_shared = False  # with later calls, through a cache


@dataclass(eq=False)
class Either(Symbolic):
    """One of two values that cannot be merged, such as two different lists."""

    condition: Lookup
    yes: Value
    no: Value


@dataclass(eq=False)
class SymbolicArray(Symbolic):
    """A NumPy array that is never changed. Its items stand for scalars of one type."""

    items: NDArray[Any]


@dataclass(eq=False)
class Stream(Symbolic):
    """An iterator. `run` gives each item to a body, for as long as more are wanted.

    So a generator's code runs when Python would run it, interleaved with its consumer's.
    """

    run: Callable[[Body, Wanted], None]
    peek: Callable[[], Slots] | None = None  # all of its items, if no user's code makes them
    is_view: bool = False  # of a dict, which `next` does not accept
    is_used: bool = False

    def use(self) -> None:
        if self.is_used:
            raise RefusalError("an iterator is used a second time")
        self.is_used = True


@dataclass(eq=False)
class Routine(Symbolic):
    """A function that the translated code defines, or a method of a symbolic value."""

    call: Callable[..., Value]


def present(items: Iterable[Value]) -> Slots:
    return tuple((True, item) for item in items)


def is_fixed(slots: Slots) -> bool:
    return all(guard is True for guard, _ in slots)


def container(kind: type, slots: Slots) -> Value:
    """A new container. A tuple or a string that is the same in every state is Python's own."""
    spend(len(slots) / 4)
    items = [item for _, item in slots]
    if kind in (tuple, str) and is_fixed(slots) and not any(map(is_symbolic, items)):
        return tuple(items) if kind is tuple else "".join(items)
    return Container(kind, slots)


def is_symbolic(value: Value) -> bool:
    return issubclass(type(value), Symbolic)


def is_scalar(value: Value) -> bool:
    """Whether the value can be an operand of a table."""
    return type(value) is Lookup or not is_symbolic(value)


def kind_of(value: Value) -> type:
    return value.kind if type(value) is Container else type(value)


def choose(condition: Value, yes: Value, no: Value) -> Value:
    """`yes if condition else no`."""
    if isinstance(condition, bool) or yes is no:
        return no if condition is False else yes
    if is_scalar(yes) and is_scalar(no):
        with suppress(TooLargeError):
            is_same = key_of(yes) == key_of(no)
            return yes if is_same else tabulate(pick, condition, yes, no, most=SMALL)
    if kind_of(yes) is kind_of(no) is tuple:
        sides = [each.slots if is_symbolic(each) else present(each) for each in (yes, no)]
        return container(tuple, choose_slots(condition, *sides))
    number = either_number(condition, yes, no)
    return Either(condition, yes, no) if number is None else number


def choose_slots(condition: Lookup, yes: Slots, no: Slots) -> Slots:
    spend(len(yes) / 8)
    slots = []
    for one, other in zip_longest(yes, no):
        if one is None:
            slots.append((both(negated(condition), other[0]), other[1]))
        elif other is None:
            slots.append((both(condition, one[0]), one[1]))
        elif one is other:
            slots.append(one)
        else:
            slots.append((choose(condition, one[0], other[0]), choose(condition, one[1], other[1])))
    return tuple(slot for slot in slots if slot[0] is not False)


def masked(condition: Value, value: Value) -> Value:
    """The value where the condition holds, and elsewhere whatever keeps its table small."""
    if condition is True:
        return value
    if isinstance(value, Quantity):
        with suppress(TooLargeError):
            value = tabulated(value, SMALL)
    if isinstance(value, Lookup):
        return tabulate(pick, condition, value, value.values[0])
    if isinstance(value, Container) and value.kind is tuple:
        return container(tuple, tuple((g, masked(condition, item)) for g, item in value.slots))
    return value
