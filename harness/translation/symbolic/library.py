"""The functions of Python, its standard library and NumPy that a heuristic may call."""

import bisect
import copy
import itertools
import math
import operator
from collections.abc import Callable
from functools import partial, reduce

import numpy as np

from harness.translation.sums import Linear
from harness.translation.symbolic.arithmetic import Quantity, quantity, shortened
from harness.translation.symbolic.containers import SEQUENCES, SETS
from harness.translation.symbolic.methods import Methods, with_names
from harness.translation.symbolic.natives import describe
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
    is_symbolic,
    kind_of,
    present,
)
from harness.translation.tables import Value, both, negated, tabulate, values_of
from harness.translation.work import RefusalError, spend


def _named(module: object, names: str) -> set[Callable[..., Value]]:
    return {getattr(module, name) for name in names.split()}


_OF_ONE = {abs, int, float, round, np.int64, np.abs, np.sqrt, *_named(math, "sqrt floor ceil")}
_OPERATORS = _named(operator, "add sub mul truediv floordiv mod eq ne lt le gt ge and_ or_ xor")
_PURE = {
    *(divmod, pow, str, ord, chr, bin, range, slice, *_OF_ONE),
    *_named(bisect, "bisect_left bisect_right"),
    *_named(math, "isqrt fabs trunc pow exp log log2 log10 hypot dist gcd factorial comb prod"),
    *_named(math, "fsum isinf isclose copysign sin cos atan2"),
    *_named(np, "array asarray arange zeros ones full where argwhere nonzero flatnonzero sum any"),
    *_named(np, "all min max amin amax minimum maximum argmin argmax argsort sort searchsorted"),
    *_named(np, "count_nonzero array_equal unravel_index divmod reshape ravel transpose diff dot"),
    *_named(np, "floor ceil sign square subtract add hypot shape size float32 float64 bool_"),
    *_named(np, "int8 int16 int32 uint8 uint16 uint32 uint64"),
    np.linalg.norm,
}
_MISSING = object()


