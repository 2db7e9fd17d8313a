"""Grids under search."""

import random
from itertools import product
from math import hypot

import pytest

import harness
from harness import InputError
from tests.support import SAMPLES, dijkstra, needs_samples, row, rows, write

COSTS = {".": 1, "W": 1, "f": 2.5, "r": 0.5}


def query(lines, start, goal):
    write(
        "m.map",
        f"type octile\nheight {len(lines)}\nwidth {len(lines[0])}\nmap\n" + "\n".join(lines),
    )
    return (
        "instances=grid",
        "instances.path=m.map",
        f"instances.start={start}",
        f"instances.goal={goal}",
    )


@pytest.mark.parametrize(("moves", "cuts"), [(8, False), (8, True), (4, False)])
@pytest.mark.parametrize("symbols", ["...@", "....@WWffr"])
def test_random_maps_agree_with_a_plain_search(moves, cuts, symbols):
    lots = random.Random(moves + cuts)
    lines = ["".join(lots.choices(symbols, k=11)) for _ in range(7)]
    cells = {
        (x, y): symbol
        for y, line in enumerate(lines)
        for x, symbol in enumerate(line)
        if symbol != "@"
    }

    def can_enter(here, there):
        return there in cells and (cells[there] != "W" or cells[here] == "W")

    def successors(here):
        for dx, dy in product((-1, 0, 1), repeat=2):
            there, sides = (
                (here[0] + dx, here[1] + dy),
                [(here[0] + dx, here[1]), (here[0], here[1] + dy)],
            )
            is_open = cuts or all(can_enter(here, side) for side in sides)
            if can_enter(here, there) and (not (dx and dy) or (moves == 8 and is_open)):
                yield there, hypot(dx, dy) * COSTS[cells[there]]

    rules = (
        f"instances.moves={moves}",
        f"instances.cut_corners={cuts}",
        "instances.legend={f:2.5,r:0.5}",
        "instances.count=30",
    )
    heuristics = "heuristic=auto,euclidean,chebyshev,landmarks,perfect"
    for found in rows(
        "-m", *query(lines, "null", "null"), *rules, "algo=astar,backward_ucs,mm", heuristics
    ):
        start, goal = (
            tuple(map(int, text.strip("()").split(","))) for text in (found.start, found.goal)
        )
        assert found.cost == pytest.approx(dijkstra(start, successors).get(goal))
        assert found.status in ("solved", "unsolvable")
        assert not found.admissibility_violations and not found.consistency_violations


def test_rounding_is_no_violation_and_no_reopening():
    for goal in ("[39,39]", "[39,17]", "[5,38]"):
        found = row(*query(["." * 40] * 40, "[0,0]", goal))
        assert (
            found.admissibility_violations,
            found.consistency_violations,
            found.reopened,
            found.f_decreases,
        ) == (0, 0, 0, 0)
        assert found.expanded == found.length


def test_ties_go_toward_the_goal():
    found = row(*query(["." * 10] * 10, "0,0", "9,9"), "instances.moves=4")
    assert (found.cost, found.expanded) == (18, 18)


def test_no_corner_is_cut():
    corner = query([".@", "@."], "[0,0]", "[1,1]")
    assert row(*corner).status == "unsolvable"
    assert row(*corner, "instances.cut_corners=true").moves == "DR"


def test_manhattan_overestimates_only_with_8_moves():
    verdicts = [
        harness.audit_heuristic(
            "manhattan",
            "mazes",
            settings={
                "instances.style": "obstacles",
                "instances.count": 2,
                "instances.moves": moves,
            },
        ).admissible
        for moves in (8, 4)
    ]
    assert verdicts == [False, True]


@pytest.mark.parametrize("style", ["maze", "obstacles"])
def test_seeded_maps_have_solvable_queries(style):
    first, again, other = (
        rows(
            "instances=mazes",
            f"instances.style={style}",
            "instances.width=20",
            f"instances.seed={seed}",
            "reuse=false",
        )
        for seed in (1, 1, 2)
    )
    assert {each.status for each in first} == {"solved"}
    assert (
        [each.moves for each in first]
        == [each.moves for each in again]
        != [each.moves for each in other]
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("0 m.map 2 2 1 0 1 1 1", "line 3: the start .* wall"),
        ("0 m.map 2 2 0 0 2 1 1", "line 3: the goal .* off"),
        ("0 m.map 3 2 0 0 1 1 1", "line 3: .* 3x2"),
    ],
)
def test_a_bad_query_names_its_file_and_line(line, cause):
    query([".@", ".."], None, None)
    write("m.scen", f"version 1\n0 m.map 2 2 0 0 1 1 2\n{line}\n")
    with pytest.raises(InputError, match=f"m.scen, {cause}"):
        rows("instances=grid", "instances.path=m.scen")


@needs_samples
@pytest.mark.parametrize(
    "path",
    [
        pytest.param(path, marks=[pytest.mark.thorough] * ("maze512" in path.name), id=path.name)
        for path in sorted(SAMPLES.glob("movingai/*.scen"))
    ],
)
def test_every_row_of_a_published_scenario(path):
    printed = [line.split()[-1] for line in path.read_text().splitlines()[1:] if line.strip()]
    for found, cost in zip(
        rows("instances=grid", f"instances.path={path}", "check=path"), printed, strict=True
    ):
        assert found.cost == pytest.approx(
            float(cost), abs=max(10.0 ** -len(cost.partition(".")[2]), 1e-6), rel=0
        )
        assert (found.is_optimal, found.reopened) == (True, 0)
