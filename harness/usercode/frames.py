"""Tells users' code from the harness and the libraries on a thread's stack."""

import sysconfig
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from types import CodeType, FrameType
from typing import Any, TypeVar

from harness.paths import PACKAGE, shipped

F = TypeVar("F", bound=Callable[..., Any])

_LIBRARIES = {Path(sysconfig.get_path(name)) for name in ("stdlib", "purelib", "platlib")}
_callers: set[CodeType] = set()


def calls_users_code(function: F) -> F:
    """Mark a function of ours: all that it calls is held to the limits. Its calls cost no more."""
    _callers.add(function.__code__)
    return function


def outward(frame: FrameType | None) -> Iterator[FrameType]:
    """A frame, and then its callers."""
    while frame:
        yield frame
        frame = frame.f_back


def call_around(frame: FrameType | None) -> FrameType | None:
    """The outermost marked frame, if users' code is being called."""
    marked = [each for each in outward(frame) if each.f_code in _callers]
    return marked[-1] if marked else None


@cache
def is_ours(file: str) -> bool:
    return Path(file).is_relative_to(PACKAGE) and not _is_example(file)


@cache
def is_library(file: str) -> bool:
    """Whether a file belongs to Python, to an installed package or to the harness."""
    return not _is_example(file) and (
        file.startswith("<frozen")
        or is_ours(file)
        or any(map(Path(file).is_relative_to, _LIBRARIES))
    )


def _is_example(file: str) -> bool:
    """The examples count as users' code, though they are installed with the harness."""
    return Path(file).is_relative_to(shipped("examples"))
