import csv
import io
import logging
import os
import shutil
import subprocess
import sys
from itertools import combinations, pairwise
from pathlib import Path
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pytest
from matplotlib import font_manager
from matplotlib.image import imread

import harness
from harness.config.grids import Invocation
from harness.errors import InputError
from harness.trace.__main__ import run
from harness.trace.record.tracer import trace_instance
from harness.trace.render import fonts
from harness.trace.render.documents import latex, markdown
from harness.trace.render.graph_layout import places
from harness.trace.render.graph_picture import graph_picture
from harness.trace.render.picture import TALLEST, WIDEST, captioned_picture
from harness.trace.render.shapes import MONO, SANS, Box, Text

CITIES = ("algo=ucs", "instances=five_cities")


def texts_in(svg):
    elements = ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")
    return "".join(element.text for element in elements)


def test_the_command_prints_the_table_and_writes_only_under_results(tmp_path):
    board = ["instances=tiles", "instances.start=283/164/705", "instances.goal=spiral"]
    done = subprocess.run(
        [sys.executable, "-m", "harness.trace", "algo=astar", "heuristic=misplaced", *board],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(Path(harness.__file__).parent.parent)},
        capture_output=True,
        text=True,
        check=True,
    )
    assert "283/104/765[1 3 4]" in done.stdout
    assert "Solved: cost 5" in done.stdout
    files = [file.relative_to(tmp_path) for file in tmp_path.rglob("*.*")]
    names = {"trace.html", "tree.png", "tree.svg", "tree.dot", "table.tex", "table.md"}
    assert {file.name for file in files} == names
    assert all(f"wrote {file}" in done.stdout and file.parts[0] == "results" for file in files)


def test_json_has_a_row_for_each_step(command):
    rows = command(*CITIES, "format=json").rows
    assert [row["node"] for row in rows] == [None, *"ACBDE"]
    assert rows[4]["open"] == [{"node": "E", "g": 8, "h": None, "f": None}]
    assert {(row["status"], row["cost"], row["cut_after"]) for row in rows} == {("solved", 8, None)}


def test_every_output_says_that_the_trace_is_cut(command):
    output = command(*CITIES, "steps=2")
    files = "trace.html", "tree.svg", "tree.dot", "table.tex", "table.md"
    for text in output.text, *map(output.read, files):
        assert "cut after step 2" in text
    assert "Solved: cost 8" in output.text
    assert [row["cut_after"] for row in command(*CITIES, "steps=2", "format=json").rows] == [2] * 3


def test_a_goal_tree_that_a_limit_stopped_claims_no_failure(command):
    text = command("algo=gps", "instances=hanoi", "instances.size=4", "limits.expansions=3").text
    assert "where the search reached its limit" in text
    assert "4AC" in text
    assert "fail" not in text


def test_a_trace_that_just_fits_is_not_cut(command):
    assert "is cut" not in command(*CITIES, "steps=5").text


def test_the_first_of_several_instances_is_traced_and_named(command):
    assert "first of" in command("heuristic=misplaced", "steps=1").text
    picked = command("heuristic=misplaced", "steps=1", "instances.only=7").text
    assert "instance 7" in picked
    assert "first of" not in picked


@pytest.mark.parametrize("override", ["steps=0", "steps=many", "stepz=3", "format=judge"])
def test_bad_options_are_refused_by_name(command, override):
    with pytest.raises(InputError, match=override.partition("=")[0]):
        command(*CITIES, override)


def test_a_sweep_of_steps_is_refused():
    with pytest.raises(InputError, match="steps cannot be swept"):
        run(Invocation("trace", [*CITIES, "steps=1,2"], multirun=True), io.StringIO())


def test_a_failing_heuristic_is_reported(command, tmp_path):
    (tmp_path / "mine.py").write_text("def h(state, goal):\n    raise KeyError('lost')\n")
    with pytest.raises(InputError, match="lost"):
        command("instances=five_cities", f"heuristic={tmp_path}/mine.py:h")


def test_a_long_search_is_drawn_within_bounds_and_without_overlaps(traced):
    picture = captioned_picture(traced("heuristic=misplaced", "instances.only=90", steps=300))
    shapes = [shape for group in picture.groups for shape in group.shapes]
    assert picture.width < WIDEST + 100
    assert picture.height < TALLEST + 250
    assert any("this picture stops at step" in getattr(shape, "text", "") for shape in shapes)
    frames = [shape for shape in shapes if isinstance(shape, Box) and shape.role == "frame"]
    assert len(frames) > 30
    for one, other in combinations(frames, 2):
        left, right = sorted([one, other])
        assert one.y != other.y or left.x + left.width < right.x


def test_a_long_run_of_leaves_is_drawn_as_one_box(command, graph):
    fan = [("S", f"leaf{number}", 5) for number in range(30)]
    drawn = texts_in(command("algo=ucs", *graph([*fan, ("S", "G", 1)])).read("tree.svg"))
    assert drawn.count("leaf") == 7
    assert "23 more" in drawn


