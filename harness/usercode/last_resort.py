"""Ends a command whose user's code is stuck in one native call, which nothing can interrupt.

No Python code runs then, so the system must do it: a timer kills the process, unless the watchdog
keeps putting it off.
"""

import threading

from harness.system import claim_kill_timer, set_kill_timer

GRACE_SECONDS = 10
_is_allowed = False


def allow_ending() -> None:
    """For a command. The Python API must never end its host."""
    global _is_allowed
    _is_allowed = claim_kill_timer()


def end_after(seconds: float) -> None:
    """Set the timer anew. Infinity stops it."""
    if _is_allowed:
        workers = sum(not thread.daemon for thread in threading.enumerate())  # Each runs it down.
        set_kill_timer(seconds + GRACE_SECONDS * workers)
