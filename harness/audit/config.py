"""What one audit is about: a heuristic, maybe a rival, and the goals of a set of instances."""

import logging
from collections.abc import Iterable, Mapping
from math import inf
from pathlib import Path
from typing import Any

import numpy as np

from harness.audit.findings import PROPERTIES
from harness.audit.grading.submissions import matching
from harness.config.checks import list_of, one_of, whole
from harness.config.options import changed, command_defaults, defaults
from harness.config.usage import Usage
from harness.config.validation import check_keys, checked
from harness.declarations.domain import Domain
from harness.declarations.heuristic import Heuristic, as_settings, heuristic_from
from harness.declarations.instances import Instance, instance_set_from
from harness.domains.graph.domain import GraphDomain
from harness.domains.graph.heuristics.own import OwnTable
from harness.domains.graph.heuristics.table import TableFile
from harness.domains.pancake.domain import PancakeDomain
from harness.domains.tiles.domain import TileDomain
from harness.engine.limits import Budget
from harness.engine.protocols import Goal
from harness.errors import InputError, NotApplicableError
from harness.machine import MB, usable_cores, usable_memory
from harness.paths import located
from harness.run.cells import Inputs, as_text
from harness.text import printable
from harness.usercode.watchdog import loading_within

log = logging.getLogger(__name__)

METHODS = ("auto", "exhaustive", "proof", "sampled")
_GOALS_COMPARED = 5  # to tell whether a function ignores its goal


class AuditConfig:
    """A checked config, with its instances loaded. Raises InputError if it cannot be audited."""

    def __init__(self, given: Mapping[str, Any], inputs: Inputs, class_size: int = 1) -> None:
        check_keys(given, command_defaults("audit"))
        self.given = given
        requirements = list_of(one_of(*PROPERTIES, "exhaustive"))
        self.require: list[str] = requirements("require", given["require"] or [])
        self.method: str = one_of(*METHODS)("method", given["method"])
        self.samples: int = whole(10, 10**7)("samples", given["samples"])
        self.seed: int = whole(0)("seed", given["seed"])
        self.export = None if given["export"] is None else located(str(given["export"])).absolute()
        self.limits = {
            key: checked(f"limits.{key}", value) for key, value in given["limits"].items()
        }
        self.budget = Budget(
            (self.limits["memory_mb"] or 0) * MB or usable_memory(),
            inf if self.limits["seconds"] in (None, "auto") else self.limits["seconds"],
        )
        self.workers: int = checked("workers", given["workers"]) or usable_cores()
        if "dominates" in self.require and given["against"] is None:
            raise InputError("require=dominates needs against=NAME")
        refuse_changed(given, ["limits.expansions"], "an audit is limited by limits.seconds")
        refuse_changed(given, ["graphs"], "it applies only to the audit of an algorithm")
        if changed_among(given, ["results_dir"]):
            log.warning("results_dir has no effect: an audit stores nothing")

        self.instance_set = instance_set_from(_with_a_board(given["instances"]))
        self.goals: dict[tuple[Domain, Goal], list[Instance]] = {}
        with loading_within(self.budget.seconds, self.budget.memory):
            instances = inputs.instances_of(self.instance_set).instances
        for instance in instances:
            self.goals.setdefault((instance.domain, instance.goal), []).append(instance)
        domain, goal = next(iter(self.goals))
        if self.method == "proof" and not all(has_proofs(each) for each, _ in self.goals):
            raise NotApplicableError(
                "method=proof is for sliding tiles and pancakes, with moves that cost 1"
            )
        # This decides whether compiling is worthwhile. The files of a class share what is compiled.
        inputs.shared["searches"] = len(self.goals) * class_size
        self.heuristic = heuristic_from(given["heuristic"], domain, goal, inputs.shared)
        self.against: Heuristic[Any] | None = None
        if given["against"] is not None:
            self.against = heuristic_from(given["against"], domain, goal, inputs.shared)

    @property
    def heuristics(self) -> list[Heuristic[Any]]:
        return [self.heuristic, *filter(None, [self.against])]

    def usage(self) -> Usage:
        """What it does with the settings of its heuristics and instances."""
        made = self.heuristic, self.against, self.instance_set
        return Usage.of(
            self.given, dict(zip(("heuristic", "against", "instances"), made, strict=True))
        )

    @property
    def sampling_settings(self) -> list[str]:
        """The settings that were given, and that an exhaustive audit has no use for."""
        method = ["method=sampled"] if self.method == "sampled" else []
        return [*method, *changed_among(self.given, ["samples", "seed"])]

    @property
    def is_one_table(self) -> bool:
        return isinstance(self.heuristic, TableFile | OwnTable) and len(self.goals) == 1

    def input_files(self) -> list[Path]:
        declarations = self.instance_set, *self.heuristics
        return [file for each in declarations for file in each.input_files()]

    def validate(self) -> None:
        """This may run the user's code."""
        self._aim_at_own_goal()
        for heuristic in self.heuristics:
            for domain, goal in dict(self.goals.keys()).items():
                heuristic.validate(domain, goal, self.budget)

    def _aim_at_own_goal(self) -> None:
        """A table is for one goal, so a graph's goals are not drawn at random for it."""
        (domain, _), options = next(iter(self.goals)), self.instance_set.options
        if not isinstance(domain, GraphDomain) or options.get("goal", "") is not None:
            return
        for part in (part for each in self.heuristics for part in each.all_parts()):
            zeros = self._zeros_of_table(part, domain)
            if zeros is not None and len(zeros) == 1:
                goal = ((zeros[0],),)
                instance = next(iter(self.goals.values()))[0]._replace(goal=goal)
                self.goals = {(domain, goal): [instance]}
                log.info("the goal is %s, where h is 0", printable(domain.write_goal(goal)))
                return
            if zeros is not None and isinstance(part, TableFile):
                raise InputError(
                    f"{part.path} has {len(zeros) or 'no'} nodes with h = 0, so its goal is not "
                    "clear: give instances.goal"
                )

    def _zeros_of_table(self, heuristic: Heuristic[Any], domain: GraphDomain) -> list[int] | None:
        """The nodes with h = 0, for a table or for a function that ignores its goal."""
        goals = [goal for _, goal in self.goals][:_GOALS_COMPARED]
        if isinstance(heuristic, TableFile) and heuristic.path:
            goals = goals[:1]
        elif heuristic.parts or not heuristic.is_users_code or len(goals) == 1:
            return None
        nodes = np.arange(len(domain.names)).reshape(-1, 1)
        first, *others = (
            heuristic.build(domain, goal, self.budget).estimate_all(nodes) for goal in goals
        )
        is_fixed = all(np.array_equal(first, other) for other in others)
        return np.flatnonzero(first == 0).tolist() if is_fixed else None


