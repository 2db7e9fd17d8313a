"""A user's own function of g and h, by which a best-first search orders OPEN."""

from collections.abc import Callable
from functools import cached_property
from math import isnan
from numbers import Real
from typing import Any

from harness.errors import UserCodeError
from harness.usercode.frames import calls_users_code
from harness.usercode.loading import PASSED_ON, Reference, blame


class UsersPriority:
    """`f(g, h)`: a `FILE.py:NAME`, or a function given to the Python API."""

    def __init__(self, given: Any) -> None:
        source = self._source = given if callable(given) else Reference.parse(str(given))
        self.version = source.version() if isinstance(source, Reference) else ""
        self.reference = source if isinstance(source, Reference) else None
        self.files = self.reference.input_files() if self.reference else []

    def __str__(self) -> str:
        return getattr(self._source, "__name__", None) or str(self._source)

    @cached_property
    def _function(self) -> Callable[[float, float], Any]:
        source = self._source
        return source.at_home(source.load()) if isinstance(source, Reference) else source

    @calls_users_code
    def __call__(self, g: float, h: float) -> float:
        g, h = (int(each) if float(each).is_integer() else each for each in (g, h))
        try:
            priority = self._function(g, h)
        except PASSED_ON:
            raise
        except BaseException as error:
            raise blame(error, f"with g = {g} and h = {h}") from error
        if not isinstance(priority, Real) or isnan(priority):
            raise UserCodeError(
                f"{self} returned {priority!r:.60} for g = {g} and h = {h}: a priority must be a "
                "number, and algo.ties says how to break ties"
            )
        return float(priority)
