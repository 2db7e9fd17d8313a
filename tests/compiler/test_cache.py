"""Neither machine code nor rows go stale, and processes that compile at once keep apart."""

import json
import os
import shutil
from collections import namedtuple
from pathlib import Path

import numba
import numpy as np
import pytest
from numba.core.codegen import JITCPUCodegen

import harness
from harness import cache
from harness.compiler import Part, helper, kernel
from tests.support import ROOT, command, start_command

BOARD = (
    "algo=idastar",
    "instances=tiles",
    "instances.start=780/654/123",
    "check=path",
    "format=json",
)


@pytest.mark.slow
def test_compiling_at_once_and_then_editing_a_heuristic():
    for folder in ("harness", "conf"):
        shutil.copytree(ROOT / folder, folder, ignore=shutil.ignore_patterns("__pycache__"))
    env = {"HARNESS_CACHE_DIR": str(Path("cache").resolve())}
    names = ("gaschnig", "linear_conflict")
    processes = [
        start_command(*BOARD, "-m", f"heuristic={','.join(order)}", env=env)
        for order in (names, names[::-1])
    ]
    for process in processes:
        out, err = process.communicate()
        assert "compiling" in err
        assert {
            each["heuristic"]: each["h_start"] for each in map(json.loads, out.splitlines())
        } == {"gaschnig": 10, "linear_conflict": 24}
    assert len(harness.load_results()) == 2

    again = command(*BOARD, "heuristic=linear_conflict", "reuse=false", env=env)
    assert (json.loads(again.stdout)["h_start"], again.stderr) == (24, "")

    # Neither a new algorithm nor an edit to the report costs a row or a compilation.
    shutil.copy("harness/algorithms/greedy.py", "harness/algorithms/novel.py")
    for edited in "harness/report/__init__.py", "harness/cli/summary.py":
        Path(edited).write_text(Path(edited).read_text() + "# a comment\n")
    after = command(*BOARD[:-1], "heuristic=linear_conflict", env=env)
    assert "1 reused" in after.stdout and not after.stderr

    source = Path("harness/domains/tiles/heuristics/linear_conflict.py")
    source.write_text(source.read_text().replace("+ 2 * leavers", "+ leavers"))
    assert json.loads(command(*BOARD, "heuristic=linear_conflict", env=env).stdout)["h_start"] == 19


def define(text):
    """Run some source that defines parts and a kernel, as a user's file would be run."""
    namespace = {"__name__": "mine", "Part": Part, "helper": helper, "kernel": kernel, "np": np}
    exec(text, namespace)
    return namespace["run"](namespace["Mine"](1))


USERS_PART = """
TABLE, STEP = np.array([{entry}]), {step}

@helper
def more(x):
    return x + STEP + TABLE[0]

class Mine(Part):
    start: int
    def my_value(self):
        return {factor} * more(self.start)

@kernel
def run(part):
    return part.my_value()
"""


def test_a_part_from_outside_the_package_is_never_stale(tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("HARNESS_CACHE_DIR", str(tmp_path))
    for entry, step, factor in (0, 1, 1), (0, 2, 1), (5, 2, 1), (5, 2, 3), (0, 1, 1):
        text = USERS_PART.format(entry=entry, step=step, factor=factor)
        assert define(text) == factor * (1 + step + entry)
    files = list(tmp_path.glob("code/*"))
    assert len(files) == 4

    for file in files:
        content = bytearray(file.read_bytes())
        content[len(content) // 2] ^= 1
        file.write_bytes(content)
    assert define(text) == 2 and "damaged" in caplog.text


def test_machine_code_is_kept_for_one_kind_of_processor(tmp_path, monkeypatch):
    monkeypatch.setenv("HARNESS_CACHE_DIR", str(tmp_path))
    text, usual = USERS_PART.format(entry=0, step=1, factor=1), JITCPUCodegen.magic_tuple
    define(text)
    monkeypatch.setattr(JITCPUCodegen, "magic_tuple", lambda self: (*usual(self)[:2], "other"))
    define(text)
    assert len(list(tmp_path.glob("code/*"))) == 2


def test_the_cache_loses_what_has_gone_unused_for_longest(tmp_path, monkeypatch):
    monkeypatch.setenv("HARNESS_CACHE_DIR", str(tmp_path))
    monkeypatch.setitem(cache.MOST_BYTES, "code", 350)
    left = (
        tmp_path / "code" / "old" / f"x.run_{'0' * 16}-12.py311.1.nbc",
        tmp_path / "code" / "mine",
    )
    left[0].parent.mkdir(parents=True)
    names = [f"run_{number:016}" for number in range(4)]
    for file in left:
        file.write_bytes(bytes(100))
        os.utime(file, (0, 0))
    for age, name in enumerate(names[:3], 1):
        cache.save("code", name, bytes(100))
        os.utime(tmp_path / "code" / name, (age, age))
    cache.load("code", names[0])
    cache.save("code", names[3], bytes(100))
    assert [cache.load("code", name) is not None for name in names] == [True, False, True, True]
    assert [file.exists() for file in left] == [False, True]


def test_the_users_own_numba_code_is_not_affected():
    harness.solve("123/456/708")
    Arc = namedtuple("Arc", "cost child")
    assert numba.njit(lambda arc: arc.cost + arc.child)(Arc(2, 3)) == 5
