"""From a heuristic's settings to an estimator for a domain and a goal."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import reduce
from math import ceil
from typing import Any

import numpy as np

from harness.cache import digest
from harness.compiler import Column
from harness.domains.base import Domain, Goal, Request
from harness.domains.functions import UserFunction
from harness.domains.typed import path_of, version_of
from harness.domains.usercode import Reference
from harness.errors import InputError, NotApplicableError
from harness.exact.allowance import Allowance
from harness.runner.validation import checked_options
from harness.search.estimators import Adjusted, Estimator, Larger, Patchy, adjust, zero

Functions = dict[str, UserFunction]
"""The users' functions that one command has met, so that each is loaded and compiled once."""

_ROUNDING = {"down": -1, None: 0, "up": 1}
_OWN_SETTINGS = ("kind", "scale", "round", "name", "of", "base")  # not handed down to the parts
# These can aim at any state at little cost, as the backward half of `mm` needs.
_AIMABLE = (
    *("misplaced", "manhattan", "gaschnig", "linear_conflict", "gap", "landmarks", "straight_line"),
    *("octile", "euclidean", "chebyshev"),
)


@dataclass(frozen=True, eq=False)
class Heuristic:
    options: Mapping[str, Any]
    parts: tuple["Heuristic", ...] = ()  # of `max` and `patchy`
    function: UserFunction | None = None
    version: str = ""  # a digest of the user's files behind it

    @staticmethod
    def parse(given: Any, functions: Functions) -> "Heuristic":
        """From settings, a name, `FILE.py:NAME` or a function."""
        given = as_settings(given)
        options = checked_options("heuristic", given)
        inherited = {key: value for key, value in given.items() if key not in _OWN_SETTINGS}
        match options["kind"]:
            case "python":
                return _users(options, functions)
            case "max" | "patchy":
                named = options["of"] if options["kind"] == "max" else options["base"]
                if not named:
                    raise InputError("heuristic=max needs a list: 'heuristic.of=[NAME,NAME]'")
                parts = tuple(
                    Heuristic.parse(inherited | as_settings(each), functions)
                    for each in (named if isinstance(named, list | tuple) else [named])
                )
                versions = [part.version for part in parts]
                return Heuristic(options, parts, version=digest(versions) if any(versions) else "")
            case "table" if options["path"]:
                return Heuristic(options, version=version_of(path_of(options["path"])))
        return Heuristic(options)

    @property
    def kind(self) -> str:
        return str(self.options["kind"])

    @property
    def label(self) -> str:
        return str(self.options["name"] or self.function or self.kind)

    def stored_version(self) -> str:
        """`version`, and a digest of the data that users' files read when they were loaded."""
        sources = [part.function.source for part in self.all_parts() if part.function]
        data = [source.data_version() for source in sources if isinstance(source, Reference)]
        return f"{self.version}-{digest(data)}" if any(data) else self.version

    def all_parts(self) -> Iterator["Heuristic"]:
        yield self
        for part in self.parts:
            yield from part.all_parts()

    def describe(self) -> dict[str, Any]:
        """The settings, with those of the parts spelled out."""
        parts = [part.describe() for part in self.parts]
        return {**self.options, **({"parts": parts} if parts else {})}

    def resolved(self, domain: Domain, goal: Goal) -> "Heuristic":
        """The same, with `auto` replaced by the domain's usual heuristic."""
        if self.kind == "auto":
            return replace(self, options={**self.options, "kind": domain.default_heuristic(goal)})
        return replace(self, parts=tuple(part.resolved(domain, goal) for part in self.parts))

    def rehearse(self, domain: Domain, goal: Goal, allowance: Allowance) -> bool:
        """Raise what `build` would for bad settings, without building any large table.

        Returns whether the heuristic is declared admissible.
        """
        is_admissible = all([part.rehearse(domain, goal, allowance) for part in self.parts])  # noqa: C419
        if self.function:
            _ = self.function.function
            return False
        if self.kind == "perfect" and domain.size is None and not domain.shape.calls_python:
            raise _too_large()
        if self.kind not in ("zero", "perfect", "max", "patchy"):
            request = Request(goal, self._request_options(), allowance, is_rehearsal=True)
            is_admissible = self._from_domain(domain, request).admissible
        return is_admissible and self._stays_admissible(domain)

    def build(self, domain: Domain, goal: Goal, allowance: Allowance) -> Estimator:
        parts = [part.build(domain, goal, allowance) for part in self.parts]
        if self.function:
            estimator = self.function.estimator(domain, goal)
        elif self.kind == "zero":
            estimator = zero(domain.shape.words)
        elif self.kind == "perfect":
            estimator = _perfect(domain, goal, allowance)
        elif self.kind == "max":
            estimator = reduce(_larger, parts)
        elif self.kind == "patchy":
            heuristic = Patchy(parts[0].called, self.options["seed"])
            estimator = replace(_wrapped(parts[0], heuristic), consistent=False)
        else:
            estimator = self._from_domain(domain, Request(goal, self._request_options(), allowance))
        return self._adjusted(estimator, domain)

    def build_backward(self, domain: Domain, start: Goal, allowance: Allowance) -> Estimator:
        """The same estimate toward the start of a reversed domain, or 0 if it has just one goal."""
        if self.kind == "max":
            parts = [part.build_backward(domain, start, allowance) for part in self.parts]
            return self._adjusted(reduce(_larger, parts), domain)
        has_places = self.kind != "straight_line" or domain.edges.coordinates is not None  # type: ignore[attr-defined]
        if self.kind in _AIMABLE and has_places:
            return self.build(domain, start, allowance)
        return zero(domain.shape.words)

    def _request_options(self) -> dict[str, Any]:
        return {**self.options, "version": self.version}

    def _from_domain(self, domain: Domain, request: Request) -> Estimator:
        if self.kind not in domain.heuristics:
            usable = ", ".join([*domain.heuristics, "zero"])
            raise NotApplicableError(f"{self.kind} is no heuristic for {domain.name}: try {usable}")
        return domain.heuristics[self.kind](domain, request)

    def _stays_admissible(self, domain: Domain) -> bool:
        may_round = self.options["round"] != "up" or domain.shape.whole_costs
        return self.options["scale"] <= 1 and may_round

    def _adjusted(self, base: Estimator, domain: Domain) -> Estimator:
        scale, rounding = float(self.options["scale"]), _ROUNDING[self.options["round"]]
        if scale == 1 and not rounding:
            return base
        stays_consistent = scale <= 1 and (not rounding or domain.shape.whole_costs)
        is_whole = base.ceiling is not None and (rounding or scale % 1 == 0)

        def estimate_batch(states: Column) -> Column:
            return np.array(
                [adjust(h, scale, rounding) for h in base.estimate_all(states).tolist()]
            )

        return replace(
            _wrapped(base, Adjusted(base.called, scale, rounding)),
            admissible=base.admissible and self._stays_admissible(domain),
            consistent=base.consistent and stays_consistent,
            ceiling=ceil(scale * (base.ceiling or 0)) if is_whole else None,
            estimate_batch=base.estimate_batch and estimate_batch,
        )


