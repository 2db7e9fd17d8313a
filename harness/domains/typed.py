"""Values that may be typed on a command line, written in YAML, or given from Python."""

import re
from pathlib import Path
from typing import Any

from harness.cache import digest
from harness.errors import InputError
from harness.formats.files import read_bytes
from harness.paths import located


def path_of(value: str | Path) -> Path:
    return located(value)


def files_named(*values: object) -> list[Path]:
    """The files that these settings name. One that is unset, or holds an object, names none."""
    return [path_of(value) for value in values if isinstance(value, str | Path)]


def version_of(*paths: Path) -> str:
    """A digest of the files' contents."""
    return digest(*map(read_bytes, paths))


def integers(value: Any, key: str) -> tuple[int, ...]:
    """Whole numbers, from a list or from text such as `[3, 4]` or `3 4`.

    >>> integers("(3, 4)", "instances.start")
    (3, 4)
    """
    text = " ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
    words = re.sub(r"[][(),;]", " ", text).split()
    if not words or not all(re.fullmatch(r"-?\d{1,18}", word) for word in words):
        raise InputError(f"{key} should be a list of whole numbers, not '{value}'")
    return tuple(map(int, words))
