import pytest

from harness.domains.grid.scenarios import ScenarioRow, read_scenario
from harness.errors import InputError


@pytest.fixture
def read(tmp_path):
    (tmp_path / "my room.map.gz").touch()

    def read_written(text, map_path=None):
        (tmp_path / "a.scen").write_bytes(text.encode())
        return read_scenario(tmp_path / "a.scen", map_path)

    return read_written


@pytest.mark.parametrize(
    "text",
    [
        "version 1\n0\tmaps/dao/my room.map\t4\t3\t0\t1\t3\t2\t3.41\n",
        "version 1.0\r\n0 maps\\my room.map 4 3 0 1 3 2 3.41\r\n\r\n",
        "Version 1;;\n0;my room.map;4;3;0;1;3;2;3,41\n",
        "\n0,my room.map,4,3,0,1,3,2,3.41",
    ],
)
def test_ways_to_write_a_scenario(read, tmp_path, text):
    found = tmp_path / "my room.map.gz"
    assert read(text) == [ScenarioRow(1, 2, found, 4, 3, (0, 1), (3, 2), 3.41, 0.01)]


@pytest.mark.parametrize(
    ("cost", "slack"), [("2", 1e-6), ("2.50", 0.01), ("2.00000000", 1e-6), ("1.00574e+03", 0.01)]
)
def test_slack_is_one_last_digit(read, tmp_path, cost, slack):
    (query,) = read(f"version 1\n0 other.map 4 3 0 1 3 2 {cost}\n", tmp_path / "given.map")
    assert (query.cost, query.slack) == (float(cost), pytest.approx(slack))
    assert query.map_path == tmp_path / "given.map"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("version 1\n0 other.map 4 3 0 1 3 2 3\n", "line 2: the map 'other.map'.*instances.map"),
        ("version 1\n0 a.map 4 3 0 1 3\n", "line 2: expected 9 fields"),
        ("version 1\n0 a.map 4 3 0 1 3 2 3 9\n", "line 2: expected 9 fields"),
        ("version 1\n0 a.map 4 3 -1 1 3 2 3\n", "line 2: the start x '-1'"),
        ("version 1\n0 a.map 4 3 0 1 3 2 nan\n", "line 2: the cost 'nan'"),
        ("version 2\n", "only version 1"),
        ("version 1\n", "no queries"),
    ],
)
def test_a_bad_scenario_names_its_line(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("costs", "slacks"),
    [
        (["2", "1.41421", "123.456", "1000"], [1e-5, 1e-5, 1e-3, 1e-2]),
        (["2", "1.41", "123.45"], [0.01, 0.01, 0.01]),
    ],
)
def test_dropped_zeros_do_not_widen_the_slack(read, tmp_path, costs, slacks):
    queries = read("".join(f"0 a.map 4 3 0 1 3 2 {cost}\n" for cost in costs), tmp_path / "a.map")
    assert [query.slack for query in queries] == pytest.approx(slacks)


def test_a_zero_between_different_cells_is_an_unknown_cost(read, tmp_path):
    queries = read("0 a.map 4 3 0 1 3 2 0\n0 a.map 4 3 0 1 0 1 0.00\n", tmp_path / "a.map")
    assert [query.cost for query in queries] == [None, 0]


def test_one_given_map_cannot_stand_for_two(read, tmp_path):
    with pytest.raises(InputError, match="queries are on 2"):
        read("0 a.map 4 3 0 1 3 2 3\n0 b.map 4 3 0 1 3 2 3\n", tmp_path / "a.map")