def as_settings(given: Any) -> dict[str, Any]:
    if isinstance(given, Mapping):
        return dict(given)
    if callable(given) or ":" in str(given) or str(given).endswith(".py"):
        return {"kind": "python", "function": given}
    return {"kind": given}


def _users(options: Mapping[str, Any], functions: Functions) -> Heuristic:
    source = options["function"]
    if source is None:
        raise InputError("heuristic=python needs heuristic.function=FILE.py:NAME")
    source = source if callable(source) else Reference.parse(str(source))
    settings = options["args"] or {}, options["batch"], options["clip"], options["compile"]
    function = functions.setdefault(repr((source, settings)), UserFunction(source, *settings))
    for other in functions.values():
        if str(other.source) == str(source) and other.source != source:
            other.has_namesake = function.has_namesake = True
    version = source.version() if isinstance(source, Reference) else ""
    return Heuristic(options, function=function, version=version)


def _perfect(domain: Domain, goal: Goal, allowance: Allowance) -> Estimator:
    if not (enumerable := domain.enumerable(goal, quickly=False, allowance=allowance)):
        raise _too_large()
    domain, goal = enumerable
    distances = domain.distances(goal, allowance)
    ceiling = domain.shape.diameter
    return Estimator(
        distances.as_heuristic(domain.space(goal)), domain.shape.words, True, True, ceiling
    )


def _too_large() -> NotApplicableError:
    return NotApplicableError("perfect needs exact distances, and this space has too many states")


def _wrapped(base: Estimator, heuristic: Any) -> Estimator:
    return replace(base, part=heuristic, inline=False, keeps_parity=False, estimate_batch=None)


def _larger(first: Estimator, second: Estimator) -> Estimator:
    def estimate_batch(states: Column) -> Column:
        return np.maximum(first.estimate_all(states), second.estimate_all(states))

    ceilings = [each.ceiling for each in (first, second) if each.ceiling is not None]
    return Estimator(
        Larger(first.called, second.called),
        first.words,
        admissible=first.admissible and second.admissible,
        consistent=first.consistent and second.consistent,
        ceiling=max(ceilings) if len(ceilings) == 2 else None,
        estimate_batch=estimate_batch if first.estimate_batch or second.estimate_batch else None,
        calls_python=first.calls_python or second.calls_python,
        meters=first.meters + second.meters,
    )
