"""NumPy arrays of symbolic items, for the operations in which NumPy treats each as a scalar."""

import operator
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from harness.translation.symbolic.arithmetic import quantity
from harness.translation.symbolic.containers import Containers
from harness.translation.symbolic.natives import require_data
from harness.translation.symbolic.values import (
    Container,
    SymbolicArray,
    choose,
    is_symbolic,
    kind_of,
    present,
)
from harness.translation.tables import Value, negated, tabulate, values_of
from harness.translation.work import RefusalError, spend

_NESTED = (tuple, list, np.ndarray, SymbolicArray)


def _objects(items: Sequence[Value], shape: tuple[int, ...]) -> Value:
    return np.fromiter(items, object, len(items)).reshape(shape)


def _array_of(items: Value) -> SymbolicArray:
    if not (items.size and items.ndim):
        raise RefusalError("an array here can be empty, or have no axes")
    return SymbolicArray(items)


def item_type(array: SymbolicArray) -> type:
    kinds = {kind for item in array.items.flat for kind in _kinds(item)}
    if len(kinds) != 1:
        raise RefusalError("the type of this array depends on the state")
    return kinds.pop()


def _kinds(item: Value) -> Sequence[type]:
    number = quantity(item)
    if number is None:
        raise RefusalError("an array here holds something other than ordinary numbers")
    return values_of(number.kind)


