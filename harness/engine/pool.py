"""Threads that share work. Compiled loops release the GIL, so threads run in parallel."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait


class Pool:
    """A fixed number of threads. One that has run out of its own work helps the others."""

    def __init__(self, size: int) -> None:
        self.size, self.is_dismissed = size, False
        self._executor = ThreadPoolExecutor(size) if size > 1 else None

    def run(self, work: Callable[[], None]) -> None:
        """Have every thread call `work`, and wait for them."""
        if self._executor is None:
            return work()
        for future in [self._executor.submit(work) for _ in range(self.size)]:
            future.result()

    def share(self, work: Callable[[], None]) -> None:
        """Call `work` here, and on any thread that is idle before it returns."""
        helpers = (
            [self._executor.submit(work) for _ in range(self.size - 1)] if self._executor else []
        )
        try:
            work()
        finally:
            started = [future for future in helpers if not future.cancel()]
            wait(started)
        for future in started:
            future.result()

    def close(self) -> None:
        """Searches that are still running, as after Ctrl-C in a notebook, end soon."""
        self.is_dismissed = True
        if self._executor:
            self._executor.shutdown(wait=False, cancel_futures=True)
