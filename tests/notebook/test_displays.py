import pickle
import re
from dataclasses import asdict

import networkx as nx
import pytest

import harness
from harness.config.options import GROUPS, choices

HOSTILE = "<script>$x$\x1b"


def boards(result):
    """The tiles of each board that is drawn, with a 0 for the blank."""
    tiles = "".join(tile or "0" for tile in re.findall(r">(\d*)</span>", result._repr_html_()))
    return re.findall(".{9}", tiles)


def test_a_solution_shows_each_board_and_marks_the_tile_that_moved():
    solution = harness.solve("123/456/078")
    assert boards(solution) == ["123456078", "123456708", "123456780"]
    assert re.findall(r"rgba\(240[^>]*>(\d)", solution._repr_html_()) == ["7", "8"]
    assert repr(solution) == (
        "Solution(status='solved', algo='astar', heuristic='manhattan', cost=2.0, length=2, "
        "expanded=2)"
    )


def test_a_long_path_is_shown_without_its_middle():
    page = harness.solve(nx.path_graph(100), 0, 99)._repr_html_()
    assert re.findall(r'left">(\d+)<', page) == [*map(str, [*range(20), *range(80, 100)])]
    assert "60 more" in page


def test_a_grid_s_solution_shows_its_map_and_can_still_be_copied():
    solution = harness.solve("mazes", settings={"instances.only": 1})
    assert "data:image/png" in solution._repr_html_()
    assert pickle.loads(pickle.dumps(solution)) == solution
    assert asdict(solution)["path"] == solution.path


@pytest.mark.parametrize(
    ("board", "settings", "sentence"),
    [
        ("213/456/780", {}, "There is no solution."),
        ("123/456/078", {"limits.expansions": 1}, "The search stopped at its expansion limit."),
    ],
)
def test_a_search_without_a_path_says_why(board, settings, sentence):
    assert sentence in harness.solve(board, settings=settings)._repr_html_()


def test_an_audit_draws_the_boards_of_its_counterexamples():
    audit = harness.audit_heuristic("misplaced_with_blank")
    arc = audit.inconsistent_example
    examples = audit.inadmissible_example, arc, arc.successor
    assert boards(audit) == [each.text.replace("/", "") for each in examples]
    assert "<strong>NOT admissible</strong>" in audit._repr_html_()
    assert repr(audit).endswith("admissible=False, consistent=False)")


def test_names_stay_text():
    graph = nx.DiGraph([(HOSTILE, "G")])
    audit = harness.audit_heuristic(lambda node: 5 * (node == HOSTILE), graph, "G")
    search = harness.audit_algorithm(lambda problem: [HOSTILE], graphs=5)
    for result in harness.solve(graph, HOSTILE, "G"), audit, search:
        page = result._repr_html_()
        assert "&lt;script&gt;$x$" in page
        assert "<script" not in page and "\x1b" not in page


@pytest.mark.parametrize("group", GROUPS)
def test_each_name_is_an_attribute(group):
    names = getattr(harness.names, group)
    assert [getattr(names, each) for each in dir(names) if each[0] != "_"] == [*choices(group)]
