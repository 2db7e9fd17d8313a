"""A heuristic is taken as it is written, or refused. It is never handed the wrong type."""

import logging
import sys
from pathlib import Path

import pytest

import harness
from harness import InputError
from harness.domains.estimates import builtin_heuristic
from tests.support import GOAL8, manhattan, row, write

BOARD = "instances=tiles", "instances.start=780/654/123", "limits.expansions=0", "check=path"
MISPLACED = 7  # on that board
PRELUDE = """
import numpy as np
FLAT = (1, 2, 3, 4, 5, 6, 7, 8, 0)
ROWS = [[1, 2, 3], [4, 5, 6], [7, 8, 0]]
CELLS = [(r, c) for r in range(3) for c in range(3)]
def count(a, b): return sum(t not in (0, u) for t, u in zip(a, b))
"""


def on_board(name, *overrides):
    return row(*BOARD, f"heuristic={name}", *overrides)


def on_lambda(code, *overrides):
    write("mine.py", f"{PRELUDE}h = lambda {code}\n")
    return on_board("mine.py:h", *overrides)


@pytest.mark.parametrize(
    ("code", "way"),
    [
        ("s, g: count(s, g)", "(state, goal) on tuples"),
        ("s: count(s, FLAT)", "(state) on tuples"),
        ("s, n=3: count(s, FLAT) * n // 3", "(state) on tuples"),
        ("goal, s: count(s, goal) * (goal == FLAT)", "(goal, state) on tuples"),
        ("s, g: 7 * (s != g)", "on tuples"),
        ("s, g: 0 if s == g else count(s, g)", "on tuples"),
        ("s, g: sum(t not in (0, '_', None, u) for t, u in zip(s, g))", "on tuples"),
        ("s, g: count(s.copy(), g)", "on lists"),
        ("s: count(s, FLAT) + 50 * (s == list(FLAT))", "on lists"),
        ("s: count(s, FLAT) + 50 * (s[:3] == [1, 2, 3])", "on lists"),
        ("s, g: sum(s[r][c] not in (0, g[r][c]) for r, c in CELLS)", "on lists of rows"),
        ("s: sum(map(count, s, ROWS))", "on lists of rows"),
        ("s: 1 + 2 * sum(a != b for a, b in zip(s, ROWS))", "on lists of rows"),
        ("s: len({s}) * sum(map(count, s, ROWS))", "on tuples of rows"),
        ("s, g: ((s != g) & (s > 0)).sum()", "on flat arrays"),
        ("s, g: np.count_nonzero(s != g) - (s[8] != 0)", "on flat arrays"),
        ("s, g: sum(s[at] not in (0, g[at]) for at in CELLS)", "on 2-D arrays"),
        ("s, g: sum(a != '0' and a != b for a, b in zip(s, g))", "on text"),
        ("s: sum(a != b for a, b in zip(s, '12345678'))", None),
        ("s: sum(int(t) != at + 1 for at, t in enumerate(s) if t in {*'12345678'})", "on text"),
        ("s, g: sum(a not in ('0', b) for a, b in zip(s.split(), g.split()))", "with spaces"),
        ("s, g: sum(a not in ('0', b) for a, b in zip(s.split(','), g.split(',')))", "with commas"),
        ("node: count(node.state, FLAT)", "on nodes"),
    ],
)
def test_the_form_is_found(caplog, code, way):
    caplog.set_level(logging.INFO)
    assert on_lambda(code).h_start == MISPLACED
    assert (way or "on text") in caplog.text


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("s, g: sum(a != '_' and a != b for a, b in zip(s, g))", "compares a tile with '_'"),
        ("s, g: sum(a is not None and a != None for a in s)", "compares a tile with None"),
        ("s, g: sum(s[r][c] not in ('0', g[r][c]) for r, c in CELLS)", "heuristic.board"),
        ("s, g: np.argwhere(s.copy() == 1).sum() + s.size", "heuristic.board=array or matrix"),
        ("s, g: sum(a != 9 and a != b for a, b in zip(s, g))", "takes 9 for the blank"),
        ("s, g: sum(a != '1' and a != b for a, b in zip(s, g))", "takes '1' for the blank"),
        ("s, g: s.tiles", "`def adapter(state, goal):` and `return h("),
        ("s, g: 1 // (sum(map(bool, s)) - 8)", "ZeroDivisionError"),
    ],
)
def test_a_function_in_doubt_gets_no_value(code, cause):
    found = on_lambda(code)
    assert found.status == "error" and cause in found.message


