"""Keeps slow, repeatable answers in the user's cache, so that redrawing is quick."""

import json
from collections.abc import Callable
from contextlib import suppress
from functools import cache, wraps
from pathlib import Path
from typing import Any

from harness.cache import cache_folder, digest, source_digest
from harness.runner.options import shipped


def remembered(function: Callable[..., Any]) -> Callable[..., Any]:
    """For a function of plain values, the harness's source and its configs, that returns JSON."""
    own_source = Path(function.__code__.co_filename).read_bytes()

    @wraps(function)
    def recall(*arguments: Any) -> Any:
        key = digest(source_digest(), _configs_digest(), own_source, function.__name__, arguments)
        path = cache_folder() / "report" / f"{key}.json"
        with suppress(OSError, ValueError):  # missing, or only partly written
            return json.loads(path.read_bytes())
        text = json.dumps(function(*arguments))
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, "utf-8")
        return json.loads(text)

    return recall


@cache
def _configs_digest() -> str:
    files = (sorted(shipped(folder).rglob("*.yaml")) for folder in ("conf", "experiments"))
    return digest([(path.name, path.read_bytes()) for paths in files for path in paths])
