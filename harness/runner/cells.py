"""A cell of a grid: one algorithm, heuristic and depth bound on one set of instances."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from math import inf
from pathlib import Path
from typing import Any

from harness.cache import digest, source_digest
from harness.domains.base import Instance, InstanceSet
from harness.domains.sets import load_instances
from harness.errors import InputError, NotApplicableError
from harness.exact.allowance import Allowance
from harness.runner.heuristics import Functions, Heuristic
from harness.runner.machine import MB, usable_cores, usable_memory
from harness.runner.options import changed, command_defaults
from harness.runner.validation import check_keys, checked, checked_options
from harness.search.algorithms import Algorithm
from harness.search.driver import Limits
from harness.search.rules import UNBOUNDED

BLIND_SECONDS, INFORMED_SECONDS = 60, 3600
LEAST_TABLE_SECONDS = 5  # a shorter limit is meant for the search
TOO_LARGE_TO_CHECK = "this space is too large for check=exact: use check=path"
_PICKING = ("only", "count")  # these choose among instances, and change none
_SINGLE = ("depth_bound", "check", "reuse", "workers", "shards", "shard", "results_dir")


@dataclass
class Inputs:
    """What the cells of one command share, so that each file is read once."""

    functions: Functions = field(default_factory=dict)
    sets: dict[str, InstanceSet] = field(default_factory=dict)

    def instance_set(self, options: Mapping[str, Any]) -> InstanceSet:
        key = repr(sorted(options.items(), key=lambda item: item[0]))
        if key not in self.sets:
            self.sets[key] = load_instances(options)
        return self.sets[key]


class Cell:
    """A checked config, with its instances loaded. Raises InputError if it cannot be run."""

    def __init__(self, config: Mapping[str, Any], inputs: Inputs, command: str = "config") -> None:
        check_keys(config, command_defaults(command))
        config = command_defaults("config") | dict(config)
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

        self.algo_options = checked_options("algo", config["algo"])
        self.algorithm = Algorithm(**self.algo_options)
        self.set_options = checked_options("instances", config["instances"])
        heuristic = Heuristic.parse(config["heuristic"], inputs.functions)
        self.instance_set = inputs.instance_set(self.set_options)
        first = self.instance_set.instances[0]
        self.heuristic = (
            heuristic.resolved(first.domain, first.goal) if self.algorithm.is_informed else None
        )
        self.usable_memory = usable_memory()
        self.is_declared_admissible = True
        self._rehearse()

    def _rehearse(self) -> None:
        if self.algorithm.kind == "dls" and self.depth_bound is None:
            raise NotApplicableError("dls needs a depth_bound")
        for domain, instance in {each.domain: each for each in self.instance_set.instances}.items():
            if self.heuristic:
                is_admissible = self.heuristic.rehearse(domain, instance.goal, self.allowance)
                self.is_declared_admissible &= is_admissible
            if self.algorithm.kind == "gps":
                domain.task(instance.start, instance.goal)
            if self.algorithm.works_backward:
                domain.reversible(instance.goal, self.allowance)
            is_known_in_advance = not domain.shape.calls_python
            if (
                self.settings["check"] == "exact"
                and is_known_in_advance
                and not domain.enumerable(instance.goal, quickly=False, allowance=self.allowance)
            ):
                raise NotApplicableError(TOO_LARGE_TO_CHECK)

    @cached_property
    def instances(self) -> list[Instance]:
        shard, shards = self.settings["shard"], self.settings["shards"]
        everyone = self.instance_set.instances
        return everyone if shard is None else everyone[shard::shards]

    @property
    def results_dir(self) -> Path:
        return Path(self.settings["results_dir"]).expanduser()

    @property
    def runs_users_code(self) -> bool:
        parts = self.heuristic.all_parts() if self.heuristic else ()
        return self.set_options["kind"] == "python" or any(part.function for part in parts)

    @property
    def memory(self) -> float:
        asked = self.asked_limits["memory_mb"]
        return float(asked * MB if asked else self.usable_memory)

    @cached_property
    def allowance(self) -> Allowance:
        is_auto = self.asked_limits["seconds"] == "auto"
        seconds = INFORMED_SECONDS if is_auto else self.limits.seconds
        return Allowance(self.memory, max(seconds, LEAST_TABLE_SECONDS))

    def workers(self, calls_python: bool) -> int:
        return int(self.settings["workers"] or (1 if calls_python else usable_cores()))

    @cached_property
    def limits(self) -> Limits:
        seconds, expansions = self.asked_limits["seconds"], self.asked_limits["expansions"]
        if seconds == "auto":
            is_blind = self.heuristic is None or self.heuristic.kind == "zero"
            seconds = (
                BLIND_SECONDS if is_blind and self.algorithm.kind != "gps" else INFORMED_SECONDS
            )
        if expansions is None:
            expansions = self.instance_set.default_expansions or UNBOUNDED
        sharing = (
            1 if self.asked_limits["memory_mb"] else min(self.workers(False), len(self.instances))
        )
        return Limits(
            inf if seconds is None else seconds, expansions, self.memory / max(sharing, 1)
        )

    @cached_property
    def key(self) -> str:
        """A digest of all that decides a row, apart from the instance and the limits."""
        space = {key: value for key, value in self.set_options.items() if key not in _PICKING}
        versions = (
            source_digest(),
            self.instance_set.version,
            self.heuristic and self.heuristic.version,
        )
        settings = self.algo_options, self.heuristic and self.heuristic.describe(), space
        return digest(as_json([settings, self.depth_bound, self.settings["check"], versions]))

    def resolved_config(self) -> dict[str, Any]:
        return {
            "algo": self.algo_options,
            "heuristic": self.heuristic and self.heuristic.describe(),
            "instances": self.set_options,
            "limits": self.asked_limits,
            **self.settings,
        }

    def changed_settings(self, group: str) -> str:
        """The settings that set this cell apart from the option's defaults, as `weight=3`."""
        options = {
            "algo": self.algo_options,
            "heuristic": self.heuristic and self.heuristic.options,
            "instances": self.set_options,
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
    return value if isinstance(value, str) else as_json(value).replace('"', "").replace(" ", "")
