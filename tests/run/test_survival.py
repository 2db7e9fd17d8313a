"""A sweep gives the same rows whether it is killed, spread, sharded or run twice at once."""

import random
import signal
import time
from pathlib import Path

import psutil
import pytest

import harness
from harness import machine
from harness.run import cells
from tests.support import HARD15, command, json_rows, results, row, rows, start_command, write

SWEEP = "-m", "algo=astar,idastar", "heuristic=misplaced,manhattan", "instances.count=60"
TIMES = ["seconds", "cpu_seconds", "solution_seconds", "finished"]
VARYING = [*TIMES, "workers", "config", "provenance"]


def stored(folder):
    frame = harness.load_results(folder, all_versions=True).drop(columns=VARYING)
    return frame.sort_values(["cell", "instance"]).to_csv(index=False)


def wait_until(condition):
    deadline = time.monotonic() + 200
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def count_parts():
    return len(list(Path("results").rglob("*.parquet")))


@pytest.mark.slow
def test_a_sweep_that_is_killed_twenty_times():
    sweep = (
        "-m",
        "algo=astar,idastar",
        "heuristic=misplaced",
        "instances.count=250",
        "instances.seed=range(3)",
        "check=path",
    )
    rows(*sweep, "results_dir=calm")
    lots = random.Random(0)
    for _ in range(20):
        before = count_parts()
        with start_command(*sweep) as process:
            if lots.random() < 0.3:  # just after a write
                wait_until(lambda: count_parts() != before or process.poll() is not None)  # noqa: B023
            else:
                time.sleep(lots.uniform(0.3, 1.8))
            process.kill()
    assert command(*sweep).returncode == 0
    assert stored("results") == stored("calm")


def test_workers_and_shards_change_no_row():
    rows(*SWEEP, "workers=1", "results_dir=one")
    rows(*SWEEP, "workers=2", "results_dir=two")
    assert len(rows(*SWEEP, "shards=4", "shard=0,1,2,3", "results_dir=four")) == 240
    assert stored("one") == stored("two") == stored("four")


def test_the_submitit_launcher():
    cell = "instances.count=20", "heuristic=misplaced"
    rows(*cell, "results_dir=local")
    found = json_rows("-m", *cell, "shards=2", "shard=0,1", "hydra/launcher=submitit_local")
    assert sorted(each["instance"] for each in found) == list(range(1, 21))
    assert stored("results") == stored("local")
    assert sorted(path.name for path in Path().iterdir()) == ["local", "results"]


def test_ctrl_c_inside_compiled_code_keeps_the_finished_rows():
    write("b.txt", "1 0 2 3 4 5 6 7 8 9 10 11 12 13 14 15\n" + HARD15.replace("/", " "))
    with start_command(
        "algo=idastar",
        "heuristic=misplaced",
        "instances=tiles",
        "instances.path=b.txt",
        "instances.goal=blank_first",
    ) as process:
        try:
            wait_until(count_parts)
            process.send_signal(signal.SIGINT)
            _, err = process.communicate(timeout=20)
        finally:
            process.kill()
    assert process.returncode == 130 and "Traceback" not in err
    assert harness.load_results()["cost"].tolist() == [1]


@pytest.mark.parametrize("algo", ["bfs", "astar", "bidirectional_bfs"])
def test_the_memory_limit_holds(algo):
    def peak(megabytes):
        arguments = (
            f"algo={algo}",
            "instances=korf100",
            "instances.only=88",
            f"limits.memory_mb={megabytes}",
            "reuse=false",
        )
        with start_command(*arguments) as process:
            watched, most = psutil.Process(process.pid), 0
            while process.poll() is None:
                most = max(most, watched.memory_info().rss)
                time.sleep(0.005)
            assert "memory_limit" in process.stdout.read()
        return most / 2**20

    peak(1)  # compiling takes memory of its own
    assert 100 < peak(200) - peak(1) < 200


def test_limits_end_every_kind_of_search():
    algorithms = "algo=bfs,iddfs,idastar,astar,bidirectional_bfs"
    hard = "-m", algorithms, "instances=korf100", "instances.only=88"
    assert {(each.status, each.expanded) for each in rows(*hard, "limits.expansions=5000")} == {
        ("expansion_limit", 5000)
    }
    assert {each.status for each in rows(*hard, "limits.seconds=0.05")} == {"time_limit"}
    assert (
        row(
            "algo=dfs", "instances=endless", "limits.memory_mb=5", "limits.expansions=100000000"
        ).status
        == "memory_limit"
    )


@pytest.mark.parametrize(
    ("table", "instances"),
    [
        ("pdb", ["instances=tiles", "instances.start=1 0 2 3 4/5 6 7 8 9/10 11 12 13 14"]),
        ("perfect", ["instances=tiles", "instances.start=1 0 2 3 4/5 6 7 8 9"]),
        ("landmarks", ["instances=romania"]),
    ],
)
def test_the_time_limit_ends_a_table_and_the_sweep_goes_on(
    table, instances, monkeypatch, tmp_path, caplog
):
    monkeypatch.setenv("HARNESS_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(cells, "LEAST_TABLE_SECONDS", 0)
    goal = [] if table == "landmarks" else ["instances.goal=blank_first"]
    sweep = "-m", f"heuristic={table},zero", *instances, *goal, "check=path", "limits.seconds=1e-9"
    assert [result.cell.heuristic.kind for result in results(*sweep)] == ["zero"]
    assert "not built within 1e-09 s: raise limits.seconds" in caplog.text
    assert not list(tmp_path.glob("cache/tables/*"))


def test_the_time_limit_ends_the_listing_of_a_problem(monkeypatch):
    write(
        "ring.py",
        "class Ring:\n"
        "    initial = 0\n"
        "    def actions(self, state): return [1]\n"
        "    def result(self, state, action): return (state + 1) % 100\n"
        "    def is_goal(self, state): return state == 1\n",
    )
    monkeypatch.setattr(cells, "LEAST_TABLE_SECONDS", 0)
    ring = "instances=python", "instances.problem=ring.py:Ring"
    assert row(*ring).check == "exact"
    assert row(*ring, "limits.seconds=1e-9").check == "path"


def test_the_default_memory_respects_slurm_and_cgroups(monkeypatch, tmp_path):
    monkeypatch.setenv("SLURM_MEM_PER_NODE", "1000")
    monkeypatch.setenv("SLURM_CPUS_PER_TASK", "1")
    assert 300 < machine.usable_memory() / 2**20 < 750
    assert machine.usable_cores() == 1
    monkeypatch.setattr(machine, "_OWN_CGROUPS", write(tmp_path / "own", "0::/job/step\n"))
    monkeypatch.setattr(machine, "_CGROUPS", tmp_path)
    write(tmp_path / "job/step/memory.max", "max\n")
    write(tmp_path / "job/memory.max", f"{500 * 2**20}\n")
    assert 100 < machine.usable_memory() / 2**20 < 250
