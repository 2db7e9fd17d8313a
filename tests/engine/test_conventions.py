"""The newer algorithms and the exam conventions, against plain implementations of their own."""

import csv
import heapq
import random
import runpy
from itertools import count, pairwise
from math import inf
from statistics import fmean

import networkx as nx
import pytest

import harness
from tests.support import GOAL8, ROOT, SAMPLES, manhattan, needs_samples, rows, slides, tiles_of


class Counting:
    """A problem for the examples, which counts the states whose arcs they ask for."""

    def __init__(self, initial, goal, arcs):
        self.initial, self.goal, self.arcs, self.expanded = initial, goal, arcs, []

    def is_goal(self, state):
        return state == self.goal

    def successors(self, state):
        self.expanded.append(state)
        return self.arcs(state)


def example(name):
    return runpy.run_path(str(ROOT / "examples" / f"{name}.py"))[name]


def random_graph(seed, directed=True):
    """A graph on which 0 can reach the goal, and an admissible h that is seldom consistent."""
    lots = random.Random(seed)
    graph = nx.gnm_random_graph(9, 16, seed=seed, directed=directed)
    nx.add_path(graph, [0, *lots.sample(range(1, 8), 4), 8])
    for *_, arc in graph.edges(data=True):
        arc["weight"] = lots.randint(1, 4)
    exact = nx.single_source_dijkstra_path_length(graph.reverse() if directed else graph, 8)
    h = {node: lots.randint(1, exact.get(node, 9)) if node != 8 else 0 for node in graph}
    return graph, h, exact[0]


def solve(graph, h, algo, **settings):
    settings = {f"algo.{key}": value for key, value in settings.items()}
    return harness.solve(
        graph, 0, 8, algo=algo, heuristic=lambda node, _: h[node], settings=settings
    )


def arcs_of(graph):
    return lambda node: [(child, child, arc["weight"]) for child, arc in graph[node].items()]


@pytest.mark.parametrize("name", ["astar", "idastar"])
def test_an_example_expands_what_the_engine_expands(name):
    for seed in range(40):
        graph, h, _ = random_graph(seed)
        problem, found = Counting(0, 8, arcs_of(graph)), solve(graph, h, name)
        assert (example(name)(problem, h.get), len(problem.expanded)) == (
            found.path,
            found.expanded,
        )
    for found in rows(f"algo={name}", "instances.only=[5,9,11]"):
        problem = Counting(
            tiles_of(found.start), GOAL8, lambda board: [(*each, 1) for each in slides(board, 3)]
        )
        path = example(name)(problem, lambda board: manhattan(board, GOAL8))
        assert (len(path) - 1, len(problem.expanded)) == (found.cost, found.expanded)


def plain_search(graph, priority, tree):
    """Best-first search as exams do it: the least priority first, and then the first name."""
    age, closed, order = count(), set(), []
    fringe = [(0, 0, next(age), 0, [0])]
    while (path := heapq.heappop(fringe)[3:])[1][-1] != 8:
        g, path = path
        if tree or path[-1] not in closed:
            closed.add(path[-1])
            order.append(path[-1])
            for child, arc in graph[path[-1]].items():
                key = priority(g + arc["weight"], child, len(order), len(path))
                heapq.heappush(fringe, (key, child, next(age), g + arc["weight"], [*path, child]))
    return len(order), path[1]


@pytest.mark.parametrize(
    ("algo", "duplicates"),
    [
        *((algo, "keep") for algo in ("astar", "ucs", "bfs")),
        *((algo, "drop_expanded") for algo in ("ucs", "bfs", "dfs", "greedy")),
    ],
)
def test_ties_go_by_name(algo, duplicates):
    for seed in range(40):
        graph, h, _ = random_graph(seed)
        priority = {
            "astar": lambda g, node, _step, _depth, h=h: g + h[node],
            "ucs": lambda g, _node, _step, _depth: g,
            "greedy": lambda _g, node, _step, _depth, h=h: h[node],
            "bfs": lambda _g, _node, _step, depth: depth,
            "dfs": lambda _g, _node, step, _depth: -step,
        }[algo]
        found = solve(graph, h, algo, ties="name", duplicates=duplicates)
        assert (found.expanded, found.path) == plain_search(graph, priority, duplicates == "keep")


def test_a_depth_first_search_tries_the_first_name_first():
    graph = nx.DiGraph([("S", "C"), ("S", "A"), ("S", "B"), ("C", "G"), ("B", "G"), ("A", "X")])
    for algo in "dfs", "iddfs", "idastar", "resuming_dfs", "local_best_first":
        found = harness.solve(graph, "S", "G", algo=algo, settings={"algo.ties": "name"})
        assert found.path == ["S", "B", "G"], algo


