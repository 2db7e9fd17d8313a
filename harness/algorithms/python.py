"""A user's own search, written in plain Python."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

from harness.config.checks import of_type, optional
from harness.declarations.algorithm import Algorithm, Needs
from harness.declarations.base import Anything
from harness.declarations.domain import Domain
from harness.declarations.instances import Instance
from harness.engine.driver import Searcher, Setup
from harness.engine.limits import Budget
from harness.errors import InputError, NotApplicableError
from harness.useralgo.function import SearchFunction
from harness.useralgo.searcher import FunctionSearcher
from harness.usercode.loading import Reference
from harness.usercode.watchdog import loading_within


class UsersAlgorithm(Algorithm):
    """Calls your function as `search(problem, h, **args)`."""

    kind = "python"
    open_order = "least f first"
    runs_in_python = True

    function: Anything = None
    args: Annotated[Any, optional(of_type(Mapping, "a mapping, such as {weight:2}"))] = {}  # noqa: RUF012

    def load(self, shared: dict[str, Any]) -> None:
        if self.function is None:
            raise InputError("algo=python needs algo.function=FILE.py:NAME")
        source = self.function if callable(self.function) else Reference.parse(str(self.function))
        searches = shared.setdefault("search functions", {})  # so that each is loaded once
        self.loaded: SearchFunction = searches.setdefault(
            repr((source, self.args)), SearchFunction(source, self.args or {})
        )
        for other in searches.values():
            if str(other.source) == str(source) and other.source != source:
                other.has_namesake = self.loaded.has_namesake = True
        self.reference = source if isinstance(source, Reference) else None
        self.version = self.reference.version() if self.reference else ""

    @property
    def is_users_code(self) -> bool:
        return True

    @property
    def label(self) -> str:
        return str(self.loaded)

    def input_files(self) -> list[Path]:
        return self.reference.input_files() if self.reference else []

    def needs(self) -> Needs:
        """Any function may call `problem.h`. Predecessors are found only if it asks for them."""
        return Needs(heuristic=True, backward_heuristic=True)

    def validate(self, instance: Instance, depth_bound: int | None, budget: Budget) -> None:
        if depth_bound is not None:
            raise NotApplicableError(
                f"{self.label} cannot be held to a depth_bound: give it its own through algo.args"
            )
        with loading_within(budget.seconds, budget.memory):
            _ = self.loaded.search

    def searcher(self, domain: Domain, setup: Setup) -> Searcher:
        return FunctionSearcher(setup, domain, self.loaded)

    def explain_order(self) -> str:
        return (
            "Each step is a request for a state's arcs. The function's own lists cannot be seen, "
            "so OPEN shows the states that wait, by the cheapest known g + h."
        )
