import gzip
from math import inf

import networkx
import pytest

from harness.domains.graph.networkx_graphs import from_networkx
from harness.domains.graph.readers import read_graph, read_heuristic_table
from harness.errors import InputError

DIMACS = "c a triangle\np sp 4 3\na 1 2 5\nc between\n\na 2 3 0\na 1 2 7\n"


@pytest.fixture
def write(tmp_path):
    def write_file(text, name="a.csv"):
        content = text.encode()
        (tmp_path / name).write_bytes(gzip.compress(content) if name.endswith(".gz") else content)
        return tmp_path / name

    return write_file


def arcs(graph):
    triples = zip(graph.sources, graph.targets, graph.costs, strict=True)
    return [(graph.names[source], graph.names[target], cost) for source, target, cost in triples]


@pytest.mark.parametrize(
    "text",
    [
        "source,target,cost\nA,北京,1.5\n北京,C,2\n",
        "A,北京,1.5\n北京,C,2",
        "\ufeffRoads, 2024;;;\r\n;;;\r\nFrom;To;Weight;\r\nA;北京;1,5;\r\n;;;\r\n北京;C;2;\r\n",
        "sep=;\nA;北京;1,5\n北京;C;2\n",
        "Roads\nA;北京;1,5\n北京;C;2\n",
        "km,city_b,city_a\n1.5,北京,A\n2,C,北京\n",
        ",Target,Source,Type,Id,Weight\n0,北京,A,road,7,1.5\n1,C,北京,,8,2\n",
        "Stadt,Ziel,Preis\nA,北京,1.5\n北京,C,2\n",
        "起点,终点,距离\nA,北京,1.5\n北京,C,2\n",
        ' "A" , "北京" , "1,5" \n北京 , C , 2\n',
        ",A,北京,1.5\n,北京,C,2\n",
        "# FromNode\tToNode\nA\t北京\t1.5\n北京\tC\t2\n",
        "Distances from town to town\nA   北京 1.5\n  北京 C   2\n",
        "3 2\nA 北京 1.5\n北京 C 2\n",
    ],
)
def test_ways_to_write_an_edge_list(write, text):
    graph = read_graph(write(text))
    assert arcs(graph) == [("A", "北京", 1.5), ("北京", "C", 2)]
    assert not graph.directed


@pytest.mark.parametrize("header", ["", "source,target\n", "city_a,city_b\n", "From,To,Note\n"])
def test_without_a_cost_column_each_edge_costs_one(write, header):
    assert arcs(read_graph(write(header + "a,b\nc,d\n"))) == [("a", "b", 1), ("c", "d", 1)]


@pytest.mark.parametrize(
    "text", ["node1,node2\nnode2,node3\n", "start,end\nend,x\n", "start,end,1\nsource,target,2\n"]
)
def test_an_edge_that_looks_like_a_header_is_kept(write, text):
    assert len(read_graph(write(text)).costs) == 2


def test_names_stay_as_written_and_no_arc_is_merged(write):
    graph = read_graph(write("007,7,1\nNA,None,7\nNA,None,3\n7,7,0\n", "a.csv.gz"), directed=True)
    assert arcs(graph) == [("007", "7", 1), ("NA", "None", 7), ("NA", "None", 3), ("7", "7", 0)]
    assert graph.directed


def test_the_cost_column_can_be_named(write):
    path = write("from,to,Fare,minutes\na,b,3,40\n")
    assert arcs(read_graph(path, cost="fare")) == [("a", "b", 3)]
    with pytest.raises(InputError, match=r"'Fare' or 'minutes'.*instances\.cost"):
        read_graph(path)
    with pytest.raises(InputError, match="did you mean 'minutes'"):
        read_graph(path, cost="minute")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b,1\n\nb,c,-2\n", "line 3: the cost is -2"),
        ("a,b,nan\nb,c,2\n", "line 1: the cost is nan"),
        ("a,b,1\nb,c,inf\n", "line 2: the cost is inf"),
        ("a,b,one\nb,c,2\n", "line 1: the cost 'one' is not a number"),
        ("a,b,\nb,c,2\nc,d,3\n", "line 1: the cost is missing"),
        ("n0,n1,1\nn1,n2,x\nn2,n3,1\n", "line 2: the cost 'x'"),
        ("source,target,cost\na,b,1,5\n", "line 2: '5' is past the table's 3 columns"),
        ("a,b,1,5\n", "add a header"),
        ("source,cost\na,1\n", "a column of targets"),
        ('a,b\nb,"c\nc,d\n', "line 2: a quote is unclosed"),
        ("3 2\n1 2\n2 3\n", "line 1: this is an edge, or the counts"),
        ("source,target\n", "no rows"),
    ],
)
def test_a_bad_edge_list_names_its_line(write, text, message):
    with pytest.raises(InputError, match=message):
        read_graph(write(text))


