"""Files are read as their authors meant, or refused with the real cause."""

import csv
import gzip
import json
import random
import tracemalloc
from math import inf
from pathlib import Path

import networkx
import pytest

from harness.declarations.instances import instance_set_from
from harness.domains.graph import edges, readers
from harness.domains.graph.networkx_graphs import from_networkx
from harness.domains.graph.readers import read_graph, read_heuristic_table
from harness.domains.reachability import why_no_path
from harness.errors import InputError

SAMPLES = {path.name: path for path in Path(__file__).parent.glob("samples/*/*")}


@pytest.fixture
def file(tmp_path):
    """The sample of that name, or else a file with that text."""

    def find(given, name="a.txt"):
        if given in SAMPLES:
            return str(SAMPLES[given])
        (tmp_path / name).write_bytes(given.encode())
        return str(tmp_path / name)

    return find


def declared(kind, **settings):
    return instance_set_from({"kind": kind, **settings})


def ends(kind, **settings):
    instances = declared(kind, **settings).load().instances
    return [
        (each.domain.unpack(each.start), each.domain.unpack(each.goal[0])) for each in instances
    ]


def cheapest(path, start, goal, **settings):
    """NetworkX's distance over the arcs that were read."""
    (query,) = declared("graph", path=path, start=start, goal=goal, **settings).load().instances
    read = query.domain.edges
    graph = networkx.MultiDiGraph() if read.directed else networkx.MultiGraph()
    graph.add_nodes_from(range(len(read.names)))
    graph.add_weighted_edges_from(zip(read.sources, read.targets, read.costs, strict=True))
    distances = networkx.single_source_dijkstra_path_length(graph, query.start[0])
    return distances.get(query.goal[0][0], inf)


