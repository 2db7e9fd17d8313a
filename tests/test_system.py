"""What differs between systems is in one module, and behaves alike on each."""

import re
import sys
import time
from pathlib import Path

import pytest

from harness.atomic import written_whole
from harness.compiler import kernel
from harness.compiler.calls import nanoseconds
from harness.system import cpu_stopwatch
from tests.support import ROOT, command

# Each of these is missing on some system, is too coarse there, or asks which system this is.
NOT_PORTABLE = re.compile(
    r"""(import|from)\ (resource|fcntl|pwd|grp|termios|tty|pty|msvcrt|winreg)\b
    | \bsys\.platform | \bos\.name\b | \bplatform\.system | from\ (os|sys|signal)\ import
    | \bos\.(\w*fork\w*|killpg|setsid|[gs]etpg\w+|gete?[ug]id|sched_\w+|sysconf|uname|nice|mkfifo)\b
    | \bsignal\.(SIG(?!INT|TERM|_DFL|_IGN)|setitimer|alarm|pause|pthread_|sig(wait|timedwait))
    | \b(thread_time|process_time|clock_gettime|madvise|preexec_fn|start_new_session|pass_fds)
    | \bmmap\.(MAP|PROT)_ | \bfaulthandler\.register | ["']fork["'] | \bctypes\.(WinDLL|CDLL)
    | \.(read_text\(\)|open\((["'][rwa]["'])?\))""",
    re.VERBOSE,
)


def test_only_one_module_depends_on_the_system():
    found = {
        (file.relative_to(ROOT).as_posix(), match[0])
        for file in (ROOT / "harness").rglob("*.py")
        for match in NOT_PORTABLE.finditer(file.read_text(encoding="utf-8"))
    }
    own = {each for each in found if each[0] == "harness/system.py"}
    assert len(own) > 10 and found == own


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


def test_windows_is_asked_again_for_a_file_in_use_and_a_refusal_names_it(monkeypatch):
    refusals, replace = [2], Path.replace

    def refusing(new, old):
        refusals[0] -= 1
        if refusals[0] >= 0:
            raise PermissionError(13, "Access is denied", str(new))
        return replace(new, old)

    monkeypatch.setattr(Path, "replace", refusing)
    monkeypatch.setattr(sys, "platform", "win32")
    with written_whole(Path("h.csv")) as file:
        file.write(b"first")
    refusals[0] = 100
    with pytest.raises(PermissionError) as refusal, written_whole(Path("h.csv")) as file:
        file.write(b"second")
    assert refusal.value.filename == "h.csv"
    assert [file.read_bytes() for file in Path().iterdir()] == [b"first"]


def test_arguments_survive_as_cmd_passes_them_on():
    typed = ["'instances.only=[3,4]'", r"heuristic=C:\new\table.py:h", "--cfg", "job"]
    shown = command(*typed).stdout
    assert "only:\n  - 3\n  - 4" in shown and r"function: C:\new\table.py:h" in shown
