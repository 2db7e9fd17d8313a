"""A user's search function: where it comes from, and how it is called."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from inspect import Parameter
from typing import Any

from harness.errors import UserCodeError
from harness.useralgo.problem import SearchProblem
from harness.usercode.loading import Reference

_POSITIONAL = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD, Parameter.VAR_POSITIONAL)


@dataclass(eq=False)
class SearchFunction:
    """`NAME(problem, **args)` or `NAME(problem, h, **args)`."""

    source: Reference | Callable[..., Any]
    args: Mapping[str, Any] = field(default_factory=dict)
    has_namesake: bool = False  # in another folder, so that its label needs the whole path

    def __str__(self) -> str:
        if not isinstance(self.source, Reference):
            return getattr(self.source, "__name__", type(self.source).__name__)
        return f"{self.source.path}:{self.source.name}" if self.has_namesake else str(self.source)

    @cached_property
    def search(self) -> Callable[[SearchProblem], Any]:
        """The function, loaded. Raises UserCodeError if it cannot be called as a search."""
        function = self.source.load() if isinstance(self.source, Reference) else self.source
        if not callable(function):
            raise UserCodeError(f"{self} is {type(function).__name__}, not a function")
        try:
            signature = inspect.signature(function)
        except ValueError:  # A compiled function may not tell its parameters.
            return lambda problem: function(problem, **self.args)
        takes_h = self._takes_h(signature)
        try:
            signature.bind(*[None] * (1 + takes_h), **self.args)
        except TypeError as error:
            raise UserCodeError(
                f"{self} cannot be called with (problem{', h' * takes_h}) and algo.args: {error}"
            ) from None
        if isinstance(self.source, Reference):
            function = self.source.at_home(function)
        if takes_h:
            return lambda problem: function(problem, problem.h, **self.args)
        return lambda problem: function(problem, **self.args)

    def _takes_h(self, signature: inspect.Signature) -> bool:
        """A second parameter such as `display=False` or `limit=50` is a setting, and not h."""
        positional = [each for each in signature.parameters.values() if each.kind in _POSITIONAL]
        if len(positional) < 2:
            return any(each.kind is Parameter.VAR_POSITIONAL for each in positional)
        default = positional[1].default
        is_like_h = default is None or default is Parameter.empty or callable(default)
        return is_like_h and positional[1].name not in self.args
