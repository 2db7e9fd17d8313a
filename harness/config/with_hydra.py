"""Composes the configs that need Hydra: those with users' files, interpolations or launchers."""

from collections.abc import Iterator, Mapping
from copy import deepcopy
from typing import Any

from hydra.core.hydra_config import HydraConfig
from hydra.types import RunMode
from omegaconf import DictConfig, ListConfig, OmegaConf
from omegaconf.errors import OmegaConfBaseException

from harness.config.grids import Chosen, Composer, Invocation, Overrides, Picks
from harness.config.loader import Loader, has_launcher, one_line
from harness.config.options import GROUPS, choices, command_defaults
from harness.config.overrides import Override
from harness.errors import InputError


class HydraComposer(Composer):
    def __init__(self, invocation: Invocation) -> None:
        super().__init__(invocation)
        own = [each.for_hydra() for each in self._hydras_own]
        self.loader = Loader(invocation.config_name, invocation.config_dir, own)
        self.option_lister = self.loader.hydra
        self._bases: dict[Chosen, tuple[DictConfig, dict[str, Any]]] = {}
        self._resolvers_cache = OmegaConf.create()  # so that `${now:}` is one time for all cells

    @property
    def root(self) -> DictConfig:
        """The first cell as Hydra composed it, with Hydra's own keys."""
        return next(iter(self._bases.values()))[0]

    def _launcher(self, may_launch: bool) -> Any:
        roots = [root for root, _ in self._bases.values()]
        for root in roots:
            self.loader.refuse_unused(root, may_launch)
        launchers = {str(root.hydra.launcher) for root in roots}
        if len(launchers) > 1:
            raise InputError("all the cells of a sweep must have the same hydra/launcher")
        return (self.root, self.loader.hydra) if has_launcher(self.root) else None

    def _sweeps(self) -> Iterator[tuple[Overrides, bool]]:
        """The overrides of each grid that the files state, and whether they ask for a sweep."""
        if self.loader.is_plain:
            yield from super()._sweeps()
            return
        is_sweep = self.invocation.multirun | _asks_for_sweep(self.loader.compose(()))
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

    def _is_users_group(self, key: str) -> bool:
        return key not in GROUPS and self.loader.is_group(key)

    def _options_of(self, group: str) -> tuple[str, ...]:
        return tuple(self.loader.hydra.get_group_options(group))

    def _is_listed(self, key: str) -> bool:
        return super()._is_listed(key) or key in self.loader.compose(()).hydra.runtime.choices

    def _base(self, chosen: Chosen, picks: Picks) -> dict[str, Any]:
        root, base = self._composed(chosen)
        self._refuse_inner_sweep(root, picks)
        return base

    def _composed(self, chosen: Chosen) -> tuple[DictConfig, dict[str, Any]]:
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
                return self._composed((*chosen, f"{group}={kind}"))
        return self._bases.setdefault(chosen, (root, plain))

    def _refuse_inner_sweep(self, root: DictConfig, picks: Picks) -> None:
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

    def _resolved(self, config: dict[str, Any], chosen: Chosen) -> dict[str, Any]:
        if "${" not in (text := repr(config)):
            return config
        if "${hydra:" in text:
            HydraConfig.instance().set_config(deepcopy(self._composed(chosen)[0]))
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
