"""The search for counterexamples, on errors that blind sampling misses."""

import numpy as np
import pandas as pd
import pytest

import harness
from harness.domains.published import published
from tests.audit.commands import audit_row, audited
from tests.support import GOAL8, manhattan, play, tiles_of

GOAL15 = tuple(range(16))


def distances(boards):
    """Manhattan distance toward 0 1 2 ..., for an array of boards."""
    cells = np.arange(16)
    steps = abs(boards // 4 - cells // 4) + abs(boards % 4 - cells % 4)
    return (steps * (boards > 0)).sum(axis=1)


def gaps(stacks):
    plated = np.column_stack([stacks, np.full(len(stacks), stacks.shape[1] + 1)])
    return (abs(np.diff(plated)) > 1).sum(axis=1)


def searched(h, problem, **settings):
    settings |= {"heuristic.batch": True}
    return harness.audit_heuristic(lambda states, _: h(states), problem, settings=settings)


@pytest.mark.parametrize(
    "is_wrong",
    [
        lambda boards: distances(boards) >= 50,
        lambda boards: (boards[:, [7, 13, 1]] == [9, 2, 14]).all(axis=1),
    ],
    ids=["far out", "three given tiles"],
)
def test_an_overestimate_by_1_is_found_with_its_path(is_wrong):
    found = searched(lambda boards: distances(boards) + is_wrong(boards), "korf100")
    example = found.inadmissible_example
    assert play(example.state, 4, example.path) == GOAL15
    assert len(example.path) == manhattan(example.state, GOAL15) < example.h
    assert found.admissible is False and found.consistent is False


def test_an_overestimate_on_pancakes():
    def h(stacks):
        return gaps(stacks) + (gaps(stacks) >= 15) * (stacks[:, 3] == 7)

    example = searched(h, "pancake", **{"instances.size": 16}).inadmissible_example
    stack, flips = example.state, [*map(int, example.path.split())]
    for flip in flips:
        stack = stack[:flip][::-1] + stack[flip:]
    assert stack == tuple(range(1, 17)) and len(flips) < h(np.array([example.state]))[0]


def test_an_admissible_heuristic_that_is_inconsistent_is_not_accused():
    found = searched(lambda b: distances(b) * (b[:, 5] % 3 > 0), "korf100", samples=10_000)
    assert (found.admissible, found.consistent) == (None, False)
    assert found.tight_to >= 40 and f"more than {found.tight_to:.0f} from the goal" in str(found)


def test_a_limit_keeps_what_the_search_found():
    calls = []

    def h(boards):
        calls.append(len(boards))
        if sum(calls) > 20_000:
            raise MemoryError
        return distances(boards) + 2 * (distances(boards) >= 30)

    found = searched(h, "korf100")
    assert (found.status, found.admissible) == ("memory_limit", False)
    assert play(found.inadmissible_example.state, 4, found.inadmissible_example.path) == GOAL15


@pytest.mark.thorough
def test_export_gives_the_published_lengths_of_korfs_puzzles():
    audited(
        "instances=korf100",
        "instances.only=[12,42,55,79]",
        "method=sampled",
        "samples=100",
        "export=k.csv",
    )
    data = pd.read_csv("k.csv")
    assert [
        (tiles_of(state), h_star) for state, h_star in data[["state", "h_star"]][:4].values
    ] == [
        (tiles_of(row["tiles"]), int(row["optimal_length"]))
        for row in published("korf100")
        if row["id"] in ("12", "42", "55", "79")
    ]
    assert data["state"].is_unique and not (data["h"] > data["h_star"]).any()


@pytest.mark.parametrize(
    ("h", "hint"),
    [
        (lambda board, goal: sum(a != b for a, b in zip(board, goal, strict=True)), "the blank"),
        (lambda board, _: manhattan(board, tuple(range(9))), "instances.goal=blank_first"),
        (lambda board, _: manhattan(board, (8, 7, 6, 5, 4, 3, 2, 1, 0)), "0 at 876/543/210"),
        (lambda board, goal: 2 * manhattan(board, goal), None),
        (lambda board, goal: manhattan(board, goal) + (board != GOAL8), None),
        (lambda board, goal: manhattan(board, goal) + 1, None),
    ],
)
def test_a_well_known_mistake_is_named(h, hint):
    found = harness.audit_heuristic(h)
    assert found.admissible is False
    assert hint in str(found) if hint else found.hint is None


def test_the_blank_is_noticed_on_a_large_board():
    assert (
        "blank"
        in audit_row("instances=korf100", "heuristic=manhattan_with_blank", "samples=100")["hint"]
    )
