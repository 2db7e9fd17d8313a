"""A user's own search runs on every domain, and is counted, limited and checked."""

import heapq
import itertools
import sys
import time
from collections import deque
from types import SimpleNamespace

import networkx as nx
import pytest

import harness
from harness.errors import InputError, UserCodeError
from harness.trace.record.tracer import trace_instance
from tests.support import (
    GOAL8,
    ROOT,
    manhattan,
    play,
    results,
    row,
    rows,
    slides,
    tile_distances,
    write,
)

RIGHT = f"{ROOT / 'examples' / 'astar.py'}:astar"
BOARD = (4, 1, 3, 7, 2, 6, 0, 5, 8)


def best_first(problem, h, weight=1):
    """Returns a node, and asks for arcs under Berkeley's names."""
    order, start = itertools.count(), problem.getStartState()
    frontier, closed = [(0, 0, SimpleNamespace(state=start, parent=None, g=0))], set()
    while frontier:
        node = heapq.heappop(frontier)[2]
        if problem.isGoalState(node.state):
            return node
        if node.state not in closed:
            closed.add(node.state)
            for state, _, cost in problem.getSuccessors(node.state):
                child = SimpleNamespace(state=state, parent=node, g=node.g + cost)
                heapq.heappush(frontier, (child.g + weight * h(child), next(order), child))


def backward_ucs(problem):
    order = itertools.count()
    frontier, closed = [(0, next(order), goal, []) for goal in problem.goals], set()
    while frontier:
        g, _, state, actions = heapq.heappop(frontier)
        if state == problem.initial:
            return actions
        if state not in closed:
            closed.add(state)
            for action, source, cost in problem.predecessors(state):
                heapq.heappush(frontier, (g + cost, next(order), source, [action, *actions]))


DOMAINS = [
    ("instances.count=40", "instances.only=[40]"),
    ("instances=hanoi", "instances.size=3"),
    ("instances=romania",),
    ("instances=mazes", "instances.width=11", "instances.count=3"),
    ("instances=monkey_bananas",),
]


@pytest.mark.parametrize("instances", DOMAINS)
@pytest.mark.parametrize("algo", [RIGHT, f"{__file__}:backward_ucs"], ids=["astar", "backward"])
def test_it_finds_the_exact_optimum_on_every_domain(algo, instances):
    for found in rows(f"algo={algo}", *instances):
        assert (found.status, found.check, found.is_optimal) == ("solved", "exact", True), found


def test_the_problem_is_the_puzzle_and_its_requests_are_counted():
    asked = []

    def bfs(problem, h):
        paths, queue = {problem.initial: [problem.initial]}, deque([problem.initial])
        while not problem.goal_test(state := queue.popleft()):
            asked.append(state)
            arcs = problem.successors(state)
            assert arcs == [(name, child, 1) for name, child in slides(state, 3)]
            assert h(state) == h(state, problem) == manhattan(state, GOAL8)
            assert problem.h_backward(state) == manhattan(state, BOARD)
            for action, child, _ in arcs:
                assert problem.result(state, action) == child
                assert problem.path_cost(2, state, action, child) == 3
                if child not in paths:
                    paths[child] = [*paths[state], child]
                    queue.append(child)
        return paths[state]

    found = harness.solve(BOARD, algo=bfs)
    children = [child for state in asked for _, child in slides(state, 3)]
    assert (found.expanded, found.generated) == (len(asked), len(children))
    assert found.states_checked == len({*asked, *children})
    assert found.cost == tile_distances(GOAL8, 3)[BOARD] and play(BOARD, 3, found.moves) == GOAL8


def test_a_users_heuristic_is_checked_and_a_dear_path_is_no_error():
    graph = nx.DiGraph()
    graph.add_weighted_edges_from([("S", "A", 1), ("A", "G", 1), ("S", "G", 3)])
    found = harness.solve(
        graph, "S", "G", algo=best_first, heuristic=lambda state, goal: 5 * (state == "A")
    )
    assert (found.status, found.cost, found.optimal_cost) == ("solved", 3, 2)
    assert (found.is_optimal, found.admissibility_violations) == (False, 1)


def test_a_second_parameter_that_is_a_setting_does_not_get_h():
    def limited(problem, limit=6):
        assert limit in (6, 7)
        return best_first(problem, problem.h)

    assert harness.solve(BOARD, algo=limited).cost == 6
    assert harness.solve(BOARD, algo=limited, settings={"algo.args": {"limit": 7}}).cost == 6
    with pytest.raises(InputError, match="unexpected keyword argument 'depth'"):
        harness.solve(BOARD, algo=limited, settings={"algo.args": {"depth": 7}})


