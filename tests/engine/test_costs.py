"""A difference between costs is noise only if rounding can explain it."""

import random
from fractions import Fraction

import networkx as nx
import pytest

import harness
from harness.declarations.algorithm import Guarantees
from harness.engine.best_first.searcher import BestFirstSearcher
from harness.engine.outcome import Status
from tests.support import rows


def ladder(first, last, rungs, direct, detour):
    """Each rung has a direct arc, and a detour that is a little cheaper."""
    arcs = [("S", 0, first), (rungs, "G", last)]
    for rung in range(rungs):
        arcs += [
            (rung, rung + 1, direct),
            (rung, -1 - rung, detour / 2),
            (-1 - rung, rung + 1, detour / 2),
        ]
    graph = nx.DiGraph()
    graph.add_weighted_edges_from(arcs)
    return graph


@pytest.mark.parametrize("algo", ["ucs", "astar", "bidirectional_ucs", "mm", "nbs", "backward_ucs"])
@pytest.mark.parametrize(
    "shape",
    [
        (1e9, 0, 3, 1.4, 1),
        (1e9, 1e9, 1000, 1.4, 1),
        (1e13, 0, 50, 1.4, 1),
        (1e9, 0, 500, 1.00001, 1),
    ],
)
def test_small_savings_add_up(algo, shape):
    first, last, rungs, *_ = shape
    found = harness.solve(ladder(*shape), "S", "G", algo=algo)
    assert (found.cost, found.optimal_cost) == (first + last + rungs,) * 2


@pytest.mark.parametrize("algo", ["idastar", "rbfs", "branch_and_bound", "partial_astar"])
def test_a_small_saving_beside_a_large_cost(algo):
    assert harness.solve(ladder(1e9, 0, 3, 1.4, 1), "S", "G", algo=algo).cost == 1e9 + 3


def test_a_long_path_is_not_given_more_slack():
    assert harness.solve(ladder(0, 0, 20_000, 1 + 2e-9, 1), "S", "G").cost == 20_000


def test_a_path_that_is_slightly_dearer_is_not_called_optimal():
    found = harness.solve(ladder(1e9, 0, 1, 1.001, 1), "S", "G", algo="bfs")
    assert (found.is_optimal, found.optimal_cost) == (False, 1e9 + 1)


def test_a_path_that_is_dearer_by_18_roundings_is_not_called_optimal():
    graph = nx.DiGraph()
    graph.add_weighted_edges_from([("S", "B", 0.001), ("B", "G", 1e12), ("S", "G", 1e12 + 0.005)])
    assert harness.solve(graph, "S", "G", algo="bfs").is_optimal is False


def test_decimal_costs_against_exact_fractions():
    for seed in range(30):
        lots, graph = random.Random(seed), nx.gnm_random_graph(30, 90, seed=seed)
        for *_, arc in graph.edges(data=True):
            arc["exact"] = Fraction(lots.choice([0, 1, 2, 3, 7, 10**10]), 10)
            arc["weight"] = float(arc["exact"])
        exact = nx.single_source_dijkstra_path_length(graph, 29, weight="exact")
        found = harness.solve(graph, 0, 29, heuristic="landmarks")
        assert (found.cost or 0) == pytest.approx(float(exact.get(0, 0)), rel=1e-15, abs=0)
        assert not found.reopened
        audit = harness.audit_heuristic("landmarks", graph, 29)
        assert audit.admissible and audit.consistent, seed


@pytest.mark.parametrize("heuristic", ["octile", "euclidean", "landmarks"])
def test_octile_maps_show_no_noise(heuristic):
    found = rows(
        "instances=mazes",
        "instances.style=obstacles",
        "instances.width=150",
        "instances.count=8",
        f"heuristic={heuristic}",
    )
    counts = {
        (row.reopened, row.f_decreases, row.admissibility_violations, row.consistency_violations)
        for row in found
    }
    assert counts == {(0, 0, 0, 0)} and all(row.is_optimal for row in found)


@pytest.mark.parametrize("algo", ["dls", "idastar", "rbfs"])
def test_a_path_deeper_than_the_first_table_of_its_states(algo):
    graph = nx.path_graph(70_000)
    graph.add_edge(69_998, 3, weight=10**6)  # a way back on to the path
    nx.set_edge_attributes(graph, dict.fromkeys(nx.path_graph(70000).edges, 1), "weight")
    found = harness.solve(graph, 0, 69_999, algo=algo, heuristic="perfect", depth_bound=10**5)
    assert (found.cost, found.expanded) == (69_999, 69_999)


@pytest.mark.parametrize(
    ("fault", "finding"),
    [
        (lambda outcome: None, "costs more than the optimum, 2"),
        (
            lambda outcome: (
                setattr(outcome, "status", Status.UNSOLVABLE),
                setattr(outcome, "path", None),
            ),
            "no solution was found, but one costs 2",
        ),
        (lambda outcome: setattr(outcome, "path", outcome.path[::-1].copy()), "does not replay"),
        (lambda outcome: setattr(outcome, "claimed_cost", 1.0), "does not replay"),
    ],
)
def test_a_wrong_search_is_refuted(monkeypatch, fault, finding):
    """Breadth-first search is passed off as optimal, and its outcome is tampered with."""
    from harness.algorithms.bfs import BreadthFirst

    def outcome(searcher, status, honest=BestFirstSearcher.outcome):
        result = honest(searcher, status)
        if searcher.rules.by_depth:
            fault(result)
        return result

    monkeypatch.setattr(BreadthFirst, "guarantees", lambda *_: Guarantees(True, 1))
    monkeypatch.setattr(BestFirstSearcher, "outcome", outcome)
    graph = nx.DiGraph()
    graph.add_weighted_edges_from([("S", "G", 10), ("S", "A", 1), ("A", "G", 1)])
    with pytest.raises(harness.InputError, match=finding):
        harness.solve(graph, "S", "G", algo="bfs")
