"""Holds users' code to the limits on time and memory, which a search checks only between calls.

A thread looks at the watched thread's stack many times a second. The main thread also looks at
itself on a timer's signal, which reaches it in a blocking call and in a long regular expression.
"""

import ctypes
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass
from math import inf
from pathlib import Path
from time import perf_counter, sleep
from types import FrameType

from harness.engine.limits import Limits, OutOfTime, resident_bytes
from harness.errors import UserCodeError
from harness.system import cpu_signals
from harness.usercode.frames import call_around, calls_users_code
from harness.usercode.last_resort import GRACE_SECONDS, end_after
from harness.usercode.unwinding import keep_raising, stop_tracing, unwind

__all__ = ["calls_users_code", "holding_to", "loading_limits", "loading_within", "watching"]

_POLL_SECONDS = 0.02
# Importing a large library takes this much, and a smaller limit is meant for the search.
_LEAST_LOADING = Limits(5, memory=512 << 20)
_watchdogs: dict[int, "_Watchdog"] = {}  # by the thread that they watch
_lock = threading.Lock()


def holding_to(limits: Limits) -> AbstractContextManager[None]:
    """Raise OutOfTime or MemoryError in users' code once it has taken this much in all.

    Only the innermost block's clock runs, but memory counts toward the outer blocks too.
    """
    return _watched(_Account(limits, is_for_each_call=False))


def watching(seconds: float, memory: float = inf) -> AbstractContextManager[None]:
    """The same, but each call may take these seconds. It suits a block with many searches."""
    return _watched(_Account(Limits(seconds, memory=memory), is_for_each_call=True))


def loading_limits(seconds: float, memory: float) -> Limits:
    return Limits(max(seconds, _LEAST_LOADING.seconds), memory=max(memory, _LEAST_LOADING.memory))


@contextmanager
def loading_within(seconds: float, memory: float) -> Iterator[None]:
    """Hold the loading of users' code to the limits. Reaching one is an error: no row exists."""
    limits = loading_limits(seconds, memory)
    try:
        with holding_to(limits):
            yield
    except OutOfTime:
        raise UserCodeError(
            f"your code reached the time limit while loading: {limits.seconds:g} s (limits.seconds)"
        ) from None
    except MemoryError:
        raise UserCodeError(
            "your code reached the memory limit while loading (limits.memory_mb)"
        ) from None


@dataclass
class _Account:
    """What users' code has taken within one block."""

    limits: Limits
    is_for_each_call: bool
    seconds: float = 0.0
    memory: int = 0


@contextmanager
def _watched(account: _Account) -> Iterator[None]:
    thread, folder, tracer = threading.get_ident(), Path.cwd(), sys.gettrace()
    with ExitStack() as stack:
        watchdog = _watchdogs.get(thread) or stack.enter_context(_Watchdog().running())
        watchdog.accounts += (account,)
        watchdog.put_off_the_end()
        try:
            yield
        finally:
            watchdog.accounts, watchdog.verdict = watchdog.accounts[:-1], None
            watchdog.put_off_the_end()
            stop_tracing(tracer)
            os.chdir(folder)  # Users' code may have moved away.


class _Watchdog:
    def __init__(self) -> None:
        self.thread = threading.get_ident()
        self.accounts: tuple[_Account, ...] = ()
        self.verdict: type[BaseException] | None = None  # for the signal's handler to raise
        self._send_signal: Callable[[], None] | None = None
        self._call: FrameType | None = None
        self._looked = perf_counter()
        self._resident = self._peak = resident_bytes()

    @contextmanager
    def running(self) -> Iterator["_Watchdog"]:
        done = threading.Event()
        watcher = threading.Thread(target=self._watch, args=(done,), daemon=True)
        with self._registered(), cpu_signals(_POLL_SECONDS, self._on_signal) as self._send_signal:
            watcher.start()
            try:
                yield self
            finally:
                done.set()
                watcher.join()
                end_after(inf)

    @contextmanager
    def _registered(self) -> Iterator[None]:
        with _lock:
            if time.sleep is sleep:
                time.sleep = _sleep  # type: ignore[assignment]
            _watchdogs[self.thread] = self
        try:
            yield
        finally:
            with _lock:
                del _watchdogs[self.thread]
                if not _watchdogs and time.sleep is _sleep:
                    time.sleep = sleep

    def _on_signal(self, number: int, frame: FrameType | None) -> None:
        call = call_around(frame)
        error, self.verdict = self.verdict or self._look(call), None
        if call and error:
            unwind(error, call)

    def _watch(self, done: threading.Event) -> None:
        while not done.wait(_POLL_SECONDS):
            call = call_around(sys._current_frames().get(self.thread))
            if not call and self._send_signal:
                # This thread mostly gets its turn between short calls. The signal lands in them.
                self._looked = perf_counter()
            elif error := self._look(call):
                self._interrupt(error)
            self.put_off_the_end()

    def put_off_the_end(self) -> None:
        inner = (self.accounts or (_Account(Limits(), True),))[-1]
        if inner.seconds < inner.limits.seconds + GRACE_SECONDS:
            end_after(inner.limits.seconds)

    def _interrupt(self, error: type[BaseException]) -> None:
        if self._send_signal:
            self.verdict = error
            self._send_signal()
        elif call_around(sys._current_frames().get(self.thread)):
            ctypes.pythonapi.PyThreadState_SetAsyncExc(
                ctypes.c_ulong(self.thread), ctypes.py_object(_insistent(error))
            )

    def _look(self, call: FrameType | None) -> type[BaseException] | None:
        """Charge a call with the time and memory since the last look. Returns the limit passed."""
        resident, now, accounts = resident_bytes(), perf_counter(), self.accounts
        seconds, growth, is_peak = now - self._looked, resident - self._resident, False
        is_same_call = call is self._call
        self._looked, self._resident, self._call = now, resident, call
        if resident > self._peak:
            self._peak, is_peak = resident, True
        for account in accounts:
            account.memory = max(0, account.memory + (growth if call else min(growth, 0)))
        if not call or not accounts:
            return None
        inner = accounts[-1]
        is_new = inner.is_for_each_call and not is_same_call
        inner.seconds = 0.0 if is_new else inner.seconds + seconds
        # Memory that an earlier search has freed may still be resident, but it sets no new peak.
        if any(each.memory > each.limits.memory for each in (accounts if is_peak else [inner])):
            return MemoryError
        return OutOfTime if inner.seconds > inner.limits.seconds + _POLL_SECONDS else None


def _insistent(error: type[BaseException]) -> type[BaseException]:
    """Another thread can only be sent a class. It makes the instance itself, and that arms it."""

    def arm(self: BaseException) -> None:
        keep_raising(error, call_around(sys._getframe()))

    return type(error.__name__, (error,), {"__init__": arm})


def _sleep(seconds: float) -> None:
    """`time.sleep` in short naps, because no signal wakes a thread other than the main one."""
    end = perf_counter() + seconds
    while threading.get_ident() in _watchdogs and seconds > _POLL_SECONDS:
        sleep(_POLL_SECONDS)
        seconds = max(0.0, end - perf_counter())
    sleep(seconds)