def test_dimacs_with_and_without_coordinates(write):
    path = write(DIMACS, "a.gr.gz")
    graph = read_graph(path)
    assert arcs(graph) == [(1, 2, 5), (2, 3, 0), (1, 2, 7)]
    assert (graph.names, graph.directed, graph.coordinates) == (range(1, 5), True, None)

    write("p aux sp co 4\nv 2 0 0\nv 1 -73500000 41000000\nv 3 0 0\nv 4 0 0\n", "a.co")
    graph = read_graph(path)
    assert (graph.coordinates[0].tolist(), graph.geographic) == ([-73.5, 41], True)

    write("p aux sp co 4\nv 1 3 4\nv 2 0 0\nv 3 0 0\nv 4 0 0\n", "a.co")
    graph = read_graph(path)
    assert (graph.coordinates[0].tolist(), graph.geographic) == ([3, 4], False)

    write("p aux sp co 4\nv 1 3 4\nv 1 0 0\nv 3 0 0\nv 4 0 0\n", "a.co")
    with pytest.raises(InputError, match=r"a\.co: node 2 has no"):
        read_graph(path)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("sp 4 3", "sp 4 90000000", "line 2: this promises 90,000,000 'a' lines, but 3 follow"),
        ("sp 4 3", "sp 9999999999 3", "line 2: 9,999,999,999 nodes are over the limit"),
        ("p sp 4 3\n", "", "line 2: expected 'p sp NODES ARCS'"),
        ("a 2 3 0", "a 2 5 0", "line 6: node 5 is not among 1 to 4"),
        ("a 2 3 0", "a 0 3 0", "line 6: node 0"),
        ("a 2 3 0", "a 2 3 -1", "line 6: the cost is -1"),
        ("a 2 3 0", "a 2 3", "line 6: expected 'a SOURCE TARGET COST'"),
        ("a 2 3 0", "e 2 3 0", "line 6: expected"),
    ],
)
def test_bad_dimacs_names_its_line(write, old, new, message):
    with pytest.raises(InputError, match=message):
        read_graph(write(DIMACS.replace(old, new), "a.gr"))


def test_graphml_as_osmnx_writes_it(write):
    streets = networkx.MultiDiGraph(crs="epsg:4326")
    streets.add_node("007", x="-122.2", y="37.8")
    streets.add_node("7", x="-122.3", y="37.9")
    streets.add_edge("007", "7", length="5.5", minutes=2)
    streets.add_edge("007", "7", length="3", minutes=4)
    path = write("\n".join(networkx.generate_graphml(streets)), "a.graphml.gz")
    graph = read_graph(path)
    assert arcs(graph) == [("007", "7", 5.5), ("007", "7", 3)]
    assert graph.directed and graph.geographic
    assert graph.coordinates.tolist() == [[-122.2, 37.8], [-122.3, 37.9]]
    assert read_graph(path, cost="minutes").costs.tolist() == [2, 4]
    with pytest.raises(InputError, match="says that its graph is directed"):
        read_graph(path, directed=False)
    with pytest.raises(InputError, match=r"not valid GraphML.*line 2"):
        read_graph(write("<graphml>\n<graph", "b.graphml"))


def test_networkx_nodes_stay_themselves():
    lattice = networkx.grid_2d_graph(1, 2)
    networkx.set_node_attributes(lattice, {node: node for node in lattice}, "pos")
    graph = from_networkx(lattice)
    assert arcs(graph) == [((0, 0), (0, 1), 1)]
    assert graph.coordinates.tolist() == [[0, 0], [0, 1]]
    assert not graph.directed and not graph.geographic


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({}, "'weight' is missing"),
        ({"weight": -1}, "cost is -1"),
        ({"weight": "far"}, "not a number"),
    ],
)
def test_a_bad_networkx_cost_names_its_edge(data, message):
    with pytest.raises(InputError, match=f"from '2' to '3'.*{message}"):
        from_networkx(networkx.Graph([(1, 2, {"weight": 1}), (2, 3, data)]))


@pytest.mark.parametrize(
    "text",
    [
        "node,h\nZürich,1.5\n7,inf\n",
        "7,inf\nZu\u0308rich,1.5\n7,inf\n",
        "\ufeffEstimates\r\nH;Note;Node;\r\n1,5;x;Zürich;\r\ninf;;7\r\n",
        "town,straight_line\nZürich,1.5\n7,inf\n",
    ],
)
def test_ways_to_write_a_heuristic_table(write, text):
    assert read_heuristic_table(write(text), ["Zürich", 7]).tolist() == [1.5, inf]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,1\nb,nan\n", "line 2: the h of 'b' is NaN"),
        ("a,1\nb,-1\n", "line 2: .*heuristic.clip=true"),
        ("z,1\na,1\nb,1\n", "line 1: the graph has no node 'z'"),
        ("a,1\nb,1\na,2\n", "line 3: the h of 'a' is 2 here but 1 above"),
        ("node,h\na,1\nb,\n", "line 3: the h is missing"),
        ("a,1\n", "a.csv: there is no h for the node 'b'"),
        ("a,1,5\nb,2,5\n", "expected two columns"),
    ],
)
def test_a_bad_heuristic_table_names_its_line_or_node(write, text, message):
    with pytest.raises(InputError, match=message):
        read_heuristic_table(write(text), ["a", "b"])


def test_negative_estimates_can_be_allowed(write):
    assert read_heuristic_table(write("a,-1\n"), ["a"], allow_negative=True).tolist() == [-1]


@pytest.mark.parametrize("odd_line", ["a,b,1\n", "\n", "a,b,1,\n", "# a remark\n", '"a",b,1\n'])
def test_an_error_far_down_a_long_list_has_its_line_number(write, odd_line):
    lines = [f"n{at},n{at + 1},{at % 7}.5\n" for at in range(9000)]
    lines[8000], lines[6000] = "n1,n2,-1\n", odd_line
    with pytest.raises(InputError, match="8002"):
        read_graph(write("source,target,cost\n" + "".join(lines)))


@pytest.mark.parametrize(
    "text",
    [
        "A,C,1\nsource,target,cost\nA,B,9\n",
        "X,Y,1\nsource,target,cost\nA,B,9\n",
        "A C\nsource target\nA B\n",
        "1,3\nsource,target\n1,2\n",
    ],
)
def test_edges_above_the_header_are_not_skipped_as_a_title(write, text):
    with pytest.raises(InputError, match="the header is below it, on line 2"):
        read_graph(write(text))


def test_a_title_of_two_words_is_still_skipped(write):
    assert arcs(read_graph(write("My roads\nsource target\nA B\n"))) == [("A", "B", 1)]
