"""Times queries on a DIMACS road graph beside SciPy, rustworkx and w9-pathfinding."""

import argparse
from collections.abc import Callable
from math import dist
from pathlib import Path
from time import perf_counter

import numpy as np
import rustworkx
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra
from timing import harness, header, report
from w9_pathfinding import envs, pf

from harness.domains.graph.domain import GraphDomain
from harness.domains.graph.heuristics.straight_line import scaled_points
from harness.domains.graph.readers import read_graph

Peer = Callable[[int, int], float]


def peers(path: Path) -> tuple[dict[str, Peer], dict[str, Peer]]:
    """Dijkstra's algorithm and A* in each library. All get the same arcs, and the same h."""
    edges = read_graph(path)
    size, points = len(edges.names), scaled_points(GraphDomain(edges)).tolist()
    cheapest: dict[tuple[int, int], float] = {}  # SciPy would add up parallel arcs
    for *ends, cost in zip(
        edges.sources.tolist(), edges.targets.tolist(), edges.costs.tolist(), strict=True
    ):
        cheapest[*ends] = min(cost, cheapest.get((*ends,), cost))
    arcs = [(*ends, cost) for ends, cost in cheapest.items()]
    matrix = csr_array(
        (list(cheapest.values()), np.array(list(cheapest), np.int32).T), (size, size)
    )
    rust = rustworkx.PyDiGraph()
    rust.add_nodes_from(range(size))
    rust.add_edges_from(arcs)
    graph = envs.Graph(size, edges=arcs, coordinates=points)
    blind, informed = pf.Dijkstra(graph), pf.AStar(graph)

    def cost_of(nodes: list[int]) -> float:
        return sum(map(cheapest.__getitem__, zip(nodes, nodes[1:], strict=False)))  # noqa: RUF007

    def rust_astar(start: int, goal: int) -> float:
        return cost_of(
            [
                *rustworkx.astar_shortest_path(
                    rust, start, goal.__eq__, float, lambda node: dist(points[node], points[goal])
                )
            ]
        )

    return {
        "SciPy": lambda start, goal: dijkstra(matrix, indices=start, return_predecessors=True)[0][
            goal
        ],
        "rustworkx": lambda start, goal: rustworkx.dijkstra_shortest_path_lengths(
            rust, start, float, goal
        )[goal],
        "w9-pathfinding": lambda start, goal: cost_of(blind.find_path(start, goal)),
    }, {
        "rustworkx": rust_astar,
        "w9-pathfinding": lambda start, goal: cost_of(informed.find_path(start, goal)),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("graph", type=Path, help="a .gr file, beside its .co")
    parser.add_argument("--count", type=int, default=100)
    given = parser.parse_args()
    query = "instances=graph", f"instances.path={given.graph}", "check=path", "workers=1"
    header("search", "peer", "its ms a query", "ours", "ratio")
    for algo, libraries in zip(("ucs", "astar"), peers(given.graph), strict=True):
        cell = *query, f"algo={algo}", "heuristic=straight_line"
        harness(*cell, "instances.count=1")
        ours = harness(*cell, f"instances.count={given.count}")
        rows, own = ours.rows, 1000 * ours.total("seconds") / given.count
        for name, solve in libraries.items():
            began = perf_counter()
            costs = [solve(int(row["start"]) - 1, int(row["goal"]) - 1) for row in rows]
            theirs = 1000 * (perf_counter() - began) / given.count
            assert costs == [row["cost"] for row in rows], name
            report(algo, name, theirs, own, f"{theirs / own:.2f}x")


if __name__ == "__main__":
    main()
