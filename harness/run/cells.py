"""A cell of a grid: one algorithm, heuristic and depth bound on one set of instances."""

import json
from collections.abc import Mapping
from functools import cached_property
from math import inf
from pathlib import Path
from typing import Any

from harness.cache import digest
from harness.config.options import changed, command_defaults
from harness.config.usage import Usage
from harness.config.validation import check_keys, check_setting_names, checked, kind_of
from harness.declarations.algorithm import algorithm_from
from harness.declarations.heuristic import Heuristic, as_settings, heuristic_from
from harness.declarations.instances import Instance, instance_set_from
from harness.engine.limits import Budget, Limits
from harness.engine.protocols import UNBOUNDED
from harness.errors import InputError, NotApplicableError
from harness.machine import MB
from harness.paths import located
from harness.run.inputs import Inputs, drop_implied_sides
from harness.sources import source_digest

BLIND_SECONDS, INFORMED_SECONDS = 60, 3600
LEAST_TABLE_SECONDS = 5  # a shorter limit is meant for the search
TOO_LARGE_TO_CHECK = "this space is too large for check=exact: use check=path"
_PICKING = ("only", "count")  # these choose among instances, and change none
_SINGLE = ("depth_bound", "check", "reuse", "workers", "shards", "shard", "results_dir")


