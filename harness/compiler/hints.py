"""Requests to the optimiser. They change no result."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic


@intrinsic
def never_inline(_typing: Any) -> Any:
    """Keep the function that calls this a function of its own."""

    def emit(context: Any, builder: Any, _signature: Any, _args: Any) -> Any:
        builder.function.attributes.add("noinline")
        return context.get_dummy_value()

    return types.none(), emit


@intrinsic
def never_unroll(_typing: Any) -> Any:
    """Keep one copy of the body of the loop that calls this, where two would lack registers."""

    def emit(context: Any, builder: Any, _signature: Any, _args: Any) -> Any:
        # LLVM leaves a loop rolled if it holds a call, even of no instructions.
        builder.asm(ir.FunctionType(ir.VoidType(), []), "", "", [], side_effect=True)
        return context.get_dummy_value()

    return types.none(), emit
