"""Exact distances equal published counts, and survive damage to their cache."""

import numpy as np
import pytest

import harness
from harness.domains.pancake.domain import pancake_domain
from harness.domains.published import published
from harness.domains.tiles.domain import tile_domain
from harness.engine.limits import UNLIMITED
from harness.exact.tables import cached_table
from tests.support import row, rows


def counts(domain, goal):
    return np.bincount(domain.distances((domain.pack(goal),), UNLIMITED).values).tolist()


@pytest.mark.parametrize(
    ("height", "width", "blank", "cell"),
    [
        (2, 3, "corner", 0),
        (2, 4, "corner", 7),
        (2, 5, "corner", 0),
        (3, 3, "corner", 8),
        (3, 3, "edge", 1),
        (3, 3, "centre", 4),
    ],
)
def test_sliding_puzzles(height, width, blank, cell):
    goal = list(range(1, width * height))
    goal.insert(cell, 0)
    figures = [
        each
        for each in published("sliding_distance_counts")
        if (each["rows"], each["cols"], each["goal_blank"]) == (str(height), str(width), blank)
    ]
    assert counts(tile_domain(width, height), goal) == [int(each["states"]) for each in figures]


@pytest.mark.parametrize("size", range(1, 11))
def test_pancakes(size):
    figures = [
        int(each["stacks"])
        for each in published("pancake_distance_counts")
        if each["n"] == str(size)
    ]
    assert counts(pancake_domain(size), range(1, size + 1)) == figures


def test_towers_of_hanoi():
    sizes = "instances.size=range(1,11)"
    four_pegs = rows("-m", "instances=hanoi", "instances.pegs=4", sizes, "heuristic=pdb")
    assert [(each.cost, each.optimal_cost) for each in four_pegs] == [
        (int(each["moves"]),) * 2 for each in published("hanoi4_frame_stewart")[1:11]
    ]
    assert [each.optimal_cost for each in rows("-m", "instances=hanoi", sizes)] == [
        2**n - 1 for n in range(1, 11)
    ]


@pytest.mark.parametrize(
    ("heuristic", "problem", "settings"),
    [
        ("gap", "pancake", {"instances.size": 7}),
        ("pdb", "hanoi", {"instances.size": 7, "instances.pegs": 4, "heuristic.discs": 3}),
        ("pdb", "hanoi", {"instances.size": 8}),
    ],
)
def test_their_heuristics_are_consistent(heuristic, problem, settings):
    found = harness.audit_heuristic(heuristic, problem, settings=settings)
    assert (found.admissible, found.consistent) == (True, True)
    assert 0 < found.mean_h < found.mean_h_star


def test_forty_pancakes_are_sorted():
    stacks = "instances=pancake", "instances.size=40", "instances.count=3"
    by_deepening = rows(*stacks, "algo=idastar")
    for found in by_deepening:
        stack = [*map(int, found.start.split())]
        for flip in map(int, found.moves.split()):
            stack[:flip] = stack[:flip][::-1]
        assert stack == list(range(1, 41))
    assert row(*stacks, "instances.only=1").cost == by_deepening[0].cost


@pytest.mark.parametrize(
    "damage",
    [lambda data: data[:-9], lambda data: b"", lambda data: data[:500] + b"\7" + data[501:]],
    ids=["cut", "empty", "changed"],
)
def test_a_damaged_table_is_built_again(damage, tmp_path, monkeypatch):
    monkeypatch.setenv("HARNESS_CACHE_DIR", str(tmp_path))
    builds = []

    def load():
        return cached_table(
            "t", np.uint8, lambda: builds.append(1) or np.ones(1000, np.uint8)
        ).sum()

    assert (load(), load(), len(builds)) == (1000, 1000, 1)
    (file,) = tmp_path.glob("tables/*")
    file.write_bytes(damage(file.read_bytes()))
    assert (load(), load(), len(builds)) == (1000, 1000, 2)
