"""Sliding tiles under search: shapes, goals, heuristics and sets."""

import random
from collections import Counter
from statistics import fmean

import pytest

import harness
from harness.domains.published import published
from tests.support import GOAL8, SAMPLES, needs_samples, play, row, rows, tile_distances, tiles_of


def board(text, *overrides):
    return row("instances=tiles", f"instances.start={text}", *overrides)


@pytest.mark.parametrize(("width", "height"), [(2, 2), (2, 3), (3, 2), (4, 2), (2, 4)])
def test_any_shape_toward_any_goal(width, height):
    goal = tuple(
        random.Random(width * height + width).sample(range(width * height), width * height)
    )
    shape = (
        "instances=random_tiles",
        f"instances.width={width}",
        f"instances.height={height}",
        "instances.count=20",
    )
    heuristics = "heuristic=zero,misplaced,manhattan,gaschnig,linear_conflict,pdb,perfect,patchy"
    for found in rows(
        "-m", *shape, f"instances.goal={' '.join(map(str, goal))}", "algo=astar,mm", heuristics
    ):
        assert (
            found.cost == found.optimal_cost == tile_distances(goal, width)[tiles_of(found.start)]
        )
        assert play(tiles_of(found.start), width, found.moves) == goal
        assert found.admissibility_violations == 0


@pytest.mark.parametrize("name", ["linear_conflict", "pdb"])
@pytest.mark.parametrize(("width", "height"), [(3, 3), (2, 5), (5, 2), (4, 3), (4, 5)])
def test_estimates_by_the_move_or_the_block_equal_those_made_afresh(name, width, height):
    search = (
        "algo=idastar",
        "check=path",
        "instances=random_tiles",
        f"instances.width={width}",
        f"instances.height={height}",
        "instances.scramble=40",
        "instances.count=5",
    )
    quick = rows(*search, f"heuristic={name}")
    afresh = rows(*search, "heuristic=max", f"heuristic.of=[{name},zero]")
    assert [(each.generated, each.moves) for each in quick] == [
        (each.generated, each.moves) for each in afresh
    ]
    assert all(each.moves for each in quick)


def test_the_same_loops_serve_the_24_puzzle():
    shape = (
        "instances=random_tiles",
        "instances.width=5",
        "instances.scramble=18",
        "instances.count=4",
    )
    by_breadth = [each.length for each in rows(*shape, "algo=bidirectional_bfs")]
    found = rows("-m", *shape, "algo=astar,idastar", "heuristic=manhattan,linear_conflict")
    assert [each.length for each in found] == 4 * by_breadth
    assert {play(tiles_of(each.start), 5, each.moves) for each in found} == {(*range(1, 25), 0)}


def test_published_24_puzzles_have_their_manhattan_distances():
    found = rows("algo=idastar", "instances=korf_felner24", "limits.expansions=1")
    assert [each.h_start for each in found] == [
        int(each["manhattan_computed"]) for each in published("korf_felner_24")
    ]


@pytest.mark.slow
def test_all_8_puzzles():
    found, distances = rows("instances=puzzle8_all"), tile_distances(GOAL8, 3)
    assert {tiles_of(each.start): each.cost for each in found} == distances
    assert round(fmean(each.cost for each in found), 4) == 21.9724
    assert {(each.admissibility_violations, each.consistency_violations) for each in found} == {
        (0, 0)
    }


def test_puzzle8_is_spread_over_all_lengths_and_grows_by_adding():
    found = rows()
    lengths = Counter(each.length for each in found)
    assert (sorted(lengths), max(lengths.values())) == (list(range(1, 32)), 4)
    assert len({each.start for each in found}) == 100
    assert [each.start for each in rows("instances.count=130")[:100]] == [
        each.start for each in found
    ]


def test_the_blank_is_not_counted():
    assert {
        board("123/456/708", f"heuristic={name}").h_start for name in ("misplaced", "manhattan")
    } == {1}


def test_conflicts_are_not_counted_by_pair():
    found = board("780/654/123", "heuristic=linear_conflict")
    assert (found.h_start, found.cost) == (24, 26)


def test_parity():
    assert board("1 2 3 4 5 6 7 8 9 10 11 0 13 14 15 12").length == 1
    assert board("123/804/765", "instances.goal=123/804/765").length == 0
    for text in ("213/456/780", "2 1 3 4 5 6 7 8 9 10 11 12 13 14 15 0"):
        for algo in ("astar", "idastar", "bfs"):
            assert (board(text, f"algo={algo}").status, board(text, f"algo={algo}").expanded) == (
                "unsolvable",
                0,
            )
    assert "instances.goal=spiral" in board("283/164/705").message


def test_pattern_databases_solve_korfs_100():
    found = rows("algo=idastar", "heuristic=pdb", "instances=korf100")
    assert [each.length for each in found] == [
        int(each["optimal_length"]) for each in published("korf100")
    ]


@pytest.mark.parametrize("goal", ["blank_last", "spiral", "102/345/678", "120/345/678"])
@pytest.mark.parametrize("partition", ["4-4", "2-3-3", [[8, 1, 4], [2, 6]]], ids=str)
def test_pattern_databases_lie_between_manhattan_and_the_truth(goal, partition):
    found = harness.audit_heuristic(
        {"kind": "pdb", "partition": partition}, goal=goal, against="manhattan"
    )
    assert (found.admissible, found.dominates) == (True, True)
    assert found.greater > 0


def test_one_pattern_of_all_the_tiles_is_exact():
    found = harness.audit_heuristic({"kind": "pdb", "partition": 8}, against="perfect")
    assert found.equal == 181_440


@needs_samples
@pytest.mark.parametrize(
    ("name", "goal", "lengths"),
    [
        ("princeton_puzzle04.txt", "blank_last", [4]),
        ("princeton_puzzle4x4-unsolvable.txt", "blank_last", [None]),
        ("poj1077_sample.in", "blank_last", [19]),
        ("hihocoder1312_sample.in", "blank_last", [0, None, 25]),
        ("school42_pdf_example_1.txt", "spiral", [15]),
        ("columbia_edx_comma.txt", "blank_first", [3]),
        (
            "korf100_with_ids_crlf.txt",
            "blank_first",
            [int(each["optimal_length"]) for each in published("korf100")],
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_peoples_boards(name, goal, lengths):
    found = rows(
        "algo=idastar",
        "heuristic=pdb",
        "instances=tiles",
        f"instances.path={SAMPLES / 'tiles' / name}",
        f"instances.goal={goal}",
    )
    assert [each.length for each in found] == lengths


@needs_samples
def test_a_spiral_15_puzzle():
    found = row(
        "algo=weighted_astar",
        "instances=tiles",
        f"instances.path={SAMPLES / 'tiles/school42_4s1.txt'}",
        "instances.goal=spiral",
    )
    assert play(tiles_of(found.start), 4, found.moves) == (
        1,
        2,
        3,
        4,
        12,
        13,
        14,
        5,
        11,
        0,
        15,
        6,
        10,
        9,
        8,
        7,
    )
