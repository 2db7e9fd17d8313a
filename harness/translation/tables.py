"""Values that depend on the state, as tables that Python's own operators fill in.

A `Lookup` has an axis for each thing that it depends on. An axis is an `Unknown`, such as a cell
of the board, or another expression. Along an axis, values that make no difference share a class,
so a table over a row of five cells often has 6**5 entries and not 25**5.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache, cached_property, lru_cache
from itertools import combinations, count
from math import prod
from typing import Any, Literal, TypeAlias, TypeVar
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

from harness.translation.work import RefusalError, TooLargeError, results, spend

Value: TypeAlias = Any
"""Any Python object, or something `Symbolic` that stands for one object in each state."""

Classes: TypeAlias = tuple[int, ...]
Codes: TypeAlias = NDArray[np.integer]
View: TypeAlias = list[tuple["Expression", Classes]]

SMALL, LARGE = 1 << 15, 1 << 20  # the entries of an ordinary table, and of the largest
ORDINARY_ERRORS = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError, Warning)
_MOST_AXES = 6
_MOST_DEPTH = 100
_serials = count()
_interned: "WeakValueDictionary[Hashable, Any]" = WeakValueDictionary()
_E = TypeVar("_E", bound="Expression")


class Symbolic:
    """What stands in for a Python object during a translation."""

    def __bool__(self) -> bool:
        raise TypeError("a symbolic value is neither true nor false")


class Raised(Symbolic):
    """The entry of a table for which Python raised an exception."""

    def __init__(self, error: Exception) -> None:
        self.kind, self.text = type(error), f"{type(error).__name__}: {error}"


class Expression(Symbolic):
    """A function of the state. As an axis, its code is its value minus `low`."""

    low: Any
    high: Any
    depth = 0  # of tables that are axes of tables

    def __init__(self) -> None:
        self.order: tuple[int, int] = 3, next(_serials)

    @property
    def size(self) -> int:
        return int(self.high - self.low) + 1

    @property
    def operands(self) -> Sequence[Value]:
        return ()


class Unknown(Expression):
    """What a permutation has in a `cell`, the `place` of one of its items, or a `free` number."""

    def __init__(self, role: str, index: int, size: int) -> None:
        self.role, self.index, self.low, self.high = role, index, 0, size - 1
        self.order = ("cell", "place", "free").index(role), index


@cache
def unknown(role: Literal["cell", "place", "free"], index: int, size: int) -> Unknown:
    return Unknown(role, index, size)


class Lookup(Expression):
    """`values[codes[class on each axis]]`. As an axis, its code is its value's index."""

    def __init__(self, view: View, codes: Codes, values: Sequence[Value]) -> None:
        super().__init__()
        self.view, self.codes, self.values = view, codes, values
        self.axes = tuple(axis for axis, _ in view)
        self.depth = 1 + max(axis.depth for axis in self.axes)
        if self.depth > _MOST_DEPTH:
            raise RefusalError("a value here depends on too long a chain of earlier choices")

    size = property(lambda self: len(self.values))
    operands = property(lambda self: self.axes)
    low = cached_property(lambda self: min(self.values))
    high = cached_property(lambda self: max(self.values))


def interned(key: Hashable, make: Callable[[], _E]) -> _E:
    """Equal expressions are one object, which is what lets the terms of two sums cancel."""
    found: _E | None = _interned.get(key)
    return _interned.setdefault(key, make()) if found is None else found


def key_of(value: Value) -> object:
    """Equal only for interchangeable values: 1, 1.0 and True all differ."""
    kind = type(value)
    if kind in (int, bool, str):
        return kind, value
    if kind is tuple and len(value) <= 64:
        return kind, *map(key_of, value)
    if kind in (float, range, slice):
        return kind, repr(value)
    if issubclass(kind, np.generic) or (kind is np.ndarray and value.size <= 64):
        return kind, value.dtype, value.shape, value.tobytes()
    return (kind, value.kind) if kind is Raised else id(value)


def values_of(value: Value) -> Sequence[Value]:
    return value.values if isinstance(value, Lookup) else (value,)


