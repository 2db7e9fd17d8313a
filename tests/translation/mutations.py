"""Seeded mistakes in real heuristics, and a check of the translation and the prover on each."""

import ast
import inspect
import random
import runpy
from functools import partial

import numpy as np

from harness.translation import (
    StateShape,
    UntranslatableError,
    compile_translation,
    formula,
    formulas,
    prove_consistent,
    prove_dominates,
    translate,
)
from tests.support import ROOT
from tests.translation import oracles, samples

_SAMPLES = """with_index with_dicts with_a_search with_a_numpy_table with_an_inverse on_text
on_arrays on_matrices with_running_maximum with_patience with_removal inversions swaps larger
with_cycles with_a_class"""
_PROBES = "aliases laziness shared_yield number_types sorting dict_order iterators with_sets"
_CONFLICTS = (ROOT / "examples/conflicts.py").read_text(encoding="utf-8")
_TILES = [
    *((inspect.getsource(samples), name) for name in f"{_SAMPLES} {_PROBES}".split()),
    *((_CONFLICTS, name) for name in ["manhattan", "pairwise", "leavers"] * 2),
    *((inspect.getsource(formulas), name) for name in ("linear_conflict", "misplaced")),
]
_PANCAKES = [(inspect.getsource(formulas), "gap"), (inspect.getsource(samples), "breakpoints")]
BOARDS = {"2x3": (2, 3), "3x2": (3, 2), "2x4": (2, 4), "pancakes": (0, 6)}

_SWAPS = [
    (ast.Add, ast.Sub, ast.Mult),
    (ast.FloorDiv, ast.Mod, ast.Div),
    (ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq),
    (ast.And, ast.Or),
    (ast.In, ast.NotIn),
]
_NAMES = [("min", "max", "sum"), ("any", "all"), ("state", "goal"), ("abs", "int", "bool")]
_JUMPS = (ast.Break, ast.Continue, ast.Pass)


def _edits(function, generator):
    """Each thing that could be changed in a function: a node, its field and the new value."""
    names = [node.id for node in ast.walk(function) if isinstance(node, ast.Name)]
    for node in (each for statement in function.body for each in ast.walk(statement)):
        if isinstance(node, ast.Constant) and type(node.value) in (int, bool):
            yield node, "value", node.value + generator.choice([-1, 1, 1, 2, 0.5])
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            alike = next((group for group in _NAMES if node.id in group), None)
            if alike or generator.random() < 0.2:
                yield node, "id", generator.choice(alike or names)
        for group in _SWAPS:
            if isinstance(getattr(node, "op", None), group):
                yield node, "op", generator.choice(group)()
            if isinstance(node, ast.Compare) and isinstance(node.ops[0], group):
                yield node, "ops", [generator.choice(group)(), *node.ops[1:]]
        if isinstance(node, ast.If):
            yield node, "test", ast.UnaryOp(ast.Not(), node.test)
            yield node, "body", [*node.body, generator.choice(_JUMPS)()]
        if isinstance(node, ast.Return) and node.value:
            a, b, c, d = (generator.randrange(6) for _ in range(4))
            rare = f"(state[{a}] == {b} and state[{c}] > state[{d}])"
            form = generator.choice(["({}) + {}", "({}) - {}", "max({}, {})", "({}) // (1 + {})"])
            if "state" in names:
                yield (
                    node,
                    "value",
                    ast.parse(form.format(ast.unparse(node.value), rare)).body[0].value,
                )


def _reached(tree, name):
    defined = {node.name: node for node in tree.body if hasattr(node, "name")}
    found = [defined[name]]
    for definition in found:
        used = [node.id for node in ast.walk(definition) if isinstance(node, ast.Name)]
        found += [
            defined[each]
            for each in dict.fromkeys(used)
            if defined.get(each, found[0]) not in found
        ]
    return found


def mutant(seed, width, folder):
    """A heuristic with one or two mistakes, in a file of its own."""
    generator = random.Random(seed)
    text, name = generator.choice(_TILES if width else _PANCAKES)
    file = folder / f"mutant_{width}_{seed}.py"
    while True:
        tree = ast.parse(text.replace("WIDTH = 3", f"WIDTH = {width or 3}"))
        edits = [edit for each in _reached(tree, name) for edit in _edits(each, generator)]
        for edit in generator.sample(edits, generator.choice([1, 1, 2])):
            setattr(*edit)
        file.write_text(ast.unparse(tree), encoding="utf-8")
        try:
            function = runpy.run_path(str(file))[name]
        except (SyntaxError, NameError):  # such as a `break` outside a loop
            continue
        return partial(function, width=width) if name == "linear_conflict" else function


def check_mutant(seed, board, folder, seconds=10):
    """Compare everything with brute force. Returns what the two proofs came to."""
    width, height = BOARDS[board]
    shape = StateShape.tiles(width, height) if width else StateShape.pancakes(height)
    goal = [*range(1, len(shape.sizes)), 0 if width else height]
    if seed % 3 == 0:
        random.Random(seed).shuffle(goal)
    goal, function = tuple(goal), mutant(seed, width, folder)
    try:
        translation = translate(function, shape, goal, steps=500_000)
    except UntranslatableError as error:
        assert "does not do what the code says" not in str(error)
        assert "cannot follow" not in str(error), error
        return "refused", "refused"
    states, layout = oracles.all_states(goal), (range(0, 4 * len(goal), 4), 4)
    h = {state: oracles.python_h(function, state, goal) for state in states}
    part = compile_translation(translation, layout).toward((0,))
    values = oracles.compiled_h(part, oracles.packed(states, layout, 1))
    np.testing.assert_array_equal(values, np.array(list(h.values()), float))

    graph, consistency = oracles.solvable(goal, width), prove_consistent(translation, seconds)
    _check_result(consistency, oracles.is_consistent(h, goal, width), graph)
    other = formula("misplaced" if width else "gap", shape)
    dominance = prove_dominates(translation, translate(other, shape, goal), seconds)
    dominates = all(h[state] is not None and h[state] >= other(state, goal) for state in graph)
    _check_result(dominance, dominates, graph)
    return consistency.status, dominance.status


def _check_result(result, is_true, graph):
    assert result.status in ("undecided", "proved" if is_true else "refuted"), result
    assert "not confirm" not in result.reason and "not translated" not in result.reason, result
    if result.status == "refuted":
        assert result.successor in (None, *graph[result.state])
