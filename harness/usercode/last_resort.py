"""Ends a command whose user's code is stuck in one native call, which nothing can interrupt.

No Python code runs then, so the system must do it: a timer of CPU time kills the process, unless
the watchdog keeps putting it off.
"""

import faulthandler
import signal
import sys
import threading
from math import inf

GRACE_SECONDS = 10
_is_allowed = False


def allow_ending() -> None:
    """For a command. The Python API must never end its host."""
    global _is_allowed
    if sys.platform != "win32" and signal.getsignal(signal.SIGPROF) == signal.SIG_DFL:
        faulthandler.register(signal.SIGPROF, file=2, all_threads=False, chain=True)
        _is_allowed = True


def end_after(seconds: float) -> None:
    """Set the timer anew. Infinity stops it."""
    if _is_allowed:
        workers = sum(not thread.daemon for thread in threading.enumerate())  # Each runs it down.
        timer = min(seconds, 1e8) + GRACE_SECONDS * workers
        signal.setitimer(signal.ITIMER_PROF, timer if seconds < inf else 0)
