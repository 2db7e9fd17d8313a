from math import inf

import pytest

from harness.domains.grid.maps import read_map
from harness.errors import InputError

HEADER = "type octile\nheight 2\nwidth 3\nmap\n"


@pytest.fixture
def read(tmp_path):
    def read_written(text, legend=None, name="a.txt"):
        (tmp_path / name).write_bytes(text.encode())
        return read_map(tmp_path / name, legend)

    return read_written


@pytest.mark.parametrize(
    "text",
    [
        HEADER + ".@G\nSTO\n",
        "\ufeffTYPE octile\r\nWidth 3\r\nHeight  2\r\n\r\nMAP\r\n.@. \r\n.@@\r\n\r\n",
        ".#.\n.##",
        "My first map\n\n  s#g  \n  .x\u2588\n",
        "2 3\n.#.\n.##\n",
        ". # .\n. # #\n",
        ".,#,.\n.,#,#\n",
        'sep=;\nTerrain;;;\nc0;c1;c2;\n"1"; # ;1,0;\n;;;\n1;inf;#;\n',
        "1\t#\t1\n1\t#\t#\n",
    ],
)
def test_ways_to_write_a_map(read, text):
    grid = read(text)
    assert grid.costs.tolist() == [[1, inf, 1], [1, inf, inf]]
    assert grid.water is None


@pytest.mark.parametrize("line_end", ["\n", " \n"])
def test_spaces_are_open_ground_in_a_maze(read, line_end):
    maze = read(line_end.join(["####", "   #", "# ##", ""]))
    assert maze.costs.tolist() == [[inf] * 4, [1, 1, 1, inf], [inf, 1, inf, inf]]


def test_water_costs_one_unless_the_legend_redefines_it(read):
    grid = read(HEADER + ".W.\n..W\n")
    assert (grid.costs == 1).all()
    assert grid.water.tolist() == [[False, True, False], [False, False, True]]
    assert read(".W\n..", {"W": 3}).water is None


def test_numbers_are_costs(read):
    assert read("19\n#2\n").costs.tolist() == [[1, 9], [inf, 2]]
    assert read("1;2,5\n#;12\n").costs.tolist() == [[1, 2.5], [inf, 12]]


def test_the_legend_overrides_the_defaults(read):
    legend = {"T": 4, "~": 2.5, "山": None, ",": 0}
    assert read("T~,\n山.t\n", legend).costs.tolist() == [[4, 2.5, 0], [inf, 1, 4]]


@pytest.mark.parametrize("text", ["01\n10", "0,1\n1,0", "0 1\n1 0", "0.0,1.0\n1.0,0.0"])
def test_zero_means_what_the_legend_says_and_is_never_guessed(read, text):
    assert read(text, {0: 1, 1: None}).costs.tolist() == [[1, inf], [inf, 1]]
    assert read(text, {"0": None}).costs.tolist() == [[inf, 1], [1, inf]]
    with pytest.raises(InputError, match=r"wall or open ground.*instances\.legend"):
        read(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEADER + "...\n.?.\n", r"line 6: in column 2, unknown symbol '\?'.*instances.legend"),
        (HEADER + "...\n", "line 5: the map ends after 1 rows, but its header says 2"),
        (HEADER + "...\n..", "line 6: this row has 2 cells, not 3"),
        ("type octile\nheight 9000\nwidth 9000\nmap\n", "ends after 0 rows"),
        ("type octile\nheight 99999999\nwidth 99999999\nmap\n.", "over the limit"),
        ("type octile\nheight two\n", "line 2: expected 'height N'"),
        ("...\n..\n...\n", "line 2: this row has 2 cells"),
        ("1,1,1\n1,,1\n", "line 2: in column 2"),
        ("1,-1\n1,1\n", "'-1' could mean a wall"),
        ("0,1,2\n1,1,1\n", "numbers the columns"),
        ("\n", "empty"),
    ],
)
def test_a_bad_map_names_its_line(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.mark.parametrize("cost", [-1, float("nan"), "high", True])
def test_a_bad_legend(read, cost):
    with pytest.raises(InputError, match="a cost is a number from 0 up"):
        read("..", {".": cost})
