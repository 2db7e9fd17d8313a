"""Proofs and refutations, against brute force and the literature."""

import runpy
from collections import Counter
from pathlib import Path

import pytest

from harness.translation import StateShape, formula, prove_consistent, prove_dominates, translate
from tests.support import ROOT
from tests.translation import oracles, samples
from tests.translation.mutations import check_mutant

FIFTEEN, KORFS_GOAL = StateShape.tiles(4, 4), tuple(range(16))
FIVE, GOAL = StateShape.tiles(3, 2), (1, 2, 3, 4, 5, 0)
manhattan = formula("manhattan", FIFTEEN)
small_manhattan = formula("manhattan", FIVE)


def on_fifteen(function):
    return translate(formula(function, FIFTEEN) or function, FIFTEEN, KORFS_GOAL)


def conflicts(name):
    text = (ROOT / "examples/conflicts.py").read_text(encoding="utf-8")
    Path("conflicts.py").write_text(text.replace("WIDTH = 3", "WIDTH = 4"), encoding="utf-8")
    return runpy.run_path(str(Path("conflicts.py").resolve()))[name]


def assert_breaks(result, function):
    assert (result.status, result.fault) == ("refuted", "move")
    assert result.successor in oracles.successors(result.state, 4)
    assert function(result.state, KORFS_GOAL) > function(result.successor, KORFS_GOAL) + 1
    tiles = [tile for tile in result.state if tile]
    inversions = sum(a > b for at, a in enumerate(tiles) for b in tiles[at:])
    assert (inversions + result.state.index(0) // 4) % 2 == 0


def test_leavers_is_proved_and_pairwise_is_refuted():
    leavers, pairwise = on_fifteen(conflicts("leavers")), conflicts("pairwise")
    assert prove_consistent(leavers, 300).status == "proved"
    assert prove_dominates(leavers, on_fifteen("manhattan"), 300).status == "proved"
    assert_breaks(prove_consistent(on_fifteen(pairwise), 300), pairwise)


@pytest.mark.parametrize("name", ["misplaced", "manhattan", "linear_conflict"])
def test_the_built_in_formulas_are_proved(name):
    assert prove_consistent(on_fifteen(name), 300).status == "proved"


@pytest.mark.parametrize("name", ["misplaced_with_blank", "manhattan_with_blank"])
def test_counting_the_blank_is_refuted(name):
    assert_breaks(prove_consistent(on_fifteen(name), 300), formula(name, FIFTEEN))


@pytest.mark.parametrize("k", [0, 2])
def test_gap_is_proved_on_forty_pancakes(k):
    shape = StateShape.pancakes(40)
    gap = translate(formula("gap", shape), shape, range(1, 41), {"k": k})
    assert prove_consistent(gap, 300).status == "proved"


def test_a_mistake_that_needs_eight_tiles_in_eight_cells_is_found():
    def rarely_wrong(state, goal):
        return manhattan(state, goal) + 2 * (state[::2] == (9, 3, 14, 7, 1, 12, 5, 10))

    assert_breaks(prove_consistent(on_fifteen(rarely_wrong), 300), rarely_wrong)


@pytest.mark.parametrize(
    ("board", "status"), [((2, 1, 3, 4, 5, 0), "proved"), ((2, 3, 1, 4, 5, 0), "refuted")]
)
def test_only_solvable_boards_count(board, status):
    def too_high(state, goal):
        return small_manhattan(state, goal) + 9 * (state == board)

    def raising(state, goal):
        return small_manhattan(state, goal) // (state != board)

    for function, fault in [(too_high, "move"), (raising, "raises")]:
        result = prove_consistent(translate(function, FIVE, GOAL), 300)
        assert (result.status, result.fault) == (status, fault if status == "refuted" else None)


def test_h_must_be_zero_at_the_goal():
    result = prove_consistent(translate(lambda state, goal: 1, FIVE, GOAL), 300)
    assert (result.status, result.fault, result.state) == ("refuted", "goal", GOAL)


def test_a_smaller_heuristic_does_not_dominate():
    result = prove_dominates(on_fifteen("misplaced"), on_fifteen("manhattan"), 300)
    assert (result.status, result.fault) == ("refuted", "smaller")
    assert result.values[0] < result.values[1] == manhattan(result.state, KORFS_GOAL)


@pytest.mark.parametrize(
    "function",
    [lambda s, g: manhattan(s, g) * 0.75, lambda s, g: min(manhattan(s, g), 20)],
)
def test_functions_of_a_long_sum_are_proved(function):
    assert prove_consistent(on_fifteen(function), 300).status == "proved"


def test_what_cannot_be_settled_is_undecided():
    for translation, seconds, reason in [
        (on_fifteen("manhattan"), 0, "more than 0 s"),
        (translate(lambda s, g: 0, StateShape.hanoi(3, 3), (2, 2, 2)), 9, "only for sliding"),
        (translate(lambda s, g: small_manhattan(s, g) * (1 + 1e-15), FIVE, GOAL), 99, "rounding"),
        (translate(samples.straight_lines, StateShape.tiles(3, 4), range(12)), 9, "floating"),
    ]:
        result = prove_consistent(translation, seconds)
        assert result.status == "undecided" and reason in result.reason


@pytest.mark.parametrize(("board", "count"), [("3x2", 20), ("pancakes", 8)])
def test_mutants_get_the_verdicts_of_brute_force(board, count, tmp_path):
    found = Counter(
        status for seed in range(count) for status in check_mutant(seed, board, tmp_path, 1)
    )
    assert found["proved"] and found["refuted"]
