"""Neither machine code nor rows go stale, and processes that compile at once keep apart."""

import json
import shutil
from pathlib import Path

import pytest

import harness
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

    source = Path("harness/domains/tiles/heuristics.py")
    source.write_text(source.read_text().replace("+ 2 * leavers", "+ leavers"))
    assert json.loads(command(*BOARD, "heuristic=linear_conflict", env=env).stdout)["h_start"] == 19
