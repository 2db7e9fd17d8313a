"""Checks a config's keys, and the settings that belong to the command itself."""

from collections.abc import Mapping, Sequence
from math import inf
from typing import Any

from harness.config.checks import (
    Check,
    number,
    one_of,
    optional,
    text,
    whole,
)
from harness.config.names import unknown_option
from harness.config.options import GROUPS, choices, defaults, settings_of
from harness.errors import InputError, unknown

FORMATS = ("table", "csv", "json", "judge")
MOST_CELLS = 100_000
MOST_ROWS = 100_000_000

_CHECKS: Mapping[str, Check] = {
    "depth_bound": optional(whole(0)),
    "check": one_of("auto", "exact", "path"),
    "reuse": one_of("auto", True, False),
    "workers": optional(whole(1, 1024)),
    "shards": whole(1),
    "shard": optional(whole(0)),
    "format": one_of(*FORMATS),
    "results_dir": text,
    "limits.seconds": optional(number(0, inf), "auto"),
    "limits.expansions": optional(whole(0)),
    "limits.memory_mb": optional(number(1)),
}


def checked(key: str, value: Any) -> Any:
    return _CHECKS[key](key, value) if key in _CHECKS else value


def kind_of(group: str, given: Any) -> str:
    """The option that a group's part of a config chooses."""
    if not isinstance(given, Mapping) or "kind" not in given:
        example = f"`defaults: [override /{group}: NAME]`"
        raise InputError(f"choose the {group} with {group}=NAME, or in a YAML file with {example}")
    if given["kind"] not in choices(group):
        raise unknown_option(group, given["kind"])
    return str(given["kind"])


def check_setting_names(group: str, given: Mapping[str, Any]) -> None:
    """Refuse a setting that no option of the group has."""
    if not given.keys() <= defaults(group, given["kind"]).keys():
        for key in given.keys() - settings_of(group):
            known = (f"{group}.{each}" for each in settings_of(group))
            raise unknown("setting", f"{group}.{key}", known)


def check_keys(config: Mapping[str, Any], usual: Mapping[str, Any]) -> None:
    """Refuse the keys that a command does not have. Those that begin with `_` are the user's."""
    limits = {f"limits.{key}" for key in usual["limits"]}
    if not isinstance(config["limits"], Mapping):
        raise InputError(f"limits is not a setting, but {', '.join(sorted(limits))} are")
    for key in [*config, *(f"limits.{key}" for key in config["limits"])]:
        if key not in usual and key not in limits and not str(key).startswith("_"):
            if key == "experiment":
                raise InputError(
                    "experiment=NAME needs --config-dir DIR, with the file experiment/NAME.yaml "
                    "in DIR. For one of the study's sweeps, use -cn NAME"
                )
            if key == "require":
                raise InputError("require is an option of the audit: run search-harness audit")
            dotted = (f"{at}.{key}" for at in GROUPS if at in usual and key in settings_of(at))
            if meant := [*dotted, *{f"limits.{key}"} & limits]:
                raise InputError(f"unknown option '{key}': did you mean {' or '.join(meant)}?")
            raise unknown("option", key, [*usual, *limits])


def check_size(cells: float) -> None:
    if cells > MOST_CELLS:
        raise InputError(
            f"a sweep may have {MOST_CELLS:,} cells, and this has {cells:,.0f} or more"
        )


def check_grid(configs: Sequence[Mapping[str, Any]]) -> None:
    """Refuse what is wrong with a sweep as a whole, before any instance is made."""
    if len({str(config.get("format")) for config in configs}) > 1:
        raise InputError("format cannot be swept: give it one value")
    rows = sum(map(_rows_asked_for, configs))
    if rows > MOST_ROWS:
        raise InputError(f"a sweep may have {MOST_ROWS:,} rows, and this has {rows:,}")


def _rows_asked_for(config: Mapping[str, Any]) -> int:
    instances = config.get("instances")
    if not isinstance(instances, Mapping) or instances.get("only") is not None:
        return 0
    count = instances.get("count")
    shards = 1 if config.get("shard") is None else checked("shards", config.get("shards"))
    return count // shards if isinstance(count, int) else 0