@pytest.mark.parametrize(
    ("given", "start", "goal", "cost"),
    [
        ("distance.graphml", "a", "b", 4),
        ("yed.graphml", "n0", "n2", 5),
        ("yed.graphml", "c", "a", 5),
        ("default_all.graphml", "a", "c", 10),
        ("nested.graphml", "a", "d", 3),
        ("allfalse.graphml", "a", "c", 2),
        ("oneway.csv", 1, 3, 200),
        ("roads.xlsx", "A", "B", 3),
        ("adjacency.json", "A", "B", 3),
        ("roads.gml", "A", "B", 3),
        ("matrix_labelled.csv", "A", "B", 5),
        ("nx_default.txt", "A", "C", 12),
        ("gbk.csv", "北京", "广州", 2600),
        ("cp1252.csv", "München", "Berlin", 1145),
        ("utf16.txt", "München", "Berlin", 1145),
        ("end_marker.txt", "Ash", "Elm", 9),
        ("from,to,one_way\na,b,0\nb,c,1\n", "b", "a", 1),
        ("from,to,one_way\na,b,0\nb,c,1\n", "c", "b", inf),
        ("from,to,km,bidirectional\na,b,4,no\n", "b", "a", inf),
        ("Source,Target,Type,Weight\na,b,Directed,4\n", "b", "a", inf),
        ("A B C\nA 0 1 inf\nB inf 0 2\nC 7 inf 0\n", "B", "A", 9),
        (",0,1,2\n0,0,9,2\n1,9,0,3\n2,2,3,0\n", 0, 1, 5),
        (",C,A,B\nA,2,0,9\nB,3,9,0\nC,0,2,3\n", "A", "B", 5),
        ("0,1,2\n1,2,5\n", 0, 2, 7),
        ("1,2\n2,3\n", 1, 3, 2),
        ("1,2,3\n2,3,4\n3,4,5\n", 1, 4, 12),
        ("1,2,1\n2,3,1\n3,4,1\n1,3,1\n", 1, 4, 2),
        ("1,2,1\n2,3,1\n3,4,1\n4,1,9\n1,3,1\n2,4,5\n", 1, 4, 2),
        ("S,1,4\n1,G,3\n", "S", "G", 7),
        ("A,B,{'weight': 5}\nA,B,{'weight': 9}\n", "A", "B", 5),
    ],
)
def test_a_graph_is_read(file, given, start, goal, cost):
    assert cheapest(file(given), start, goal) == cost


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ("towns_then_roads.csv", "line 2: '50.0' looks like a coordinate or h of 'Ash'"),
        ("A,B,5\nB,C,2\nA,0,0\nB,3,4\nC,3,6\n", "looks like a coordinate"),
        ("1,0.5,1\n2,1.5,1\n1,2,7\n", "looks like a coordinate"),
        ("matrix3.csv", "instances.format=matrix or edges"),
        ("4\n0 1 0 2\n1 0 1 0\n0 1 0 1\n2 0 1 0\n", "instances.format=matrix or edges"),
        (",A,B,C\nA,0,9,2\nB,,0,3\nC,,,0\n", "half of the matrix"),
        ("typo_first.csv", "line 1: the cost '5km' is not a number"),
        ("X,Y,$5\nB,C,7\n", r"line 1: the cost '\$5'"),
        ("from,to\n1.0,2\n2.0,3\n", "may be one node"),
        ("A,B,five km\nB,C,7\nA,C,9\n", "mistyped cost"),
        ("x,y\nA,B\nB,C\n", "may be a header"),
        ("# nodes\n1,0,0\n2,3,4\n# edges\n1,2,5\n", "a table of nodes"),
        ("1,0,0\n2,3,4\n3,6,8\n1,2,5\n2,3,5\n", "line 4: the 3 rows above .* table of nodes"),
        ("1 2 1\n2 3 3\n3 1 2\n\n1 2 5\n2 3 5\n", "line 5: the 3 rows above"),
        ("7,40,10\n5,60,20\n9,80,30\n7,5,22\n", "line 4: the 3 rows above"),
        ("de_two.csv", "may be a header"),
        ("from,to\na,b\nfrom,to\nb,c\n", "line 3: this row repeats the header"),
        ("from,to,oneway\na,b,-1\n", "'-1' under 'oneway'"),
        ("queries.p2p", "DIMACS queries"),
        ("p sp 2 1\na 1 2 3\n", "instances.format=dimacs"),
        ("roads.dot", "DOT"),
        ("adjacency.txt", "adjacency list"),
        ("%%MatrixMarket matrix coordinate real general\n3 3 1\n1 2 5\n", "Matrix Market"),
    ],
)
def test_a_graph_is_refused(file, given, cause):
    with pytest.raises(InputError, match=cause):
        read_graph(Path(file(given)))


def test_the_format_settles_what_is_ambiguous(file):
    assert cheapest(file("matrix3.csv"), 0, 2, format="matrix") == 2
    assert cheapest(file("matrix3.csv"), 0, 9, format="edges") == 2
    assert cheapest(file("1,0,1\n2,7,4\n3,6,8\n1,2,5\n2,3,5\n"), 0, 7, format="edges") == 10
    assert cheapest(file("de_two.csv"), "Von", "Nach", format="edges") == 1
    assert cheapest(file("p sp 2 1\na 1 2 3\n"), 1, 2, format="dimacs") == 3


@pytest.mark.parametrize(
    "given", ["pandas_default.csv", ",0,1,2\n0,A,B,5\n1,B,C,7\n", "u,v\nA,B\nB,C"]
)
def test_a_header_is_no_edge(file, given):
    assert read_graph(Path(file(given))).names == ["A", "B", "C"]


