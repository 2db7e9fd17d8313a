"""Keeps slow, repeatable answers in the user's cache, so that redrawing is quick."""

import json
from collections.abc import Callable
from functools import cache, wraps
from typing import Any

from harness.cache import digest, load, save
from harness.paths import PACKAGE, shipped
from harness.sources import source_digest


def remembered(function: Callable[..., Any]) -> Callable[..., Any]:
    """For a function of plain values, the harness's source and its configs, that returns JSON."""

    @wraps(function)
    def recall(*arguments: Any) -> Any:
        # Algorithms, heuristics and domains are found by name, so no import leads to them.
        key = digest(_inputs_digest(), source_digest(function.__module__), arguments)
        name = f"{function.__name__}-{key}"
        if not (kept := load("answers", name)):
            kept = memoryview(json.dumps(function(*arguments)).encode())
            save("answers", name, kept)
        return json.loads(bytes(kept))

    return recall


@cache
def _inputs_digest() -> str:
    files = [sorted(shipped(folder).rglob("*.yaml")) for folder in ("conf", "experiments")]
    files += [sorted((PACKAGE / folder).rglob("*.py")) for folder in ("domains", "heuristics")]
    return digest([(path.name, path.read_bytes()) for paths in files for path in paths])
