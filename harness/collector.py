"""Python's garbage collector."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """Keep the garbage collector from scanning many new objects, or from running on the clock."""
    if not gc.isenabled():  # whoever disabled it, on any thread, will enable it
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
