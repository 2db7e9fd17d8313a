"""Other people's files, which are not part of the project and are read where they are present."""

import networkx
import numpy as np
import pytest

from harness.domains.graph.readers import read_graph
from harness.domains.grid.maps import read_map
from harness.domains.grid.scenarios import read_scenario
from harness.domains.tiles.reader import read_boards
from tests.support import SAMPLES, needs_samples

pytestmark = needs_samples


@pytest.mark.parametrize(
    ("name", "count", "last"),
    [
        ("columbia_edx_comma.txt", 1, "125/340/678"),
        ("hihocoder1312_sample.in", 3, "801/574/362"),
        ("korf100_with_ids_crlf.txt", 100, "11 4 0 8/6 10 5 13/12 7 14 3/1 2 9 15"),
        ("poj1077_sample.in", 1, "234/150/768"),
        ("princeton_puzzle04.txt", 1, "013/425/786"),
        ("princeton_puzzle4x4-unsolvable.txt", 1, "1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0"),
        ("school42_4s1.txt", 1, "9 3 5 12/2 8 14 15/6 0 11 7/10 13 4 1"),
        ("school42_pdf_example_1.txt", 1, "326/140/875"),
    ],
)
def test_boards(name, count, last):
    boards = read_boards(SAMPLES / "tiles" / name)
    assert (len(boards), str(boards[count])) == (count, last)


@pytest.mark.parametrize(
    "path", sorted(SAMPLES.glob("movingai/*.scen")), ids=lambda path: path.name
)
def test_every_query_lies_on_open_ground(path):
    queries = read_scenario(path)
    costs = read_map(queries[0].map_path).costs
    for query in queries:
        assert costs.shape == (query.height, query.width)
        assert costs[query.start[::-1]] == costs[query.goal[::-1]] == 1


@pytest.mark.parametrize(
    ("name", "start", "goal", "cost"),
    [("rome99.gr", 1, 3353, 30305), ("piedmont.graphml", "53090322", "53093372", 1759.792)],
)
def test_shortest_paths(name, start, goal, cost):
    graph = read_graph(SAMPLES / "graphs" / name)
    oracle = networkx.MultiDiGraph()
    oracle.add_weighted_edges_from(zip(graph.sources, graph.targets, graph.costs, strict=True))
    ends = graph.names.index(start), graph.names.index(goal)
    assert networkx.dijkstra_path_length(oracle, *ends) == pytest.approx(cost)


def test_new_york():
    graph = read_graph(SAMPLES / "graphs" / "USA-road-d.NY.gr.gz")
    assert (len(graph.names), len(graph.costs), graph.geographic) == (264_346, 733_846, True)
    assert np.allclose(graph.coordinates[0], [-73.530767, 41.085396])