def test_rbfs_is_korfs():
    def rbfs(path, g, stored, limit):
        if path[-1] == 8:
            return path, stored
        expanded.append(path[-1])
        children = [
            [max(g + cost + h[child], stored * (stored > g + h[path[-1]])), child, g + cost]
            for _, child, cost in arcs_of(graph)(path[-1])
            if child not in path
        ]
        while children and (best := min(children, key=lambda each: each[0]))[0] <= limit:
            if best[0] == inf:
                break
            second = min((each[0] for each in children if each is not best), default=inf)
            found, best[0] = rbfs([*path, best[1]], best[2], best[0], min(limit, second))
            if found:
                return found, best[0]
        return None, min((each[0] for each in children), default=inf)

    for seed in range(60):
        (graph, h, _), expanded = random_graph(seed), []
        found = solve(graph, h, "rbfs")
        assert (found.path, found.expanded) == (rbfs([0], 0, h[0], inf)[0], len(expanded))


def test_hill_climbing_stops_where_h_stops_falling():
    statuses = set()
    for seed in range(60):
        graph, h, _ = random_graph(seed)
        path = [0]
        while h[best := min(graph[path[-1]], key=h.get, default=path[-1])] < h[path[-1]]:
            path.append(best)
        found = solve(graph, h, "hill_climbing")
        assert (found.status, found.path) == (
            ("solved", path) if path[-1] == 8 else ("gave_up", None)
        )
        statuses.add(found.status)
    assert len(statuses) == 2


@pytest.mark.parametrize("algo", ["astar", "idastar"])
def test_bpmx_keeps_the_optimum_and_saves_work(algo):
    for seed in range(100):
        graph, h, optimum = random_graph(seed, directed=False)
        assert solve(graph, h, algo, pathmax="both").cost == optimum
    without, both = (
        rows(f"algo={algo}", "heuristic=patchy", f"algo.pathmax={each}", "instances.count=20")
        for each in ("none", "both")
    )
    assert all(row.is_optimal for row in both)
    assert sum(row.expanded for row in both) < 0.8 * sum(row.expanded for row in without)
    with pytest.raises(harness.InputError, match="reverse of the same cost"):
        solve(*random_graph(1)[:2], algo, pathmax="both")


def test_pathmax_keeps_f_from_falling():
    without, forward = (
        rows("heuristic=patchy", f"algo.pathmax={each}", "instances.count=20")
        for each in ("none", "forward")
    )
    assert any(row.f_decreases for row in without)
    assert not any(row.f_decreases for row in forward)


def test_a_users_priority_orders_open():
    for seed in range(20):
        graph, h, _ = random_graph(seed)
        own = solve(graph, h, "best_first", priority=lambda g, h: g + 3 * h - 20)
        built_in = solve(graph, h, "weighted_astar", weight=3)
        assert (own.path, own.expanded) == (built_in.path, built_in.expanded)
    with pytest.raises(harness.InputError, match="a priority must be a number"):
        solve(graph, h, "best_first", priority=lambda g, h: (g, h))


def test_each_improvement_is_in_the_row():
    found = harness.solve("867/254/301", algo="anytime_astar", settings={"algo.weight": 5})
    costs, seconds, expansions = (
        [*map(float, column.split())]
        for column in (found.solutions, found.solution_seconds, found.solution_expansions)
    )
    first = harness.solve("867/254/301", algo="weighted_astar", settings={"algo.weight": 5})
    assert costs == sorted(set(costs)) and (costs[0], costs[-1]) == (31, first.cost)
    assert len(costs) == len(seconds) == len(expansions) > 1
    assert seconds == sorted(seconds, reverse=True) and expansions[0] <= found.expanded


@pytest.mark.parametrize("algo", ["anytime_astar", "branch_and_bound"])
def test_a_search_that_reaches_a_limit_keeps_its_best_path(algo):
    graph = nx.DiGraph()
    nx.add_path(graph, [0, 1, 2, 3, 4, 5, 8], weight=1)
    graph.add_edge(0, 8, weight=50)
    settings = {"limits.expansions": 3} | ({"algo.weight": 99} if algo == "anytime_astar" else {})
    found = harness.solve(
        graph, 0, 8, algo=algo, heuristic=lambda node, _: int(node != 8), settings=settings
    )
    assert (found.status, found.cost, found.is_optimal) == ("expansion_limit", 50, False)


@pytest.mark.parametrize("k", [0, 2])
def test_gap_k(k):
    values = harness.heuristic_values(
        {"kind": "gap", "k": k}, "pancake", settings={"instances.size": 5}
    )
    for state, h in zip(values["state"], values["h"], strict=True):
        stack = [*map(int, state.split())]
        gaps = sum(abs(a - b) > 1 and min(a, b) > k for a, b in pairwise(stack))
        assert h == gaps + (stack[-1] != 5)


@needs_samples
@pytest.mark.parametrize("algo", ["mm", "nbs"])
def test_bidirectional_expansions_are_near_those_of_hog2(algo):
    with (SAMPLES.parent / "figures" / "pancake10_hog2.csv").open() as file:
        stacks = list(csv.DictReader(file))
    for k in range(4):
        found = [
            harness.solve(
                "pancake",
                stack["stack"],
                algo=algo,
                heuristic={"kind": "gap", "k": k},
                check="path",
            )
            for stack in stacks
        ]
        assert [each.cost for each in found] == [int(stack["cost"]) for stack in stacks]
        theirs = fmean(int(stack[f"{algo}_gap{k}"]) for stack in stacks)
        assert fmean(each.expanded for each in found) <= 1.15 * theirs, k