class Library(Methods):
    def call(self, function: Value, /, *arguments: Value, **named: Value) -> Value:
        """Call a function of a library. The interpreter adds users' own functions."""
        if any(isinstance(each, Either) for each in arguments):
            at = [type(each) for each in arguments].index(Either)
            before, after = arguments[:at], arguments[at + 1 :]
            return self.split(
                arguments[at], lambda each: self.call(function, *before, each, *after, **named)
            )
        model = self._model(function, len(arguments), {*named})
        if model and (result := model(*arguments, **named)) is not NotImplemented:
            return result
        if not any(function is each for each in _PURE):
            raise RefusalError(f"it calls {describe(function)}, which is impure or not translated")
        if arguments and isinstance(arguments[0], SymbolicArray):
            result = self.array_method(arguments[0], function.__name__, *arguments[1:], **named)
            if result is not None:
                return result
        return self.native(with_names(function, *named), *arguments, *named.values())

    def _model(self, function: Value, count: int, names: set[str]) -> Callable[..., Value] | None:
        """What stands in for the function, if it is called in a way that the model covers."""
        for functions, counts, allowed, model in _MODELS:
            if id(function) in functions and count in counts and names <= allowed:
                return partial(model, self, function)
        return None

    def _of_one(self, function: Callable[..., Value], value: Value) -> Value:
        if isinstance(value, SymbolicArray) and function in (abs, np.abs, np.sqrt):
            return self.elementwise(partial(self.convert, function), value)
        return self.convert(function, value)

    def _hypot(self, function: Callable[..., Value], *sides: Value) -> Value:
        """Signs make no difference, and without them the table is a quarter of the size."""
        numbers = [quantity(side) for side in sides]
        if any(number is None or number.kind is not int for number in numbers):
            return NotImplemented
        return self.native(function, *(self.convert(abs, side) for side in sides))

    def _divmod(self, _: Value, left: Value, right: Value) -> Value:
        if not isinstance(left, SymbolicArray):
            return NotImplemented
        parts = (self.binary(each, left, right) for each in (operator.floordiv, operator.mod))
        return Container(tuple, present(parts))

    def _dist(self, _: Value, one: Value, other: Value) -> Value:
        """CPython works out a distance as it does the hypotenuse of the differences."""
        if not (kind_of(one) is kind_of(other) is tuple):
            return NotImplemented
        points = self.items(one), self.items(other)
        numbers = [quantity(each) for point in points for each in point]
        if {*map(len, points)} != {2} or any(n is None or n.kind is not int for n in numbers):
            return NotImplemented
        return self._hypot(math.hypot, *map(partial(self.binary, operator.sub), *points))

    def _sum(self, _: Value, source: Value, start: Value = 0) -> Value:
        def add(total: Value, item: Value) -> Value:
            # From Python 3.12, `sum` corrects the rounding of floats as it goes.
            if sum([0.1] * 10) == 1 and not all(map(_adds_exactly, (total, item))):
                raise RefusalError("this Python's sum of floats is not translated: use a loop")
            return self.binary(operator.add, total, item)

        if kind_of(start) is str:
            self.fail("it raises TypeError")
        return self.fold(source, start, add)

    def _extreme(self, function: Value, *sources: Value, **named: Value) -> Value:
        if len(sources) > 1 and "default" in named:
            self.fail("it raises TypeError")
        best, best_key, is_found = Location(), Location(), Location(present([False]))
        key, beats = named.get("key"), operator.lt if function is min else operator.gt

        def consider(item: Value) -> None:
            item = shortened(item)
            rank = item if key is None else self.call(key, item)

            def compare() -> None:
                is_better = self.truth(self.binary(beats, rank, best_key.slots[0][1]))
                for variable, value in ((best, item), (best_key, rank)):
                    self.store(variable, choose(is_better, value, variable.slots[0][1]))

            def begin() -> None:
                for variable, value in ((best, item), (best_key, rank), (is_found, True)):
                    self.store(variable, value)

            self.branch(self.load(is_found), compare, begin)

        self.each(sources[0] if len(sources) == 1 else Container(tuple, present(sources)), consider)
        return self._found_or(self.load(is_found), best, named.get("default", _MISSING))

    def _found_or(self, is_found: Value, found: Location, default: Value) -> Value:
        def otherwise() -> Value:
            return self.fail("it raises: there is no item") if default is _MISSING else default

        return self.branch(is_found, lambda: found.slots[0][1], otherwise)

    def _next(self, _: Value, stream: Value, default: Value = _MISSING) -> Value:
        if not isinstance(stream, Stream) or stream.is_view:
            return NotImplemented
        first = Location()

        def take(item: Value) -> bool:
            self.store(first, item)
            return True

        return self._found_or(self.exists(stream, take), first, default)

    def _any_or_all(self, function: Value, source: Value) -> Value:
        if function is any:
            return self.exists(source, self.truth)
        return negated(self.exists(source, lambda item: negated(self.truth(item))))

    def _sorted(self, _: Value, source: Value, key: Value = None, reverse: Value = False) -> Value:
        items = Container(list, self.slots(source))
        ranks = items if key is None else self.collect(list, self._map(map, key, items))
        return self.new_list(_sorted_by, items, ranks, reverse)

    def _enumerate(self, _: Value, source: Value, start: Value = 0) -> Stream:
        items, first = self.iterator(source), self.native(operator.index, start)

        def run(body: Body, wanted: Wanted) -> None:
            number = Location(present([first]))

            def numbered(item: Value) -> None:
                at = self.load(number)
                self.store(number, tabulate(operator.add, at, 1))
                body(container(tuple, present([at, item])))

            self.each(items, numbered, wanted)

        return Stream(run)

    def _map(self, _: Value, function: Value, *sources: Value) -> Stream:
        rows = self.iterator(sources[0]) if len(sources) == 1 else self._zip(zip, *sources)

        def call(row: Value) -> Value:
            return self.call(function, *([row] if len(sources) == 1 else self.items(row)))

        return Stream(lambda body, wanted: self.each(rows, lambda row: body(call(row)), wanted))

    def _filter(self, _: Value, test: Value, source: Value) -> Stream:
        items = self.iterator(source)

        def offer(body: Body, item: Value) -> None:
            is_kept = self.truth(item if test is None else self.call(test, item))
            self.branch(is_kept, partial(body, item))

        return Stream(lambda body, wanted: self.each(items, partial(offer, body), wanted))

    def _chain(self, function: Value, *sources: Value) -> Stream:
        parts = self.iterator(Container(tuple, present(sources)))
        return Stream(
            lambda body, wanted: self.each(parts, lambda p: self.each(p, body, wanted), wanted)
        )

    def _zip(self, function: Value, *sources: Value, strict: Value = False) -> Stream:
        streams = [self.iterator(source) for source in sources]
        columns = []
        for stream in streams:
            if stream.peek is None:
                raise RefusalError("zip is not translated on a generator: make it a list first")
            stream.use()
            columns.append(self.compact(stream.peek()))
        if function is itertools.pairwise:
            columns.append(columns[0][1:])
        if strict is not False and len({tuple(id(g) for g, _ in each) for each in columns}) > 1:
            raise RefusalError(
                "a strict zip of sequences whose lengths can differ is not translated"
            )
        return self.snapshot(_rows(zip(*columns, strict=False)), *streams)

    def _reversed(self, _: Value, source: Value) -> Value:
        if not all(kind_of(each) in (*SEQUENCES, range) for each in values_of(source)):
            return NotImplemented
        return self.snapshot(self.slots(source)[::-1], source)

    def _combine(self, function: Value, *arguments: Value, repeat: Value = 1) -> Value:
        """Python's own function arranges the slots. A row is there if all of its slots are."""
        is_product = function is itertools.product
        pools = [self.slots(each) for each in (arguments if is_product else arguments[:1])]

        def arranged(size: Value) -> Stream:
            if type(size) is not int or size > 64:
                raise RefusalError(f"this call of {function.__name__} is not translated")
            if size < 0:
                self.fail("it raises ValueError")
            return self.snapshot(
                _rows(function(*pools, repeat=size) if is_product else function(*pools, size))
            )

        return self.cases(repeat if is_product else arguments[1], arranged)

    def _reduce(self, _: Value, function: Value, source: Value, first: Value) -> Value:
        return self.fold(source, first, partial(self.call, function))

    def _isinstance(self, _: Value, value: Value, kinds: Value) -> Value:
        if any(type(kind) is not type for kind in (kinds if type(kinds) is tuple else [kinds])):
            return NotImplemented
        if isinstance(value, Quantity | Container | SymbolicArray):
            kind = np.ndarray if isinstance(value, SymbolicArray) else value.kind
            return tabulate(issubclass, kind, kinds)
        self.native(_ignore, value)
        return tabulate(isinstance, value, kinds)

    def _deep_copy(self, _: Value, value: Value, copies: dict[int, Value] | None = None) -> Value:
        copies = {} if copies is None else copies
        kind = kind_of(value)
        if kind not in (tuple, list, dict):
            if kind not in (Quantity, SymbolicArray):
                self.native(hash if kind is not np.ndarray else len, value)  # It cannot be changed.
            return value
        if id(value) not in copies:
            slots = self.entries(value) if kind is dict else self.slots(value)
            slots = tuple((there, self._deep_copy(_, item, copies)) for there, item in slots)
            copies[id(value)] = container(kind, slots), value
        return copies[id(value)][0]

    def _array_equal(self, _: Value, one: Value, other: Value) -> Value:
        arrays = [self.array(one), self.array(other)]
        if not any(map(is_symbolic, arrays)):
            return NotImplemented
        if len({(each.items if is_symbolic(each) else each).shape for each in arrays}) > 1:
            return False
        return self.truth(self.method(self.binary(operator.eq, *arrays), "all"))

    def _where(self, _: Value, condition: Value, yes: Value, no: Value) -> Value:
        is_modelled = isinstance(condition, SymbolicArray)
        return self.array_where(condition, yes, no) if is_modelled else NotImplemented


