"""A class's files get a row and a page each, whatever they do."""

import csv
import time
from functools import partial
from pathlib import Path

import psutil
import pytest

from harness.audit.grading import processes
from harness.audit.grading.pages import Page, Passage, page_paths, write_pages
from harness.engine.limits import Limits
from harness.errors import InputError
from tests.support import command, write
from tests.useralgo.searches import RELAX, planted

MARKUP = "<script>alert(1)</script>"


def test_a_class_of_algorithms():
    sources = {
        "ann/hw.py": planted(),
        "bo/hw.py": planted(RELAX, "if child not in best:"),
        "crashes/hw.py": "import os\ndef astar(problem):\n    os.abort()\n",
        "exits/hw.py": "import os\nos._exit(7)\n",
        "marks_up/hw.py": f"def astar(problem):\n    print('noise')\n    return '{MARKUP}\\x1b'\n",
        "syntax/hw.py": "def astar(:\n",
    }
    for name, source in sources.items():
        write(f"class/{name}", source)
    options = "algo=class/*/hw.py:astar", "graphs=60", "format=csv", "feedback=out"
    done = command(*options, module="harness.audit")
    book = {row["algo"].split("/")[1]: row for row in csv.DictReader(done.stdout.splitlines())}
    assert [row["status"] for row in book.values()] == ["ok", "ok", "error", "error", "ok", "error"]
    assert (book["ann"]["optimal_if_admissible"], book["ann"]["graphs"]) == ("True", "60")
    assert book["bo"]["cause"].startswith("never updates OPEN")
    assert "crashed" in book["crashes"]["message"] and "status 7" in book["exits"]["message"]
    assert "SyntaxError" in book["syntax"]["message"] and done.returncode == 1
    assert "noise" not in done.stdout + done.stderr and "\x1b" not in done.stdout
    pages = {name: Path("out", name, "hw.html").read_text("utf-8") for name in book}
    assert "never updates OPEN" in pages["bo"] and "<svg" in pages["bo"]
    assert "&lt;script&gt;" in pages["marks_up"] and MARKUP not in pages["marks_up"]


def test_a_class_of_heuristics_gets_pages():
    write("class/high.py", "def h(state, goal):\n    return 99\n")
    write("class/zero.py", "def h(state, goal):\n    return 0\n")
    options = "heuristic=class/*.py:h", "instances=romania", "feedback=out"
    assert command(*options, module="harness.audit").returncode == 0
    assert "NOT admissible" in Path("out/high.html").read_text("utf-8")
    assert "NOT admissible" not in Path("out/zero.html").read_text("utf-8")


def test_only_an_unchanged_page_is_replaced():
    files = [Path("class/ann.py"), Path("class/bo.py")]
    path = page_paths("out", files)[0]
    write_pages([path], [Page("first", [Passage(text="x")])])
    write_pages([path], [Page("second", [])])
    edited = path.read_text("utf-8").replace("second", "Well done")
    for content in edited, "my own notes":
        path.write_text(content, "utf-8")
        with pytest.raises(InputError, match="not replaced"):
            page_paths("out", files)
        assert path.read_text("utf-8") == content
    with pytest.raises(InputError, match="is a file"):
        page_paths(path, files)


def starts_a_sleeper_and_sleeps(note):
    note.write_text(str(psutil.Popen(["sleep", "60"]).pid))
    time.sleep(60)


def hoards():
    kept = b"x" * (300 << 20)
    time.sleep(60)
    return len(kept)


def test_a_job_that_does_not_stop_itself_is_ended_with_what_it_started(monkeypatch):
    monkeypatch.setattr(processes, "_GRACE_SECONDS", 0)
    note = Path("sleeper").absolute()
    jobs = [partial(starts_a_sleeper_and_sleeps, note), partial(int, "5")]
    stopped, answer = processes.in_own_processes(jobs, Limits(2), workers=2)
    assert (stopped.status, answer) == ("time_limit", 5)
    sleepers = [each for each in psutil.process_iter() if each.pid == int(note.read_text())]
    _, alive = psutil.wait_procs(sleepers, timeout=2)
    assert all(each.status() == psutil.STATUS_ZOMBIE for each in alive)
    (stopped,) = processes.in_own_processes([hoards], Limits(30, memory=100 << 20), workers=1)
    assert stopped.status == "memory_limit"
