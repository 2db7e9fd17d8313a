"""Runs each job in a process of its own, which may loop, exit or crash.

This guards against mistakes. It is no sandbox: a submission runs with the grader's rights.
"""

import multiprocessing
import os
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from typing import Generic, NamedTuple, TypeVar

import psutil

from harness.engine.limits import Guard, Limits, OutOfTime, resident_bytes
from harness.machine import MB
from harness.progress import progress
from harness.system import START_METHOD, crash_of, end_group, lead_group

R = TypeVar("R")

_POLL_SECONDS = 0.05
_GRACE_SECONDS = 5  # for a job to stop by itself, and to say what it had found
_MOST_AWAITED = 60  # Windows can wait for no more pipes at once. The rest are polled.
_PROCESSES = multiprocessing.get_context(START_METHOD)


class Stopped(NamedTuple):
    """Why a job gave no result."""

    status: str
    message: str


def in_own_processes(
    jobs: Sequence[Callable[[], R]], limits: Limits, workers: int
) -> list[R | Stopped]:
    """The results, in the order of the jobs. What a job prints is discarded."""
    results: dict[int, R | Stopped] = {}
    running: dict[int, _Child[R]] = {}
    with progress("grading", len(jobs), " files", is_wanted=len(jobs) > 1) as bar:
        try:
            while len(results) < len(jobs):
                while len(running) < workers and (at := len(results) + len(running)) < len(jobs):
                    running[at] = _Child(jobs[at], limits)
                wait([child.answers for child in running.values()][:_MOST_AWAITED], _POLL_SECONDS)
                for at, child in list(running.items()):
                    if (result := child.result()) is not None:
                        results[at] = result
                        running.pop(at).end()
                        bar.update()
        finally:
            for child in running.values():
                child.end()
    return [results[at] for at in range(len(jobs))]


class _Child(Generic[R]):
    def __init__(self, job: Callable[[], R], limits: Limits) -> None:
        self._limits = limits
        self.answers, sender = _PROCESSES.Pipe(duplex=False)
        self._process = _PROCESSES.Process(target=_serve, args=(job, sender))  # type: ignore[attr-defined]
        self._process.start()
        sender.close()
        self._guard: Guard | None = None  # It is made once the process has imported its libraries.
        self._idle_bytes = resident_bytes()

    def result(self) -> R | Stopped | None:
        """None while the job is running within its limits."""
        is_alive = self._process.is_alive()
        if wait([self.answers], 0):  # On Windows, `poll` raises if the other end has closed.
            with suppress(EOFError, OSError):
                if self._guard:
                    answer: R = self.answers.recv()
                    return answer
                self.answers.recv()
                limits = self._limits
                self._guard = Guard(Limits(limits.seconds + _GRACE_SECONDS, memory=limits.memory))
                return None
            self._process.join(1)
            return Stopped("error", _ending(self._process.exitcode))
        if not is_alive:  # A process that it started is holding the pipe open.
            return Stopped("error", _ending(self._process.exitcode))
        if not self._guard:
            return None
        try:
            with suppress(psutil.Error):
                resident = psutil.Process(self._process.pid).memory_info().rss
                self._guard.check(used=resident - self._idle_bytes)
        except OutOfTime:
            seconds = self._limits.seconds
            return Stopped("time_limit", f"it ran for over {seconds:g} s (limits.seconds)")
        except MemoryError:
            megabytes = self._limits.memory / MB
            return Stopped("memory_limit", f"it took over {megabytes:,.0f} MB (limits.memory_mb)")
        return None

    def end(self) -> None:
        end_group(self._process.pid)  # These are the processes that the submission started.
        self._process.kill()
        self._process.join()
        self._process.close()
        self.answers.close()


def _ending(status: int | None) -> str:
    if crash := crash_of(status or 0):
        return f"its process crashed: {crash}"
    return f"its process exited with status {status}"


def _serve(job: Callable[[], object], answers: Connection) -> None:
    lead_group()
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nowhere, stream)
    # The old streams may still expect a console, or refuse some characters.
    sys.stdout = sys.stderr = os.fdopen(nowhere, "w", encoding="utf-8", errors="replace")
    threading.Thread(target=_end_with_the_grader, daemon=True).start()
    answers.send("started")
    answers.send(job())
    os._exit(0)  # A thread of the submission's must not keep the process alive.


def _end_with_the_grader() -> None:
    if grader := multiprocessing.parent_process():
        grader.join()
        end_group(os.getpid())
        os._exit(1)