@pytest.mark.parametrize(
    ("search", "cause"),
    [
        (lambda problem: 42, "returned 42"),
        (lambda problem: "hello", "neither the start nor an action"),
        (lambda problem: ["U"], "not at a goal"),
        (lambda problem: [BOARD, GOAL8], "not a successor"),
        (lambda problem: {"path": None, "expanded": "many"}, "not a count"),
        (lambda problem: None, "exact distances refute"),
        (lambda problem: [], "exact distances refute"),
        (lambda problem: 1 / 0, "ZeroDivisionError"),
        (lambda problem: sys.exit(3), "SystemExit"),
        (lambda problem: problem.result(BOARD, "L"), "'L' is not an action"),
        (lambda problem: problem.actions((1,) * 9), "not a state"),
        (lambda problem: problem.h((99, 0)), "not a state"),
    ],
)
def test_nonsense_is_an_error_with_its_cause(search, cause):
    with pytest.raises(UserCodeError, match=cause):
        harness.solve(BOARD, algo=search)


@pytest.mark.parametrize(
    ("instances", "state"),
    [
        ("instances=korf100", "(1,) * 16"),
        ("instances=mazes", "(30000, 30000)"),
        ("instances=mazes", "(-1, 0)"),
        ("instances=hanoi", "(3, 3, 3)"),
    ],
)
def test_compiled_code_never_gets_a_tuple_that_is_not_a_state(instances, state):
    write("bad.py", f"def search(problem):\n    return problem.successors({state})\n")
    found = row("algo=bad.py:search", instances, "instances.only=[1]")
    assert found.status == "error" and "is not a state" in found.message


def test_no_path_is_unsolvable_only_where_exact_distances_agree():
    graph = nx.DiGraph([("S", "A"), ("G", "S")])
    assert harness.solve(graph, "S", "G", algo=best_first).status == "unsolvable"
    assert harness.solve(BOARD, algo=lambda problem: None, check="path").status == "gave_up"


def swallows(problem):
    for _ in range(500):
        try:
            problem.actions(problem.initial)
        except BaseException:
            continue


def spins(problem):
    while True:
        pass


def hoards(problem):
    kept = []
    while len(kept) < 2000:
        kept.append(b"x" * (1 << 20))
        time.sleep(0.001)


@pytest.mark.parametrize(
    ("search", "limit", "status"),
    [
        (swallows, {"limits.expansions": 70}, "expansion_limit"),
        (spins, {"limits.seconds": 0.1}, "time_limit"),
        (hoards, {"limits.memory_mb": 30}, "memory_limit"),
    ],
)
def test_limits(search, limit, status):
    found = harness.solve(BOARD, algo=search, settings=limit)
    assert (found.status, found.expanded) == (status, limit.get("limits.expansions", 0))


def test_a_sweep_goes_on_after_an_error_and_stores_each_function():
    write("mine.py", "def exits(problem):\n    raise SystemExit\n")
    found = rows("-m", f"algo=mine.py:exits,{RIGHT}", "instances=romania")
    assert [each.status for each in found] == ["error", "solved"]
    assert "mine.py, line 2" in found[0].message
    assert set(harness.load_results().algo) == {"mine.py:exits", "astar.py:astar"}


def test_the_trace_is_that_of_the_built_in_astar():
    def steps(algo):
        (result,) = results(f"algo={algo}", "instances=romania")
        trace, _ = trace_instance(result.cell, result.cell.instances[0], steps=20)
        return [
            (step.action, [(each.node.value, each.f) for each in step.lists[0].open])
            for step in trace.steps
        ]

    assert steps(RIGHT) == steps("astar") and len(steps(RIGHT)) == 7


def test_a_wrapped_program_gives_its_own_counts():
    found = harness.solve(BOARD, algo=f"{ROOT / 'examples' / 'external.py'}:search")
    assert found.is_optimal and found.expanded > 20 and found.generated is None
    assert "program's own" in found.message


def test_compiled_code_leaks_none_of_the_objects_that_it_makes():
    def asks_often(problem):
        def blocks_after(calls):
            for _ in range(calls):
                problem.successors(problem.initial), problem.actions(problem.initial)
            return sys.getallocatedblocks()

        assert -blocks_after(100) + blocks_after(1000) < 800
        return best_first(problem, problem.h)

    graph = nx.DiGraph()
    graph.add_weighted_edges_from([("S", "A", 0.5), ("A", "G", 1000)])
    assert harness.solve(graph, "S", "G", algo=asks_often).cost == 1000.5
    assert harness.solve(BOARD, algo=asks_often).cost == 6
