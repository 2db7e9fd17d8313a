"""The compiled parts in the engine's terms, and the formulas of the built-in heuristics."""

import random

import numpy as np
import pytest

from harness.compiler import kernel
from harness.declarations.heuristic import heuristic_from
from harness.domains.pancake.domain import pancake_domain
from harness.domains.tiles.domain import tile_domain
from harness.engine.limits import Budget
from harness.translation import (
    StateShape,
    compile_translation,
    formula,
    prove_consistent,
    translate,
)
from tests.translation import samples
from tests.translation.oracles import all_states, compiled_h, packed, python_h


@kernel
def walk(part, space, states, choices, values):
    """Make random moves, and update h from the parent's at each."""
    values[0] = part.estimate(states[0])
    for at in range(1, len(states)):
        moves = space.moves(states[at - 1])
        move = moves.start + choices[at] % len(moves)
        states[at] = space.child(states[at - 1], move)
        values[at] = part.estimate_child(space, values[at - 1], states[at - 1], move, states[at])


def check_walk(function, shape, domain, goal, slides=()):
    compiled = compile_translation(translate(function, shape, goal), domain.layout, slides)
    states, values = packed([goal] * 1500, domain.layout, domain.shape.words), np.empty(1500)
    choices = np.random.default_rng(0).integers(0, 1000, 1500)
    walk(compiled.part, domain.space((domain.pack(goal),)), states, choices, values)
    expected = [python_h(function, domain.unpack(state), goal) for state in states.tolist()]
    assert values.tolist() == expected
    assert compiled.ceiling >= max(expected)
    assert compiled.keeps_parity == all(np.diff(expected) % 2)
    return compiled


def pattern(state, goal):
    return (state.index(1) * state.index(2) + state.index(0)) % 5


@pytest.mark.parametrize(
    ("function", "width", "height", "part"),
    [
        ("manhattan", 4, 4, "CellSum"),
        ("manhattan_with_blank", 5, 5, "CellSum"),
        ("misplaced", 2, 2, "CellSum"),
        ("linear_conflict", 3, 4, "UpdatedSum"),
        (samples.with_a_search, 3, 3, "CellSum"),
        (samples.with_running_maximum, 3, 4, "UpdatedSum"),
        (pattern, 3, 3, "UpdatedSum"),
        (lambda s, g: samples.on_arrays(s, g) // 2, 3, 3, "Instructions"),
    ],
)
def test_h_is_updated_from_the_parents_on_tiles(function, width, height, part):
    shape, domain = StateShape.tiles(width, height), tile_domain(width, height, "RDLU")
    goal = tuple(random.Random(1).sample(range(width * height), width * height))
    slides = list(zip(domain.blank_cells, domain.source_cells, strict=True))
    function = formula(function, shape) if isinstance(function, str) else function
    assert type(check_walk(function, shape, domain, goal, slides).part).__name__ == part


def test_h_is_updated_from_the_parents_on_pancakes():
    shape, goal = StateShape.pancakes(20), tuple(random.Random(1).sample(range(1, 21), 20))
    assert check_walk(formula("gap", shape), shape, pancake_domain(20), goal).inline


@pytest.mark.parametrize("size", [1, 2, 3])
def test_the_smallest_stacks(size):
    shape, goal = StateShape.pancakes(size), tuple(range(1, size + 1))
    gap, states = formula("gap", shape), all_states(goal)
    layout, translation = pancake_domain(size).layout, translate(gap, shape, goal)
    values = compiled_h(compile_translation(translation, layout).part, packed(states, layout, 1))
    assert values.tolist() == [gap(state, goal) for state in states]
    assert prove_consistent(translation, 60).status == "proved"


TILES = ["misplaced", "manhattan", "linear_conflict"]


@pytest.mark.parametrize(
    ("name", "shape", "goal"),
    [
        *((name, StateShape.tiles(3, 3), (1, 2, 3, 8, 0, 4, 7, 6, 5)) for name in TILES),
        ("misplaced_with_blank", StateShape.tiles(2, 4), (1, 2, 3, 4, 5, 6, 7, 0)),
        ("manhattan_with_blank", StateShape.tiles(5, 5), tuple(range(25))),
        ("linear_conflict", StateShape.tiles(5, 4), (*range(1, 20), 0)),
        ("gap", StateShape.pancakes(9), (3, 1, 2, 9, 8, 4, 5, 7, 6)),
    ],
)
def test_a_formula_is_the_built_in_heuristic(name, shape, goal):
    size, generator = len(goal), random.Random(0)
    domain = tile_domain(shape.width, size // shape.width) if shape.width else pancake_domain(size)
    states = [goal]
    while len(states) < 1500:  # Boards near the goal have conflicts, and shuffled ones have few.
        state = list(generator.choice(states[-3:] if len(states) % 30 else [goal]))
        one, other = generator.sample(range(size), 2)
        state[one], state[other] = state[other], state[one]
        states.append(tuple(state))
    target = (domain.pack(goal),)
    built_in = heuristic_from(name, domain, target, {}).estimator(domain, target, Budget())
    values = built_in.estimate_all(packed(states, domain.layout, domain.shape.words))
    assert values.tolist() == [formula(name, shape)(state, goal) for state in states]
