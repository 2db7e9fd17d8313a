"""A function means what it means in Python, whether it is translated or turned backward."""

import logging

import networkx as nx
import pytest

import harness
from harness.usercode import translated
from harness.usercode.loading import Reference
from harness.usercode.opened import file_digest
from tests.support import manhattan, row, rows, write

RARE = "instances=tiles", "instances.start=867/254/301", "check=path"
CODE = """
import math
import numba
import numpy as np

def manhattan(state, goal):
    homes = [goal.index(tile) for tile in state]
    steps = [abs(at // 3 - to // 3) + abs(at % 3 - to % 3) for at, to in enumerate(homes)]
    return sum(each for each, tile in zip(steps, state) if tile)
def on_rows(s, g):
    return sum(s[r][c] != 0 and s[r][c] != g[r][c] for r in range(3) for c in range(3))
def rare(state):
    return state[0] == 8 and state[1] == 6 and state[2] == 7
def unbound(state, goal):
    if not rare(state):
        h = 0
    return h
def deep(n):
    return 0 if n == 0 else (deep(n + 1) * 3 + 1) % 7
def recurses(state, goal):
    return deep(int(rare(state)))
def loops(state, goal):
    m = 1
    while rare(state):
        m = (m * 3 + 1) % 7
    return m
jitted_loops = numba.njit(loops)
def wraps(state, goal):
    return (state[0] << 62) >> 62
jitted_wraps = numba.njit(wraps)
def narrow(state, goal):
    d = np.array(state, np.int16) - np.array(goal, np.int16)
    return math.sqrt(d[0] * d[0] + d[1] * d[1])
def gap(state, goal):
    places = [goal.index(pancake) for pancake in state] + [len(state)]
    return sum(abs(a - b) > 1 for a, b in zip(places, places[1:]))
def sorted_gap(state):
    return sum(abs(a - b) > 1 for a, b in zip(state, (*state[1:], len(state) + 1)))
def straight(state, goal):
    return math.sqrt((state[0] - goal[0]) ** 2 + (state[1] - goal[1]) ** 2)
def on_first_peg(state):
    return sum(peg != 2 for peg in state)
"""


@pytest.fixture(autouse=True)
def every_job_is_large(monkeypatch, caplog, in_an_empty_folder):
    monkeypatch.setattr(translated, "SMALL_JOB", 0)
    caplog.set_level(logging.INFO)
    write("mine.py", CODE)


def counts(*overrides):
    return [(each.cost, each.moves, each.expanded, each.generated) for each in rows(*overrides)]


@pytest.mark.parametrize(
    "cell",
    [
        "heuristic=mine.py:manhattan instances.count=5",
        "heuristic=mine.py:manhattan instances.count=5 algo=idastar",
        "heuristic=mine.py:on_rows instances.count=2",
        "heuristic=mine.py:gap instances=pancake instances.size=7 instances.count=5",
        "heuristic=mine.py:on_first_peg instances=hanoi instances.size=4",
        "heuristic=mine.py:straight instances=mazes instances.count=3",
    ],
)
def test_a_translation_searches_as_python_does(caplog, cell):
    overrides = *cell.split(), "check=path"
    found = counts(*overrides)
    assert "translated exactly" in caplog.text
    assert found == counts(*overrides, "heuristic.compile=false")


def test_a_small_job_is_not_translated(monkeypatch, caplog):
    monkeypatch.setattr(translated, "SMALL_JOB", 200_000)
    assert row(*RARE, "heuristic=mine.py:manhattan").h_calls
    assert "the job is too small" in caplog.text


@pytest.mark.parametrize(
    ("name", "error"), [("unbound", "UnboundLocalError"), ("recurses", "RecursionError")]
)
def test_python_raises_in_a_rare_state(name, error):
    assert error in row(*RARE, f"heuristic=mine.py:{name}").message


