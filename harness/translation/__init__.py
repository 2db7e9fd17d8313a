"""Translates a plain Python heuristic, with exactly Python's meaning, to compile it and prove it.

    shape = StateShape.tiles(4, 4)  # or .pancakes(n), .hanoi(discs, pegs), .grid(width, height)
    translation = translate(function, shape, goal, args)

`function` is called as `function(state, goal, **args)` with flat tuples. It can be a closure, a
lambda, a method or a `functools.partial`, and its source must be in a file or a notebook. What is
impure, or cannot be translated exactly, raises `UntranslatableError` with the file, line and cause.
The work is bounded by `steps`, never by the clock. On a grid the goal stays a variable, so one
translation serves every query, and `goal` is any cell.

    compiled = compile_translation(translation, domain.layout, slides)
    part = compiled.toward(packed_goal)

`slides` lists the blank's cell and the sliding tile's cell by the engine's number for each move on
tiles. The part has `estimate` and `estimate_child`, as a heuristic has. If `compiled.ceiling` is
None, they can give NaN, which means that Python must be asked: it may raise there, or return no
number from 0 up. There are five classes of part, so a new heuristic compiles nothing.

    prove_consistent(translation, seconds)
    prove_dominates(translation, other, seconds)

Each gives a `ProofResult`. `formula(name, shape)` is a built-in heuristic as a plain function.

`symbolic/` runs the function once for all states. The result is made of `tables` and `sums`.
"""

from harness.translation.evaluators import CompiledTranslation, compile_translation
from harness.translation.formulas import formula
from harness.translation.proofs import ProofResult, prove_consistent, prove_dominates
from harness.translation.shapes import StateShape
from harness.translation.translator import Translation, UntranslatableError, translate

__all__ = [
    "CompiledTranslation",
    "ProofResult",
    "StateShape",
    "Translation",
    "UntranslatableError",
    "compile_translation",
    "formula",
    "prove_consistent",
    "prove_dominates",
    "translate",
]
