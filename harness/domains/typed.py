"""Values that may be typed on a command line, written in YAML, or given from Python."""

import re
from pathlib import Path
from typing import Any

import numpy as np

from harness.cache import digest
from harness.domains.base import Options
from harness.domains.files import read_bytes
from harness.errors import InputError


def required(options: Options, key: str, what: str) -> Any:
    if options[key] is None:
        raise InputError(f"instances={options['kind']} needs instances.{key}, {what}")
    return options[key]


def path_of(value: str | Path) -> Path:
    return Path(value).expanduser()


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


def random_for(options: Options, instance: int) -> np.random.Generator:
    """Each instance has its own generator, so a larger `count` only adds instances."""
    return np.random.default_rng([options["seed"], instance])


def ids(options: Options) -> list[int]:
    """The ids of a generated set. Those that `only` leaves out are not worth generating."""
    everyone = range(1, options["count"] + 1)
    only = options["only"]
    return [number for number in only if number in everyone] if only else list(everyone)
