"""Expands a command line into the configs of its cells.

We expand the whole grid ourselves, so that every cell can be checked before any runs. There is one
base config for each choice of options, and the plain values are laid over that.
"""

from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from itertools import product
from math import prod
from pathlib import Path
from typing import Any

from harness.config.names import proper_name, unknown_option
from harness.config.options import (
    GROUPS,
    SHORT_FORMS,
    choices,
    command_defaults,
    defaults,
    is_command,
    set_value,
)
from harness.config.overrides import PLACES, Override, typed_overrides
from harness.config.validation import check_grid, check_size
from harness.errors import InputError, unknown

Overrides = Mapping[str, Override]
Chosen = tuple[str, ...]
"""Overrides that choose options, as Hydra takes them."""
Picks = Mapping[str, tuple[int, Any]]
"""A value for each key, with its place among the values of that key."""


@dataclass
class Invocation:
    """A command line. `command` names the command's own config, which a named one extends."""

    config_name: str
    overrides: Sequence[str] = ()
    multirun: bool = False
    config_dir: Path | None = None
    command: str = "config"


@dataclass
class ConfigGrid:
    configs: list[dict[str, Any]]
    is_sweep: bool
    launcher: Any = None  # if the cells are to be jobs: Hydra's config, and its loader


class Composer:
    """It knows only the harness's own files, and so it does not have to wait for Hydra."""

    option_lister: Any = None  # for `glob(...)`

    def __init__(self, invocation: Invocation) -> None:
        self.invocation, name = invocation, invocation.config_name
        self._command = name if is_command(name) else invocation.command
        typed = typed_overrides(invocation.overrides)
        self._typed = {key: each for key, each in typed.items() if not each.is_hydras_own}
        self._hydras_own = [each for each in typed.values() if each.is_hydras_own]
        self._deleted: set[str] = set()

    def grid(self, may_launch: bool = False) -> ConfigGrid:
        """Every cell's config, in the order of the overrides."""
        grid = self.as_written(resolve=True)
        usual = command_defaults(self._command)
        for config in grid.configs:  # A setting that was deleted has its default.
            config |= {key: deepcopy(usual[key]) for key in usual.keys() - config.keys()}
            for key in "limits", *GROUPS:
                if usual.get(key) and isinstance(config[key], dict):
                    config[key] = usual[key] | config[key]
        grid.launcher = self._launcher(may_launch)
        check_grid(grid.configs)
        return grid

    def as_written(self, resolve: bool) -> ConfigGrid:
        """The configs before they are checked, as `--cfg` shows them."""
        sweeps = list(self._sweeps())
        is_sweep = any(asks for _, asks in sweeps)
        check_size(sum(self._least_size(overrides, is_sweep) for overrides, _ in sweeps))
        configs = [each for grid, _ in sweeps for each in self._expand(grid, is_sweep, resolve)]
        for key, override in self._typed.items():
            if override.deletes and key not in self._deleted and not self._is_users_group(key):
                raise InputError(f"cannot delete {override}: the config has no such value")
        return ConfigGrid(configs, is_sweep)

    def _least_size(self, overrides: Overrides, is_sweep: bool) -> int:
        """How a place is split at its commas is not known until the instances are chosen."""
        counted = (each for key, each in overrides.items() if key not in PLACES)
        return prod(len(each.values(is_sweep, "", self.option_lister)) for each in counted)

    def _expand(self, overrides: Overrides, is_sweep: bool, resolve: bool) -> list[dict[str, Any]]:
        groups = [each for each in overrides.values() if self._chooses_option(each)]
        rest = [each for each in overrides.values() if each not in groups]
        ranked: list[tuple[list[int], dict[str, Any]]] = []
        for picks in self._picks(groups, is_sweep):
            chosen, values = self._choose({key: value for key, (_, value) in picks.items()})
            base = self._base(chosen, picks)
            instances = base.get("instances")
            kind = instances.get("kind", "") if isinstance(instances, dict) else ""
            for more in self._picks(rest, is_sweep, kind):
                config = deepcopy(base)
                for key, value in values.items():
                    set_value(config, key, overrides[key.partition(".")[0]].escaped(value))
                for key, (_, value) in more.items():
                    if not overrides[key].deletes:
                        set_value(config, key, overrides[key].escaped(value))
                    elif overrides[key].delete_from(config, value):
                        self._deleted.add(key)
                order = [(picks | more)[key][0] for key in overrides]
                ranked.append((order, self._resolved(config, chosen) if resolve else config))
                check_size(len(ranked))
        return [config for _, config in sorted(ranked, key=lambda pair: pair[0])]

    def _picks(
        self, overrides: list[Override], is_sweep: bool, instances: str = ""
    ) -> Iterator[dict[str, tuple[int, Any]]]:
        """Each combination of values."""
        values = [each.values(is_sweep, instances, self.option_lister) for each in overrides]
        check_size(prod(map(len, values)))
        for combination in product(*map(enumerate, values)):
            yield dict(zip((each.key for each in overrides), combination, strict=True))

    def _chooses_option(self, override: Override) -> bool:
        is_ours = override.key in GROUPS and not override.deletes
        return is_ours or self._is_users_group(override.key)

    def _choose(self, options: Mapping[str, Any]) -> tuple[Chosen, dict[str, Any]]:
        """The overrides that choose these options, and the values that a short form stands for."""
        chosen, values = [], {}
        for key, option in options.items():
            if key in self._typed and self._typed[key].deletes:
                chosen.append(str(self._typed[key]))
                continue
            if key in GROUPS and ".py" in str(option).lower():
                kind, setting = SHORT_FORMS[key]
                option, values[f"{key}.{setting}"] = kind, option
            group = key.partition("@")[0]
            known = self._options_of(group)
            name = str(option) if str(option) in known else None
            if group not in GROUPS and not name:
                raise unknown(group, option, known)
            if not (name := name or proper_name(group, option)):
                raise unknown_option(group, option, known)
            if key in GROUPS and key not in command_defaults(self._command):
                raise InputError(f"this command takes no {key}")
            chosen.append(f"{'' if self._is_listed(key) else '+'}{key}={name}")
        return tuple(chosen), values

    def _sweeps(self) -> Iterator[tuple[Overrides, bool]]:
        """The overrides of each grid, and whether they ask for a sweep."""
        yield self._typed, self.invocation.multirun

    def _base(self, chosen: Chosen, picks: Picks) -> dict[str, Any]:
        """The config under these options."""
        config = command_defaults(self._command)
        kinds = {group: config[group]["kind"] for group in GROUPS if config.get(group)}
        kinds |= dict(each.split("=") for each in chosen)
        return config | {group: defaults(group, kind) for group, kind in kinds.items()}

    def _options_of(self, group: str) -> tuple[str, ...]:
        return choices(group)

    def _is_users_group(self, key: str) -> bool:
        return False

    def _is_listed(self, key: str) -> bool:
        """Whether the config already chooses an option of this group."""
        return key in GROUPS

    def _resolved(self, config: dict[str, Any], chosen: Chosen) -> dict[str, Any]:
        return config

    def _launcher(self, may_launch: bool) -> Any:
        return None
