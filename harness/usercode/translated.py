"""A function's exact translation as an estimator, and the rule for when one is worth making."""

from collections.abc import Callable
from typing import Any

from harness.compiler.calls import call_python
from harness.declarations.domain import Domain
from harness.engine.estimators import Estimator
from harness.engine.protocols import Evaluator, Goal, State
from harness.translation import CompiledTranslation, StateShape, Translation, compile_translation

SMALL_JOB = 1_000_000  # states times searches: Python has finished before a compiler would
_WORTH_A_LOOP = 5_000_000  # states


def state_shape(domain: Domain) -> StateShape | None:
    """None for a domain on which nothing is translated."""
    sizes: Any = domain
    match domain.name:
        case "tiles":
            return StateShape.tiles(sizes.width, sizes.height)
        case "pancakes":
            return StateShape.pancakes(sizes.pancakes)
        case "hanoi":
            return StateShape.hanoi(sizes.discs, sizes.pegs)
        case "grids":
            return StateShape.grid(sizes.width, sizes.height)
    return None


def is_small(domain: Domain, searches: int) -> bool:
    return domain.size is not None and domain.size * searches <= SMALL_JOB


class Translated(Evaluator):
    part: Any

    def estimate(self, state: State) -> float:
        return self.part.estimate(state)

    def estimate_child(self, space: Any, h: float, state: State, move: int, child: State) -> float:
        return self.part.estimate_child(space, h, state, move, child)


class OrPython(Evaluator):
    """Where compiled code gives no estimate, Python decides what that means, and reports it."""

    compiled: Evaluator
    original: Callable[..., float]

    def estimate(self, state: State) -> float:
        h = self.compiled.estimate(state)
        return h if h >= 0 else call_python(self.original, state)


def or_python(part: Evaluator, words: int, original: Callable[..., float]) -> Estimator:
    return Estimator(OrPython(part, original), words)


def compiled(translation: Translation, domain: Domain) -> CompiledTranslation:
    assert domain.layout
    cells = (getattr(domain, name, ()) for name in ("blank_cells", "source_cells"))
    return compile_translation(translation, domain.layout, list(zip(*cells, strict=True)))


def estimator_of(
    code: CompiledTranslation, domain: Domain, goal: Goal, original: Callable[..., float]
) -> Estimator:
    part, words = Translated(code.toward(goal[0])), domain.shape.words
    if code.ceiling is None:
        return or_python(part, words, original)
    inline = code.inline and (domain.size is None or domain.size > _WORTH_A_LOOP)
    keeps_parity = code.keeps_parity and domain.shape.unit_costs
    return Estimator(part, words, ceiling=code.ceiling, keeps_parity=keeps_parity, inline=inline)
