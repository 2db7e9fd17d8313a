"""How Python values look to compiled code."""

import operator
from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias

import numba
import numpy as np
from numba import types
from numba.core import cgutils
from numba.extending import (
    NativeValue,
    intrinsic,
    lower_builtin,
    models,
    register_model,
    type_callable,
    unbox,
)
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
"""A contiguous array. In compiled code it has no negative indices, and its rows are tuples."""


class Record(Protocol):
    """Named numbers that may change: `record.name` in compiled code, `record["name"]` in Python."""

    def __getattr__(self, name: str) -> Any: ...

    def __setattr__(self, name: str, value: Any) -> None: ...

    def __getitem__(self, name: str) -> Any: ...

    def __setitem__(self, name: str, value: Any) -> None: ...


LANES = 8  # the items that `matches` compares at once


def record(fields: Any) -> Record:
    """A record of zeros with the given NumPy fields."""
    return np.zeros(1, fields)[0]


@dataclass(frozen=True)
class Held:
    """A Python object that a part keeps alive, and that compiled code does not look into."""

    value: object


class ArrayType(types.Type):
    """A pointer and a length: far less to pass and to compile than Numba's own arrays."""

    def __init__(self, item: types.Type, item_size: int) -> None:
        self.item, self.item_size = item, item_size
        super().__init__(f"Array({item})")


class ObjectType(types.Opaque):
    """A borrowed reference to a Python object."""


def type_of(value: object) -> types.Type:
    """The Numba type under which a value is passed to a kernel."""
    if isinstance(value, np.ndarray):
        item = numba.from_dtype(value.dtype)
        if value.ndim == 2:
            return ArrayType(types.UniTuple(item, value.shape[1]), value.shape[1] * value.itemsize)
        return ArrayType(item, value.itemsize)
    if isinstance(value, tuple):
        named = type(value) if hasattr(value, "_fields") else None
        return types.BaseTuple.from_types([type_of(field) for field in value], named)
    if isinstance(value, Held) or callable(value):
        return ObjectType("PythonObject")
    return types.int64 if type(value) is int else numba.typeof(value)


def outline_of(values: tuple[Any, ...]) -> tuple[Any, ...]:
    """Values with equal outlines have the same Numba types. An outline is far quicker to make."""
    outline: list[Any] = []
    for value in values:
        outline.append(kind := type(value))
        if kind is np.ndarray:
            outline += value.dtype, value.shape[1:]
        elif kind is np.void:
            outline.append(value.dtype)
        elif isinstance(value, tuple):
            outline.append(outline_of(value))
    return tuple(outline)


register_model(ObjectType)(models.OpaqueModel)


@unbox(ObjectType)
def _unbox_object(_type: Any, value: Any, _unboxing: Any) -> Any:
    return NativeValue(value)


@register_model(ArrayType)
class _ArrayModel(models.StructModel):
    def __init__(self, manager: Any, array: ArrayType) -> None:
        super().__init__(manager, array, [("data", types.voidptr), ("length", types.intp)])


@unbox(ArrayType)
def _unbox_array(array: ArrayType, value: Any, unboxing: Any) -> Any:
    context, builder = unboxing.context, unboxing.builder
    dimensions = 2 if isinstance(array.item, types.UniTuple) else 1
    array = context.make_array(types.Array(types.uint8, dimensions, "C"))(context, builder)
    address = builder.bitcast(array._getpointer(), cgutils.voidptr_t)
    failed = cgutils.is_not_null(builder, unboxing.pyapi.numba_array_adaptor(value, address))
    fields = [array.data, builder.extract_value(array.shape, 0)]
    return NativeValue(cgutils.make_anonymous_struct(builder, fields), is_error=failed)


def _item_pointer(
    context: Any, builder: Any, signature: Any, args: Any, checked: bool = True
) -> Any:
    array = signature.args[0]
    data, length = cgutils.unpack_tuple(builder, args[0], 2)
    index = context.cast(builder, args[1], signature.args[1], types.intp)
    if checked and context.enable_boundscheck:
        with cgutils.if_unlikely(builder, builder.icmp_unsigned(">=", index, length)):
            context.call_conv.return_user_exc(builder, IndexError, ("index is out of bounds",))
    items = builder.bitcast(data, context.get_data_type(array.item).as_pointer())
    return builder.gep(items, [index], inbounds=checked)


