"""Iterating over, indexing and changing sequences, dicts and sets whose items are symbolic."""

import operator
from collections.abc import Callable, Sequence
from functools import partial, reduce
from itertools import zip_longest
from types import NoneType

import numpy as np

from harness.translation.symbolic.arithmetic import Quantity, tabulated
from harness.translation.symbolic.natives import describe, is_named_tuple, require_data
from harness.translation.symbolic.operators import Operators
from harness.translation.symbolic.values import (
    Body,
    Container,
    Either,
    Location,
    Slots,
    Stream,
    SymbolicArray,
    Wanted,
    choose,
    container,
    is_fixed,
    is_scalar,
    is_symbolic,
    kind_of,
    masked,
    present,
)
from harness.translation.tables import Lookup, Value, both, negated, tabulate, values_of
from harness.translation.work import RefusalError, results, spend

SEQUENCES = (tuple, list, str)
SETS = (set, frozenset)
_ITERABLE = (*SEQUENCES, *SETS, dict, range, bytes, np.ndarray)


def always() -> bool:
    return True


def pair(item: Value) -> Sequence[Value]:
    """The key and the value in an item of a dict."""
    if isinstance(item, Container):
        return [each for _, each in item.slots]
    return [tabulate(operator.getitem, item, at) for at in (0, 1)]


def entry(key: Value, value: Value) -> Container:
    return Container(tuple, present([key, value]))


