"""Raises an exception that users' code cannot swallow, even with a bare `except`.

A trace function raises it again at each line of theirs, until the call has been left.
"""

import sys
from functools import partial
from itertools import takewhile
from types import FrameType
from typing import Any, NoReturn

from harness.usercode.frames import call_around, is_library, outward


def unwind(error: type[BaseException], call: FrameType | None) -> NoReturn:
    """Leave all that the frame `call` has called, with this error."""
    keep_raising(error, call)
    raise error


def keep_raising(error: type[BaseException], call: FrameType | None) -> None:
    """Make each user's frame below `call` raise the error at its next line."""
    inner = takewhile(lambda frame: frame is not call, outward(sys._getframe(1)))
    for frame in inner if call else ():
        if not is_library(frame.f_code.co_filename) and not isinstance(frame.f_trace, _Raiser):
            frame.f_trace = _Raiser(_raise, error)
            sys.settrace(_ignore)


def stop_tracing(previous: Any) -> None:
    """Put back the trace function, such as a debugger's, that `keep_raising` replaced."""
    if sys.gettrace() in (_ignore, None):
        sys.settrace(previous)


class _Raiser(partial[None]):
    """Python stops tracing when a trace function raises, and drops it. That starts it again."""

    def __del__(self) -> None:
        if sys.gettrace() is None and not sys.is_finalizing():
            keep_raising(self.args[0], call_around(sys._getframe()))


def _raise(error: type[BaseException], frame: FrameType, event: str, argument: Any) -> None:
    if event == "line":
        raise error


def _ignore(frame: FrameType, event: str, argument: Any) -> None:
    return
