"""Expands a command line into the configs of its cells, with Hydra.

The parent expands the whole grid itself, so that it can check every cell before any runs. Hydra
composes once for each choice of options, and the plain values are laid over that.
"""

from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from typing import Any

import yaml
from hydra import version
from hydra._internal.config_loader_impl import ConfigLoaderImpl
from hydra._internal.utils import create_config_search_path
from hydra.core.config_search_path import SearchPathQuery
from hydra.core.utils import setup_globals
from hydra.errors import HydraException
from hydra.types import RunMode
from omegaconf import DictConfig, OmegaConf
from omegaconf.errors import OmegaConfBaseException

from harness.config.options import GROUPS, choices, refuse_unused, set_value, settings_of, shipped
from harness.config.overrides import Override
from harness.errors import InputError, unknown


@dataclass
class Invocation:
    """A command line."""

    config_name: str
    overrides: Sequence[str] = ()
    multirun: bool = False
    config_dir: Path | None = None


@dataclass
class ConfigGrid:
    configs: list[dict[str, Any]] = field(default_factory=list)
    is_sweep: bool = False


class Composer:
    def __init__(self, invocation: Invocation) -> None:
        self.invocation = invocation
        version.setbase("1.3")
        setup_globals()
        search_path, last = (
            create_config_search_path(str(shipped("conf"))),
            SearchPathQuery("schema"),
        )
        if folder := invocation.config_dir:
            if not folder.is_dir():
                raise InputError(f"--config-dir {folder}: no such folder")
            search_path.prepend("command-line", f"file://{folder.resolve()}", anchor=last)
        search_path.prepend("experiments", f"file://{shipped('experiments')}", anchor=last)
        self.loader = ConfigLoaderImpl(search_path)
        self.typed = {each.key: each for each in map(Override.parse, invocation.overrides)}
        self.hydras_own = [
            f"{'' if '/' in key else '++'}{key}={self.typed.pop(key).text}"
            for key in list(self.typed)
            if key.startswith("hydra")
        ]
        self._composed: dict[tuple[str, ...], DictConfig] = {}
        self._plain: dict[tuple[str, ...], dict[str, Any]] = {}

    def grid(self) -> ConfigGrid:
        """Every cell's config, in the order of the overrides."""
        is_named = not (shipped("conf") / f"{self.invocation.config_name}.yaml").exists()
        sweeps: list[dict[str, Any]] = [{}]
        is_sweep = self.invocation.multirun
        if is_named or self.hydras_own:
            root = self.root()
            params = dict(root.hydra.sweeper.get("params") or {})
            sweeps = [params | dict(each) for each in root.get("grids") or [{}]]
            is_sweep |= root.hydra.mode == RunMode.MULTIRUN or any(sweeps)
        grid = ConfigGrid(is_sweep=is_sweep)
        for sweep in sweeps:
            stated = (Override.parse(f"{key}={_typed(value)}") for key, value in sweep.items())
            grid.configs += self._expand({each.key: each for each in stated} | self.typed, is_sweep)
        self._refuse_unused(grid)
        return grid

    def has_launcher(self) -> bool:
        """Whether cells are to be jobs of a launcher, instead of running in this process."""
        targets = (config.hydra.launcher._target_ for config in self._composed.values())
        return not all(target.endswith(".BasicLauncher") for target in targets)

    def root(self) -> DictConfig:
        return self._compose(())

    def _expand(self, overrides: Mapping[str, Override], is_sweep: bool) -> list[dict[str, Any]]:
        groups = [key for key in overrides if "." not in key and self._is_group(key)]
        ranked: list[tuple[list[int], dict[str, Any]]] = []
        for picks in self._picks([overrides[key] for key in groups], is_sweep, ""):
            chosen, values = self._choose({key: value for key, (_, value) in picks.items()})
            kind = str((self._base(chosen).get("instances") or {}).get("kind"))
            rest = [each for key, each in overrides.items() if key not in groups]
            for more in self._picks(rest, is_sweep, kind):
                config = self._overlaid(
                    chosen, values | {key: value for key, (_, value) in more.items()}
                )
                ranked.append(([(picks | more)[key][0] for key in overrides], config))
        return [config for _, config in sorted(ranked, key=lambda pair: pair[0])]

    def _picks(
        self, overrides: list[Override], is_sweep: bool, kind: str
    ) -> Iterator[dict[str, tuple[int, Any]]]:
        values = [enumerate(each.values(is_sweep, kind, self.loader)) for each in overrides]
        for combination in product(*values):
            yield dict(zip((each.key for each in overrides), combination, strict=True))

    def _is_group(self, key: str) -> bool:
        return key in GROUPS or bool(
            self.invocation.config_dir and (self.invocation.config_dir / key).is_dir()
        )

    def _choose(self, options: Mapping[str, Any]) -> tuple[tuple[str, ...], dict[str, Any]]:
        """The overrides that choose these options, and the values that a short form stands for."""
        chosen, values = [], {}
        for group, option in options.items():
            if group in ("algo", "heuristic") and ".py" in str(option):
                option, values[f"{group}.function"] = "python", option
            known = (
                self.loader.get_group_options(group)
                if self.invocation.config_dir
                else choices(group)
            )
            if option not in known:
                raise unknown(group, option, known)
            chosen.append(f"{'' if group in GROUPS else '+'}{group}={option}")
        return tuple(chosen), values

    def _compose(self, chosen: tuple[str, ...]) -> DictConfig:
        if chosen not in self._composed:
            name = self.invocation.config_name
            if not self.loader.repository.config_exists(name):
                folders = filter(None, [shipped("experiments"), self.invocation.config_dir])
                raise unknown(
                    "sweep", name, [file.stem for each in folders for file in each.glob("*.yaml")]
                )
            try:
                self._composed[chosen] = self.loader.load_configuration(
                    name, [*chosen, *self.hydras_own], RunMode.MULTIRUN
                )
            except (
                HydraException,
                OmegaConfBaseException,
                yaml.YAMLError,
                ValueError,
                OSError,
            ) as error:
                raise _one_line(f"in the config {name}", error) from None
        return self._composed[chosen]

    def _base(self, chosen: tuple[str, ...]) -> dict[str, Any]:
        if chosen not in self._plain:
            composed = self._compose(chosen)
            plain: Any = OmegaConf.to_container(
                OmegaConf.masked_copy(composed, [str(key) for key in composed if key != "hydra"])
            )
            if "results_dir" not in plain:
                raise InputError(
                    f"{self.invocation.config_name}.yaml needs `defaults: [config, _self_]`"
                )
            self._plain[chosen] = plain
        return self._plain[chosen]

    def _overlaid(self, chosen: tuple[str, ...], values: Mapping[str, Any]) -> dict[str, Any]:
        config = deepcopy(self._base(chosen))
        for key, value in values.items():
            set_value(config, key, value)
        if "${" not in repr(config):
            return config
        try:
            resolved: Any = OmegaConf.to_container(OmegaConf.create(config), resolve=True)
        except OmegaConfBaseException as error:
            raise _one_line("in an interpolation", error) from None
        return dict(resolved)

    def _refuse_unused(self, grid: ConfigGrid) -> None:
        """A setting that no cell has is a mistake. In a sweep, it is enough that one has it."""
        for key in self.typed:
            group, _, setting = key.partition(".")
            setting = setting.partition(".")[0]
            if group in GROUPS and setting in settings_of(group):
                kinds = {
                    each[group].get("kind")
                    for each in grid.configs
                    if isinstance(each.get(group), dict)
                }
                refuse_unused(group, setting, kinds)


def _typed(value: Any) -> str:
    """A value from a sweep's YAML file, as it would be typed."""
    return (
        "null" if value is None else str(value).lower() if isinstance(value, bool) else str(value)
    )


def _one_line(where: str, error: Exception) -> InputError:
    return InputError(
        f"{where}: {' '.join(str(error).partition('Config search path')[0].split())[:400]}"
    )