class Containers(Operators):
    def slots(self, value: Value) -> Slots:
        """The items that iterating over the value gives now."""
        if isinstance(value, Container):
            if value.kind in SETS:
                raise RefusalError("the result could depend on the order of a set")
            return self.keys(value)
        if isinstance(value, SymbolicArray):
            return present(
                row if value.items.ndim == 1 else SymbolicArray(row) for row in value.items
            )
        if isinstance(value, Stream | Either):
            found = Location()
            self.each(value, lambda item: self.write(found, (*found.slots, (True, item))))
            return found.slots
        for each in values_of(value):
            if type(each) not in _ITERABLE and not is_named_tuple(type(each)):
                if each is None or type(each) in (int, float, bool, np.int64):
                    continue
                raise RefusalError(f"iterating over {describe(each)} is not translated")
            spend(
                len(each[: 10**9]) if type(each) is range else getattr(each, "size", 0) or len(each)
            )
        rows = self.checked(tabulate(tuple, value))
        if not isinstance(rows, Lookup):
            return present(rows)
        return tuple(
            (tabulate(_is_longer, rows, at), tabulate(_item_or, rows, at, filler))
            for at, filler in enumerate(max(rows.values, key=len))
        )

    def keys(self, value: Container) -> Slots:
        """The items of a container, or the keys of a dict. A set's are in no particular order."""
        if value.kind is dict:
            return tuple((there, pair(item)[0]) for there, item in value.slots)
        return value.slots

    def items(self, value: Value) -> list[Value]:
        """The items of something whose length is the same in every state."""
        slots = self.compact(self.slots(value))
        slots = tuple((self.decide(there), item) for there, item in slots)
        if any(isinstance(there, Lookup) for there, _ in slots):
            raise RefusalError("the number of items here depends on the state")
        return [item for there, item in slots if there]

    def iterator(self, value: Value) -> Stream:
        """Python's `iter`."""
        if isinstance(value, Stream):
            return value
        if isinstance(value, Either):
            sides = self.split(value, self.iterator)
            return Stream(lambda *use: self.split(sides, lambda side: self.each(side, *use)))
        if not (isinstance(value, Container) and value.kind is list):
            return self.snapshot(self.slots(value), value)

        def run(body: Body, wanted: Wanted) -> None:
            first, at = value.slots, 0
            while at < len(value.slots) and (is_wanted := self.decide(wanted())) is not False:
                there, item = value.slots[at]
                self.branch(both(is_wanted, there), partial(body, item))
                if value.slots is not first and not is_fixed(first + value.slots):
                    raise RefusalError("a list changes its length during a loop over it")
                at += 1

        return Stream(run, self.snapshot(value.slots, value).peek)

    def snapshot(self, slots: Slots, *sources: Value) -> Stream:
        """An iterator over items that are known now. Their sources may not change meanwhile."""
        watched = [(each, each.slots) for each in sources if isinstance(each, Container)]
        upstream = [each.peek for each in sources if isinstance(each, Stream) and each.peek]

        def peek() -> Slots:
            if any(source.slots is not before for source, before in watched):
                raise RefusalError("a list or dict changes while an iterator over it is in use")
            for check in upstream:
                check()
            return slots

        def run(body: Body, wanted: Wanted) -> None:
            for there, item in peek():
                if (is_wanted := self.decide(wanted())) is False:
                    break
                self.branch(both(is_wanted, there), partial(body, item))
                peek()

        return Stream(run, peek)

    def each(self, value: Value, body: Body, wanted: Wanted = always) -> None:
        stream = self.iterator(value)
        stream.use()
        stream.run(body, wanted)

    def fold(self, value: Value, first: Value, step: Callable[[Value, Value], Value]) -> Value:
        total = Location(present([first]))
        self.each(value, lambda item: self.store(total, step(self.load(total), item)))
        return self.load(total)

    def exists(self, value: Value, test: Callable[[Value], Value]) -> Value:
        """Whether some item passes the test. No item is taken after the first that does."""
        found = Location(present([False]))
        self.each(
            value, lambda item: self.store(found, test(item)), lambda: negated(self.load(found))
        )
        return self.load(found)

    def count(self, conditions: Sequence[Value]) -> Value:
        open_ones = [each for each in conditions if isinstance(each, Lookup)]
        certain = sum(each is True for each in conditions)
        return reduce(partial(self.arithmetic, operator.add), open_ones, certain)

    def length(self, value: Value) -> Value:
        if isinstance(value, Container):
            return self.count([there for there, _ in value.slots])
        if isinstance(value, SymbolicArray) or type(value) in (*SEQUENCES, dict):
            return len(value.items if is_symbolic(value) else value)
        return self.split(value, self.length) if type(value) is Either else self.native(len, value)

    def compact(self, slots: Slots) -> Slots:
        """The same items, moved up so that the item with index k is in slot k."""
        if is_fixed(slots):
            return slots
        if ("compact", id(slots)) not in results():
            items: dict[int, Value] = {}
            before = 0
            for there, item in slots:
                for at in values_of(before):
                    here = both(there, tabulate(operator.eq, before, at))
                    if here is not False:
                        items[at] = (
                            choose(here, item, items[at]) if at in items else masked(here, item)
                        )
                before = tabulate(operator.add, before, there)
            moved = [(tabulate(operator.gt, before, at), items[at]) for at in sorted(items)]
            results()["compact", id(slots)] = tuple(s for s in moved if s[0] is not False), slots
        compacted: Slots = results()["compact", id(slots)][0]
        return compacted

    def select(self, position: Value, options: Sequence[Value]) -> Value:
        """`options[position]`, for a position that is in range in the states that come here."""
        if not any(map(is_symbolic, options)):
            return tabulate(_item_or, tuple(options), position, options[0])
        first, *others = [at for at in values_of(position) if 0 <= at < len(options)] or [0]
        found = options[first]
        for at in others:
            found = choose(tabulate(operator.eq, position, at), options[at], found)
        return found

    def equal(self, one: Value, other: Value) -> Value:
        """The condition `one == other`."""
        if isinstance(one, Either) or isinstance(other, Either):
            return self.split(one, lambda a: self.split(other, lambda b: self.equal(a, b)))
        kinds = {kind_of(one), kind_of(other)}
        if Container not in (type(one), type(other)) or not kinds <= {*SEQUENCES, NoneType, int}:
            return self.truth(self.arithmetic(operator.eq, one, other))
        if len(kinds) > 1:
            return False
        same = True
        for mine, theirs in zip_longest(*(self.compact(self.slots(each)) for each in (one, other))):
            (here, a), (there, b) = mine or (False, None), theirs or (False, None)
            same = both(same, tabulate(operator.eq, here, there))
            same = both(same, self.branch(both(here, there), partial(self.equal, a, b), always))
        return same

    def locate(self, slots: Slots, wanted: Value) -> Value:
        """The first slot whose item equals the wanted value, or -1."""
        items = container(tuple, slots)
        if not is_symbolic(items):
            return self.native(_find, items, wanted)
        position = -1
        for at, (there, item) in reversed(list(enumerate(slots))):
            is_equal = self.branch(there, partial(self.equal, item, wanted), bool)
            position = choose(is_equal, at, position)
        return tabulated(position)

    def locate_key(self, keyed: Container, key: Value) -> Value:
        self.require_hashable(key)
        return self.locate(self.keys(keyed), key)

    def require_hashable(self, key: Value) -> None:
        if isinstance(key, Container) and key.kind in (tuple, str):
            for _, item in key.slots:
                self.require_hashable(item)
        elif not isinstance(key, Quantity):
            self.native(_check_hash, key)

    def contains(self, whole: Value, item: Value) -> Value:
        if isinstance(whole, Either):
            return self.split(whole, lambda each: self.contains(each, item))
        if isinstance(whole, Container) and whole.kind in (dict, *SETS):
            return tabulate(operator.ge, self.locate_key(whole, item), 0)
        if isinstance(whole, Stream) and whole.is_view:
            self.require_hashable(item)
        elif isinstance(whole, Container) and (whole.kind is not str or is_character(item)):
            whole = container(tuple, whole.slots)
        if isinstance(whole, Stream) or (is_symbolic(whole) and kind_of(whole) is tuple):
            return self.exists(whole, lambda each: self.equal(each, item))
        return self.native(operator.contains, whole, item)

    def get_item(self, whole: Value, index: Value) -> Value:
        if isinstance(whole, Either):
            return self.split(whole, lambda each: self.get_item(each, index))
        kind = kind_of(whole)
        if kind is dict and is_symbolic(whole):
            position = self.locate_key(whole, index)
            self.fail_if(tabulate(operator.lt, position, 0), "it raises KeyError")
            return self.select(position, [pair(item)[1] for _, item in whole.slots])
        index = tabulated(index)
        is_slice = all(type(each) is slice for each in values_of(index))
        if is_slice and (kind is list or isinstance(whole, Container)) and kind in SEQUENCES:
            slots = self.compact(self.slots(whole))
            return container(kind, self.slots(self.cases(index, lambda at: self._cut(slots, at))))
        if isinstance(whole, Container) and kind in SEQUENCES:
            position, slots = self._position(whole, index)
            return self.select(position, [item for _, item in slots])
        if kind in (tuple, list, dict) and type(index) in (int, str):
            # Nothing looks at the items, so they can be any objects.
            if kind is dict and ("keys", id(whole)) not in results():
                require_data(tuple(whole))
                results()["keys", id(whole)] = whole
            return self.checked(tabulate(operator.getitem, whole, index))
        return self.native(operator.getitem, whole, index)

    def _cut(self, slots: Slots, part: slice) -> Container:
        def cut(length: int) -> Container:
            kept = self.native(operator.getitem, range(length), part)
            return Container(tuple, present(slots[at][1] for at in kept))

        found: Container = self.cases(self._compact_length(slots), cut)
        return found

    def _compact_length(self, slots: Slots) -> Value:
        if is_fixed(slots):
            return len(slots)
        return reduce(lambda total, slot: tabulate(operator.add, total, slot[0]), slots, 0)

    def _position(self, sequence: Container, index: Value) -> tuple[Value, Slots]:
        slots = self.compact(sequence.slots)
        return self.native(_from_start, index, self._compact_length(slots)), slots

    def set_item(self, whole: Value, index: Value, value: Value) -> None:
        if isinstance(whole, Either):
            return self.split(whole, lambda each: self.set_item(each, index, value))
        require_own(whole, list, dict)
        if whole.kind is dict:
            position, slots = self.locate_key(whole, index), whole.slots
        elif any(type(each) is slice for each in values_of(index)):
            return self.change(whole, operator.setitem, index, value)
        else:
            position, slots = self._position(whole, index)
        changed = list(slots)
        for at in values_of(position):
            if (here := self.decide(tabulate(operator.eq, position, at))) is False:
                continue
            if at < 0:
                changed.append((here, entry(index, value)))
            elif whole.kind is dict:
                key, old = pair(slots[at][1])
                changed[at] = slots[at][0], entry(key, choose(here, value, old))
            elif at < len(slots):
                changed[at] = slots[at][0], choose(here, value, slots[at][1])
        return self.write(whole, tuple(changed))

    def change(self, own: Value, method: Callable[..., Value], *arguments: Value) -> Value:
        """Let Python's own method change each list that the container can stand for."""
        require_own(own, list)

        def changed(copy: list[Value], *rest: Value) -> Value:
            return method(copy, *rest), tuple(copy)

        outcome = self.native(changed, own, *arguments)
        self.write(own, self.slots(tabulate(operator.getitem, outcome, 1)))
        return tabulate(operator.getitem, outcome, 0)


def require_own(value: Value, *kinds: type) -> None:
    if isinstance(value, SymbolicArray | np.ndarray):
        raise RefusalError("changing a NumPy array is not translated")
    if is_scalar(value) or (isinstance(value, Container) and value.is_shared):
        raise RefusalError("it changes an object that may outlive the call")
    if kind_of(value) not in kinds:
        raise RefusalError(f"this change to a {kind_of(value).__name__} is not translated")


def is_character(value: Value) -> bool:
    return is_scalar(value) and all(type(v) is str and len(v) == 1 for v in values_of(value))


def _is_longer(row: tuple[Value, ...], length: int) -> bool:
    return len(row) > length


def _item_or(row: tuple[Value, ...], at: int, filler: Value) -> Value:
    return row[at] if 0 <= at < len(row) else filler


def _find(row: tuple[Value, ...], item: Value) -> int:
    return row.index(item) if item in row else -1


def _from_start(index: int, length: int) -> int:
    return range(length)[operator.index(index)]


def _check_hash(key: Value) -> None:
    hash(key)
