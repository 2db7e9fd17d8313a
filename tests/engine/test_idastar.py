"""IDA*'s counts are those of the plain recursive search, however it is run."""

from dataclasses import replace

import pytest

from harness.domains.published import published
from harness.engine.depth_first import subtrees
from harness.engine.depth_first import thresholds as deepening
from tests.support import GOAL8, manhattan, play, row, rows, slides, tiles_of, write

EASY = [each for each in published("korf100") if int(each["idastar_generated"]) < 20_000_000]


def plain_idastar(start, goal, h):
    """The moves, and how many nodes were expanded and generated."""
    expanded, generated, beyond = 0, 0, [h(start)]

    def visit(board, parent, moves, threshold):
        nonlocal expanded, generated
        if len(moves) + h(board) > threshold:
            return beyond.append(len(moves) + h(board))
        if board == goal:
            return moves
        expanded += 1
        for name, child in slides(board, 3):
            if child != parent:
                generated += 1
                if (found := visit(child, board, moves + name, threshold)) is not None:
                    return found
        return None

    while True:
        threshold, beyond = min(beyond), []
        if (moves := visit(start, None, "", threshold)) is not None:
            return moves, expanded, generated


@pytest.mark.parametrize("workers", [1, 2])
def test_korfs_counts(workers):
    only = ",".join(each["id"] for each in EASY)
    found = rows(
        "algo=idastar", "instances=korf100", f"instances.only=[{only}]", f"workers={workers}"
    )
    assert len(found) > 20
    for ours, korfs in zip(found, EASY, strict=True):
        assert (ours.length, ours.generated, ours.h_start) == tuple(
            int(korfs[name]) for name in ("optimal_length", "idastar_generated", "manhattan")
        )
        assert play(tiles_of(korfs["tiles"]), 4, ours.moves) == tuple(range(16))


@pytest.mark.parametrize("scale", [1, 3])
def test_blocks_change_no_count_even_where_h_overestimates(scale):
    for ours in rows(
        "algo=idastar", f"heuristic.scale={scale}", "instances.only=[1,9,20,26,27,28]"
    ):
        plain = plain_idastar(
            tiles_of(ours.start), GOAL8, lambda board: scale * manhattan(board, GOAL8)
        )
        assert (ours.moves, ours.expanded, ours.generated) == plain


@pytest.mark.parametrize(
    "settings",
    [
        ("heuristic=misplaced",),
        ("heuristic=manhattan_with_blank",),
        ("heuristic=gaschnig", "depth_bound=27"),
    ],
)
def test_sharing_an_iteration_changes_no_count(settings, monkeypatch):
    for module in (deepening, subtrees):
        monkeypatch.setattr(module, "WORTH_SHARING", 20)
    alone, shared = (
        rows("algo=idastar", *settings, "instances.count=29", "reuse=false", f"workers={n}")
        for n in (1, 2)
    )
    varying = "seconds", "cpu_seconds", "solution_seconds", "finished", "peak_stored", "workers"
    blank = dict.fromkeys(varying, 0)
    assert [replace(each, **blank) for each in alone] == [replace(each, **blank) for each in shared]


def test_an_expansion_limit_falls_exactly_where_it_would_node_by_node():
    instance = "algo=idastar", "instances=korf100", "instances.only=12", "reuse=false"
    needed = row(*instance).expanded
    assert row(*instance, f"limits.expansions={needed}").status == "solved"
    short = row(*instance, f"limits.expansions={needed - 1}")
    assert (short.status, short.expanded) == ("expansion_limit", needed - 1)


def test_no_table_of_duplicates_hides_the_best_path():
    assert row("algo=idastar", "instances=tiles", "instances.start=712/504/386").length == 18


def test_a_fractional_h_adds_no_iterations():
    write(
        "noisy.py",
        "from tests.support import manhattan\n"
        "def h(s, g): return max(0, manhattan(s, g) - hash(s) % 499 / 1000)",
    )
    found = row(
        "algo=idastar", "instances=tiles", "instances.start=780/654/123", "heuristic=noisy.py:h"
    )
    assert found.length == 26
    assert found.iterations <= 8
