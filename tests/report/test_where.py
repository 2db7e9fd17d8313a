import pytest

from harness.errors import InputError
from harness.report.compare.where import matching


@pytest.fixture
def rows(cell, stored):
    return stored(
        cell("manhattan", **{"algo.reopen": True}),
        cell("a and b, c", depth_bound=20, **{"algo.reopen": False}),
        cell(algo="dls", depth_bound=10),
    )


@pytest.mark.parametrize(
    ("where", "expected"),
    [
        ("algo=astar", [0, 1]),
        ("algo=a*", [0, 1]),
        ('"algo == astar and depth_bound > 10"', [1]),
        ("algo == 'astar' & depth_bound >= 10", [1]),
        ("(algo == astar) & (depth_bound > 10)", [1]),
        ("algo=astar,depth_bound=20", [1]),
        ("algo=astar depth_bound=20", [1]),
        ("algo=dls,astar", [0, 1, 2]),
        ("algo in [dls, bfs]", [2]),
        ("algo not in ('dls')", [0, 1]),
        ("algo != astar or heuristic = manhattan", [0, 2]),
        ("heuristic == 'a and b, c'", [1]),
        ("depth_bound=null", [0]),
        ("depth_bound=10.0", [2]),
        ("algo.reopen=false", [1]),
        ({"algo": "astar", "depth_bound": [10, 20]}, [1]),
        ({"depth_bound": None}, [0]),
    ],
)
def test_conditions_pick_rows(rows, where, expected):
    assert matching(rows, where).index.tolist() == expected


@pytest.mark.parametrize(
    ("where", "message"),
    [
        ("algoo=astar", "did you mean 'algo'"),
        ("algo=mm", "matches none of the 3"),
        ("astar", "cannot read"),
        ("", "cannot read"),
        ("cost > much", "needs a number"),
        ("print('ran')", "cannot read"),
        ("(algo=dls or algo=astar) and cost > 1", "without brackets"),
    ],
)
def test_a_bad_condition_gets_one_line(rows, where, message):
    with pytest.raises(InputError, match=message):
        matching(rows, where)
