"""Runs each job in a process of its own, which may loop, exit or crash.

This guards against mistakes. It is no sandbox: a submission runs with the grader's rights.
"""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from typing import Generic, NamedTuple, TypeVar

import psutil

from harness.engine.limits import Guard, Limits, OutOfTime
from harness.machine import MB
from harness.progress import progress

R = TypeVar("R")

_POLL_SECONDS = 0.05
_GRACE_SECONDS = 5  # for a job to stop by itself, and to say what it had found
# A forked process has the libraries and the machine code already. Only on Linux is that safe.
_PROCESSES = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")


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
                wait([child.answers for child in running.values()], _POLL_SECONDS)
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
        self._guard = Guard(Limits(limits.seconds + _GRACE_SECONDS, memory=limits.memory))
        self._idle_bytes = psutil.Process().memory_info().rss

    def result(self) -> R | Stopped | None:
        """None while the job is running within its limits."""
        is_alive = self._process.is_alive()
        if self.answers.poll():
            with suppress(EOFError, OSError):
                answer: R = self.answers.recv()
                return answer
            self._process.join(1)
            return Stopped("error", _ending(self._process.exitcode))
        if not is_alive:  # A process that it started is holding the pipe open.
            return Stopped("error", _ending(self._process.exitcode))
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
        _end_group(self._process.pid)
        self._process.kill()
        self._process.join()
        self._process.close()
        self.answers.close()


def _ending(status: int | None) -> str:
    if status is not None and status < 0:
        return f"its process crashed: {signal.strsignal(-status)}"
    return f"its process exited with status {status}"


def _end_group(leader: int) -> None:
    """End the processes that a submission started, too."""
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(leader, signal.SIGKILL)


def _serve(job: Callable[[], object], answers: Connection) -> None:
    if sys.platform != "win32":
        os.setsid()
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nowhere, stream)
    threading.Thread(target=_end_with_the_grader, daemon=True).start()
    answers.send(job())
    os._exit(0)  # A thread of the submission's must not keep the process alive.


def _end_with_the_grader() -> None:
    if grader := multiprocessing.parent_process():
        grader.join()
        _end_group(os.getpid())
        os._exit(1)