def over(axis: Expression, values: Iterable[Value]) -> Value:
    """The table that has these values for the codes of one axis."""
    spend(axis.size)
    return build([(axis, tuple(range(axis.size)))], np.arange(axis.size), list(values))


def tabulate(function: Callable[..., Value], *operands: Value, most: int = LARGE) -> Value:
    """Call a pure function on each combination of values that its operands can have together."""
    tables = list(dict.fromkeys(each for each in operands if isinstance(each, Lookup)))
    if not tables:
        return _attempt(function, operands)
    key = function, *map(key_of, operands)
    if key not in results():
        view, grids = _grids(tables, most)
        joint, span = np.zeros([max(classes) + 1 for _, classes in view], np.intp), 1
        for table, grid in zip(tables, grids, strict=True):
            if span > 1 << 40:
                joint, span = np.unique(joint, return_inverse=True)[1], joint.size
            joint, span = joint * table.size + grid, span * table.size
        _, firsts, codes = np.unique(joint, return_index=True, return_inverse=True)
        spend(len(firsts) * len(operands) / 4 + len(tables) * joint.size / 200)
        columns = {
            id(table): [table.values[code] for code in (grid + 0 * joint).ravel()[firsts].tolist()]
            for table, grid in zip(tables, grids, strict=True)
        }
        rows = zip(*(columns.get(id(each), [each] * len(firsts)) for each in operands), strict=True)
        values = [_attempt(function, row) for row in rows]
        # The operands are kept, so that no other object is given an id that is in the key.
        results()[key] = build(view, codes, values), operands
    return results()[key][0]


def _attempt(function: Callable[..., Value], arguments: Sequence[Value]) -> Value:
    try:
        return function(*arguments)
    except ORDINARY_ERRORS as error:
        return Raised(error)


def fits(tables: Sequence[Lookup]) -> bool:
    """Whether one small table can be made over all the axes of these."""
    joint = _joint(_by_place([table.view for table in tables]))
    return len(joint) <= _MOST_AXES and _entries(joint) <= SMALL


def _grids(tables: list[Lookup], most: int) -> tuple[View, list[Codes]]:
    """Joint axes, and each table's codes along them. If need be, a table becomes an axis itself."""
    views, codes = [table.view for table in tables], [table.codes for table in tables]
    largest_last = sorted(range(len(tables)), key=lambda at: codes[at].size / tables[at].size)
    while True:
        seen = _by_place(views)
        joint = _joint(seen)
        if (len(joint) <= _MOST_AXES and _entries(joint) <= SMALL) or not largest_last:
            break
        at = largest_last.pop()
        if len(views[at]) > 1:
            views[at] = [(tables[at], tuple(range(tables[at].size)))]
            codes[at] = np.arange(tables[at].size)
    if _entries(joint) > most:
        raise TooLargeError
    grids = []
    for view, own in zip(seen, codes, strict=True):
        indices = []
        for axis, classes in view:
            shape = [-1 if axis is other else 1 for other in joint]
            indices.append(np.array([classes[code] for code in joint[axis][1]]).reshape(shape))
        grids.append(own[tuple(indices)])
    return [(axis, classes) for axis, (classes, _) in joint.items()], grids


def _entries(joint: dict[Expression, tuple[Classes, Classes]]) -> int:
    return prod(len(members) for _, members in joint.values())


def _joint(views: list[View]) -> dict[Expression, tuple[Classes, Classes]]:
    partitions = defaultdict(list)
    for view in views:
        for axis, classes in view:
            partitions[axis].append(classes)
    ordered = sorted(partitions, key=lambda axis: axis.order)
    return {axis: _refined(frozenset(partitions[axis])) for axis in ordered}


@lru_cache(4096)
def _refined(partitions: frozenset[Classes]) -> tuple[Classes, Classes]:
    """The coarsest classes that respect all the partitions, and one member of each."""
    numbers: dict[Classes, int] = {}
    classes = tuple(numbers.setdefault(row, len(numbers)) for row in zip(*partitions, strict=True))
    return classes, tuple({number: code for code, number in enumerate(classes)}.values())


@lru_cache(4096)
def _alone(classes: Classes) -> dict[int, int]:
    """The codes that have a class to themselves, with that class."""
    sizes = Counter(classes)
    return {code: number for code, number in enumerate(classes) if sizes[number] == 1}


