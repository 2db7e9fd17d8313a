"""The kinds of value that a setting can have. A check returns the value in its one proper form."""

from collections.abc import Callable
from math import inf
from numbers import Real
from typing import Any

from harness.errors import InputError, unknown

Check = Callable[[str, Any], Any]
_HUGE = 1 << 60


def number(least: float, most: float = _HUGE, whole: bool = False) -> Check:
    def check(key: str, value: Any) -> float:
        is_number = isinstance(value, Real) and not isinstance(value, bool)
        if is_number and least <= value <= most and not (whole and value % 1):
            return int(value) if value < inf and value % 1 == 0 else float(value)
        span = f"from {least:,} " + ("up" if most >= _HUGE and value != inf else f"to {most:,}")
        raise InputError(f"{key} must be a {'whole ' * whole}number {span}, not {value!r}")

    return check


def whole(least: int, most: int = _HUGE) -> Check:
    return number(least, most, whole=True)


def one_of(*allowed: Any) -> Check:
    def check(key: str, value: Any) -> Any:
        for choice in allowed:
            if str(value).lower() == str(choice).lower():
                return choice
        raise unknown(key, value, (str(choice).lower() for choice in allowed))

    return check


def optional(check: Check, *others: Any) -> Check:
    return lambda key, value: value if value is None or value in others else check(key, value)


def list_of(check: Check) -> Check:
    return lambda key, value: [
        check(key, item) for item in (value if isinstance(value, list | tuple | range) else [value])
    ]


def of_type(kinds: Any, described: str) -> Check:
    def check(key: str, value: Any) -> Any:
        if not isinstance(value, kinds):
            raise InputError(f"{key} must be {described}, not {value!r}")
        return value

    return check


def anything(_key: str, value: Any) -> Any:
    """For a setting that is checked where it is used."""
    return value


def text(key: str, value: Any) -> str:
    if isinstance(value, list | dict) or value in ("", None):
        raise InputError(f"{key} must be text, not {value!r}")
    return str(value)


flag = one_of(True, False)
