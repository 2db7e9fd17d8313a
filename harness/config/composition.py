"""Expands a command line into the configs of its cells.

We expand the whole grid ourselves, so that every cell can be checked before any runs. Hydra
composes once for each choice of options, and the plain values are laid over that.
"""

from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from itertools import product
from math import prod
from pathlib import Path
from typing import Any

from hydra.core.hydra_config import HydraConfig
from hydra.types import RunMode
from omegaconf import DictConfig, ListConfig, OmegaConf
from omegaconf.errors import OmegaConfBaseException

from harness.config.loader import Loader, has_launcher, is_command, one_line
from harness.config.names import proper_name, unknown_option
from harness.config.options import GROUPS, SHORT_FORMS, choices, command_defaults, set_value
from harness.config.overrides import PLACES, Override, typed_overrides
from harness.config.validation import check_grid, check_size
from harness.errors import InputError, unknown

Overrides = Mapping[str, Override]
Chosen = tuple[str, ...]
"""Overrides that choose options, as Hydra takes them."""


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
    root: DictConfig  # the first cell as Hydra composed it, with Hydra's own keys

    @property
    def has_launcher(self) -> bool:
        return has_launcher(self.root)


class Composer:
    def __init__(self, invocation: Invocation) -> None:
        self.invocation, name = invocation, invocation.config_name
        self._command = name if is_command(name) else invocation.command
        typed = typed_overrides(invocation.overrides)
        own = [each.for_hydra() for each in typed.values() if each.is_hydras_own]
        self.loader = Loader(name, invocation.config_dir, own)
        self._typed = {key: each for key, each in typed.items() if not each.is_hydras_own}
        self._bases: dict[Chosen, tuple[DictConfig, dict[str, Any]]] = {}
        self._deleted: set[str] = set()
        self._resolvers_cache = OmegaConf.create()  # so that `${now:}` is one time for all cells

    def grid(self, may_launch: bool = False) -> ConfigGrid:
        """Every cell's config, in the order of the overrides."""
        grid = self.as_written(resolve=True)
        usual = command_defaults(self._command)
        for config in grid.configs:  # A setting that was deleted has its default.
            config |= {key: deepcopy(usual[key]) for key in usual.keys() - config.keys()}
            for key in "limits", *GROUPS:
                if usual.get(key) and isinstance(config[key], dict):
                    config[key] = usual[key] | config[key]
        roots = [root for root, _ in self._bases.values()]
        for root in roots:
            self.loader.refuse_unused(root, may_launch)
        launchers = {str(root.hydra.launcher) for root in roots}
        if len(launchers) > 1:
            raise InputError("all the cells of a sweep must have the same hydra/launcher")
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
        return ConfigGrid(configs, is_sweep, next(iter(self._bases.values()))[0])

    def _sweeps(self) -> Iterator[tuple[Overrides, bool]]:
        """The overrides of each grid that the files state, and whether they ask for a sweep."""
        is_sweep = self.invocation.multirun
        if self.loader.is_plain:
            yield self._typed, is_sweep
            return
        is_sweep |= _asks_for_sweep(self.loader.compose(()))
        # An option of the user's own group, such as an experiment, may state a sweep itself.
        own = [each for key, each in self._typed.items() if self._is_users_group(key)]
        for picks in self._picks(own, is_sweep):
            options = {key: value for key, (_, value) in picks.items()}
            root = self.loader.compose(self._choose(options)[0])
            picked = {key: self._typed[key]._replace(text=str(options[key])) for key in options}
            for sweep in _stated_sweeps(root):
                stated = (Override.stated(key, value) for key, value in sweep.items())
                overrides = {each.key: each for each in stated} | self._typed | picked
                yield overrides, is_sweep or _asks_for_sweep(root)

    def _least_size(self, overrides: Overrides, is_sweep: bool) -> int:
        """How a place is split at its commas is not known until the instances are chosen."""
        counted = (each for key, each in overrides.items() if key not in PLACES)
        return prod(len(each.values(is_sweep, "", self.loader.hydra)) for each in counted)

    def _expand(self, overrides: Overrides, is_sweep: bool, resolve: bool) -> list[dict[str, Any]]:
        groups = [each for each in overrides.values() if self._chooses_option(each)]
        rest = [each for each in overrides.values() if each not in groups]
        ranked: list[tuple[list[int], dict[str, Any]]] = []
        for picks in self._picks(groups, is_sweep):
            chosen, values = self._choose({key: value for key, (_, value) in picks.items()})
            root, base = self._base(chosen)
            self._refuse_inner_sweep(root, picks)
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
                ranked.append((order, self._resolved(config, root) if resolve else config))
                check_size(len(ranked))
        return [config for _, config in sorted(ranked, key=lambda pair: pair[0])]

    def _picks(
        self, overrides: list[Override], is_sweep: bool, instances: str = ""
    ) -> Iterator[dict[str, tuple[int, Any]]]:
        """Each combination of values. A value comes with its place among those of its key."""
        values = [each.values(is_sweep, instances, self.loader.hydra) for each in overrides]
        check_size(prod(map(len, values)))
        for combination in product(*map(enumerate, values)):
            yield dict(zip((each.key for each in overrides), combination, strict=True))

    def _is_users_group(self, key: str) -> bool:
        return key not in GROUPS and self.loader.is_group(key)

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
            known = tuple(self.loader.hydra.get_group_options(group))
            name = str(option) if str(option) in known else None
            if group not in GROUPS and not name:
                raise unknown(group, option, known)
            if not (name := name or proper_name(group, option)):
                raise unknown_option(group, option, known)
            if key in GROUPS and key not in command_defaults(self._command):
                raise InputError(f"this command takes no {key}")
            is_listed = key in GROUPS or key in self.loader.compose(()).hydra.runtime.choices
            chosen.append(f"{'' if is_listed else '+'}{key}={name}")
        return tuple(chosen), values

    def _base(self, chosen: Chosen) -> tuple[DictConfig, dict[str, Any]]:
        """The config under these options: as Hydra has it, and as a mapping of our own keys."""
        if chosen in self._bases:
            return self._bases[chosen]
        root = self.loader.compose(chosen)
        plain: Any = OmegaConf.to_container(
            OmegaConf.masked_copy(root, [str(key) for key in root if key != "hydra"])
        )
        if "results_dir" not in plain:
            raise InputError(f"{self.loader.name}.yaml needs `defaults: [{self._command}, _self_]`")
        for group, option in root.hydra.runtime.choices.items():
            if group not in GROUPS:
                if group in plain and group[0] != "_" and group not in command_defaults("config"):
                    raise InputError(f"{group}/{option}.yaml must begin with `# @package _global_`")
                continue
            given = plain.get(group)
            kind = given.get("kind") if isinstance(given, dict) else given
            if option not in choices(group) or kind == option:
                continue
            # A file has set the kind itself, on top of the settings of another option.
            if f"{group}={option}" in chosen:
                raise InputError(
                    f"{group}={option} cannot replace the {kind} that a YAML file sets: "
                    f"choose it there with `defaults: [override /{group}: {kind}]`"
                )
            if kind in choices(group):
                return self._base((*chosen, f"{group}={kind}"))
        return self._bases.setdefault(chosen, (root, plain))

    def _refuse_inner_sweep(self, root: DictConfig, picks: Mapping[str, tuple[int, Any]]) -> None:
        """A file that a sweep's own parameters choose comes too late to add a sweep."""
        if self.loader.is_plain:
            return
        typed = {
            key: value
            for key, (_, value) in picks.items()
            if key in self._typed and key not in GROUPS
        }
        if _stated_sweeps(root) != _stated_sweeps(self.loader.compose(self._choose(typed)[0])):
            raise InputError("a sweep is stated inside another: list both under `grids`")

    def _resolved(self, config: dict[str, Any], root: DictConfig) -> dict[str, Any]:
        if "${" not in (text := repr(config)):
            return config
        if "${hydra:" in text:
            HydraConfig.instance().set_config(deepcopy(root))
        try:
            unresolved = OmegaConf.create(config)
            OmegaConf.copy_cache(self._resolvers_cache, unresolved)
            resolved: Any = OmegaConf.to_container(unresolved, resolve=True)
        except OmegaConfBaseException as error:
            raise one_line("in an interpolation", error) from None
        self._resolvers_cache = unresolved
        return dict(resolved)


