"""Notices which files users' code reads, such as a model, and what they held at the time."""

import hashlib
import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from importlib.util import source_from_cache
from itertools import takewhile
from pathlib import Path
from typing import Any

from harness.usercode.frames import is_library, is_ours, outward

_SYSTEM = ("/proc/", "/sys/", "/dev/")


@dataclass
class _Reader:
    """The digests, by path, of what one source file depends on."""

    named: dict[str, str]
    opened: dict[str, str] = field(default_factory=dict)


_readers: dict[str, _Reader] = {}


def data_read(declarations: Iterable[object]) -> dict[str, str]:
    """The digest, by path, of each file that these declarations' code has read so far.

    A declaration that runs a user's file has the attribute `reference`.
    """
    references = filter(None, (getattr(each, "reference", None) for each in declarations))
    return dict(sorted(item for each in references for item in each.data_read().items()))


def file_digest(path: Path) -> str:
    """It is empty for what is no readable file."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()
    return ""


def follow(source: Path, named: Iterable[Path]) -> None:
    """Start afresh on what a source file reads. Native code may read the `named` files unseen."""
    _listen()
    _readers[str(source)] = _Reader({str(path): file_digest(path) for path in named})


def read_by(sources: Iterable[Path]) -> dict[str, str]:
    readers = filter(None, (_readers.get(str(source)) for source in sources))
    return {path: known for each in readers for path, known in (each.named | each.opened).items()}


@cache
def _listen() -> None:
    """Once, because an audit hook cannot be removed."""

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and not isinstance(arguments[0], int):
            files = (frame.f_code.co_filename for frame in outward(sys._getframe().f_back))
            sources = _readers.keys() & takewhile(lambda file: not is_ours(file), files)
            if sources:
                with suppress(OSError, ValueError):
                    _note(os.fsdecode(arguments[0]), arguments[2], sources)

    sys.addaudithook(hook)


def _note(name: str, flags: int, sources: set[str]) -> None:
    path = str(Path(source_from_cache(name) if name.endswith(".pyc") else name).resolve())
    if path.startswith(_SYSTEM) or is_library(path):
        return
    for reader in (_readers[source] for source in sources):
        if flags & (os.O_WRONLY | os.O_TRUNC):  # It is output, such as a log.
            reader.named.pop(path, None)
        elif path not in reader.opened:
            reader.opened[path] = file_digest(Path(path))
