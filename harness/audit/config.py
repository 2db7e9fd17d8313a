"""What one audit is about: a heuristic, maybe a rival, and the goals of a set of instances."""

import glob
from collections.abc import Mapping
from math import inf
from pathlib import Path
from typing import Any

from harness.config.checks import list_of, one_of, whole
from harness.config.options import changed, command_defaults
from harness.config.validation import check_keys, checked
from harness.declarations.domain import Domain
from harness.declarations.heuristic import Heuristic, as_settings, heuristic_from
from harness.declarations.instances import Instance, instance_set_from
from harness.engine.limits import Budget
from harness.engine.protocols import Goal
from harness.errors import InputError
from harness.machine import MB, usable_cores, usable_memory
from harness.run.cells import Inputs, as_text
from harness.usercode.loading import Reference

PROPERTIES = ("admissible", "consistent", "dominates", "exhaustive")


class AuditConfig:
    """A checked config, with its instances loaded. Raises InputError if it cannot be audited."""

    def __init__(self, given: Mapping[str, Any], inputs: Inputs) -> None:
        check_keys(given, command_defaults("audit"))
        self.given = given
        self.require: list[str] = list_of(one_of(*PROPERTIES))("require", given["require"] or [])
        self.method: str = one_of("auto", "exhaustive", "sampled")("method", given["method"])
        self.samples: int = whole(10, 10**7)("samples", given["samples"])
        self.seed: int = whole(0)("seed", given["seed"])
        self.export = None if given["export"] is None else Path(str(given["export"])).expanduser()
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

        self.instance_set = instance_set_from(_with_a_board(given["instances"]))
        self.goals: dict[tuple[Domain, Goal], list[Instance]] = {}
        for instance in inputs.instances_of(self.instance_set).instances:
            self.goals.setdefault((instance.domain, instance.goal), []).append(instance)
        domain, goal = next(iter(self.goals))
        self.heuristic = heuristic_from(given["heuristic"], domain, goal, inputs.shared)
        self.against: Heuristic[Any] | None = None
        if given["against"] is not None:
            self.against = heuristic_from(given["against"], domain, goal, inputs.shared)

    def validate(self) -> None:
        for heuristic in filter(None, (self.heuristic, self.against)):
            for domain, goal in dict(self.goals.keys()).items():
                heuristic.validate(domain, goal, self.budget)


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
    if not isinstance(function, str):
        return None
    pattern, name = Reference.parse(function)
    if pattern.is_file() or not {*str(pattern)} & {*"*?["}:
        return None
    files = sorted(Path(file) for file in glob.glob(str(pattern), recursive=True))  # noqa: PTH207
    if not files:
        raise InputError(f"no file matches {pattern}")
    are_distinct = len({file.name for file in files}) == len(files)
    labelled = (
        {"function": f"{file}:{name}", "name": f"{file.name if are_distinct else file}:{name}"}
        for file in files
    )
    return [{**given, "heuristic": {**given["heuristic"], **each}} for each in labelled]


def _with_a_board(options: Any) -> Any:
    """An audit needs only a shape and a goal, so `instances=tiles` may come without boards."""
    is_tiles = isinstance(options, Mapping) and options.get("kind") == "tiles"
    if not is_tiles or options.get("start") is not None or options.get("path") is not None:
        return options
    shape = {"width": options.get("width") or 3, "height": options.get("height")}
    if any(map(str.isdigit, goal := str(options.get("goal")))):
        return {**options, "start": options["goal"] if isinstance(options["goal"], int) else goal}
    return {**options, **shape, "kind": "random_tiles", "count": 10}
