"""What the cells of one command share, so that each file is read once."""

from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import lru_cache
from time import monotonic
from typing import Any, NamedTuple

from harness.config.options import changed, defaults
from harness.config.usage import attributes_read
from harness.declarations.instances import InstanceSet, Loaded
from harness.engine.limits import Budget
from harness.machine import usable_cores, usable_memory
from harness.usercode.watchdog import loading_within


class Machine(NamedTuple):
    cores: int
    memory: float  # bytes


@lru_cache(maxsize=1)
def _machine_during(_second: int) -> Machine:
    """Asking the system takes longer than a short search, so it is asked once a second at most."""
    return Machine(usable_cores(), usable_memory())


class _Loading(NamedTuple):
    loaded: Loaded
    attributes: set[str]  # those of the instance set that were read
    budget: Budget


@dataclass
class Inputs:
    shared: dict[str, Any] = field(default_factory=dict)  # what users' code has loaded
    machine: Machine = field(default_factory=lambda: _machine_during(int(monotonic())))
    _sets: dict[str, _Loading] = field(default_factory=dict)

    def instances_of(self, instance_set: InstanceSet) -> Loaded:
        """The instances, loaded within the set's budget unless an earlier cell has loaded them."""
        key, budget = repr(instance_set.options), instance_set.budget
        earlier = self._sets.get(key)
        if not earlier or ("budget" in earlier.attributes and earlier.budget != budget):
            limited = loading_within(budget.seconds, budget.memory)
            with (
                limited if instance_set.is_users_code else nullcontext(),
                attributes_read(instance_set) as attributes,
            ):
                self._sets[key] = _Loading(instance_set.picked(), attributes, budget)
        return self._sets[key].loaded

    def unread_settings(self, instance_set: InstanceSet) -> dict[str, Any]:
        """The changed settings that loading had no use for, such as `count` beside a `start`."""
        read = self._sets[repr(instance_set.options)].attributes
        settings = {} if "options" in read else changed("instances", instance_set.options)
        return {key: value for key, value in settings.items() if key not in read}


def drop_implied_sides(instance_set: InstanceSet, loaded: Loaded) -> None:
    """A board or a maze is square by default, so sides that say so must not make a new cell."""
    options = instance_set.options
    if "height" not in options:
        return
    domains = {each.domain for each in loaded.instances}
    if all(getattr(each, "width", 0) == getattr(each, "height", 1) for each in domains):
        usual = defaults("instances", instance_set.kind)
        options |= {key: None for key in ("width", "height") if usual.get(key, 0) is None}
