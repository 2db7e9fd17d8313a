"""All that differs between Linux, macOS and Windows. No other module asks which one it is on."""

import ctypes
import errno
import faulthandler
import mmap
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from math import inf
from pathlib import Path
from types import FrameType
from typing import Any

SYSTEM_NAME = sys.platform
# A forked process has the libraries and the machine code already. Only on Linux is that safe.
START_METHOD = "fork" if sys.platform == "linux" else "spawn"

_WINDOWS_CPU_TICK = 1 / 64  # Windows adds to a thread's CPU time only this often, in seconds.
_COUNTER_NANOSECONDS = 1e9 * time.get_clock_info("perf_counter").resolution


# Clocks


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


# Cores and memory


def allowed_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def address_space_limit() -> float:
    """The bytes that `ulimit -v` allows."""
    if sys.platform == "win32":
        return inf
    import resource

    limit = resource.getrlimit(resource.RLIMIT_AS)[0]
    return inf if limit == resource.RLIM_INFINITY else limit


def prefer_huge_pages(mapped: mmap.mmap) -> None:
    if sys.platform == "linux":
        with suppress(OSError):  # The kernel may have been built without them.
            mapped.madvise(mmap.MADV_HUGEPAGE)


def resident_bytes_of_python(process: Any) -> int:
    """For the psutil process of `sys.executable`, which on Windows may only launch the real one."""
    launched = process.children() if sys.platform == "win32" else []
    return sum(each.memory_info().rss for each in (process, *launched))


# Files and pipes


def replace_file(new: Path, old: Path) -> None:
    """Windows refuses while a reader or a virus scanner has either open, so it is asked again."""
    for pause in (0.01, 0.1, 0.5) if sys.platform == "win32" else ():
        with suppress(PermissionError):
            new.replace(old)
            return
        time.sleep(pause)
    new.replace(old)


def is_closed_pipe(error: OSError) -> bool:
    """Whether the program that was reading the output, such as `head`, has gone."""
    if sys.platform == "win32" and error.errno == errno.EINVAL:
        return not error.filename and not error.winerror
    return isinstance(error, BrokenPipeError)


# Processes


def after_fork(act: Callable[[], None]) -> None:
    """Have each process that is forked from this one call `act` first."""
    if sys.platform != "win32":
        os.register_at_fork(after_in_child=act)


def lead_group() -> None:
    """Make the processes that this one starts a group. On Windows, they end when this one does."""
    if sys.platform != "win32":
        os.setsid()
        return
    kernel = ctypes.WinDLL("kernel32")
    kernel.CreateJobObjectW.restype = ctypes.c_void_p
    job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
    extended_limits, kill_on_close, this_process = 9, 0x2000, ctypes.c_void_p(-1)
    limits = (ctypes.c_uint64 * 18)(0, 0, kill_on_close)  # JOBOBJECT_EXTENDED_LIMIT_INFORMATION
    kernel.SetInformationJobObject(job, extended_limits, limits, ctypes.sizeof(limits))
    kernel.AssignProcessToJobObject(job, this_process)


def end_group(leader: int) -> None:
    """Kill the group of a process that called `lead_group`. The caller then ends the leader."""
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(leader, signal.SIGKILL)


def crash_of(status: int) -> str | None:
    """What went wrong, if a process with this exit status did not end by its own choice."""
    if sys.platform == "win32":
        return f"Windows error 0x{status:X}" if status >> 28 == 0xC else None
    return signal.strsignal(-status) if status < 0 else None


# Timers


@contextmanager
def cpu_signals(
    seconds: float, handler: Callable[[int, FrameType | None], None]
) -> Iterator[Callable[[], None] | None]:
    """Call the handler in this thread each time that the process has worked for so long.

    It gives a function with which another thread can have the handler called at once. It gives None
    and does nothing on Windows, off the main thread, and if the host program uses the timer.
    """
    if (
        sys.platform == "win32"
        or threading.current_thread() is not threading.main_thread()
        or signal.getsignal(signal.SIGVTALRM) != signal.SIG_DFL
    ):
        yield None
        return
    thread = threading.get_ident()
    signal.signal(signal.SIGVTALRM, handler)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds, seconds)
    try:
        yield lambda: signal.pthread_kill(thread, signal.SIGVTALRM)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, signal.SIG_IGN)  # This discards one that is on its way.
        signal.signal(signal.SIGVTALRM, signal.SIG_DFL)


def claim_kill_timer() -> bool:
    """Get ready for `set_kill_timer`. It is false if a profiler has the timer."""
    if sys.platform != "win32":
        if signal.getsignal(signal.SIGPROF) != signal.SIG_DFL:
            return False
        faulthandler.register(signal.SIGPROF, file=2, all_threads=False, chain=True)
    return True


def set_kill_timer(seconds: float) -> None:
    """Print the stack and end the process after this much CPU time, even if the GIL is held.

    Windows counts elapsed time instead. Each call replaces the last, and infinity stops the timer.
    """
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, min(seconds, 1e8) if seconds < inf else 0)
    elif seconds < threading.TIMEOUT_MAX:
        faulthandler.dump_traceback_later(seconds, exit=True, file=2)
    else:
        faulthandler.cancel_dump_traceback_later()