def _by_place(views: list[View]) -> list[View]:
    """Where many cells are only asked whether they hold one item, ask for that item's place."""
    if sum(map(len, views)) < 2:
        return views
    joint, asked = _joint(views), defaultdict(list)
    for axis, (classes, members) in joint.items():
        if isinstance(axis, Unknown) and axis.role == "cell" and len(members) == 2:
            for item in list(_alone(classes))[:1]:
                asked[unknown("place", item, axis.size)].append(axis)
    places = {
        cell: place
        for place, cells in asked.items()
        if place in joint or len(cells) >= min(_MOST_AXES, place.size)
        for cell in cells
    }

    def turned(cell: Any, classes: Classes) -> tuple[Expression, Classes]:
        place = places[cell]
        here, elsewhere = classes[place.index], classes[place.index - 1]
        return place, tuple(here if at == cell.index else elsewhere for at in range(cell.size))

    return [[turned(*pair) if pair[0] in places else pair for pair in view] for view in views]


def build(view: View, codes: Codes, values: Sequence[Value]) -> Value:
    """The smallest table with this meaning, or its one value if it has no other."""
    spend(30 + codes.size / 50)
    firsts: dict[object, int] = {}
    codes = np.array([firsts.setdefault(key_of(v), at) for at, v in enumerate(values)])[codes]
    if len(view) > 1:  # A value that needs one item to be in two places never occurs.
        occurs = np.bincount(codes[_possible(view, codes.shape)], minlength=len(values)) > 0
        codes = np.where(occurs[codes], codes, occurs.argmax())
    kept: View = []
    for at in sorted(range(len(view)), key=lambda at: view[at][0].order):
        axis, classes = view[at]
        slices, alike = codes.swapaxes(0, at), dict[bytes, int]()
        same = {old: alike.setdefault(slices[old].tobytes(), old) for old in dict.fromkeys(classes)}
        numbers = {old: new for new, old in enumerate(alike.values())}
        codes = codes.take(list(numbers), at)
        if len(numbers) > 1:
            kept.append((axis, tuple([numbers[same[old]] for old in classes])))
    if not kept:
        return values[codes.item()]
    codes = codes.transpose(sorted(range(len(view)), key=lambda at: view[at][0].order)).squeeze()
    used = list(dict.fromkeys(codes.ravel().tolist()))
    renumbered = np.zeros(len(values), np.min_scalar_type(len(used)))
    renumbered[used] = range(len(used))
    codes, values = np.ascontiguousarray(renumbered[codes]), [values[code] for code in used]
    # A small array is known by its content, which its owner could change after this translation.
    values = [v.copy() if type(v) is np.ndarray and v.size <= 64 else v for v in values]
    key = tuple(kept), codes.tobytes(), *map(key_of, values)
    return interned(key, lambda: Lookup(kept, codes, values))


def _possible(view: View, shape: tuple[int, ...]) -> NDArray[np.bool_]:
    """False for the entries in which two cells hold one item, or two items have one place."""
    possible = np.ones(shape, bool)
    for at, (_, classes) in enumerate(view):
        if unused := {*range(shape[at])}.difference(classes):
            possible.swapaxes(0, at)[[*unused]] = False
    for (i, (one, its)), (j, (other, theirs)) in combinations(enumerate(view), 2):
        if isinstance(one, Unknown) and isinstance(other, Unknown):
            shared = one.role == other.role != "free" and _alone(its).keys() & _alone(theirs).keys()
            for code in shared or ():
                index: list[Any] = [slice(None)] * len(shape)
                index[i], index[j] = its[code], theirs[code]
                possible[tuple(index)] = False
    return possible


def pick(condition: bool, yes: Value, no: Value) -> Value:
    return yes if condition else no


def both(one: Value, other: Value) -> Value:
    """The conjunction of two conditions. A condition is a bool, or a table of bools."""
    if isinstance(one, bool):
        return other if one else False
    if isinstance(other, bool):
        return one if other else False
    return tabulate(bool.__and__, one, other)


def negated(condition: Value) -> Value:
    return tabulate(pick, condition, False, True)
