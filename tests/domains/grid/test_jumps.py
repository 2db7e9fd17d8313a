"""Jump point search finds the costs that a plain search over all the cells finds."""

import random
from math import hypot

import pytest

import harness
from tests.support import dijkstra, rows, write


@pytest.mark.parametrize("heuristic", ["octile", "patchy"])
def test_random_maps(heuristic):
    for seed in range(30):
        lots = random.Random(seed)
        width, height = lots.choice([(1, 9), (9, 7), (14, 14), (150, 5), (4, 140)])
        density = lots.choice([0.02, 0.15, 0.35])
        cells = {(x, y) for x in range(width) for y in range(height) if lots.random() > density}

        def steps(cell, cells=cells):
            x, y = cell
            for to in ((x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)):
                if {to, (to[0], y), (x, to[1])} <= cells:
                    yield to, hypot(to[0] - x, to[1] - y)

        lines = ("".join("@."[(x, y) in cells] for x in range(width)) for y in range(height))
        write(
            "m.map", "\n".join(["type octile", f"height {height}", f"width {width}", "map", *lines])
        )
        typed = "instances=grid", "instances.path=m.map", "instances.count=12", "check=path"
        for found in rows("algo=jps", f"heuristic={heuristic}", *typed):
            start, goal = (
                tuple(map(int, end.strip("()").split(","))) for end in (found.start, found.goal)
            )
            assert found.cost == pytest.approx(dijkstra(start, steps).get(goal)), (seed, found)
            assert found.status == ("unsolvable" if found.cost is None else "solved")


def test_it_expands_few_cells_and_returns_them_all():
    settings = {"instances.style": "obstacles", "instances.density": 0, "instances.width": 40}
    found = harness.solve("mazes", (0, 0), (39, 20), algo="jps", settings=settings)
    assert (found.expanded, len(found.path), found.is_optimal) == (1, 40, True)


@pytest.mark.parametrize(
    ("drawing", "setting", "need"),
    [
        ("..\n.3", "check=path", "no terrain"),
        ("..\n.W", "check=path", "no water"),
        ("..\n..", "instances.moves=4", "8 moves"),
    ],
)
def test_a_map_that_it_cannot_handle_is_refused(drawing, setting, need):
    with pytest.raises(harness.InputError, match=need):
        rows("algo=jps", "instances=grid", f"instances.path={write('m.txt', drawing)}", setting)