@pytest.mark.parametrize("kind", [networkx.MultiGraph, networkx.MultiDiGraph])
@pytest.mark.parametrize("name", ["a.graphml", "a.gml", "a.json"])
def test_what_networkx_writes_has_the_same_distances(file, name, kind):
    draw, graph = random.Random(1).randrange, kind()
    graph.add_edges_from((f"n{draw(7)}", f"n{draw(7)}", {"km": draw(99)}) for _ in range(20))
    lines = {
        "a.graphml": networkx.generate_graphml(graph),
        "a.gml": networkx.generate_gml(graph),
        "a.json": [json.dumps(networkx.node_link_data(graph, edges="links"))],
    }[name]
    path = file("\n".join(lines), name)
    distances = networkx.single_source_dijkstra_path_length(graph, "n1", weight="km")
    assert all(cheapest(path, "n1", node) == distances.get(node, inf) for node in graph)


def test_an_attribute_of_unknown_meaning_is_not_guessed():
    graph = networkx.Graph([(1, 2, {"lanes": 3})])
    with pytest.raises(InputError, match=r"instances\.cost=lanes"):
        from_networkx(graph)
    assert [from_networkx(graph, cost).costs[0] for cost in ("lanes", "1")] == [3, 1]


def test_the_notes_say_how_a_graph_was_read(file):
    note, random_goals = declared("graph", path=file("oneway.csv")).load().notes
    assert "a directed graph of 3 nodes and 3 arcs" in note and "column 'length'" in note
    assert "random goal" in random_goals
    assert "directed=true" in declared("graph", path=file("a,b,1\nb,a,5\n")).load().notes[1]


def test_a_long_table_agrees_with_the_csv_module(tmp_path):
    draw, path = random.Random(2).choice, tmp_path / "a.csv"
    names = [*(f"n{at}" for at in range(900)), "a,b", 'say "x"', "two\nlines", "北京"]
    rows = [(draw(names), draw(names), at / 4) for at in range(9000)]
    with path.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows([("source", "target", "cost"), *rows[:2500], (), *rows[2500:]])
    read = read_graph(path)
    arcs = zip(read.sources, read.targets, read.costs, strict=True)
    assert [(read.names[one], read.names[other], cost) for one, other, cost in arcs] == rows
    content = path.read_bytes() + b"a,b,x\n"
    path.write_bytes(content)
    with pytest.raises(InputError, match=f"line {len(content.splitlines())}: the cost 'x'"):
        read_graph(path)


@pytest.mark.parametrize(("arcs", "memory", "cause"), [(10**6, inf, "limit"), (10**8, 1e8, "MB")])
def test_too_long_an_edge_list_is_refused_in_little_memory(
    tmp_path, monkeypatch, arcs, memory, cause
):
    monkeypatch.setattr(edges, "MAX_ARCS", arcs)
    monkeypatch.setattr(readers, "usable_memory", lambda: memory)
    (tmp_path / "a.csv.gz").write_bytes(gzip.compress(b"a,b,1\n" * 3_000_000, 1))
    tracemalloc.start()
    with pytest.raises(InputError, match=cause):
        read_graph(tmp_path / "a.csv.gz")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5_000_000


def test_a_heuristic_table_may_have_an_end_marker():
    table = read_heuristic_table(SAMPLES["end_marker_h.txt"], ["Ash", "Oak", "Elm"])
    assert table.tolist() == [8, 5, 0]


def test_maps_and_scenarios(file):
    assert ends("grid", path=file("marked_maze.txt")) == [((1, 1), (1, 3))]
    assert ends("grid", path=file("marked_maze.lay"), start="P", goal=".") == [((1, 1), (3, 1))]
    assert ends("grid", path=file("scenario.txt")) == [((0, 0), (3, 0)), ((0, 0), (3, 1))]
    files = declared("grid", path=file("scenario.txt")).input_files()
    assert files == [SAMPLES["scenario.txt"], SAMPLES["room.map"]]