def test_the_user_can_choose_the_form():
    assert on_lambda("s: len(s)", "heuristic.board=rows").h_start == 3
    with pytest.raises(InputError, match=r"heuristic\.board=rows"):
        harness.solve("romania", heuristic=lambda s: 0, settings={"heuristic.board": "rows"})


def test_other_arguments_are_named():
    with pytest.raises(InputError, match=r"(?s)takes \(s, g, n\).*def adapter"):
        on_lambda("s, g, n: n")
    assert on_lambda("s, g, n: n", "heuristic.args={n:4}").h_start == 4
    assert on_lambda("s, n: n", "heuristic.args={n:4}").h_start == 4


def test_methods():
    write(
        "mine.py",
        PRELUDE
        + """
class Solver:
    BLANK, goal = 0, ()
    def __init__(self, goal): self.goal = goal
    def alone(self, s, g): return count(s, g)
    def with_constant(self, s, g): return self.alone(s, g) + self.BLANK
    def with_goal(self, s): return count(s, self.goal)
    @staticmethod
    def static(s): return count(s, FLAT)
class Ready(Solver):
    def __init__(self): self.goal = FLAT
""",
    )
    for name in ("Solver.alone", "Solver.with_constant", "Solver.static", "Ready.with_goal"):
        assert on_board(f"mine.py:{name}").h_start == MISPLACED
    assert "Solver.__init__" in on_board("mine.py:Solver.with_goal").message


@pytest.mark.parametrize("has_init", [True, False])
@pytest.mark.parametrize(
    "module", ["pkg.deep.consts", "deep.consts", ".consts", "..deep.consts", "consts"]
)
def test_a_file_in_a_package(module, has_init):
    for folder in ("pkg", "pkg/deep") * has_init:
        write(f"{folder}/__init__.py", "")
    write("pkg/deep/mine.py", f"from {module} import VALUE\ndef h(state): return VALUE")
    for value in (1, 2):
        write("pkg/deep/consts.py", f"VALUE = {value}")
        assert on_board("pkg/deep/mine.py:h", "reuse=true").h_start == value


@pytest.mark.parametrize(
    "script",
    [
        "typed = input('board? ')\nprint(typed)",
        "import sys\nfor line in sys.stdin: pass",
        "import sys\nname = sys.argv[1]",
        "import argparse\np = argparse.ArgumentParser()\np.add_argument('x')\na = p.parse_args()",
        "while True:\n    try:\n        n = int(input())\n        break\n    except:\n        pass",
    ],
)
def test_a_script_is_read_for_its_definitions(script):
    before = sys.stdin, sys.argv, input, sys.gettrace()
    write("mine.py", f"{PRELUDE}{script}\nZERO = 0\ndef h(s): return count(s, FLAT) + ZERO\n")
    assert on_board("mine.py:h").h_start == MISPLACED
    assert (sys.stdin, sys.argv, input, sys.gettrace()) == before


def test_a_demonstration_that_fails_does_no_harm():
    write("mine.py", "def h(s): return 3\nfor step in None:\n    print(step)")
    assert on_board("mine.py:h").h_start == 3


def test_a_goal_that_a_script_asks_for_is_not_left_half_made():
    asking = "goal = []\ndef ask():\n    goal.append(int(input()))\nask()\n"
    write("mine.py", f"{PRELUDE}{asking}def h(s): return count(s, goal)\n")
    assert "'goal' is not defined" in on_board("mine.py:h").message


def test_a_module_that_changes_folder_keeps_it_to_itself():
    write("work/model.txt", "4")
    write(
        "work/mine.py",
        "import os\nos.chdir(os.path.dirname(__file__))\n"
        "def h(s): return int(open('model.txt').read())",
    )
    home = Path.cwd()
    assert on_board("work/mine.py:h").h_start == 4
    assert Path.cwd() == home and len(harness.load_results()) == 1


def test_a_function_can_call_a_built_in_heuristic():
    board = (7, 8, 0, 6, 5, 4, 1, 2, 3)
    assert builtin_heuristic("manhattan", board, GOAL8) == manhattan(board, GOAL8)
    assert builtin_heuristic("manhattan", [[0, 1, 2], [3, 4, 5]], [[1, 2, 5], [3, 4, 0]]) == 3
    assert builtin_heuristic("gap", (3, 1, 2), (1, 2, 3)) == 2
    found = harness.solve(
        "780/654/123", heuristic=lambda s, g: builtin_heuristic("manhattan", s, g)
    )
    assert found.expanded == harness.solve("780/654/123").expanded
    with pytest.raises(InputError, match="rearrangement"):
        builtin_heuristic("manhattan", (1, 1, 0, 2), (1, 2, 3, 0))