def has_proofs(domain: Domain) -> bool:
    return isinstance(domain, TileDomain | PancakeDomain) and domain.shape.unit_costs


def changed_among(given: Mapping[str, Any], keys: Iterable[str]) -> list[str]:
    """Those of the dotted keys whose values are not the audit's defaults."""
    usual = command_defaults("audit")
    for group in ("heuristic", "instances"):
        is_spelt_out = isinstance(given.get(group), Mapping) and len(given[group]) > 1
        usual[group] = defaults(group, usual[group]["kind"]) if is_spelt_out else usual[group]

    def value(config: Mapping[str, Any], key: str) -> Any:
        group, _, setting = key.partition(".")
        return config[group].get(setting) if setting else config.get(group)

    return [key for key in keys if value(given, key) != value(usual, key)]


def refuse_changed(given: Mapping[str, Any], keys: Iterable[str], why: str) -> None:
    for key in changed_among(given, keys):
        raise InputError(f"{key} has no effect here: {why}")


def described(heuristic: Heuristic) -> str:
    """Its label, with the settings that are not the defaults."""
    settings = changed("heuristic", heuristic.options).items()
    shown = [
        f"{key}={as_text(value)}" for key, value in settings if key not in ("name", "function")
    ]
    return f"{heuristic.label} ({' '.join(shown)})" if shown else heuristic.label


def submissions(given: Mapping[str, Any]) -> list[dict[str, Any]] | None:
    """A config for each file, if the heuristic's function is a pattern such as `*.py:h`."""
    function = as_settings(given["heuristic"]).get("function")
    if not isinstance(function, str) or not (found := matching(function)):
        return None
    labelled = ({"function": each.function, "name": each.label} for each in found)
    return [{**given, "heuristic": {**given["heuristic"], **each}} for each in labelled]


def _with_a_board(options: Any) -> Any:
    """An audit needs only a shape and a goal, so `instances=tiles` may come without boards."""
    is_tiles = isinstance(options, Mapping) and options.get("kind") == "tiles"
    if not is_tiles or options.get("start") is not None or options.get("path") is not None:
        return options
    shape = {"width": options.get("width") or 3, "height": options.get("height")}
    if any(map(str.isdigit, goal := str(options.get("goal")))):
        return {**options, "start": options["goal"] if isinstance(options["goal"], int) else goal}
    return {**changed("instances", options), **shape, "kind": "random_tiles", "count": 10}
