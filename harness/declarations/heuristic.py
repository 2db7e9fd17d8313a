"""What a heuristic declares, and how its settings become an estimator toward a goal."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cache
from importlib import import_module
from math import ceil
from pathlib import Path
from typing import Annotated, Any, ClassVar, Generic, TypeVar, get_args

import numpy as np

from harness.cache import digest
from harness.compiler import Array
from harness.config.checks import number, one_of, optional
from harness.config.validation import kind_of
from harness.declarations.base import DECLARED, Declaration, Flag, Text
from harness.declarations.domain import Domain
from harness.engine.estimators import Adjusted, Estimator, adjust
from harness.engine.limits import Budget
from harness.engine.protocols import Goal
from harness.errors import NotApplicableError
from harness.paths import PACKAGE

D = TypeVar("D", bound=Domain)
_ROUNDING = {"down": -1, None: 0, "up": 1}
_NOT_HANDED_DOWN = ("kind", "scale", "round", "name", "of", "base")


class Heuristic(Declaration, Generic[D]):
    """A subclass of `Heuristic[D]` serves the domain class D, and the subclasses of D.

    The estimator that it builds says whether it is admissible and consistent. By default it is
    neither, and it serves only the instance's own goal.
    """

    group = "heuristic"
    domain_class: ClassVar[type] = Domain
    parts: tuple["Heuristic[Any]", ...] = ()  # the heuristics that it combines
    version: str = ""  # a digest of the user's files behind it

    scale: Annotated[float, number(0, 10**9)] = 1
    clip: Flag = False
    round: Annotated[str | None, optional(one_of("down", "up"))] = None
    name: Text = None

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        for base in vars(cls).get("__orig_bases__", ()):
            served = [each for each in get_args(base) if isinstance(each, type)]
            cls.domain_class = served[0] if served else cls.domain_class

    def build(self, domain: D, goal: Goal, budget: Budget) -> Estimator:
        """The estimator toward a goal, before it is scaled and rounded."""
        raise NotImplementedError

    def declares_admissible(self, domain: D, goal: Goal, budget: Budget) -> bool:
        """Also raises what `build` would for bad settings. Override it if building is slow."""
        return self.build(domain, goal, budget).admissible

    def serves_any_goal(self, domain: D) -> bool:
        """Whether it is cheap to build toward any state, as a backward search needs."""
        return False

    def load(self, part_from: "Callable[[Any], Heuristic[Any]]", shared: dict[str, Any]) -> None:
        """Find its parts and its files. All the cells of a command have the same `shared`."""
        return

    def calls_python(self, domain: D, goal: Goal) -> bool:
        return any(part.calls_python(domain, goal) for part in self.parts)

    @property
    def is_users_code(self) -> bool:
        return any(part.is_users_code for part in self.parts)

    @property
    def label(self) -> str:
        return self.name or self.kind

    def input_files(self) -> list[Path]:
        return [file for part in self.parts for file in part.input_files()]

    def all_parts(self) -> "Iterator[Heuristic[Any]]":
        yield self
        for part in self.parts:
            yield from part.all_parts()

    def describe(self) -> dict[str, Any]:
        """The settings, with those of the parts spelled out."""
        parts = [part.describe() for part in self.parts]
        return {**self.options, **({"parts": parts} if parts else {})}

    def validate(self, domain: D, goal: Goal, budget: Budget) -> bool:
        """Refuse bad settings without building a large table. True if it is declared admissible."""
        return self.declares_admissible(domain, goal, budget) and self._stays_admissible(domain)

    def estimator(self, domain: D, goal: Goal, budget: Budget) -> Estimator:
        return self.adjusted(self.build(domain, goal, budget), domain)

    def backward_estimator(self, domain: D, start: Goal, budget: Budget) -> Estimator | None:
        """The same estimate toward the start of a reversed domain, if there can be one."""
        return self.estimator(domain, start, budget) if self.serves_any_goal(domain) else None

    def _stays_admissible(self, domain: D) -> bool:
        return self.scale <= 1 and (self.round != "up" or domain.shape.whole_costs)

    def adjusted(self, base: Estimator, domain: D) -> Estimator:
        """The estimator, scaled and rounded as the settings ask."""
        scale, rounding = float(self.scale), _ROUNDING[self.round]
        if scale == 1 and not rounding:
            return base
        stays_consistent = scale <= 1 and (not rounding or domain.shape.whole_costs)
        is_whole = base.ceiling is not None and (rounding or scale % 1 == 0)

        def estimate_batch(states: Array) -> Array:
            values = base.estimate_all(states).tolist()
            return np.array([adjust(h, scale, rounding) for h in values])

        return replace(
            base.through(Adjusted(base.called, scale, rounding)),
            admissible=base.admissible and self._stays_admissible(domain),
            consistent=base.consistent and stays_consistent,
            ceiling=ceil(scale * (base.ceiling or 0)) if is_whole else None,
            estimate_batch=base.estimate_batch and estimate_batch,
        )


def heuristic_from(
    given: Any, domain: Domain, goal: Goal, shared: dict[str, Any]
) -> Heuristic[Any]:
    """The heuristic that settings, a name, `FILE.py:NAME` or a function stand for on a domain."""
    given = as_settings(given)
    if kind_of("heuristic", given) == "auto":
        given["kind"] = domain.default_heuristic(goal)
    heuristic = _declared(given["kind"], type(domain)).from_config(given)
    handed_down = {key: value for key, value in given.items() if key not in _NOT_HANDED_DOWN}
    heuristic.load(
        lambda part: heuristic_from(handed_down | as_settings(part), domain, goal, shared), shared
    )
    if any(versions := [part.version for part in heuristic.parts]):
        heuristic.version = digest(versions)
    for key in handed_down:
        if any(key not in part.ignored for part in heuristic.parts):
            heuristic.ignored.discard(key)
    return heuristic


def as_settings(given: Any) -> dict[str, Any]:
    if isinstance(given, Mapping):
        return dict(given)
    if callable(given) or ":" in str(given) or str(given).endswith(".py"):
        return {"kind": "python", "function": given}
    return {"kind": given}


@cache
def _declared(kind: str, domain: type[Domain]) -> type[Heuristic[Any]]:
    """A heuristic's file is in its domain's `heuristics` folder, or in the package's own."""
    packages = [cls.__module__.rpartition(".")[0] for cls in domain.__mro__]
    folders = [f"{name}.heuristics" for name in packages if name.startswith("harness.domains.")]
    files = {
        file.stem: folder
        for folder in ["harness.heuristics", *folders[::-1]]
        for file in PACKAGE.parent.joinpath(*folder.split(".")).glob("[a-z]*.py")
    }
    if kind in files:
        import_module(f"{files[kind]}.{kind}")
    for declared in reversed(DECLARED.get(("heuristic", kind), [])):
        if issubclass(domain, declared.domain_class):
            return declared
    usable = ", ".join([*sorted(name for name in files if files[name] in folders), "zero"])
    raise NotApplicableError(f"{kind} is no heuristic for {domain.name}: try {usable}")
