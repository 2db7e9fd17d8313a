"""A translation equals Python on every state, and what it cannot equal is refused."""

import linecache
import math
import random
import re
import runpy
from itertools import product
from pathlib import Path

import numpy as np
import pytest

from harness.translation import StateShape, UntranslatableError, compile_translation, translate
from tests.translation import samples
from tests.translation.oracles import all_states, compiled_h, packed, python_h

GOAL = (1, 2, 3, 4, 5, 0)
BOARD = StateShape.tiles(3, 2)


def assert_same(function, translation, states, goal, layout):
    part = compile_translation(translation, layout).toward(
        tuple(packed([goal], layout, 1)[0].tolist())
    )
    expected = np.array([python_h(function, state, goal) for state in states], float)
    np.testing.assert_array_equal(compiled_h(part, packed(states, layout, 1)), expected)
    np.testing.assert_array_equal([translation.value(s, goal) for s in states[:9]], expected[:9])


@pytest.mark.parametrize("function", samples.EXACT, ids=lambda function: function.__name__)
def test_it_equals_python_on_every_small_board(function):
    translation = translate(function, BOARD, GOAL)
    assert_same(function, translation, all_states(GOAL), GOAL, (range(0, 24, 4), 4))


@pytest.mark.parametrize("function", samples.EXACT, ids=lambda function: function.__name__)
def test_it_equals_python_where_tables_must_be_cut_up(function):
    goal, generator = (1, 2, 3, 8, 0, 4, 7, 6, 5), random.Random(0)
    states = [goal, *(tuple(generator.sample(goal, 9)) for _ in range(300))]
    translation = translate(function, StateShape.tiles(3, 3), goal)
    assert_same(function, translation, states, goal, (range(0, 36, 4), 4))


def test_hanoi():
    def away(state, goal):
        wrong = [disc for disc, peg in enumerate(state) if peg != goal[disc]]
        return 2 ** max(wrong) + (state[0] == state[1]) if wrong else 0

    goal = (2, 2, 2, 2, 2, 2, 2)
    translation = translate(away, StateShape.hanoi(7, 3), goal)
    assert_same(away, translation, list(product(range(3), repeat=7)), goal, (range(0, 14, 2), 2))


def octile(state, goal):
    dx, dy = abs(state[0] - goal[0]), abs(state[1] - goal[1])
    return max(dx, dy) + (math.sqrt(2) - 1) * min(dx, dy)


def euclidean(state, goal):
    return sum((a - b) ** 2 for a, b in zip(state, goal, strict=True)) ** 0.5


def rounded(state, goal):
    d = math.sqrt((state[0] - goal[0]) * (state[0] - goal[0]) + (state[1] - goal[1]) ** 2)
    return math.ceil(d / 3) + round(d * 1.5) + int(d) + (d if d > 100.5 else 0) - 20


def overflowing(state, goal):
    d = np.array(state, np.int16) - np.array(goal, np.int16)
    return math.sqrt(d[0] * d[0] + d[1] * d[1]) if d[0] > 0 else abs(d[1])


TERRAIN = np.arange(20 * 12).reshape(12, 20) % 7


@pytest.mark.parametrize(
    ("function", "is_shared"),
    [
        (octile, True),
        (lambda s, g: math.dist(s, g), True),
        (lambda s, g: 30 + s[0] - g[0] + 2 * g[1] - 2 * s[1], True),
        (lambda s, g: 12 // (s[0] - g[0]), True),
        (lambda s, g: abs(s[0] - g[1]) + abs(s[1] - g[0]), False),
        (lambda s, g: abs(s[0] + g[0]) + s[1], False),
        (lambda s, g: octile(s, g) + (s[0] == 19), False),
        (lambda s, g: octile(s, g) * TERRAIN[s[1], s[0]], False),
    ],
)
def test_goals_share_values_if_only_the_offset_matters(function, is_shared):
    cells, layout = list(product(range(20), range(12))), ((32, 48), 16)
    compiled = compile_translation(translate(function, StateShape.grid(20, 12), (0, 0)), layout)
    assert compiled.part.is_shared == is_shared
    for goal in cells[::7]:
        values = compiled_h(
            compiled.toward((goal[0] << 32 | goal[1] << 48,)), packed(cells, layout, 1)
        )
        expected = [python_h(function, cell, goal) for cell in cells]
        np.testing.assert_array_equal(values, np.array(expected, float))
    assert np.isnan(compiled_h(compiled.toward((0,)), packed([(20, 0), (0, 12)], layout, 1))).all()


@pytest.mark.parametrize("function", [octile, euclidean, rounded, overflowing])
def test_one_translation_serves_every_goal_of_a_grid(function):
    generator = random.Random(0)
    cells = [(generator.randrange(300), generator.randrange(200)) for _ in range(1000)]
    translation = translate(function, StateShape.grid(300, 200), (0, 0))
    for goal in [(0, 0), (299, 199), *cells[:2]]:
        assert_same(function, translation, [goal, *cells], goal, ((32, 48), 16))


@pytest.mark.parametrize("function", samples.REFUSED, ids=lambda function: function.__name__)
def test_what_is_impure_or_inexact_is_refused_at_its_line(function):
    with pytest.raises(UntranslatableError) as refusal:
        translate(function, BOARD, GOAL)
    file, line = re.match(r"(.*), line (\d+): ", str(refusal.value)).groups()
    assert linecache.getline(file, int(line)).rstrip().endswith("# refused")
    assert not (samples.CALLS or samples.MEMO or samples.LOG or samples.MISSING)
    assert samples.STEPS[0, 0] == samples.COUNTER.calls == 0


def test_a_file_that_changed_after_it_was_loaded_is_refused():
    file = Path("h.py").resolve()
    file.write_text("def h(state, goal):\n    return 9 * (state[:4] == (5, 4, 3, 2))\n")
    function = runpy.run_path(str(file))["h"]
    file.write_text("def h(state, goal):\n    return 0\n")
    with pytest.raises(UntranslatableError, match="not what Python loaded"):
        translate(function, BOARD, GOAL)


def test_two_lambdas_on_one_line_are_told_apart():
    one, two = lambda state, goal: state[0] * 2, lambda state, goal: state[1] * 3
    assert [translate(each, BOARD, GOAL).value(GOAL) for each in (one, two)] == [2, 6]


def test_the_work_is_bounded_by_steps():
    with pytest.raises(UntranslatableError, match="too many steps"):
        translate(samples.with_index, BOARD, GOAL, steps=500)
