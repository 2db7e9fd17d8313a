"""A user's own function as a heuristic."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Annotated, Any

from harness.config.checks import of_type, optional
from harness.declarations.base import Anything, Flag
from harness.declarations.domain import Domain
from harness.declarations.heuristic import Heuristic
from harness.engine.estimators import Estimator
from harness.engine.limits import Budget
from harness.engine.protocols import Goal
from harness.errors import InputError
from harness.usercode.functions import UserFunction
from harness.usercode.loading import Reference


class UsersHeuristic(Heuristic[Domain]):
    """Calls your function as `h(state, goal, **args)`."""

    kind = "python"

    function: Anything = None
    args: Annotated[Any, optional(of_type(Mapping, "a mapping, such as {weight:2}"))] = {}  # noqa: RUF012
    batch: Flag = False
    compile: Flag = True

    def load(self, part_from: Callable[[Any], Heuristic[Any]], shared: dict[str, Any]) -> None:
        if self.function is None:
            raise InputError("heuristic=python needs heuristic.function=FILE.py:NAME")
        source = self.function if callable(self.function) else Reference.parse(str(self.function))
        settings = self.args or {}, self.batch, self.clip, self.compile
        functions = shared.setdefault("functions", {})  # so that each is loaded once
        self.loaded: UserFunction = functions.setdefault(
            repr((source, settings)), UserFunction(source, *settings)
        )
        for other in functions.values():
            if str(other.source) == str(source) and other.source != source:
                other.has_namesake = self.loaded.has_namesake = True
        self.reference = source if isinstance(source, Reference) else None
        self.version = source.version() if isinstance(source, Reference) else ""

    @property
    def is_users_code(self) -> bool:
        return True

    @property
    def label(self) -> str:
        return self.name or str(self.loaded)

    def input_files(self) -> list[Path]:
        return self.reference.input_files() if self.reference else []

    def stored_version(self) -> str:
        source = self.loaded.source
        data = source.data_version() if isinstance(source, Reference) else ""
        return f"{self.version}-{data}" if data else self.version

    def calls_python(self, domain: Domain, goal: Goal) -> bool:
        return not self.loaded.compiles(domain, goal)

    def declares_admissible(self, domain: Domain, goal: Goal, budget: Budget) -> bool:
        _ = self.loaded.function
        return False

    def build(self, domain: Domain, goal: Goal, budget: Budget) -> Estimator:
        return self.loaded.estimator(domain, goal)
