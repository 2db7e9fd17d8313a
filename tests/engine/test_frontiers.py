"""A* expands nodes in exactly the order that a plain heap gives."""

import heapq
import random
from itertools import count

import networkx as nx
import pytest

from harness.config.options import command_defaults
from harness.run.cells import Cell, Inputs
from harness.run.solver import Solver
from tests.support import GOAL8, manhattan, rows, slides, tile_distances, tiles_of


def plain_astar(graph, h, goal):
    ages, best, order = count(0, -1), {0: 0}, []
    heap = [(h[0], h[0], next(ages), 0, 0)]
    while heap:
        *_, g, node = heapq.heappop(heap)
        if node == goal:
            break
        if g == best[node]:
            order.append(node)
            for child, arc in graph[node].items():
                if (cost := g + arc["weight"]) < best.get(child, cost + 1):
                    best[child] = cost
                    heapq.heappush(
                        heap,
                        (
                            cost + h[child],
                            -1 if child == goal else h[child],
                            next(ages),
                            cost,
                            child,
                        ),
                    )
    return order


@pytest.mark.parametrize(
    "costs", [(1, 2), (0, 1, 50), (1, 3, 10**6), tuple(range(1, 1000))], ids=len
)
@pytest.mark.parametrize("most_h", [0, 3, 5000])
def test_the_calendar_is_a_priority_queue(costs, most_h):
    lots, graph = random.Random(1), nx.gnm_random_graph(8000, 30_000, seed=2, directed=True)
    for *_, arc in graph.edges(data=True):
        arc["weight"] = lots.choice(costs)
    graph.add_node(goal := 8000)
    h = [*(lots.randint(0, most_h) for _ in range(goal)), 0]
    instances = {"kind": "graph", "path": graph, "start": 0, "goal": goal}
    config = {"instances": instances, "heuristic": lambda node, _: h[node]}
    cell = Cell(command_defaults("config") | config, Inputs())
    searcher, query = Solver(cell).prepare(cell.instances[0])
    searcher.solve(query, cell.limits)
    assert searcher.expansions()[0][:, 0].tolist() == plain_astar(graph, h, goal)


def test_buckets_and_the_calendar_agree():
    by_buckets, by_calendar = (
        rows("-m", "heuristic.scale=1,1.0000000000001")[:100],
        rows("heuristic.scale=0.9999999999999"),
    )
    assert [(each.expanded, each.moves) for each in by_buckets] == [
        (each.expanded, each.moves) for each in by_calendar
    ]


def test_the_states_below_the_optimum_are_those_that_theory_names():
    for found in rows("-m", "algo=astar,partial_astar,graph_search", "instances.only=[18,22]"):
        from_start = tile_distances(tiles_of(found.start), 3)
        below = [
            board
            for board, g in from_start.items()
            if g < found.cost and g + manhattan(board, GOAL8) < found.cost
        ]
        assert found.expanded_below_optimal == len(below)
        assert found.states_checked >= len(
            {child for board in below for _, child in slides(board, 3)}
        )
