"""The options in `conf/`, and their defaults."""

import marshal
from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import Any

import yaml

from harness.errors import InputError, unknown
from harness.paths import shipped

GROUPS = ("algo", "heuristic", "instances")
SHORT_FORMS = {
    "algo": ("python", "function"),
    "heuristic": ("python", "function"),
    "instances": ("compiled", "source"),
}
"""The option that `GROUP=FILE.py:NAME` chooses, and the setting that takes the reference."""


@cache
def choices(group: str) -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in (shipped("conf") / group).glob("*.yaml")))


def defaults(group: str, kind: object) -> dict[str, Any]:
    """Every setting of an option, such as the heuristic `pdb`, with its default value."""
    if kind not in choices(group):
        raise unknown(group, kind, choices(group))
    return _copier(f"{group}/{kind}")()


@cache
def _copier(name: str) -> Callable[[], dict[str, Any]]:
    """A function that copies the defaults in a file, in a fraction of the time of `deepcopy`."""
    group, is_option, _ = name.partition("/")
    if is_option:
        return partial(marshal.loads, marshal.dumps(_read(name) | _read("common").get(group, {})))
    config = (_read("common") if "common" in _read(name)["defaults"] else {}) | _read(name)
    for entry in config.pop("defaults"):
        if isinstance(entry, dict):
            config |= {group: kind and {"kind": kind} for group, kind in entry.items()}
    return partial(marshal.loads, marshal.dumps(config))


@cache
def settings_of(group: str) -> frozenset[str]:
    """The settings that any option of the group has."""
    return frozenset(key for kind in choices(group) for key in defaults(group, kind))


def command_defaults(command: str) -> dict[str, Any]:
    """What Hydra composes from a command's root config, without the cost of Hydra."""
    return _copier(command)()


def is_command(config_name: str) -> bool:
    """Whether a config is a command's own, and not a named sweep."""
    return (shipped("conf") / f"{config_name}.yaml").exists()


def changed(group: str, options: Mapping[str, Any]) -> dict[str, Any]:
    """The settings that differ from their defaults."""
    usual = defaults(group, options["kind"])
    return {key: value for key, value in options.items() if value != usual.get(key)}


@cache
def _read(name: str) -> dict[str, Any]:
    text = (shipped("conf") / f"{name}.yaml").read_text(encoding="utf-8")
    content: dict[str, Any] = yaml.safe_load(text)
    return content


def set_value(config: dict[str, Any], key: str, value: Any) -> None:
    """Set a dotted key. Whether there should be such a key is checked later."""
    *path, last = key.split(".")
    for step in path:
        if config.get(step) is None:
            config[step] = {}
        if not isinstance(config[step], dict):
            raise InputError(f"unknown option '{key}': {step} has no settings")
        config = config[step]
    is_mapping = isinstance(value, dict) and isinstance(config.get(last), dict)
    config[last] = config[last] | value if is_mapping else value
