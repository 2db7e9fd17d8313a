"""Stops a single call of a user's code that outlasts the time limit."""

import ctypes
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter
from types import FrameType

from harness.engine.limits import OutOfTime

_POLL_SECONDS = 0.1
_CALLERS = {
    "harness.usercode.functions": ("estimate", "estimate_all"),
    "harness.domains.problems.domain": ("estimate", "expand", "_is_goal"),
}


@contextmanager
def watching(seconds: float) -> Iterator[None]:
    """Watch the calling thread. The search itself checks the clock only between such calls."""
    done, thread = threading.Event(), threading.get_ident()

    def watch() -> None:
        call, since = None, 0.0
        while not done.wait(_POLL_SECONDS):
            current = _call_in(sys._current_frames().get(thread))
            if current is None or current is not call:
                call, since = current, perf_counter()
            elif perf_counter() - since > seconds:
                ctypes.pythonapi.PyThreadState_SetAsyncExc(
                    ctypes.c_ulong(thread), ctypes.py_object(OutOfTime)
                )
                call = None

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        done.set()


def _call_in(frame: FrameType | None) -> FrameType | None:
    """The frame from which a user's code is being called, if it is."""
    while frame and frame.f_code.co_name not in _CALLERS.get(
        frame.f_globals.get("__name__", ""), ()
    ):
        frame = frame.f_back
    return frame
