"""Notices which files a piece of code reads."""

import hashlib
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

_SYSTEM = ("/proc/", "/sys/", "/dev/")
_listeners: list[list[Path]] = []


@contextmanager
def files_opened() -> Iterator[list[Path]]:
    """The files that Python opens only to read, within this context."""
    _listen()
    _listeners.append([])
    try:
        yield _listeners[-1]
    finally:
        _listeners.pop()


def file_digest(path: Path) -> str:
    with suppress(OSError), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
    return ""


@cache
def _listen() -> None:
    """Once, because an audit hook cannot be removed."""

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and _listeners and not isinstance(arguments[0], int):
            name, is_written = os.fsdecode(arguments[0]), arguments[2] & (os.O_WRONLY | os.O_RDWR)
            if not is_written and not name.startswith(_SYSTEM):
                _listeners[-1].append(Path(name).absolute())

    sys.addaudithook(hook)
