"""Finds the settings that no cell of a command uses, so that none is ignored in silence.

A setting that the chosen option does not have is refused. One that it has, but that cannot matter
here, draws a warning. In a sweep it is enough that one cell uses a setting.
"""

import logging
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Protocol

from harness.config.options import GROUPS, changed, choices, defaults
from harness.errors import InputError

log = logging.getLogger(__name__)

Setting = tuple[str, str]
"""A dotted key, and its value as text."""


class Declared(Protocol):
    """What is needed here of an algorithm, a heuristic or an instance set."""

    ignored: set[str]

    @property
    def group(self) -> str: ...

    @property
    def options(self) -> dict[str, Any]: ...


@dataclass
class Usage:
    """What one cell does with the settings that it was given."""

    used: set[Setting] = field(default_factory=set)
    foreign: dict[Setting, str] = field(default_factory=dict)  # each with its error
    idle: dict[Setting, str] = field(default_factory=dict)  # each with why it has no effect

    @staticmethod
    def of(config: Mapping[str, Any], declarations: Mapping[str, Declared | None]) -> "Usage":
        """The declarations are listed by the keys of the config from which they were made."""
        usage = Usage()
        for key, made in declarations.items():
            if made is None:
                continue
            given = _settings(config[key])
            usage.used.add((key, str(given["kind"])))
            for name, value in given.items():
                if name in made.ignored:
                    usage.add_foreign(key, made.group, made.options["kind"], name, value)
                else:
                    usage.used.add((f"{key}.{name}", _text(value)))
            for part in _parts_of(made):  # A part may have been given settings of its own.
                for name in part.ignored - given.keys():
                    usage.add_foreign(key, part.group, part.options["kind"], name, "")
        return usage

    @staticmethod
    def of_skipped(config: Mapping[str, Any]) -> "Usage":
        """The line that says why a cell was skipped accounts for all of its settings."""
        groups = {group: _settings(config[group]) for group in GROUPS}
        used = {(f"{at}.{key}", _text(value)) for at in groups for key, value in groups[at].items()}
        return Usage(used)

    def add_foreign(self, key: str, group: str, kind: str, name: str, value: object) -> None:
        owners = [each for each in choices(group) if name in defaults(group, each)]
        home = "it does not apply to these instances" if kind in owners else ""
        self.foreign[f"{key}.{name}", _text(value)] = (
            f"{key}.{name} is no setting of {group}={kind}: "
            f"{home or 'it belongs to ' + ', '.join(owners)}"
        )

    def add_idle(self, key: str, value: object, reason: str) -> None:
        self.used.discard((key, _text(value)))
        self.idle[key, _text(value)] = reason

    def add_idle_heuristic(self, given: Mapping[str, Any], algorithm: str) -> None:
        """Account for the heuristic of a blind search."""
        reason, kind = f"{algorithm} uses no heuristic", given["kind"]
        if kind != "auto":
            self.add_idle("heuristic", kind, reason)
        for name, value in changed("heuristic", given).items():
            if name not in defaults("heuristic", kind):
                self.add_foreign("heuristic", "heuristic", kind, name, value)
            elif kind == "auto":
                self.add_idle(f"heuristic.{name}", value, reason)


def refuse_unused(usages: Iterable[Usage]) -> None:
    """Raise InputError, or warn, for each setting that none of these cells uses."""
    usages = list(usages)
    used = {setting for usage in usages for setting in usage.used}
    idle = {setting: reason for usage in usages for setting, reason in usage.idle.items()}
    for usage in usages:
        for setting, error in usage.foreign.items():
            if setting not in used and setting not in idle:
                raise InputError(error)
    for setting, reason in idle.items():
        if setting not in used:
            log.warning("warning: %s=%s has no effect: %s", *setting, reason)


@contextmanager
def attributes_read(declaration: object) -> Iterator[set[str]]:
    """The names of the attributes that are read from a declaration within this context."""
    own_class, names = type(declaration), vars(declaration).setdefault("_read", set())
    declaration.__class__ = _recording(own_class)  # type: ignore[arg-type]
    try:
        yield names
    finally:
        declaration.__class__ = own_class


@cache
def _recording(own_class: type) -> type:
    def recorded(self: object, name: str) -> Any:
        object.__getattribute__(self, "_read").add(name)
        return object.__getattribute__(self, name)

    members = {"__getattribute__": recorded, "__module__": own_class.__module__}
    return type(own_class.__name__, (own_class,), members)


def _text(value: object) -> str:
    """A NetworkX graph would count all its edges to make its own text."""
    return repr(value) if hasattr(value, "is_directed") else str(value)


def _settings(given: Any) -> Mapping[str, Any]:
    return given if isinstance(given, Mapping) else {"kind": given}


def _parts_of(declaration: Declared) -> Iterator[Declared]:
    for part in getattr(declaration, "parts", ()):
        yield part
        yield from _parts_of(part)