def _stated_sweeps(root: DictConfig) -> list[dict[str, Any]]:
    """The grids that a config lists, each laid over Hydra's `sweeper.params`."""
    try:
        stated = OmegaConf.select(root, "hydra.sweeper.params") or {}, root.get("grids") or [{}]
    except OmegaConfBaseException as error:
        raise one_line("in an interpolation", error) from None
    params, grids = stated
    is_list = isinstance(grids, list | ListConfig)
    if not is_list or not all(isinstance(each, Mapping) for each in (params, *grids)):
        raise InputError("hydra.sweeper.params, and each item of `grids`, must be a mapping")
    return [_written(params) | _written(each) for each in grids]


def _written(sweep: Any) -> dict[str, Any]:
    """A sweep's values as text. A key of the user's may hold several, as in `algo: ${_algos}`.

    Any other interpolation is left for each cell to resolve with its own settings.
    """
    raw: Any = OmegaConf.to_container(sweep) if OmegaConf.is_config(sweep) else sweep
    try:
        return {key: sweep[key] if "${_" in str(raw[key]) else raw[key] for key in raw}
    except OmegaConfBaseException as error:
        raise one_line("in an interpolation", error) from None


def _asks_for_sweep(root: DictConfig) -> bool:
    return root.hydra.mode == RunMode.MULTIRUN or any(_stated_sweeps(root))
