"""Threads that share work. Compiled loops release the GIL, so threads run in parallel."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait


class Crew:
    """A fixed number of threads. One that has run out of its own work helps the others."""

    def __init__(self, size: int) -> None:
        self.size, self.is_dismissed = size, False
        self._pool = ThreadPoolExecutor(size) if size > 1 else None

    def run(self, work: Callable[[], None]) -> None:
        """Have every thread call `work`, and wait for them."""
        if self._pool is None:
            return work()
        for future in [self._pool.submit(work) for _ in range(self.size)]:
            future.result()

    def share(self, work: Callable[[], None]) -> None:
        """Call `work` here, and on any thread that is idle before it returns."""
        helpers = [self._pool.submit(work) for _ in range(self.size - 1)] if self._pool else []
        try:
            work()
        finally:
            started = [future for future in helpers if not future.cancel()]
            wait(started)
        for future in started:
            future.result()

    def close(self) -> None:
        """If searches are still running, after Ctrl-C in a notebook, they end soon."""
        self.is_dismissed = True
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
