"""What a run prints for people."""

import io
from dataclasses import replace

import pytest

from harness.cli.summary import summary
from harness.formats.output import write_csv
from harness.results.columns import Rows
from tests.support import results, write

GRAPH = "instances=graph", "instances.path=g.csv", "instances.start=S", "instances.goal=G"
TOWNS = "instances=romania", "instances.start=null", "instances.count=4"


def printed(*overrides):
    return summary(results(*overrides))


def with_rows_changed(result, **changes):
    return replace(result, rows=Rows.of(replace(row, **changes) for row in result.rows))


@pytest.mark.parametrize("more", [(), ("instances.start=null",), ("-m", "algo=astar,ucs")])
def test_escape_codes_are_shown_as_text(more):
    write("g.csv", "S,\x1b[2Jx,1\n\x1b[2Jx,G,1\n")
    text = printed(*GRAPH, 'heuristic.name="\x1b]0;h"', *more)
    assert "\x1b" not in text
    assert r"\x1b]0;h" in text
    assert more or r"S -> \x1b[2Jx -> G" in text


@pytest.mark.parametrize(
    ("h", "is_clean"), [("0", True), ("9", False), ("2 * (state == 'S')", False)]
)
def test_no_violation_is_claimed_only_where_there_is_none(h, is_clean):
    write("g.csv", "S,A,1\nA,G,1\n")
    write("mine.py", f"def h(state, goal): return {h}")
    for heuristics in ("mine.py:h", "zero,mine.py:h"):
        text = printed("-m", *GRAPH, f"heuristic={heuristics}")
        assert ("No violation was seen" in text) == is_clean


def test_a_row_s_message_is_shown_in_every_form_of_summary():
    (result,) = results(*TOWNS)
    result = with_rows_changed(result, message="the backward search used h = 0")
    for shown in ([result], [result, result], [replace(result, rows=result.rows.where([0]))]):
        assert "the backward search used h = 0" in summary(shown)


def test_how_a_file_was_read_is_said_once():
    write("g.csv", "S,A,1\nA,G,1\n")
    found = results("-m", *GRAPH, "algo=astar,ucs")
    for result in found:
        result.cell.loaded = result.cell.loaded._replace(notes=("g.csv has 3 nodes.",))
    assert summary(found).count("g.csv has 3 nodes.") == 1


def test_the_best_path_before_a_limit_is_shown():
    (result,) = results(*TOWNS)
    result = with_rows_changed(result, status="time_limit", cost=450)
    assert "450 (the best path" in summary([replace(result, rows=result.rows.where([0]))])
    for shown in ([result], [result, result]):
        assert "4 had found a path, of mean cost 450" in summary(shown)


def test_times_from_another_cpu_are_left_out():
    (result,) = results(*TOWNS)
    here = with_rows_changed(result, seconds=111)
    there = with_rows_changed(result, seconds=222, cpu="another", finished=0)
    text = summary([here, there])
    assert ("444.000" in text, "888" in text, "other CPUs" in text) == (True, False, True)


@pytest.mark.parametrize(("is_terminal", "expected"), [(True, r"\x1b[2J"), (False, "\x1b[2J")])
def test_csv_is_exact_in_a_file_and_harmless_on_a_terminal(is_terminal, expected):
    out = io.StringIO()
    out.isatty = lambda: is_terminal
    write_csv([{"start": "\x1b[2J"}], ["start"], out)
    assert out.getvalue() == f"start\n{expected}\n"
