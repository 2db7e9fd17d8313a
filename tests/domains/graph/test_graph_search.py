"""Graphs under search."""

import pickle

import networkx as nx
import pytest

import harness
from harness import InputError
from tests.support import SAMPLES, needs_samples, row, rows, write


@needs_samples
@pytest.mark.parametrize(
    ("name", "start", "goal", "cost", "heuristics"),
    [
        ("rome99.gr", 1, 3353, 30305, "zero,landmarks"),
        ("USA-road-d.NY.gr.gz", 1, 264346, 495306, "zero,straight_line"),
        ("piedmont.graphml", 53090322, 53093372, 1759.792, "zero,landmarks,straight_line"),
    ],
)
def test_other_peoples_graphs(name, start, goal, cost, heuristics):
    query = (
        "instances=graph",
        f"instances.path={SAMPLES / 'graphs' / name}",
        f"instances.start={start}",
        f"instances.goal={goal}",
    )
    for found in rows("-m", *query, "algo=astar,mm,bidirectional_ucs", f"heuristic={heuristics}"):
        assert found.cost == pytest.approx(cost, abs=1e-3)
        assert (
            found.is_optimal
            and not found.admissibility_violations
            and not found.consistency_violations
        )


@pytest.mark.parametrize("heuristic", ["landmarks", "straight_line"])
@pytest.mark.parametrize("seed", range(5))
def test_heuristics_are_consistent_on_directed_graphs_with_dead_ends(heuristic, seed):
    graph = nx.random_geometric_graph(60, 0.2, seed=seed).to_directed()
    graph.remove_edges_from(list(graph.edges)[::3])
    for source, target, arc in graph.edges(data=True):
        arc["weight"] = 0.1 + (7 * source + target) % 5 / 3
    found = harness.audit_heuristic(heuristic, graph, goal=[3, 40])
    assert (found.admissible, found.consistent, found.states) == (True, True, 60)
    assert found.dead_ends == 60 - len({3, 40} | nx.ancestors(graph, 3) | nx.ancestors(graph, 40))


def test_a_spreadsheets_files_give_the_clean_result():
    write(
        "路 (1).csv",
        "\ufeff公路;;\r\n\r\nFrom;To;Weight\r\n北京;天津;1,5\r\n;;\r\n天津;上海;2,25\r\n北京;上海;9\r\n",
    )
    write("h.csv", "\ufeffNode;H\r\n北京;3,5\r\n天津;2\r\n上海;0\r\n")
    found = row(
        "instances=graph",
        "instances.path=路 (1).csv",
        "instances.start=北京",
        "instances.goal=上海",
        "heuristic=table",
        "heuristic.path=h.csv",
    )
    assert (found.cost, found.h_start, found.moves) == (3.75, 3.5, "北京 -> 天津 -> 上海")


def test_an_unknown_node_names_the_file_and_the_nearest_name():
    write("g.csv", "Paris,Lyon,3\n")
    with pytest.raises(InputError, match=r"g.csv: unknown node 'lyon': did you mean 'Lyon'"):
        row(
            "instances=graph",
            "instances.path=g.csv",
            "instances.start=Paris",
            "instances.goal=lyon",
        )


def test_a_hub_with_more_arcs_than_a_new_workspace_holds():
    star = nx.DiGraph([(0, leaf) for leaf in range(1, 40_000)])
    for algo in ("astar", "idastar", "backward_ucs", "bidirectional_ucs"):
        assert harness.solve(star, 0, 39_999, algo=algo).path == [0, 39_999]
    assert harness.solve(star, 0, list(range(2, 40_000)), algo="backward_ucs").cost == 1


def test_a_path_longer_than_any_recursion_limit():
    for algo in ("dls", "dfs", "astar"):
        assert (
            harness.solve(nx.path_graph(50_000), 0, 49_999, algo=algo, depth_bound=60_000).length
            == 49_999
        )


def test_a_prepared_graph_answers_many_queries_as_networkx_does():
    graph = nx.gnm_random_graph(60, 200, seed=1, directed=True)
    for at, (*_, data) in enumerate(graph.edges(data=True)):
        data["weight"] = 1 + at % 7
    prepared = harness.prepare_graph(graph)
    costs = nx.single_source_dijkstra_path_length(graph, 0)
    graph.clear()  # The prepared graph is a copy.
    for goal in range(60):
        algo = ("astar", "ucs")[goal % 2]
        assert harness.solve(prepared, 0, goal, algo=algo).cost == costs.get(goal)
    assert harness.solve(prepared, 0, 59, settings={"limits.expansions": 0}).cost is None


def test_a_graph_that_is_not_prepared_is_read_again_for_each_query():
    graph = nx.path_graph(3)
    assert harness.solve(graph, 0, 2).cost == 2
    nx.set_edge_attributes(graph, 5, "weight")
    assert harness.solve(graph, 0, 2).cost == 10


def test_a_frozenset_that_is_a_node_is_one_goal():
    block = frozenset([1])
    graph = nx.path_graph([1, 2, block])
    assert harness.solve(graph, 1, block).cost == 2
    assert harness.solve(graph, block, frozenset([1, 2])).cost == 1


def test_a_prepared_graph_can_have_unit_costs_and_be_pickled():
    prepared = harness.prepare_graph(nx.Graph([(0, 1, {"weight": 7})]), cost=1)
    assert harness.solve(prepared, 0, 1).cost == 1
    assert harness.solve(pickle.loads(pickle.dumps(prepared)), 0, 1).cost == 1
