"""Lets a kernel that keeps the GIL read and make Python objects, which it knows by their `id`.

Doing the same in Python would take longer than a plain Python puzzle takes to make its moves.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from harness.compiler import Array, helper


@intrinsic(prefer_literal=True)
def call_api(_typing: Any, name: Any, arguments: Any) -> Any:
    """Call a function of Python's C API with a tuple of 64-bit integers and floats."""
    if not isinstance(name, types.StringLiteral):
        return None

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        values = cgutils.unpack_tuple(builder, args[1], len(arguments))
        prototype = ir.FunctionType(ir.IntType(64), [value.type for value in values])
        function = cgutils.get_or_insert_function(builder.module, prototype, name.literal_value)
        return builder.call(function, values)

    return types.int64(name, arguments), emit


@helper
def read_tuple(given: int, numbers: Array) -> bool:
    """Copy a tuple of as many integers as the array holds. False if the object is no such thing."""
    if call_api("PyTuple_Size", (given,)) == len(numbers):
        for at in range(len(numbers)):
            numbers[at] = call_api("PyLong_AsLongLong", (call_api("PyTuple_GetItem", (given, at)),))
        if not call_api("PyErr_Occurred", ()):
            return True
    call_api("PyErr_Clear", ())
    return False


@helper
def new_integer(value: int) -> int:
    return call_api("PyLong_FromLongLong", (value,))


@helper
def new_number(value: float) -> int:
    """An `int` if the value is whole, so that it can index a list of buckets, or else a `float`."""
    if value < 2.0**53 and value == int(value):
        return new_integer(int(value))
    return call_api("PyFloat_FromDouble", (value,))


@helper
def new_tuple(length: int) -> int:
    made = call_api("PyTuple_New", (length,))
    if not made:
        raise MemoryError
    return made


@helper
def hand_over(made: int, at: int, item: int) -> None:
    """Put an item into a new tuple, which takes over the reference to it."""
    call_api("PyTuple_SetItem", (made, at + 0, item))


@helper
def release(made: int) -> None:
    call_api("Py_DecRef", (made,))


@helper
def look_up(dictionary: int, number: int) -> int:
    """A new reference to the value under an integer key, or 0 if there is none."""
    key = new_integer(number)
    value = call_api("PyDict_GetItem", (dictionary, key))
    release(key)
    call_api("Py_IncRef", (value,))
    return value
