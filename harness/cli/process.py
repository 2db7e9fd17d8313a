"""How a command treats its process: the streams, the log and Ctrl-C.

A command that runs inside another program, as with `%run -m harness` in a notebook, is a guest.
It leaves the signals alone, and puts the streams back when it ends.
"""

import gc
import logging
import os
import signal
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from io import TextIOWrapper
from typing import TextIO

from harness.signals import exit_on_signals
from harness.text import printable
from harness.usercode.last_resort import allow_ending


def is_guest() -> bool:
    """Whether another program ran this command, through `runpy` or with its own standard output."""
    callers = {
        (frame.f_globals.get("__name__"), frame.f_code.co_name)
        for frame, _ in traceback.walk_stack(sys._getframe())
    }
    is_run = bool(callers & {("runpy", "run_module"), ("runpy", "run_path")})
    return is_run or sys.stdout is not sys.__stdout__


def take_over_process() -> None:
    exit_on_signals((signal.SIGINT, signal.SIGTERM), _say_stopped)
    allow_ending()
    if isinstance(sys.stderr, TextIOWrapper):  # Messages have the same encoding as results.
        sys.stderr.reconfigure(encoding="utf-8", errors="backslashreplace")
    gc.set_threshold(400_000)  # Imports and rows are many objects, and none of them is garbage.
    # No command does linear algebra, and BLAS's threads spin at start-up.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")


@contextmanager
def results_stream(has_host: bool) -> Iterator[TextIO]:
    """Standard output, kept for results. Whatever else is printed goes to standard error."""
    if has_host:
        out = sys.stdout
        with redirect_stdout(sys.stderr):
            yield out
        return
    with os.fdopen(os.dup(1), "w", encoding="utf-8", errors="replace", newline="") as file:
        os.dup2(2, 1)
        sys.stdout = sys.stderr
        yield file


@contextmanager
def messages_shown() -> Iterator[None]:
    """Within this context, the package's log goes to standard error."""
    logger, handler = logging.getLogger("harness"), _EachMessageOnce()
    level, propagates = logger.level, logger.propagate
    logger.addHandler(handler)
    logger.setLevel(logging.INFO)
    logger.propagate = False
    try:
        yield
    finally:
        logger.removeHandler(handler)
        logger.setLevel(level)
        logger.propagate = propagates


class _EachMessageOnce(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self._said: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        from tqdm import tqdm

        if (message := record.getMessage()) not in self._said:
            self._said.add(message)
            lines = "\n".join(map(printable, message.split("\n")))
            (tqdm.write if sys.stderr.isatty() else print)(lines, file=sys.stderr)


def _say_stopped(number: int) -> int:
    saved = ""
    if recorder := sys.modules.get("harness.results.recorder"):
        with suppress(AttributeError):  # It was still being imported.
            saved = ": finished rows are stored" * recorder.save_all()
    os.write(2, f"\nstopped{saved}\n".encode())
    return 128 + number