class Arrays(Containers):
    def array(self, value: Value, dtype: Value = None) -> Value:
        """`np.array`."""
        if not is_symbolic(value):
            return self.native(np.array, value, dtype)
        if kind_of(value) not in _NESTED:
            raise RefusalError("making an array of this is not translated")
        items = self._nested(value)
        kinds = [{*_kinds(item)} for item in items.flat]
        if dtype is None and all(len(each) == 1 for each in kinds):
            dtype = np.result_type(*{np.dtype(each.pop()) for each in kinds} or [float])
        require_data(dtype)
        if dtype is None or np.dtype(dtype).kind not in "biuf":
            raise RefusalError("an array of this type is not translated")
        cast = _cast if isinstance(value, SymbolicArray) else _stored
        cells = [self.native(cast, item, np.dtype(dtype).type) for item in items.flat]
        if not any(map(is_symbolic, cells)):
            return np.array(cells, dtype).reshape(items.shape)
        return SymbolicArray(_objects(cells, items.shape))

    def _nested(self, value: Value) -> Value:
        if isinstance(value, SymbolicArray):
            return value.items
        if kind_of(value) not in _NESTED:
            return _objects([value], ())
        rows = [self._nested(row) for row in self.items(value)]
        if len({row.shape for row in rows}) != 1:
            raise RefusalError("an array here is empty or ragged")
        return np.stack(rows)

    def elementwise(self, function: Callable[..., Value], *operands: Value) -> Value:
        arrays = [self.array(each) if kind_of(each) in (tuple, list) else each for each in operands]
        if not all(kind_of(each) in _NESTED or _kinds(each) for each in arrays):
            raise RefusalError("this use of an array is not translated")
        try:
            grids = np.broadcast_arrays(*map(self._nested, arrays))
        except ValueError:
            self.fail("it raises ValueError: the arrays' shapes differ")
        spend(grids[0].size)
        items = [function(*row) for row in zip(*(grid.flat for grid in grids), strict=True)]
        return SymbolicArray(_objects(items, grids[0].shape))

    def get_item(self, whole: Value, index: Value) -> Value:
        if isinstance(whole, SymbolicArray):
            positions = np.arange(whole.items.size).reshape(whole.items.shape)
            found, items = self.native(operator.getitem, positions, index), whole.items.ravel()
            if all(isinstance(each, np.integer) for each in values_of(found)):
                return self.select(tabulate(int, found), list(items))
            return self.cases(found, lambda at: _array_of(items[at.ravel()].reshape(at.shape)))
        if type(whole) is np.ndarray and is_symbolic(index):
            parts = self.items(index) if kind_of(index) is tuple else [index]
            if len(parts) == whole.ndim and SymbolicArray in map(type, parts):
                arrays = [self.array(each) for each in parts if kind_of(each) in _NESTED]
                kinds = [item_type(a) if is_symbolic(a) else a.dtype.type for a in arrays]
                if all(issubclass(kind, np.integer) for kind in kinds):
                    return self.elementwise(partial(self.native, _entry, whole), *parts)
        return super().get_item(whole, index)

    def array_binary(self, function: Callable[..., Value], left: Value, right: Value) -> Value:
        # NumPy has its own ways to raise an array to a power. They agree for whole numbers.
        if function is operator.pow and not (
            type(right) is int and issubclass(item_type(left), np.integer)
        ):
            return self.native(function, left, right)
        return self.elementwise(partial(self.arithmetic, function), left, right)

    def array_method(
        self, array: SymbolicArray, name: str, /, *rest: Value, **named: Value
    ) -> Value:
        """A method of an array, or the NumPy function of that name. None if it has no model."""
        items = array.items
        # NumPy can take items in their order in memory, which is not followed here.
        is_ordered = issubclass(item_type(array), np.floating) and items.ndim > 1
        if name != "astype" and (is_ordered or str in map(type, [*rest, *named.values()])):
            raise RefusalError(f"the result of {name} could depend on the array's order in memory")
        if any(map(is_symbolic, [*rest, *named.values()])):
            return None
        if name in ("reshape", "flatten", "ravel", "transpose", "copy") and not named:
            places = np.arange(items.size).reshape(items.shape)
            return _array_of(items.ravel()[self.native(getattr(np.ndarray, name), places, *rest)])
        if name == "astype" and len(rest) == 1 and rest[0] is not None and not named:
            return self.array(array, *rest)
        if rest or named:
            return None
        flat, kind = Container(tuple, present(items.flat)), item_type(array)
        if name == "tolist":
            return self._lists(items)
        if name == "sum" and issubclass(kind, np.integer | np.bool_):
            return self.fold(flat, np.zeros(1, kind).sum(), partial(self.arithmetic, operator.add))
        if name == "count_nonzero":
            zero = np.count_nonzero([0])  # Its type depends on NumPy's version.
            return self.arithmetic(operator.add, zero, self.count([*map(self.truth, items.flat)]))
        if name == "any":
            return tabulate(np.bool_, self.exists(flat, self.truth))
        if name == "all":
            is_broken = self.exists(flat, lambda item: negated(self.truth(item)))
            return tabulate(np.bool_, negated(is_broken))
        return None

    def _lists(self, items: Value) -> Value:
        if not isinstance(items, np.ndarray):
            return self.native(np.generic.item, items)
        return Container(list, present(map(self._lists, items)))

    def array_where(self, condition: Value, yes: Value, no: Value) -> Value:
        """`np.where` with three arguments."""
        kind = np.result_type(*(self._sample(each) for each in (yes, no))).type

        def select(test: Value, one: Value, other: Value) -> Value:
            sides = (self.native(_stored, each, kind) for each in (one, other))
            return choose(self.truth(test), *sides)

        return self.elementwise(select, condition, yes, no)

    def _sample(self, value: Value) -> Value:
        if type(value) in (int, float, bool, np.ndarray):
            return value
        if not isinstance(value, SymbolicArray):
            raise RefusalError("this use of np.where is not translated")
        return item_type(value)


def _entry(array: Value, *indices: Value) -> Value:
    if any(isinstance(index, bool | np.bool_) for index in indices):
        raise RefusalError("this use of an array is not translated")
    return array[indices]


def _stored(item: Value, kind: type) -> Value:
    return np.array([item], kind)[0]


def _cast(item: Value, kind: type) -> Value:
    return np.array([item]).astype(kind)[0]
