"""Times `harness.solve` on tiny problems, and beside `networkx.astar_path` on larger graphs."""

import random
from collections.abc import Callable
from functools import partial
from timeit import repeat

import networkx
from timing import header, report

import harness


def milliseconds(call: Callable[[], object], calls: int = 1) -> float:
    return 1000 * min(repeat(call, number=calls, repeat=5)) / calls


def tiny_problems() -> None:
    path = networkx.path_graph(5)
    header("`solve` of", "ms")
    for name, arguments in {
        "an easy 15-puzzle": ["1 2 3 4/5 6 7 8/9 10 11 0/13 14 15 12"],
        "a prepared graph of 5 nodes": [harness.prepare_graph(path), 0, 4],
        "a NetworkX graph of 5 nodes": [path, 0, 4],
    }.items():
        report(name, milliseconds(partial(harness.solve, *arguments), 200))


def large_graph(side: int, queries: int = 10) -> None:
    """A square grid with random weights, and random queries. Neither search has a heuristic."""
    draw = random.Random(side)
    graph = networkx.convert_node_labels_to_integers(networkx.grid_2d_graph(side, side))
    for *_, data in graph.edges(data=True):
        data["weight"] = draw.randint(1, 9)
    pairs = [draw.sample(range(len(graph)), 2) for _ in range(queries)]
    prepared = harness.prepare_graph(graph)
    for pair in pairs:
        assert harness.solve(prepared, *pair).cost == networkx.astar_path_length(graph, *pair)

    def mean_time(solve: Callable[..., object], problem: object) -> float:
        return milliseconds(lambda: [solve(problem, *pair) for pair in pairs]) / queries

    theirs = mean_time(networkx.astar_path, graph)
    first, later = mean_time(harness.solve, graph), mean_time(harness.solve, prepared)
    ratios = f"{theirs / first:.2f}x", f"{theirs / later:.1f}x"
    report(f"{len(graph):,}", theirs, first, ratios[0], later, ratios[1])


if __name__ == "__main__":
    tiny_problems()
    print()
    header("nodes", "NetworkX, ms", "ours", "ratio", "ours, prepared", "ratio")
    for length in (50, 100, 300):
        large_graph(length)
