"""Every algorithm, held to what it declares, on seeded random graphs."""

import random
from functools import cache
from itertools import pairwise
from math import inf

import networkx as nx
import numpy as np
import pytest

from harness.config.options import choices, command_defaults
from harness.declarations.algorithm import Conditions
from harness.declarations.instances import Instance
from harness.domains.graph.domain import GraphDomain, OwnHeuristic
from harness.domains.graph.edges import EdgeList
from harness.run.cells import Cell, Inputs
from harness.run.solver import Solver
from tests.support import cheapest

GRAPHS = 2000
SETTINGS = [
    *({"kind": kind} for kind in choices("algo") if kind not in ("gps", "jps", "python")),
    *(
        {"kind": kind, "order": order}
        for kind in ("best_first", "graph_search")
        for order in ("g", "h", "depth", "newest")
    ),
    *(
        {"kind": kind, "goal_test": "generation"}
        for kind in ("bfs", "dfs", "dls", "iddfs", "astar")
    ),
    *({"kind": "astar", "ties": ties} for ties in ("newest", "oldest", "random")),
    {"kind": "astar", "reopen": False},
    {"kind": "astar", "batch_size": 3},
    {"kind": "weighted_astar", "weight": 0.5},
    {"kind": "beam", "width": 1},
    *({"kind": kind, "pathmax": "forward"} for kind in ("astar", "idastar")),
    {"kind": "astar", "pathmax": "forward", "batch_size": 2},
    *({"kind": kind, "duplicates": "drop_expanded"} for kind in ("astar", "dfs")),
    {"kind": "bfs", "duplicates": "keep"},
    *({"kind": kind, "ties": "name"} for kind in ("astar", "dfs", "idastar", "mm", "focal")),
    {"kind": "best_first", "priority": lambda g, h: h - g},
    {"kind": "focal", "weight": 1},
    {"kind": "resuming_dfs", "step": 1},
    {"kind": "branch_and_bound", "step": 2},
]


class Case:
    def __init__(self, seed):
        lots = random.Random(seed)
        size = lots.randint(1, 9)
        draw_cost = lots.choice(
            [
                lambda: 1,
                lambda: lots.randint(0, 3),
                lambda: lots.randint(1, 30),
                lambda: lots.randint(0, 9) / 10,
                lambda: 10 ** lots.uniform(-3, 4),
            ]
        )
        self.arcs = [
            (lots.randrange(size), lots.randrange(size), draw_cost())
            for _ in range(lots.randint(0, 3 * size))
        ]
        self.goals = sorted(lots.sample(range(size), min(size, lots.choice([1, 1, 2]))))
        self.bound = lots.choice([None, None, None, 0, 1, 2, 3, 5])
        backward = nx.MultiDiGraph(
            [(target, source, {"weight": cost}) for source, target, cost in self.arcs]
        )
        backward.add_nodes_from(range(size))
        exact = nx.multi_source_dijkstra_path_length(backward, set(self.goals))
        style, share = lots.choice(["scaled", "patchy", "wild"]), lots.choice([0, 0.5, 1])
        draw_share = {
            "scaled": lambda: share,
            "patchy": lambda: lots.choice([0, 0.5, 1]),
            "wild": lambda: lots.uniform(0, 3),
        }[style]
        h = [
            exact[node] * draw_share()
            if node in exact
            else lots.choice([inf, inf if style == "scaled" else 7])
            for node in range(size)
        ]
        self.given = Conditions(
            all(cost == 1 for *_, cost in self.arcs),
            style != "wild",
            style == "scaled",
            self.bound is not None,
        )
        self.optimum = exact.get(0, inf)
        self.best = (
            self.optimum if self.bound is None else cheapest(self.arcs, 0, self.goals, self.bound)
        )
        sources, targets, costs = (
            np.array([arc[at] for arc in self.arcs], kind)
            for at, kind in enumerate((int, int, float))
        )
        goal = tuple((node,) for node in self.goals)
        domain = GraphDomain(
            EdgeList(list(range(size)), sources, targets, costs, True),
            OwnHeuristic(np.array(h, float), goal),
        )
        self.instance = Instance(seed, domain, (0,), goal)

    def cost_of(self, moves):
        nodes = [int(name) for name in moves.split(" -> ")]
        assert nodes[0] == 0 and nodes[-1] in self.goals
        return sum(
            min(cost for *ends, cost in self.arcs if tuple(ends) == step)
            for step in pairwise(nodes)
        )


@cache
def cases():
    return [Case(seed) for seed in range(GRAPHS)]


@pytest.mark.parametrize(
    "settings", SETTINGS, ids=lambda each: "-".join(str(value)[:9] for value in each.values())
)
def test_an_algorithm_keeps_its_promises(settings):
    @cache
    def solver(bound):
        config = {
            "algo": settings,
            "instances": {"kind": "romania"},
            "depth_bound": bound,
            "check": "path",
            "limits": {"seconds": None, "expansions": 10_000, "memory_mb": None},
        }
        return Solver(Cell(command_defaults("config") | config, Inputs()))

    for case in cases() if len(settings) == 1 else cases()[:500]:
        never_ends = settings.get("duplicates") == "keep" and case.best == inf
        if (settings["kind"] == "dls" or never_ends) and case.bound is None:
            continue
        algorithm, row = solver(case.bound).cell.algorithm, solver(case.bound).solve(case.instance)
        promised = algorithm.guarantees(case.given)
        context = case.instance.id, row
        if row.status == "solved":
            assert row.cost == pytest.approx(case.cost_of(row.moves)), context
            assert case.bound is None or row.length <= case.bound, context
            if promised.cost_ratio < inf:
                assert case.best - 1e-9 <= row.cost <= promised.cost_ratio * case.best + 1e-9, (
                    context
                )
            if promised.fewest_moves:
                assert (
                    row.length == 0 or cheapest(case.arcs, 0, case.goals, row.length - 1) == inf
                ), context
        else:
            assert row.status in ("unsolvable", "cutoff", "gave_up"), context
            assert case.best == inf or (row.status == "gave_up" and not promised.complete), context
            assert row.status != "unsolvable" or case.optimum == inf, context
            assert row.status != "cutoff" or case.bound is not None, context
        if settings == {"kind": "astar"} and case.given.consistent and case.bound is None:
            assert (row.reopened, row.f_decreases) == (0, 0), context
