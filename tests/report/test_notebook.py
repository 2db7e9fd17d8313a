import pytest

import harness
from harness import InputError


@pytest.fixture
def frame():
    return harness.sweep(algo=["astar", "ucs"], instances="romania")


def test_a_comparison_shows_itself_and_gives_its_numbers(frame):
    compared = harness.compare(frame, baseline="ucs", labels={"astar": "A*", "own": "<SLD>"})
    assert compared.table.set_index("series")["expanded"].to_dict() == {"A* <SLD>": 5, "ucs": 12}
    assert repr(compared).startswith("romania: A* <SLD> is best.")
    page = compared._repr_html_()
    assert "&lt;SLD&gt;" in page
    assert 'src="data:image/png' in page
    assert 'href="figures' not in page


def test_bad_input_gets_one_line(frame):
    with pytest.raises(InputError, match="no column"):
        harness.compare(frame[["algo", "cost"]])
    with pytest.raises(InputError, match="did you mean 'astar'"):
        harness.compare(frame, labels={"astr": "A*"})
    with pytest.raises(InputError, match="same name"):
        harness.compare(frame, labels={"astar own": "x", "ucs": "x"})


def test_two_functions_of_one_name_are_neither_averaged_nor_lost():
    heuristics = [lambda state, goal: 0, lambda state, goal: 1000 * (state == "Sibiu")]
    frame = harness.sweep(heuristic=heuristics, instances="romania", settings={"results_dir": "r"})
    for rows in (frame, harness.load_results("r")):
        table = harness.compare(rows).table
        assert table["series"].tolist() == ["astar <lambda>", "astar <lambda> #2"]
        assert sorted(table["cost"]) == [418, 733]  # The second goes round by Timisoara.
