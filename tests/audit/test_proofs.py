"""Proofs as the audit gives them, against the exhaustive audit."""

import random
from math import inf

import pytest

import harness
from harness.errors import InputError, UserCodeError
from tests.audit.commands import audit_row, audited
from tests.support import play, slides

SMALL = {"instances.width": 3, "instances.height": 2}


def misplaced(board, goal):
    return sum(tile not in (0, own) for tile, own in zip(board, goal, strict=True))


def halved(board, goal):
    return misplaced(board, goal) / 2


def jumpy(board, goal):
    """Admissible, but not consistent."""
    return misplaced(board, goal) if board[1] % 2 else 0


def rarely_high(board, goal):
    return misplaced(board, goal) + 200 * (board[:8] == (9, 14, 3, 12, 7, 1, 15, 6))


def rarely_raises(board, goal):
    return misplaced(board, goal) // (board[:8] != (9, 14, 3, 12, 7, 1, 15, 6))


def nearly_whole(board, goal):
    """Consistent. Rounding takes 4 less this for noise, but not 3 less this."""
    return max(misplaced(board, goal) - 2.0**-44 * 0.875, 0)


def random_heuristic(lots, may_nest=True):
    if may_nest and lots.random() < 0.5:
        settings = {"kind": "max", "of": [random_heuristic(lots, False) for _ in range(2)]}
    elif lots.random() < 0.5:
        settings = {
            "kind": lots.choice(["zero", "manhattan", "linear_conflict", "manhattan_with_blank"])
        }
    else:
        settings = {
            "kind": "python",
            "function": lots.choice([misplaced, halved, jumpy, nearly_whole]),
        }
    return settings | {
        "scale": lots.choice([1, 1, 1, 0.5, 0.7, 1.2]),
        "round": lots.choice([None, None, "up", "down"]),
    }


def verdicts(heuristic, against, method):
    settings = SMALL | {"method": method} | ({"samples": 10} if method == "proof" else {})
    found = harness.audit_heuristic(heuristic, "tiles", against=against, settings=settings)
    return found.admissible, found.consistent, found.dominates


def test_no_proof_disagrees_with_the_exhaustive_audit():
    proofs = 0
    for lots in map(random.Random, range(40)):
        pair = random_heuristic(lots), random_heuristic(lots)
        for claim, truth in zip(
            verdicts(*pair, "proof"), verdicts(*pair, "exhaustive"), strict=True
        ):
            assert claim in (truth, None), pair
            proofs += claim is True
    assert proofs >= 20


@pytest.mark.parametrize("method", ["proof", "exhaustive"])
def test_rounding_can_make_a_consistent_function_inconsistent(method):
    assert verdicts(nearly_whole, None, method)[1] is True
    assert not verdicts(
        {"kind": "python", "function": nearly_whole, "round": "down"}, None, method
    )[1]


@pytest.mark.parametrize(
    "overrides",
    [
        ["instances=korf100", "against=misplaced", "samples=100"],
        [
            "instances=korf100",
            "heuristic.scale=0.7",
            "heuristic.round=up",
            "against=zero",
            "method=proof",
        ],
        [
            "instances=korf100",
            "heuristic=max",
            "heuristic.of=[misplaced,manhattan]",
            "against=misplaced",
            "method=proof",
        ],
        ["instances=pancake", "instances.size=14", "against={kind:gap,k:2}", "method=proof"],
    ],
)
def test_the_built_in_formulas_are_proved(overrides):
    row = audit_row(*overrides)
    assert [row[key] for key in ("method", "admissible", "consistent", "dominates")] == [
        "proof",
        True,
        True,
        True,
    ]


def test_the_solver_finds_what_is_wrong_for_eight_given_tiles():
    found = harness.audit_heuristic(rarely_high, "korf100", settings={"samples": 100})
    over, arc = found.inadmissible_example, found.inconsistent_example
    assert play(over.state, 4, over.path) == tuple(range(16)) and len(over.path) < over.h < inf
    assert arc.successor.state in dict(slides(arc.state, 4)).values()
    assert (found.admissible, found.consistent) == (False, False)


def test_the_solver_finds_a_rare_exception():
    with pytest.raises(UserCodeError, match="ZeroDivisionError"):
        harness.audit_heuristic(rarely_raises, "korf100", settings={"method": "proof"})


def test_an_inconsistent_heuristic_leaves_admissibility_to_the_search():
    found = harness.audit_heuristic(jumpy, "korf100", settings={"method": "proof", "samples": 100})
    assert (found.admissible, found.consistent) == (None, False) and found.searched


def test_what_cannot_be_translated_is_searched():
    calls = []

    def counted(board, goal):
        calls.append(board)
        return 0

    found = harness.audit_heuristic(counted, "korf100", settings={"samples": 100})
    assert (found.method, found.admissible) == ("sampled", None) and found.searched
    assert f"test_proofs.py, line {counted.__code__.co_firstlineno + 1}" in str(found)


def test_there_are_no_proofs_on_graphs():
    with pytest.raises(InputError, match="tiles and pancakes"):
        audited("instances=romania", "method=proof")