class Cell:
    """A checked config, with its instances loaded. Raises InputError if it cannot be run."""

    compares_workers = False  # Its sweep has the same cell with other `workers`.
    resumes_from: float | None = None  # Rows stored since this time are its own, before a restart.

    def __init__(self, config: Mapping[str, Any], inputs: Inputs, command: str = "config") -> None:
        usual = command_defaults("config")
        check_keys(config, usual if command == "config" else command_defaults(command))
        config = usual | dict(config)
        self.given = config
        self.settings = {key: checked(key, config[key]) for key in _SINGLE}
        self.depth_bound: int | None = self.settings["depth_bound"]
        self.asked_limits = {
            key: checked(f"limits.{key}", value) for key, value in config["limits"].items()
        }
        if (self.settings["shard"] or 0) >= self.settings["shards"]:
            raise InputError(
                f"shard counts from 0, so it must be below shards={self.settings['shards']}"
            )

        self.machine = inputs.machine
        self.algorithm = algorithm_from(config["algo"])
        self.algorithm.load(inputs.shared)
        self.instance_set = instance_set_from(config["instances"])
        self.instance_set.budget = self.budget
        self.loaded = inputs.instances_of(self.instance_set)
        inputs.shared["searches"] = len(self.loaded.instances)  # A small job is not translated.
        first, settings = self.loaded.instances[0], as_settings(config["heuristic"])
        self.heuristic: Heuristic[Any] | None = None
        if self.algorithm.is_informed:
            self.heuristic = heuristic_from(settings, first.domain, first.goal, inputs.shared)
        else:
            kind_of("heuristic", settings)
            check_setting_names("heuristic", settings)
        self.is_declared_admissible = True
        self._validate()
        self.usage = self._usage(inputs)
        drop_implied_sides(self.instance_set, self.loaded)

    def _usage(self, inputs: Inputs) -> Usage:
        algorithm, given = self.algorithm, self.given
        usage = Usage.of(
            given, {"algo": algorithm, "heuristic": self.heuristic, "instances": self.instance_set}
        )
        if not self.heuristic:
            usage.add_idle_heuristic(as_settings(given["heuristic"]), algorithm.label)
        seed, ties = algorithm.options.get("seed"), algorithm.options.get("ties", "random")
        if seed and ties != "random":
            usage.add_idle("algo.seed", seed, "it is for algo.ties=random")
        for key, value in inputs.unread_settings(self.instance_set).items():
            usage.add_idle(f"instances.{key}", value, "these instances do not depend on it")
        return usage

    def _validate(self) -> None:
        for domain, instance in {each.domain: each for each in self.loaded.instances}.items():
            self.algorithm.validate(instance, self.depth_bound, self.budget)
            if self.heuristic:
                is_admissible = self.heuristic.validate(domain, instance.goal, self.budget)
                self.is_declared_admissible &= is_admissible
            is_known_in_advance = not domain.shape.calls_python
            if (
                self.settings["check"] == "exact"
                and is_known_in_advance
                and not domain.enumerable(instance.goal, quickly=False, budget=self.budget)
            ):
                raise NotApplicableError(TOO_LARGE_TO_CHECK)

    @cached_property
    def results_dir(self) -> Path:
        return located(self.settings["results_dir"]).absolute()

    @cached_property
    def instances(self) -> list[Instance]:
        shard, shards = self.settings["shard"], self.settings["shards"]
        everyone = self.loaded.instances
        return everyone if shard is None else everyone[shard::shards]

    @property
    def runs_users_code(self) -> bool:
        declarations = self.algorithm, self.instance_set, self.heuristic
        return any(each.is_users_code for each in declarations if each)

    @property
    def memory(self) -> float:
        asked = self.asked_limits["memory_mb"]
        return float(asked * MB if asked else self.machine.memory)

    @cached_property
    def budget(self) -> Budget:
        asked = self.asked_limits["seconds"]
        seconds = {"auto": INFORMED_SECONDS, None: inf}.get(asked, asked)
        return Budget(self.memory, max(seconds, LEAST_TABLE_SECONDS))

    def workers(self, calls_python: bool) -> int:
        return int(self.settings["workers"] or (1 if calls_python else self.machine.cores))

    @cached_property
    def limits(self) -> Limits:
        seconds, expansions = self.asked_limits["seconds"], self.asked_limits["expansions"]
        if seconds == "auto":
            is_blind = self.heuristic is None or self.heuristic.kind == "zero"
            seconds = (
                BLIND_SECONDS
                if is_blind and not self.algorithm.runs_in_python
                else INFORMED_SECONDS
            )
        if expansions is None:
            expansions = self.loaded.default_expansions or UNBOUNDED
        sharing = (
            1 if self.asked_limits["memory_mb"] else min(self.workers(False), len(self.instances))
        )
        return Limits(
            inf if seconds is None else seconds, expansions, self.memory / max(sharing, 1)
        )

    @cached_property
    def source_version(self) -> str:
        """A digest of the package's source that decides this cell's rows, and of no other."""
        parts = self.heuristic.all_parts() if self.heuristic else ()
        declarations = self.algorithm, self.instance_set, *parts
        return source_digest(
            "harness.run.solver", *(type(each).__module__ for each in declarations)
        )

    @cached_property
    def key(self) -> str:
        """A digest of all that decides a row, apart from the instance and the limits."""
        space = {
            key: value for key, value in self.instance_set.options.items() if key not in _PICKING
        }
        versions = (
            self.source_version,
            self.algorithm.version,
            self.loaded.version,
            self.heuristic and self.heuristic.version,
        )
        settings = self.algorithm.options, self.heuristic and self.heuristic.describe(), space
        return digest(as_json([settings, self.depth_bound, self.settings["check"], versions]))

    def resolved_config(self) -> dict[str, Any]:
        return {
            "algo": self.algorithm.options,
            "heuristic": self.heuristic and self.heuristic.describe(),
            "instances": self.instance_set.options,
            "limits": self.asked_limits,
            **self.settings,
        }

    def changed_settings(self, group: str) -> str:
        """The settings that set this cell apart from the option's defaults, as `weight=3`."""
        options = {
            "algo": self.algorithm.options,
            "heuristic": self.heuristic and self.heuristic.options,
            "instances": self.instance_set.options,
        }[group]
        settings = changed(group, options) if options else {}
        if group == "heuristic" and self.heuristic:
            for part in list(self.heuristic.all_parts())[1:]:
                settings |= changed(group, part.options)
        hidden = ("name", "function", *(_PICKING if group == "instances" else ()))
        return " ".join(
            f"{key}={as_text(value)}" for key, value in settings.items() if key not in hidden
        )


def as_json(value: Any) -> str:
    return json.dumps(value, default=str, ensure_ascii=False)


def as_text(value: Any) -> str:
    """A setting as it would be typed."""
    if isinstance(value, str):
        return value
    return json.dumps(value, default=str, ensure_ascii=False, separators=(",", ":")).replace(
        '"', ""
    )


def is_plain(value: Any) -> bool:
    """Whether a setting could have been typed, unlike a function or a graph."""
    if isinstance(value, Mapping):
        return all(map(is_plain, value.values()))
    if isinstance(value, list | tuple):
        return all(map(is_plain, value))
    return value is None or isinstance(value, str | int | float | range)
