"""What differs between systems is in one module, and behaves alike on each."""

import time

from harness.compiler import kernel
from harness.compiler.calls import nanoseconds
from harness.system import cpu_stopwatch


def test_the_compiled_clock_counts_nanoseconds():
    @kernel
    def clock():
        return nanoseconds()

    now = clock.bind()
    before, began = time.perf_counter(), now()
    time.sleep(0.05)
    assert 0.03 < (now() - began) / 1e9 <= time.perf_counter() - before + 1e-4


def test_the_stopwatch_sees_brief_work_and_leaves_out_waiting():
    worked = cpu_stopwatch()
    sum(range(1000))
    assert worked() > 0
    time.sleep(0.2)
    assert worked() < 0.1
