"""Composes YAML files with Hydra, and refuses those of Hydra's own settings that we do not use."""

from collections.abc import Iterator, Sequence
from dataclasses import fields, is_dataclass
from functools import cached_property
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

from harness.config.options import is_command
from harness.errors import InputError, unknown
from harness.paths import shipped

_USED = ("mode", "searchpath", "sweeper.params")
_USED_BY_JOBS = ("launcher", "job.name", "job.env_set", "job.env_copy")
_FILLED_IN_BY_HYDRA = ("overrides", "runtime", "job.override_dirname", "job.config_name")
_ALREADY_SO = {"job.chdir": False, "output_subdir": None}
_ADVICE = {
    "run": "set results_dir instead",
    "sweep": "set results_dir instead",
    "sweeper": "the only sweeper is the basic one, with hydra.sweeper.params",
    "callbacks": "Hydra's callbacks are not called",
}
_LAST = SearchPathQuery("schema")
_ERRORS = (HydraException, OmegaConfBaseException, yaml.YAMLError, ValueError, OSError, KeyError)


class Loader:
    """`own` are the typed overrides of Hydra's own settings, such as `hydra/launcher=slurm`."""

    def __init__(self, config_name: str, config_dir: Path | None, own: Sequence[str]) -> None:
        version.setbase("1.3")
        setup_globals()
        self.name, self._config_dir, self._own = config_name, config_dir, own
        search_path = create_config_search_path(str(shipped("conf")))
        if config_dir:
            if not config_dir.is_dir():
                raise InputError(f"--config-dir {config_dir}: no such folder")
            search_path.prepend("command-line", f"file://{config_dir.resolve()}", anchor=_LAST)
        search_path.prepend("experiments", f"file://{shipped('experiments')}", anchor=_LAST)
        self.hydra = ConfigLoaderImpl(search_path)
        self._composed: dict[tuple[str, ...], DictConfig] = {}
        self.is_plain = not (config_dir or own) and is_command(config_name)
        if not self.is_plain and (more := self.compose(()).hydra.searchpath):
            for path in more:  # Hydra adds these only while it composes, and we list options too.
                search_path.prepend("hydra.searchpath", path, anchor=_LAST)
            self.hydra = ConfigLoaderImpl(search_path)

    def is_group(self, key: str) -> bool:
        name = key.partition("@")[0]
        return not self.is_plain and "." not in name and self.hydra.repository.group_exists(name)

    def compose(self, chosen: tuple[str, ...]) -> DictConfig:
        """The config under overrides that choose options, such as `algo=bfs`."""
        if chosen not in self._composed:
            if not self.hydra.repository.config_exists(self.name):
                folders = filter(None, [shipped("experiments"), self._config_dir])
                known = [file.stem for each in folders for file in each.glob("*.yaml")]
                raise unknown("sweep", self.name, known)
            try:
                config = self.hydra.load_configuration(
                    self.name, [*chosen, *self._own], RunMode.MULTIRUN
                )
            except _ERRORS as error:
                raise one_line(f"in the config {self.name}", error) from None
            if self._config_dir:
                self._refuse_hidden_files(config, self._config_dir)
            self._composed[chosen] = config
        return self._composed[chosen]

    def _refuse_hidden_files(self, config: DictConfig, folder: Path) -> None:
        """Of two files with one name, Hydra reads ours, so the user's would do nothing."""
        options = (f"{group}/{option}" for group, option in config.hydra.runtime.choices.items())
        for name in self.name, *options:
            theirs, ours = folder / f"{name}.yaml", shipped("conf") / f"{name}.yaml"
            if theirs.is_file() and ours.is_file() and theirs.read_bytes() != ours.read_bytes():
                raise InputError(f"{theirs} is hidden by the harness's own {name}.yaml: rename it")

    def refuse_unused(self, config: DictConfig, may_launch: bool) -> None:
        """Raise InputError if one of Hydra's own settings was changed, and would do nothing."""
        if self.is_plain:
            return
        if has_launcher(config) and not may_launch:
            raise InputError("only the run command can use hydra/launcher")
        allowed = _USED + _FILLED_IN_BY_HYDRA + (_USED_BY_JOBS if has_launcher(config) else ())
        for key, value in _leaves(OmegaConf.to_container(config.hydra)):
            if (key, value) in (*self._usual, *_ALREADY_SO.items()) or _is_within(key, allowed):
                continue
            advice = _ADVICE.get(key.partition(".")[0], "of Hydra's keys, set only the launcher's")
            if _is_within(key, _USED_BY_JOBS):
                advice = "it needs a launcher, such as hydra/launcher=slurm"
            raise InputError(f"hydra.{key} is not used here: {advice}")
        if is_dataclass(schema := OmegaConf.get_type(config.hydra.launcher)):
            known = [each.name for each in fields(schema)]
            for key in config.hydra.launcher.keys() - known:
                raise unknown("hydra.launcher setting", key, known)

    @cached_property
    def _usual(self) -> list[tuple[str, Any]]:
        config = self.hydra.load_configuration(None, [], RunMode.MULTIRUN)
        return list(_leaves(OmegaConf.to_container(config.hydra)))


def has_launcher(config: DictConfig) -> bool:
    """Whether cells are to be jobs of a launcher, instead of running in this process."""
    return not str(OmegaConf.select(config, "hydra.launcher._target_")).endswith(".BasicLauncher")


def one_line(where: str, error: Exception) -> InputError:
    cause = str(error) or str(error.__cause__)
    return InputError(
        f"{where}: {' '.join(cause.partition('Config search path')[0].split())[:400]}"
    )


def _is_within(key: str, parents: Sequence[str]) -> bool:
    return any(f"{key}.".startswith(f"{parent}.") for parent in parents)


def _leaves(tree: Any, prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in tree.items():
        if isinstance(value, dict) and value:
            yield from _leaves(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value