def test_a_walled_goal_is_known_to_have_no_path(file):
    for start, goal, reached in ([0, 0], [11, 11], 140), ([11, 11], [0, 0], 1), ([0, 0], [5, 5], 0):
        query = declared("grid", path=file("walled_goal.txt"), start=start, goal=goal)
        (each,) = query.load().instances
        reason = why_no_path(each.domain, each.start, each.goal)
        assert f"reaches {reached} " in reason if reached else reason is None


@pytest.mark.parametrize(
    "given",
    [
        "start_then_goal.txt",
        "start_goal_line.txt",
        "start,goal\n123405678,123450678\n",
        "123/405/678 -> 123/450/678\n",
        "Start:\n1 2 3\n4 0 5\n6 7 8\nGoal:\n1 2 3\n4 5 0\n6 7 8\n",
    ],
)
def test_a_start_and_its_goal(file, given):
    pair = (1, 2, 3, 4, 0, 5, 6, 7, 8), (1, 2, 3, 4, 5, 0, 6, 7, 8)
    assert ends("tiles", path=file(given), format="pairs") == [pair]
    try:
        (hint,) = declared("tiles", path=file(given)).load().notes
    except InputError as error:
        hint = str(error)
    assert "instances.format=pairs" in hint


def test_boards_and_stacks(file):
    assert ends("tiles", path=file("end_marker_board.txt"))[0][0] == (1, 2, 3, 4, 5, 6, 7, 0, 8)
    assert ends("tiles", path=file("numbered_columns.csv"))[0][0] == (1, 2, 3, 4, 5, 6, 7, 0, 8)
    stacks = [((3, 1, 2, 4), (1, 2, 3, 4)), ((4, 2, 1, 3), (1, 2, 3, 4))]
    assert ends("pancake", path=file("pancakes.txt")) == stacks
    assert ends("pancake", path=file("My stacks\n2\n3,1,2,4\n[4, 2, 1, 3]\nEOF\n")) == stacks


@pytest.mark.parametrize(
    ("kind", "given", "settings", "cause"),
    [
        ("grid", "spaced_walls.txt", {}, "a space follows every symbol"),
        ("grid", "X X   X\nX   X X\n", {}, "a space follows every symbol"),
        ("grid", "marked_maze.txt", {"start": "."}, "exactly once"),
        ("grid", "marked_maze.txt", {"count": 5}, "instances.count has no use"),
        ("grid", "scenario.txt", {"count": 5}, "instances.count has no use"),
        ("grid", "room.map", {"map": "b.map"}, "instances.map has no use"),
        ("tiles", "blank_nine.txt", {}, "if 9 is the blank"),
        ("pancake", "1 2 3\n1 2 4\n", {}, "line 2: .*3 is missing"),
        ("tiles", "Goal\n123456780\nStart\n123456708\n", {"format": "pairs"}, "goal comes first"),
        ("pancake", "5\n1 2 3\n", {}, "line 1: 5 is neither"),
    ],
)
def test_other_files_are_refused(file, kind, given, settings, cause):
    with pytest.raises(InputError, match=cause):
        declared(kind, path=file(given), **settings).load()


@pytest.mark.parametrize(
    ("kind", "settings", "unused"),
    [
        ("romania", {"count": 5}, {"count"}),
        ("mazes", {"density": 0.5, "moves": 4, "cut_corners": True}, {"density", "cut_corners"}),
        ("mazes", {"start": [1, 1], "goal": [3, 3], "seed": 2}, set()),
        ("pancake", {"start": [2, 1], "size": 3, "seed": 1}, {"size", "seed"}),
        ("pancake", {"start": [2, 1], "size": 2}, set()),
    ],
)
def test_settings_without_a_meaning_are_reported(kind, settings, unused):
    assert declared(kind, **settings).ignored == unused


@pytest.mark.parametrize("kind", ["random_tiles", "mazes"])
def test_a_height_that_equals_the_width_changes_nothing(kind):
    assert declared(kind, width=4, height=4).options == declared(kind, width=4).options
    assert declared(kind, width=4, height=3).options["height"] == 3
