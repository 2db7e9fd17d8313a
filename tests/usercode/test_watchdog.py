"""The limits stop users' code, whatever it does, and leave the host program as it was."""

import re
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from harness.engine.limits import Limits, OutOfTime
from harness.usercode.watchdog import calls_users_code, holding_to, watching
from tests.support import ROOT


def loops():
    while True:
        pass


def sleeps():
    time.sleep(1000)


def swallows():
    while True:
        try:
            while time.time():
                pass
        except:  # noqa: E722
            pass


def swallows_at_every_level():
    while True:
        try:
            try:
                swallows()
            except BaseException:
                sleeps()
            finally:
                loops()
        except BaseException:
            continue


def waits():
    threading.Event().wait()


def backtracks():
    re.match("(a+)+b", "a" * 60)


@calls_users_code
def call(function):
    return function()


def host():
    timer = signal.getitimer(signal.ITIMER_VIRTUAL)
    return signal.getsignal(signal.SIGVTALRM), timer, sys.gettrace(), time.sleep


def stop(function):
    with pytest.raises(OutOfTime), holding_to(Limits(0.05)):
        call(function)


STUBBORN = [loops, sleeps, swallows, swallows_at_every_level]


@pytest.mark.parametrize("function", [*STUBBORN, waits, backtracks])
def test_time_is_up_on_the_main_thread(function):
    before = host()
    stop(function)
    assert host() == before


@pytest.mark.parametrize("function", STUBBORN)
def test_time_is_up_on_another_thread(function):
    before = host()
    with ThreadPoolExecutor(1) as pool:
        pool.submit(stop, function).result()
    assert host() == before


def test_short_calls_add_up_unless_each_has_its_own_time():
    with pytest.raises(OutOfTime), holding_to(Limits(0.1)):
        for _ in range(1000):
            call(lambda: time.sleep(0.01))
    with watching(0.5):
        for _ in range(70):
            call(lambda: time.sleep(0.01))


def test_our_own_work_is_not_charged():
    with holding_to(Limits(0.2)):
        time.sleep(0.4)
        call(lambda: time.sleep(0.03))


def test_a_hoard_is_stopped_though_it_swallows_the_error():
    hoard = []

    def hoards():
        while len(hoard) < 5000:
            try:  # noqa: SIM105
                hoard.append(b"x" * 100_000)
            except MemoryError:
                pass

    with pytest.raises(MemoryError), holding_to(Limits(memory=20 << 20)):
        call(hoards)
    assert len(hoard) < 3000


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no timer of CPU time")
def test_a_command_that_is_stuck_in_a_native_call_is_ended():
    program = """
import itertools
from harness.usercode import last_resort, watchdog
last_resort.GRACE_SECONDS = 0.3
last_resort.allow_ending()
def stuck():
    with watchdog.watching(0.1):
        sum(itertools.count())
stuck()
"""
    done = subprocess.run(
        [sys.executable, "-c", program], cwd=ROOT, capture_output=True, timeout=100
    )
    assert done.returncode == -signal.SIGPROF and b"in stuck" in done.stderr
