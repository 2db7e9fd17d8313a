"""Large tables, built once and then memory-mapped from the cache."""

import threading
from collections.abc import Callable
from pathlib import Path
from weakref import WeakValueDictionary

import numpy as np

from harness import cache
from harness.compiler import Array

_lock = threading.RLock()
_in_use: WeakValueDictionary[tuple[Path, str], Array] = WeakValueDictionary()


def cached_table(name: str, item: type, build: Callable[[], Array]) -> Array:
    """The table of that name, which must end in a digest of all that its contents depend on."""
    key = cache.cache_folder(), name
    with _lock:
        table = _in_use.get(key)
        if table is None and (kept := cache.load("tables", f"{name}.table")):
            table = np.frombuffer(kept, item)
        if table is None:
            table = build()
            cache.save("tables", f"{name}.table", table.data)
        _in_use[key] = table
        return table
