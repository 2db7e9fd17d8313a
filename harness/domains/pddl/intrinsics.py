"""What planning needs of compiled code beyond `harness.compiler`."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.extending import intrinsic, lower_builtin, models, register_model

from harness.compiler import helper
from harness.compiler.values import ArrayType

END = -1


def _columns(builder: Any, *tuples: Any) -> Any:
    return zip(*(cgutils.unpack_tuple(builder, each) for each in tuples), strict=True)


@intrinsic
def agrees(_typing: Any, words: Any, mask: Any, value: Any) -> Any:
    """Whether `words & mask == value`."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        differences = cgutils.intp_t(0)
        for word, kept, wanted in _columns(builder, *args):
            differences = builder.or_(differences, builder.xor(builder.and_(word, kept), wanted))
        return cgutils.is_null(builder, differences)

    return types.boolean(words, mask, value), emit


@intrinsic
def overwritten(_typing: Any, words: Any, mask: Any, value: Any) -> Any:
    """`words & ~mask | value`."""

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        result = [
            builder.or_(builder.and_(word, builder.not_(cleared)), written)
            for word, cleared, written in _columns(builder, *args)
        ]
        return context.make_tuple(builder, words, result)

    return words(words, mask, value), emit


@intrinsic
def bytes_of(_typing: Any, words: Any) -> Any:
    """The bytes of a tuple of words, as an array that lasts until the caller returns."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        data = builder.bitcast(cgutils.alloca_once_value(builder, args[0]), cgutils.voidptr_t)
        return cgutils.make_anonymous_struct(builder, [data, cgutils.intp_t(8 * len(words))])

    return ArrayType(types.uint8, 1)(words), emit


@intrinsic
def count_down(_typing: Any, counters: Any, block: Any, members: Any) -> Any:
    """Take 1 from some of a block's 64 counters, all at once. Returns those that come to 0.

    The counters have 16 bits each, and a set of them has a bit for each.
    """

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        vector = ir.VectorType(ir.IntType(16), 64)
        blocks = builder.bitcast(builder.extract_value(args[0], 0), vector.as_pointer())
        pointer = builder.gep(blocks, [args[1]])
        chosen = builder.bitcast(args[2], ir.VectorType(ir.IntType(1), 64))
        left = builder.add(builder.load(pointer, align=2), builder.sext(chosen, vector))
        builder.store(left, pointer, align=2)
        zeros = builder.icmp_unsigned("==", left, vector(None))
        return builder.and_(builder.bitcast(zeros, args[2].type), args[2])

    return types.int64(counters, types.int64, types.int64), emit


@intrinsic
def stack_address(_typing: Any) -> Any:
    """An address on the calling thread's stack."""

    def emit(_context: Any, builder: Any, _signature: Any, _args: Any) -> Any:
        return builder.ptrtoint(cgutils.alloca_once(builder, cgutils.int8_t), cgutils.intp_t)

    return types.intp(), emit


def _word_at(builder: Any, array: Any, index: Any) -> Any:
    words = builder.bitcast(builder.extract_value(array, 0), ir.IntType(64).as_pointer())
    return builder.gep(words, [index])


@intrinsic
def try_lock(_typing: Any, locks: Any, index: Any) -> Any:
    """Set a word of an array to 1 atomically. True if it was 0."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        before = builder.atomic_rmw("xchg", _word_at(builder, *args), ir.IntType(64)(1), "acquire")
        return cgutils.is_null(builder, before)

    return types.boolean(locks, types.int64), emit


@intrinsic
def unlock(_typing: Any, locks: Any, index: Any) -> Any:
    """Set the word back to 0, after all that the thread has written."""

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        builder.store_atomic(ir.IntType(64)(0), _word_at(builder, *args), "release", 8)
        return context.get_dummy_value()

    return types.none(locks, types.int64), emit


class _SeriesIterator(types.SimpleIteratorType):
    def __init__(self, pair: types.Type) -> None:
        self.pair = pair
        super().__init__(f"SeriesIterator({pair})", types.int64)


class _Series(types.SimpleIterableType):
    def __init__(self, pair: types.Type) -> None:
        self.pair = pair
        super().__init__(f"Series({pair})", _SeriesIterator(pair))


@register_model(_Series)
class _SeriesModel(models.StructModel):
    def __init__(self, manager: Any, kind: _Series) -> None:
        super().__init__(manager, kind, [("source", kind.pair[0]), ("cursor", kind.pair[1])])


@register_model(_SeriesIterator)
class _SeriesIteratorModel(models.StructModel):
    def __init__(self, manager: Any, kind: _SeriesIterator) -> None:
        cursor = types.EphemeralPointer(kind.pair[1])
        super().__init__(manager, kind, [("source", kind.pair[0]), ("cursor", cursor)])


@helper
def _next_of(source: Any, cursor: Any) -> Any:
    return source.next_after(cursor)


@intrinsic
def series(_typing: Any, source: Any, cursor: Any) -> Any:
    """Integers for a `for` loop, made one at a time and without any shared memory.

    `source.next_after(cursor)` gives the next integer, or END, and the cursor that follows it.
    """

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return cgutils.make_anonymous_struct(builder, args)

    return _Series(types.Tuple((source, cursor)))(source, cursor), emit


@lower_builtin("getiter", _Series)
def _start_series(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
    source, cursor = cgutils.unpack_tuple(builder, args[0], 2)
    return cgutils.make_anonymous_struct(
        builder, [source, cgutils.alloca_once_value(builder, cursor)]
    )


@lower_builtin("iternext", _SeriesIterator)
@iternext_impl(RefType.UNTRACKED)
def _advance_series(context: Any, builder: Any, signature: Any, args: Any, result: Any) -> None:
    source, cursor = cgutils.unpack_tuple(builder, args[0], 2)
    function = context.typing_context.resolve_value_type(_next_of)
    call = function.get_call_type(context.typing_context, tuple(signature.args[0].pair), {})
    returned = context.get_function(function, call)(builder, (source, builder.load(cursor)))
    item, following = cgutils.unpack_tuple(builder, returned, 2)
    builder.store(following, cursor)
    result.set_valid(builder.icmp_signed("!=", item, item.type(END)))
    result.yield_(item)
