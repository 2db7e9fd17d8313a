"""Bit operations for compiled code. A tuple of 64-bit words acts as one wide integer."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

_WORD = ir.IntType(64)


def to_words(number: int, words: int) -> tuple[int, ...]:
    """A non-negative Python integer as signed words, lowest first.

    >>> to_words(2**64 + 2**63, 2)
    (-9223372036854775808, 1)
    """
    return tuple(memoryview(number.to_bytes(8 * words, "little")).cast("q"))


def from_words(words: tuple[int, ...]) -> int:
    """The inverse of `to_words`."""
    return sum((word % 2**64) << (64 * place) for place, word in enumerate(words))


def _operation(result: Any, operands: tuple[Any, ...], emit: Callable[..., Any]) -> Any:
    """An intrinsic's signature and code. `emit` sees each operand as wide as the first."""
    count = len(operands[0]) if isinstance(operands[0], types.BaseTuple) else 1
    wide = ir.IntType(64 * count)

    def widen(context: Any, builder: Any, value: Any, kind: Any) -> Any:
        if not isinstance(kind, types.BaseTuple):
            return builder.zext(context.cast(builder, value, kind, types.int64), wide)
        joined = wide(0)
        for place, word in enumerate(cgutils.unpack_tuple(builder, value, count)):
            joined = builder.or_(joined, builder.shl(builder.zext(word, wide), wide(64 * place)))
        return joined

    def generate(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        values = [widen(context, builder, *pair) for pair in zip(args, operands, strict=True)]
        value = emit(builder, *values)
        words = [builder.trunc(builder.lshr(value, wide(64 * i)), _WORD) for i in range(count)]
        if isinstance(result, types.BaseTuple):
            return context.make_tuple(builder, result, words)
        return words[0]

    return result(*operands), generate


def _ones(builder: Any, width: Any) -> Any:
    return builder.sub(builder.shl(width.type(1), width), width.type(1))


@intrinsic
def field(_typing: Any, words: Any, offset: Any, width: Any) -> Any:
    """The `width` bits from `offset` up."""

    def emit(builder: Any, words: Any, offset: Any, width: Any) -> Any:
        return builder.and_(builder.lshr(words, offset), _ones(builder, width))

    return _operation(types.int64, (words, offset, width), emit)


@intrinsic
def toggled(_typing: Any, words: Any, offset: Any, value: Any) -> Any:
    """The words with `value` XORed in at `offset`."""

    def emit(builder: Any, words: Any, offset: Any, value: Any) -> Any:
        return builder.xor(words, builder.shl(value, offset))

    return _operation(words, (words, offset, value), emit)


@intrinsic
def toggled_at_each(_typing: Any, words: Any, places: Any, value: Any) -> Any:
    """The words with `value` XORed in at each bit that is set in `places`."""

    def emit(builder: Any, words: Any, places: Any, value: Any) -> Any:
        return builder.xor(words, builder.mul(places, value))

    return _operation(words, (words, places, value), emit)


@intrinsic
def first_zero_field(_typing: Any, words: Any, lowest_bits: Any, width: Any) -> Any:
    """The offset of the lowest field that is 0. `lowest_bits` has a 1 in each field."""

    def emit(builder: Any, words: Any, lowest_bits: Any, width: Any) -> Any:
        top = builder.sub(width, width.type(1))
        borrowed = builder.and_(builder.sub(words, lowest_bits), builder.not_(words))
        zeros = builder.and_(builder.lshr(borrowed, top), lowest_bits)
        return builder.cttz(zeros, cgutils.false_bit)

    return _operation(types.int64, (words, lowest_bits, width), emit)


@intrinsic
def low_bytes_reversed(_typing: Any, words: Any, count: Any) -> Any:
    """The words with their lowest `count` bytes, one at least, in reverse order."""

    def emit(builder: Any, words: Any, count: Any) -> Any:
        wide = words.type
        rest = builder.sub(wide(wide.width), builder.shl(count, wide(3)))
        kept = builder.and_(words, builder.not_(builder.lshr(wide(-1), rest)))
        return builder.or_(kept, builder.lshr(builder.bswap(words), rest))

    return _operation(words, (words, count), emit)


def _as_bytes(builder: Any, words: Any) -> Any:
    return builder.bitcast(words, ir.VectorType(ir.IntType(8), words.type.width // 8))


@intrinsic
def shuffled_bytes(_typing: Any, words: Any, sources: Any) -> Any:
    """The words whose byte i is their byte `sources[i]`. Most processors do that in one step."""

    def emit(builder: Any, words: Any, sources: Any) -> Any:
        old, indices = _as_bytes(builder, words), _as_bytes(builder, sources)
        new = old.type(None)
        for place in map(cgutils.int32_t, range(old.type.count)):
            byte = builder.extract_element(old, builder.extract_element(indices, place))
            new = builder.insert_element(new, byte, place)
        return builder.bitcast(new, words.type)

    return _operation(words, (words, sources), emit)


@intrinsic
def places_of_byte(_typing: Any, words: Any, byte: Any) -> Any:
    """A bit for each of the words' bytes that has this value."""

    def emit(builder: Any, words: Any, byte: Any) -> Any:
        lanes = _as_bytes(builder, words)
        first = cgutils.int32_t(0)
        one = builder.insert_element(lanes.type(None), builder.trunc(byte, ir.IntType(8)), first)
        spread = ir.VectorType(cgutils.int32_t, lanes.type.count)(None)
        equal = builder.icmp_unsigned("==", lanes, builder.shuffle_vector(one, one, spread))
        return builder.zext(builder.bitcast(equal, ir.IntType(lanes.type.count)), words.type)

    return _operation(types.int64, (words, byte), emit)


@intrinsic
def count_ones(_typing: Any, word: Any) -> Any:
    """How many bits are set."""
    return _operation(types.int64, (word,), lambda builder, word: builder.ctpop(word))


@intrinsic
def lowest_one(_typing: Any, word: Any) -> Any:
    """The offset of the lowest set bit, or 64 if there is none."""
    return _operation(
        types.int64, (word,), lambda builder, word: builder.cttz(word, cgutils.false_bit)
    )


@intrinsic
def float_bits(_typing: Any, number: Any) -> Any:
    """A float's bits as an integer. Non-negative floats and their bits sort alike."""
    return types.int64(types.float64), lambda _, builder, __, args: builder.bitcast(args[0], _WORD)


@intrinsic
def single_bits(_typing: Any, number: Any) -> Any:
    """The same, of the nearest single-precision float."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.zext(
            builder.bitcast(builder.fptrunc(args[0], ir.FloatType()), ir.IntType(32)), _WORD
        )

    return types.int64(types.float64), emit


@intrinsic
def bits_float(_typing: Any, bits: Any) -> Any:
    """The inverse of `float_bits`."""
    double = ir.DoubleType()
    return types.float64(types.int64), lambda _, builder, __, args: builder.bitcast(args[0], double)