def _rows(rows: Value) -> Slots:
    slots = []
    for row in rows:
        spend(1 + len(row))
        there = reduce(both, [guard for guard, _ in row], True)
        if there is not False:
            slots.append((there, container(tuple, present(item for _, item in row))))
    return tuple(slots)


def _adds_exactly(value: Value) -> bool:
    number = quantity(value)
    if number is None:
        return not any(type(each) is float for each in values_of(value))
    return isinstance(number.amount, Linear) or float not in values_of(number.kind)


def _sorted_by(items: list[Value], ranks: list[Value], reverse: bool) -> list[Value]:
    return [items[at] for at in sorted(range(len(items)), key=ranks.__getitem__, reverse=reverse)]


def _ignore(value: Value) -> None:
    return None


_MANY = range(1, 99)
# The functions, how many arguments they may have, which names those may have, and the model.
_MODELS: list[tuple[set[int], Value, set[str], Value]] = [
    ({*map(id, functions)}, counts, {*names.split()}, model)
    for functions, counts, names, model in [
        (_OF_ONE, [1], "", Library._of_one),
        ([len], [1], "", lambda self, _, value: self.length(value)),
        ([bool], [1], "", lambda self, _, value: self.truth(value)),
        ([tuple, list, dict, *SETS], [0, 1], "", Library.collect),
        (_OPERATORS, [2], "", Library.binary),
        ([sum], [1, 2], "start", Library._sum),
        ([min, max], _MANY, "key default", Library._extreme),
        ([any, all], [1], "", Library._any_or_all),
        ([next], [1, 2], "", Library._next),
        ([sorted], [1], "key reverse", Library._sorted),
        ([enumerate], [1, 2], "start", Library._enumerate),
        ([map], _MANY[1:], "", Library._map),
        ([filter], [2], "", Library._filter),
        ([zip], _MANY, "strict", Library._zip),
        ([itertools.pairwise], [1], "", Library._zip),
        ([reversed], [1], "", Library._reversed),
        ([itertools.chain], _MANY, "", Library._chain),
        ([itertools.combinations, itertools.permutations], [2], "", Library._combine),
        ([itertools.product], _MANY, "repeat", Library._combine),
        ([reduce], [3], "", Library._reduce),
        ([isinstance], [2], "", Library._isinstance),
        ([copy.deepcopy], [1], "", Library._deep_copy),
        ([math.dist], [2], "", Library._dist),
        ([divmod, np.divmod], [2], "", Library._divmod),
        ([math.hypot], [2], "", Library._hypot),
        ([np.array, np.asarray], [1, 2], "dtype", lambda self, _, *a, **k: self.array(*a, **k)),
        ([np.where], [3], "", Library._where),
        ([np.array_equal], [2], "", Library._array_equal),
    ]
]
