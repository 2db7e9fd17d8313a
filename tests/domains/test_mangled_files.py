"""Whatever happens to a file, its reader gives a sound result or one line that names it."""

import gzip
import random

import numpy as np
import pytest

from harness.domains.graph.readers import read_graph, read_heuristic_table
from harness.domains.grid.maps import read_map
from harness.domains.grid.scenarios import read_scenario
from harness.domains.planning.tasks import read_task
from harness.domains.tiles.reader import read_boards
from harness.engine.means_ends.analysis import MeansEnds
from harness.errors import InputError

TRIALS = 300
ARCS = "c roads\np sp 3 2\na 1 2 5\na 2 3 7\n"
JUNK = [
    *"\n\r\t ,;|/\"'#%-.:[]{}&*!<>=_x0129\0\x0c\x1c\x85\xa0\u2028²٣北",
    *["", "nan", "inf", "1e999", "9" * 30, "sep=", "\n\n"],
]


def check_boards(path):
    for board in read_boards(path).values():
        assert sorted(board.tiles) == list(range(board.width * board.height))
        assert 2 <= board.width <= 5 and 2 <= board.height <= 5


def check_map(path):
    costs = read_map(path).costs
    assert costs.ndim == 2 and costs.size and (costs > 0).all()


def check_scenario(path):
    for query in read_scenario(path):
        assert min(*query.start, *query.goal, query.cost) >= 0 and query.slack > 0


def check_graph(path):
    graph = read_graph(path)
    assert len(graph.sources) == len(graph.targets) == len(graph.costs)
    assert all(0 <= node < len(graph.names) for node in [*graph.sources, *graph.targets])
    assert np.isfinite(graph.costs).all() and (graph.costs >= 0).all()
    assert graph.coordinates is None or graph.coordinates.shape == (len(graph.names), 2)


def check_coordinates(path):
    check_graph(path.with_suffix(".gr"))


def check_heuristic(path):
    assert (read_heuristic_table(path, ["a", "b"]) >= 0).tolist() == [True, True]


def check_task(path):
    MeansEnds(read_task(path)).solve()


SAMPLES = {
    "rows.txt": (check_boards, "2\n1 2 3\n4 5 6\n7 8 0\n8 0 1\n5 7 4\n3 6 2\n"),
    "lines.txt": (check_boards, "Boards\n4 283/164/705\n5 1,2,3,x\n6 [[1,2],[0,3]]\n"),
    "boards.csv": (check_boards, "id,tiles,moves\n4,1 2 3 0,0\n9,283164705,5\n"),
    "a.map": (check_map, "type octile\nheight 2\nwidth 3\nmap\n.@W\nT..\n"),
    "maze.txt": (check_map, "My maze\n####\n#S #\n# G#\n"),
    "map.csv": (check_map, "1;2,5;#\n1;1;3\n"),
    "a.scen": (check_scenario, "version 1\n0\tmaps/b.map\t3\t2\t0\t0\t2\t1\t2.41\n"),
    "edges.csv": (check_graph, 'Roads\nFrom,To,km\na,"b c",1.5\nb,a,2\n'),
    "edges.txt": (check_graph, "3 2\n1 2 5\n2 3 7\n"),
    "edges.csv.gz": (check_graph, "a,b\nb,c\n"),
    "a.gr": (check_graph, ARCS),
    "b.co": (check_coordinates, "p aux sp co 3\nv 1 0 0\nv 2 5 0\nv 3 5 7\n"),
    "a.graphml": (
        check_graph,
        '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
        '<key id="w" for="edge" attr.name="weight" attr.type="double"/>\n'
        '<graph edgedefault="directed">\n<node id="a"/>\n<node id="b"/>\n'
        '<edge source="a" target="b"><data key="w">2</data></edge>\n</graph></graphml>',
    ),
    "h.csv": (check_heuristic, "node,h\na,1.5\nb,0\n"),
    "task.yaml": (
        check_task,
        "start: [a]\ngoal: [b]\noperators:\n  go: {needs: [a], adds: [b], cost: 2}\n"
        "differences:\n  b: {rank: 1, operators: [go]}\n",
    ),
}


def mangle(content, rng):
    for _ in range(rng.randint(1, 4)):
        at = rng.randint(0, len(content))
        lines = content.splitlines(keepends=True)
        content = rng.choice(
            [
                content[:at],
                content[at:],
                content[:at] + rng.randbytes(1) + content[at + 1 :],
                content[:at] + rng.choice(JUNK).encode() + content[at:],
                content[:at] + rng.choice(JUNK).encode() + content[at + rng.randint(1, 4) :],
                b"".join(rng.choices(lines, k=len(lines))),
            ]
        )
    return content


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", SAMPLES)
def test_a_mangled_file_gives_a_result_or_an_input_error(tmp_path, name):
    check, text = SAMPLES[name]
    (tmp_path / "b.map").touch()
    (tmp_path / "b.gr").write_text(ARCS)
    clean = gzip.compress(text.encode(), mtime=0) if name.endswith(".gz") else text.encode()
    path, rng = tmp_path / name, random.Random(name)
    path.write_bytes(clean)
    check(path)
    for _ in range(TRIALS):
        path.write_bytes(mangle(clean, rng))
        try:
            check(path)
        except InputError as error:
            assert name in str(error) and len(str(error).splitlines()) == 1