def _alignment(array: ArrayType) -> int:
    return min(array.item_size & -array.item_size, 8)


@type_callable(len)
def _type_length(_context: Any) -> Any:
    return lambda array: types.intp if isinstance(array, ArrayType) else None


@lower_builtin(len, ArrayType)
def _length(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
    return builder.extract_value(args[0], 1)


@type_callable(operator.getitem)
def _type_get(_context: Any) -> Any:
    return lambda array, index: array.item if isinstance(array, ArrayType) else None


@lower_builtin(operator.getitem, ArrayType, types.Integer)
def _get(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    array = signature.args[0]
    pointer = _item_pointer(context, builder, signature, args)
    return context.unpack_value(builder, array.item, pointer, align=_alignment(array))


@type_callable(operator.setitem)
def _type_set(_context: Any) -> Any:
    return lambda array, index, item: types.none if isinstance(array, ArrayType) else None


@lower_builtin(operator.setitem, ArrayType, types.Integer, types.Any)
def _set(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    array = signature.args[0]
    item = context.cast(builder, args[2], signature.args[2], array.item)
    pointer = _item_pointer(context, builder, signature, args)
    context.pack_value(builder, array.item, item, pointer, align=_alignment(array))
    return context.get_dummy_value()


@intrinsic
def prefetch(_typing: Any, array: Any, index: Any) -> Any:
    """Start loading `column[index]` into the processor's cache. Any index is harmless."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        pointer = _item_pointer(context, builder, signature, args, checked=False)
        read, keep, data = (cgutils.int32_t(flag) for flag in (0, 3, 1))
        operands = [builder.bitcast(pointer, cgutils.voidptr_t), read, keep, data]
        prototype = cgutils.ir.FunctionType(cgutils.ir.VoidType(), [op.type for op in operands])
        function = cgutils.get_or_insert_function(builder.module, prototype, "llvm.prefetch.p0")
        builder.call(function, operands)
        return context.get_dummy_value()

    return types.none(array, index), emit


@intrinsic
def word_at(_typing: Any, array: Any, first: Any) -> Any:
    """The eight bytes from `first`, as one word with the first byte lowest."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        pointer = _item_pointer(context, builder, signature, args)
        return builder.load(builder.bitcast(pointer, cgutils.ir.IntType(64).as_pointer()), align=1)

    return types.int64(array, first), emit


@intrinsic
def matches(_typing: Any, array: Any, first: Any, mask: Any, value: Any) -> Any:
    """A bit for each of LANES items from `first`, set where `item & mask == value`. No branches."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        vector = cgutils.ir.VectorType(context.get_data_type(array.item), LANES)

        def in_each_lane(place: int) -> Any:
            number = context.cast(builder, args[place], signature.args[place], array.item)
            lanes = vector(None)
            for lane in range(LANES):
                lanes = builder.insert_element(lanes, number, cgutils.int32_t(lane))
            return lanes

        pointer = _item_pointer(context, builder, signature, args)
        items = builder.load(builder.bitcast(pointer, vector.as_pointer()), align=1)
        equal = builder.icmp_unsigned("==", builder.and_(items, in_each_lane(2)), in_each_lane(3))
        return builder.zext(builder.bitcast(equal, cgutils.ir.IntType(LANES)), cgutils.intp_t)

    return types.int64(array, first, mask, value), emit


@intrinsic(prefer_literal=True)
def scratch(_typing: Any, length: Any, kind: Any) -> Any:
    """A column on the call stack, and so private to a thread. `length` is constant."""
    if not isinstance(length, types.IntegerLiteral):
        return None

    def emit(context: Any, builder: Any, _signature: Any, _args: Any) -> Any:
        items = cgutils.ir.ArrayType(context.get_data_type(kind.dtype), length.literal_value)
        with builder.goto_entry_block():
            data = builder.bitcast(builder.alloca(items), cgutils.voidptr_t)
        return cgutils.make_anonymous_struct(builder, [data, cgutils.intp_t(length.literal_value)])

    return ArrayType(kind.dtype, kind.dtype.bitwidth // 8)(length, kind), emit
