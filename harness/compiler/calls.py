"""Calls out of compiled code: to other machine code by address, and to Python.

An exception raised by the callee comes out of the kernel that Python called.
"""

from typing import Any

from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from harness.system import emit_clock


def address_of(compiled: Any) -> int:
    """Where the machine code of a Numba compile result starts."""
    address: int = compiled.library.get_pointer_to_function(compiled.fndesc.mangled_name)
    return address


def _caller_returning(result: types.Type) -> Any:
    @intrinsic
    def call(_typing: Any, address: Any, arguments: Any) -> Any:
        def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
            convention, kinds = context.call_conv, arguments.types
            prototype = convention.get_function_type(result, kinds)
            function = builder.inttoptr(args[0], prototype.as_pointer())
            values = cgutils.unpack_tuple(builder, args[1], len(kinds))
            status, returned = convention.call_function(builder, function, result, kinds, values)
            with cgutils.if_unlikely(builder, status.is_error):
                convention.return_status_propagate(builder, status)
            return returned

        return result(address, arguments), emit

    return call


call_address = _caller_returning(types.float64)
"""Call the compiled function at an address with a tuple of arguments. It returns a float."""

call_loop = _caller_returning(types.int64)
"""The same, for a function that returns an integer."""


@intrinsic
def call_python(_typing: Any, function: Any, integers: Any) -> Any:
    """Call a Python function with a tuple of integers as its arguments. It returns a float."""

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        python = context.get_python_api(builder)
        gil = python.gil_ensure()
        boxed = [
            python.long_from_longlong(context.cast(builder, value, kind, types.int64))
            for value, kind in zip(cgutils.unpack_tuple(builder, args[1]), integers, strict=True)
        ]
        returned = python.call_function_objargs(args[0], boxed)
        for argument in boxed:
            python.decref(argument)
        with cgutils.if_unlikely(builder, cgutils.is_null(builder, returned)):
            python.gil_release(gil)
            context.call_conv.return_exc(builder)
        result = python.float_as_double(returned)
        python.decref(returned)
        python.gil_release(gil)
        return result

    return types.float64(function, integers), emit


@intrinsic
def data_of(_typing: Any, array: Any) -> Any:
    """The address of a column's first item."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.extract_value(args[0], 0)

    return types.voidptr(array), emit


@intrinsic
def copy_into(typing: Any, memory: Any, value: Any) -> Any:
    """Copy any value to a column of bytes, if it fits. Returns the size that it needs."""

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        data, length = cgutils.unpack_tuple(builder, args[0], 2)
        size = length.type(context.get_abi_sizeof(args[1].type))
        with builder.if_then(builder.icmp_signed("<=", size, length)):
            builder.store(args[1], builder.bitcast(data, args[1].type.as_pointer()))
        return size

    return types.intp(memory, value), emit


@intrinsic
def copied_at(_typing: Any, pointer: Any) -> Any:
    """The value that `copy_into` left at a typed pointer."""

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        kind = context.get_value_type(pointer.dtype)
        return builder.load(builder.bitcast(args[0], kind.as_pointer()))

    return pointer.dtype(pointer), emit


@intrinsic
def nanoseconds(_typing: Any) -> Any:
    """The monotonic clock. Reading it needs no GIL."""

    def emit(_context: Any, builder: Any, _signature: Any, _args: Any) -> Any:
        return emit_clock(builder)

    return types.int64(), emit
