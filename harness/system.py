"""All that differs between Linux, macOS and Windows. No other module asks which one it is on."""

import sys
import time
from collections.abc import Callable
from typing import Any

_WINDOWS_CPU_TICK = 1 / 64  # Windows adds to a thread's CPU time only this often, in seconds.
_COUNTER_NANOSECONDS = 1e9 * time.get_clock_info("perf_counter").resolution


def cpu_stopwatch() -> Callable[[], float]:
    """Start a stopwatch of this thread's CPU time. Call the result to read it, in seconds."""
    began, began_working = time.perf_counter(), time.thread_time()

    def read() -> float:
        worked = time.thread_time() - began_working
        if sys.platform == "win32":  # For a short search, the elapsed time is the better measure.
            return min(time.perf_counter() - began, worked + _WINDOWS_CPU_TICK)
        return worked

    return read


def emit_clock(builder: Any) -> Any:
    """Emit the LLVM code that reads the system's finest monotonic clock, in nanoseconds."""
    from llvmlite import ir
    from numba.core import cgutils

    word, real = ir.IntType(64), ir.DoubleType()
    moment = cgutils.alloca_once(builder, ir.ArrayType(word, 2))

    def call(name: str, *arguments: Any) -> list[Any]:
        prototype = ir.FunctionType(cgutils.int32_t, [each.type for each in arguments])
        builder.call(cgutils.get_or_insert_function(builder.module, prototype, name), arguments)
        return cgutils.unpack_tuple(builder, builder.load(moment), 2)

    if sys.platform == "win32":
        ticks = builder.sitofp(call("QueryPerformanceCounter", moment)[0], real)
        return builder.fptosi(builder.fmul(ticks, real(_COUNTER_NANOSECONDS)), word)
    # On macOS, CLOCK_MONOTONIC counts only whole microseconds.
    clock = time.CLOCK_MONOTONIC_RAW if sys.platform == "darwin" else time.CLOCK_MONOTONIC
    seconds, rest = call("clock_gettime", cgutils.int32_t(clock), moment)
    return builder.add(builder.mul(seconds, word(10**9)), rest)