def test_the_map_covers_the_search_beyond_the_cut(command, cell_of):
    maze = (
        "instances=mazes",
        "instances.width=21",
        "instances.start=[0,0]",
        "instances.goal=[20,20]",
    )
    cell = cell_of(*maze)
    trace, coverage = trace_instance(cell, cell.instances[0], steps=3)
    assert len(coverage.expanded["forward"]) == trace.row.expanded > 3
    assert (coverage.path[0], coverage.path[-1]) == ((0, 0), (20, 20))
    assert imread(command(*maze, "steps=3").folder / "map.png").std() > 0


def test_names_stay_text_in_svg_and_csv(command, hostile_graph, hostile_names):
    output = command(*hostile_graph, "format=csv")
    assert all(name in texts_in(output.read("tree.svg")) for name in hostile_names)
    nodes = [row["node"] for row in csv.DictReader(io.StringIO(output.text))]
    assert nodes[2:-1] == [name.replace("=", "'=") for name in hostile_names]


@pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz")
def test_graphviz_draws_names_as_they_are(command, hostile_graph, hostile_names):
    file = command(*hostile_graph).folder / "tree.dot"
    drawn = subprocess.run(["dot", "-Tsvg", file], capture_output=True, check=True).stdout
    assert all(name in texts_in(drawn) for name in hostile_names)


def test_the_table_as_markdown(command, traced, hostile_graph):
    assert "| 4 | expand | D\\[5\\] | E\\[8\\] | D, B, C, A | replaced: E\\[9\\] |" in (
        command(*CITIES, "format=markdown").text
    )
    assert "<" not in markdown(traced(*hostile_graph))


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs LaTeX")
def test_latex_tables_fit_an_article(traced, hostile_graph):
    traces = [
        traced(*hostile_graph),
        traced("heuristic=misplaced", "instances.only=90", steps=40),
        traced("algo=idastar", "instances=romania"),
        traced("algo=gps", "instances=monkey_bananas"),
    ]
    body = "\n".join(map(latex, traces))
    Path("paper.tex").write_text(
        f"\\documentclass{{article}}\\begin{{document}}\n{body}\\end{{document}}", encoding="utf-8"
    )
    done = subprocess.run(["pdflatex", "-halt-on-error", "paper.tex"], capture_output=True)
    assert done.returncode == 0
    assert b"Overfull" not in done.stdout


def test_a_graph_is_drawn_with_its_costs_and_h_and_nothing_overlaps(traced):
    picture = graph_picture(traced("instances=romania").graph)
    shapes = [shape for group in picture.groups for shape in group.shapes]
    texts = [shape.text for shape in shapes if isinstance(shape, Text)]
    assert texts[texts.index("Neamt") + 1] == "h=234"  # The search never meets it.
    assert "211" in texts
    boxes = [shape for shape in shapes if isinstance(shape, Box)]
    assert len(boxes) == 20 + 23
    for one, other in combinations(sorted(boxes), 2):
        is_above_or_below = one.y + one.height < other.y or other.y + other.height < one.y
        assert one.x + one.width < other.x or is_above_or_below


def test_a_graph_s_own_coordinates_are_used_even_if_some_are_the_same():
    x, y = places(3, np.array([[0, 1], [1, 2]]), 0, np.array([[5.0, 9], [7, 7], [7, 7]])).T
    assert x[0] < min(x[1:]) and y[0] < min(y[1:])
    assert np.hypot(x[1] - x[2], y[1] - y[2]) > 0.9


def test_of_a_large_graph_only_the_traced_part_is_drawn(traced, graph):
    names = ["S", *map(str, range(70)), "G"]
    chain = graph([(*pair, 1) for pair in pairwise(names)])
    assert [each.name for each in traced(*chain, steps=2).graph.vertices.values()] == names[:3]
    assert traced(*chain).graph is None


def test_trace_search_takes_what_solve_takes():
    h = {"S": 2, "A": 1, "G": 0}  # It has no value for X, which the search never meets.
    roads = nx.DiGraph([("S", "A"), ("A", "G"), ("X", "S")])
    search = harness.trace_search(roads, "S", "G", heuristic=lambda node: h[node], steps=2)
    assert [step["node"] for step in search.steps] == [None, "S", "A"]
    assert search.result.cost == 2
    assert "Order of expansion: S A ..." in repr(search)
    assert not [*Path().iterdir()]
    assert "h=2" in search.save("saved").with_name("graph.svg").read_text(encoding="utf-8")
    with pytest.raises(InputError, match="steps"):
        harness.trace_search("romania", steps=0)


def test_a_missing_font_costs_one_warning(command, hostile_graph, monkeypatch, caplog, recwarn):
    monkeypatch.setattr(font_manager, "get_font_names", lambda: [SANS, MONO])
    fonts.with_fallback.cache_clear()
    with caplog.at_level(logging.WARNING):
        command(*hostile_graph)
    fonts.with_fallback.cache_clear()
    assert [record.name for record in caplog.records] == [fonts.__name__]
    assert not [warning for warning in recwarn if "Glyph" in str(warning.message)]
