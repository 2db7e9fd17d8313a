"""The failures that users see as one line, without a traceback."""

from collections.abc import Iterable
from difflib import get_close_matches

from harness.text import printable


class InputError(ValueError):
    """Something that the user gave is wrong. The message names the cause."""

    def __str__(self) -> str:
        # It may quote a user's text, whose escape codes must not reach a terminal.
        return printable(super().__str__())

    def _render_traceback_(self) -> list[str]:
        """What a notebook shows. The harness's own frames would only hide the message."""
        return [f"InputError: {self}"]


class NotApplicableError(InputError):
    """A cell makes no sense: an error alone, and skipped in a sweep."""


class UserCodeError(InputError):
    """A user's heuristic or problem raised, or returned a value that a search cannot use."""


def unknown(what: str, name: object, choices: Iterable[str]) -> InputError:
    """An error for a name that is not among the choices, with the nearest one.

    >>> print(unknown("algo", "astra", ["astar", "bfs"]))
    unknown algo 'astra': did you mean 'astar'?
    """
    choices = sorted(choices)
    nearest = get_close_matches(str(name).lower(), choices, n=1)
    hint = f"did you mean '{nearest[0]}'?" if nearest else f"choose from {', '.join(choices)}"
    return InputError(f"unknown {what} '{name}': {hint}")
