"""A batch of searches gives the rows that the searches give one by one."""

from dataclasses import replace

import pytest

from harness.run import execution
from harness.run.batches import batcher
from tests.support import rows, write

MAZES = "instances=mazes instances.count=60"
LARGE_MAZES = f"{MAZES} instances.width=91"


def untimed(monkeypatch, fewest, overrides):
    monkeypatch.setattr(execution, "FEWEST_INSTANCES", fewest)
    found = rows(*overrides.split(), "reuse=false")
    return [replace(row, seconds=0, cpu_seconds=0, finished=0) for row in found]


@pytest.fixture
def batched(monkeypatch):
    """How many rows batches have made."""
    made, real = [], batcher.rows_of_batch

    def counting(*arguments):
        found, doubtful = real(*arguments)
        made.append(len(found or ()))
        return found, doubtful

    monkeypatch.setattr(batcher, "rows_of_batch", counting)
    return made


@pytest.mark.parametrize(
    "overrides",
    [
        "instances.count=300",
        "instances.count=90 limits.expansions=40",
        "instances.count=90 heuristic=misplaced",  # Some searches are long, and must grow.
        "instances.count=90 heuristic=misplaced_with_blank",
        LARGE_MAZES,
        f"{MAZES} check=path heuristic=manhattan",
        f"{LARGE_MAZES} algo=jps",
        "instances=romania instances.start=null instances.goal=null instances.count=60 check=path",
    ],
)
def test_a_batch_gives_the_same_rows(monkeypatch, batched, overrides):
    one_by_one = untimed(monkeypatch, 10**9, overrides)
    assert not batched
    assert untimed(monkeypatch, 1, overrides) == one_by_one
    assert sum(batched) > len(one_by_one) / 4


def test_a_wrong_published_cost_is_settled_by_another_search(monkeypatch, batched):
    write("open.map", "type octile\nheight 80\nwidth 80\nmap\n" + ("." * 80 + "\n") * 80)
    queries = (f"0 open.map 80 80 0 0 {x} 0 {x + x % 3 - 1}.0\n" for x in range(2, 60))
    write("open.scen", "version 1\n" + "".join(queries))
    found = untimed(monkeypatch, 1, "instances=grid instances.path=open.scen")
    assert [row.optimal_cost for row in found] == list(range(2, 60))
    assert all(row.is_optimal and row.check == "path" for row in found)
    assert [row.message is None for row in found] == [x % 3 == 1 for x in range(2, 60)]
    assert sum(batched)


@pytest.mark.parametrize("algo", ["astar", "greedy", "weighted_astar", "bfs"])
def test_a_proved_heuristic_needs_no_sweep_and_gives_the_same_verdicts(algo):
    cell = *LARGE_MAZES.split(), f"algo={algo}", "instances.style=obstacles"
    proved, swept = rows(*cell), rows(*cell, "check=exact")
    assert {row.check for row in proved} == {"path"}
    for one, other in zip(proved, swept, strict=True):
        assert one.optimal_cost == pytest.approx(other.optimal_cost, rel=1e-12)
        assert one.is_optimal == other.is_optimal
        assert one.expanded_below_optimal == other.expanded_below_optimal
    assert all(row.is_optimal for row in proved) == (algo == "astar")


def test_a_heuristic_that_is_not_proved_is_still_checked_exactly():
    found = rows(*LARGE_MAZES.split(), "heuristic=manhattan", "instances.style=obstacles")
    assert {row.check for row in found} == {"exact"}
    assert any(row.admissibility_violations for row in found)


def test_a_user_s_heuristic_runs_in_batches_and_its_error_is_one_row(monkeypatch, batched):
    write(
        "mine.py",
        """
def h(state, goal):
    if state == (1, 2, 3, 4, 5, 6, 0, 7, 8):
        return -1
    return sum(0 != a != b for a, b in zip(state, goal))
""",
    )
    cell = "instances.count=60 heuristic=mine.py:h check=path"
    found = untimed(monkeypatch, 1, cell)
    assert found == untimed(monkeypatch, 10**9, cell)
    assert {row.status for row in found} == {"solved", "error"}
    assert sum(batched)