def test_small_numpy_integers_overflow_as_they_do_in_python():
    far = "instances.width=301", "instances.start=[0,0]", "instances.goal=[200,0]"
    with pytest.warns(RuntimeWarning):
        found = row("instances=mazes", *far, "heuristic=mine.py:narrow", "check=path")
    assert "ValueError" in found.message


def test_numbas_meaning_is_the_users_choice():
    def h_start(name, *overrides):
        return row(*RARE, "limits.expansions=0", f"heuristic=mine.py:{name}", *overrides).h_start

    assert h_start("wraps") == h_start("jitted_wraps", "heuristic.compile=false") == 8
    assert h_start("jitted_wraps") == h_start("wraps", "heuristic.compile=true") == 0


@pytest.mark.parametrize("name", ["loops", "jitted_loops"])
def test_a_loop_in_a_rare_state_is_a_time_limit(name):
    assert row(*RARE, f"heuristic=mine.py:{name}", "limits.seconds=0.2").status == "time_limit"


@pytest.mark.parametrize(
    ("name", "built_in", "instances"),
    [
        ("manhattan", "manhattan", "instances.count=12"),
        ("gap", "gap", "instances=pancake instances.size=8 instances.count=5"),
        ("sorted_gap", "gap", "instances=pancake instances.size=8 instances.count=5"),
        ("straight", "euclidean", "instances=mazes instances.count=3"),
    ],
)
def test_mm_turns_a_function_toward_the_start(name, built_in, instances):
    cell = "algo=mm", "check=path", *instances.split()
    ours = counts(*cell, f"heuristic=mine.py:{name}", "heuristic.compile=false")
    assert ours == counts(*cell, f"heuristic={built_in}")


MEMO = {}
FIXED = (1, 2, 3, 4, 5, 6, 7, 8, 0)


@pytest.mark.parametrize(
    "h",
    [
        lambda state, goal: manhattan(state, FIXED),
        lambda state, goal: 0 if state == goal else manhattan(state, FIXED),
        lambda state, goal: max(manhattan(state, goal), manhattan(state, FIXED) * (state != goal)),
        lambda state, goal: MEMO.setdefault(state, manhattan(state, goal)),
    ],
)
def test_mm_is_optimal_with_a_function_that_relies_on_its_goal(h):
    for board in ("780/654/123", "867/254/301", "647/850/321", "123/056/478", "813/402/765"):
        assert harness.solve(board, algo="mm", heuristic=h).is_optimal


@pytest.mark.parametrize("directed", [False, True])
def test_mm_is_optimal_on_graphs_with_a_table_of_distances(directed):
    for seed in range(10):
        graph = nx.gnm_random_graph(12, 40, seed, directed)
        for at, (_, _, arc) in enumerate(graph.edges(data=True)):
            arc["weight"] = 1 + at * 7 % 10
        table = dict(nx.all_pairs_dijkstra_path_length(graph))
        for h in (lambda s, g, t=table: t[s].get(g, 0), lambda s, g, t=table: t[s].get(11, 0)):
            found = harness.solve(graph, 0, 11, algo="mm", heuristic=h, check="path")
            assert found.cost == table[0].get(11)


def test_a_model_that_is_loaded_on_first_use_is_noticed():
    write(
        "lazy.py",
        "def h(s):\n    open('log.txt', 'a').close()\n    return len(open('m' + '.txt').read())",
    )
    model, reference = write("m.txt", "1"), Reference.parse("lazy.py:h")
    row(*RARE, "heuristic=lazy.py:h", "limits.expansions=0")
    read = reference.data_read()
    assert read == {str(model.resolve()): file_digest(model)}
    write("m.txt", "2")
    assert file_digest(model) not in read.values()


def test_a_model_that_native_code_reads_is_noticed_by_its_name():
    write("native.py", "def h(state, model): return 0")
    model = write("model.onnx", "1")
    row(*RARE, "heuristic=native.py:h", "heuristic.args={model:model.onnx}", "limits.expansions=0")
    assert [*Reference.parse("native.py:h").data_read()] == [str(model.resolve())]
