"""The audit, against published figures and brute force."""

import json
import random
from math import inf

import networkx as nx
import pandas as pd
import pytest

import harness
from tests.support import GOAL8, ROOT, command, manhattan, play, tile_distances, tiles_of, write

GOAL15 = tuple(range(16))


def audit_command(*arguments):
    return command(*arguments, module="harness.audit")


@pytest.mark.parametrize(
    ("name", "mean_h", "inadmissible", "inconsistent"),
    [
        ("misplaced", 7.1111, 0, 0),
        ("gaschnig", 8.0532, 0, 0),
        ("manhattan", 14.0, 0, 0),
        ("linear_conflict", 15.1190, 0, 0),
        ("misplaced_with_blank", 8.0, 78, 5040),
        ("manhattan_with_blank", 16.0, 4650, 136_080),
    ],
)
def test_the_whole_8_puzzle(name, mean_h, inadmissible, inconsistent):
    found = harness.audit_heuristic(name)
    assert (found.method, found.states, found.arcs, round(found.mean_h_star, 4)) == (
        "exhaustive",
        181_440,
        483_840,
        21.9724,
    )
    assert (round(found.mean_h, 4), found.inadmissible_states, found.inconsistent_arcs) == (
        mean_h,
        inadmissible,
        inconsistent,
    )


def test_neither_gaschnig_nor_manhattan_dominates():
    found = harness.audit_heuristic("gaschnig", against="manhattan")
    assert (found.greater, found.less, found.dominates) == (304, 177_591, False)
    assert (
        found.greater_example.h
        > found.greater_example.rival_h
        == manhattan(found.greater_example.state, GOAL8)
    )
    assert "Neither" in str(found)


def test_nilssons_sequence_score():
    assert harness.audit_heuristic("nilsson", goal="spiral").inadmissible_states == 181_436


def test_pairwise_linear_conflict_is_caught_with_a_path_that_proves_it():
    found = harness.audit_heuristic(f"{ROOT / 'examples/conflicts.py'}:pairwise")
    example = found.inadmissible_example
    assert found.inadmissible_states == 7
    assert play(example.state, 3, example.path) == GOAL8
    assert (
        len(example.path) == example.distance == tile_distances(GOAL8, 3)[example.state] < example.h
    )


@pytest.mark.parametrize("seed", range(40))
def test_random_graphs_with_dead_ends_and_infinite_h(seed):
    lots, graph = random.Random(seed), nx.gnm_random_graph(12, 20, seed=seed, directed=True)
    for *_, arc in graph.edges(data=True):
        arc["weight"] = lots.choice([0, 0.5, 1, 4])
    h = {node: lots.choice([0, 0, 1, 2.5, inf]) for node in graph}
    exact = nx.shortest_path_length(graph, target=0, weight="weight")
    over = [node for node in exact if h[node] > exact[node]]
    found = harness.audit_heuristic(lambda node, _: h[node], graph, goal=0)
    assert (found.inadmissible_states, found.dead_ends, found.goal_h) == (
        len(over),
        12 - len(exact),
        h[0],
    )
    assert found.inconsistent_arcs == sum(
        h[u] > cost + h[v] for u, v, cost in graph.edges(data="weight")
    )
    if over:
        path = [*map(int, found.inadmissible_example.path.split(" -> "))]
        assert nx.path_weight(graph, path, "weight") == min(exact[node] for node in over)


def test_a_sample_never_claims_a_proof():
    found = harness.audit_heuristic(
        "manhattan", "korf100", settings={"samples": 5000, "method": "sampled"}
    )
    assert (found.method, found.inadmissible_states, found.admissible, found.mean_h_star) == (
        "sampled",
        0,
        None,
        None,
    )
    assert "no violation found" in str(found) and "admissible" not in str(found).lower()


def test_a_sample_proves_a_violation_far_from_the_goal():
    def h(board, goal):
        distance = manhattan(board, goal)
        return distance + 9 * (distance > 24)

    example = harness.audit_heuristic(h, "korf100", settings={"samples": 2000}).inadmissible_example
    assert play(example.state, 4, example.path) == GOAL15
    assert len(example.path) < h(example.state, GOAL15)


def test_require_sets_the_exit_status_after_all_rows():
    done = audit_command(
        "-m", "heuristic=misplaced_with_blank,manhattan", "require=[admissible]", "format=json"
    )
    assert (done.returncode, len(done.stdout.splitlines())) == (1, 2)
    assert (
        audit_command(
            "against=misplaced", "require=[admissible,consistent,dominates,exhaustive]"
        ).returncode
        == 0
    )


@pytest.mark.parametrize(
    ("file", "read"), [("out/data.csv", pd.read_csv), ("data.parquet", pd.read_parquet)]
)
def test_export(file, read):
    assert (
        audit_command(
            "instances=tiles",
            "instances.width=3",
            "instances.height=2",
            "heuristic=zero",
            f"export={file}",
        ).returncode
        == 0
    )
    data = read(file)
    assert dict(zip(map(tiles_of, data["state"]), data["h_star"], strict=True)) == tile_distances(
        (1, 2, 3, 4, 5, 0), 3
    )
    assert [tuple(each) for each in data.filter(regex=r"s\d").to_numpy()] == [
        *map(tiles_of, data["state"])
    ]


def test_grading_gives_each_file_a_row():
    bodies = {
        "good": "def h(s, g):\n    print('{}')\n    return 0",
        "high": "def h(s, g): return 1",
        "loops": "while True: pass",
        "exits": "import os\ndef h(s, g): os._exit(0)",
        "typo": "def h(s, g) return 0",
    }
    for name, body in bodies.items():
        write(f"class/{name}.py", body)
    done = audit_command(
        "heuristic=python",
        "heuristic.function=class/*.py:h",
        "instances=romania",
        "limits.seconds=6",
        "format=json",
    )
    found = {
        each["heuristic"]: (each["status"], each["inadmissible_states"])
        for each in map(json.loads, done.stdout.splitlines())
    }
    assert found == {
        "exits.py:h": ("error", None),
        "good.py:h": ("ok", 0),
        "high.py:h": ("ok", 1),
        "loops.py:h": ("time_limit", None),
        "typo.py:h": ("error", None),
    }
