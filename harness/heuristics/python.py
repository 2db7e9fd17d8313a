"""A user's own function as a heuristic."""

import threading
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Annotated, Any

from harness.config.checks import of_type, one_of, optional
from harness.declarations.base import Anything, Flag
from harness.declarations.domain import Domain
from harness.declarations.heuristic import Heuristic
from harness.engine.estimators import Estimator
from harness.engine.limits import Budget, OutOfTime
from harness.engine.protocols import Goal
from harness.errors import InputError, UserCodeError
from harness.translation import Translation
from harness.usercode.forms.boards import FORMS
from harness.usercode.functions import UserFunction
from harness.usercode.loading import Reference


def _auto_or_flag(key: str, value: Any) -> bool | str:
    if value != "auto" and not isinstance(value, bool):
        raise InputError(f"{key} must be auto, true or false, not {value!r}")
    return value


class UsersHeuristic(Heuristic[Domain]):
    """Calls your function as `h(state)` or `h(state, goal)`, with any further `args`."""

    kind = "python"

    function: Anything = None
    args: Annotated[Any, optional(of_type(Mapping, "a mapping, such as {weight:2}"))] = {}  # noqa: RUF012
    batch: Flag = False
    compile: Annotated[bool | str, _auto_or_flag] = "auto"
    board: Annotated[str, one_of("auto", *FORMS)] = "auto"

    def load(self, part_from: Callable[[Any], Heuristic[Any]], shared: dict[str, Any]) -> None:
        if self.function is None:
            raise InputError("heuristic=python needs heuristic.function=FILE.py:NAME")
        if self.batch and (self.board != "auto" or self.compile is True):
            raise InputError(
                "heuristic.batch=true calls Python on arrays: it takes no heuristic.board, "
                "and no heuristic.compile=true"
            )
        source = self.function if callable(self.function) else Reference.parse(str(self.function))
        settings = self.args or {}, self.batch, self.clip, self.compile, self.board
        functions = shared.setdefault("functions", {})  # so that each is loaded once
        self.loaded: UserFunction = functions.setdefault(
            repr((source if isinstance(source, Reference) else id(source), settings)),
            UserFunction(source, *settings),
        )
        for other in functions.values():
            if str(other.source) == str(source) and other.source != source:
                other.has_namesake = self.loaded.has_namesake = True
        self.reference = source if isinstance(source, Reference) else None
        self.version = self.reference.version() if self.reference else ""
        self._searches: int = shared.get("searches", 1)
        self._forward = threading.local()  # the goal that this thread is searching for

    @property
    def is_users_code(self) -> bool:
        return True

    @property
    def label(self) -> str:
        return self.name or str(self.loaded)

    def input_files(self) -> list[Path]:
        return self.reference.input_files() if self.reference else []

    def plain(self, domain: Domain, goal: Goal) -> Callable[..., Any]:
        """The function as `function(state, goal)` on tuples, before it is clipped or scaled."""
        return self.loaded.plain(domain, goal)

    def translation(self, domain: Domain, goal: Goal) -> Translation:
        """The translation of `plain`. Raises UntranslatableError if it has none."""
        return self.loaded.translation(domain, goal)

    def calls_python(self, domain: Domain, goal: Goal) -> bool:
        try:
            return self.loaded.estimator(domain, goal, self._searches).calls_python
        except (OutOfTime, MemoryError, UserCodeError):  # Each search will report it in its row.
            return True

    def declares_admissible(self, domain: Domain, goal: Goal, budget: Budget) -> bool:
        self.loaded.load(budget)
        return False

    def build(self, domain: Domain, goal: Goal, budget: Budget) -> Estimator:
        self._forward.goal = goal
        return self.loaded.estimator(domain, goal, self._searches)

    def backward_estimator(self, domain: Domain, start: Goal, budget: Budget) -> Estimator | None:
        base = self.loaded.backward_estimator(domain, start, self._forward.goal, self._searches)
        return base and self.adjusted(base, domain)
