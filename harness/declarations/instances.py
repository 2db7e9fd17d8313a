"""What an instance set declares, and the instances that it loads."""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Annotated, Any, ClassVar, NamedTuple

import numpy as np

from harness.config.checks import list_of, optional, whole
from harness.config.validation import kind_of
from harness.declarations.base import DECLARED, Declaration, Seed
from harness.declarations.domain import Domain
from harness.engine.limits import UNLIMITED, Budget
from harness.engine.protocols import Goal, State
from harness.errors import InputError
from harness.paths import PACKAGE


class Instance(NamedTuple):
    """One problem to solve."""

    id: int
    domain: Domain
    start: State
    goal: Goal
    published_cost: float | None = None
    rounding: float = 0.0  # how far the published cost may be from the true one
    unsolvable_reason: str | None = None  # why it is known to have no solution
    name: str | None = None  # such as the name of a planning task


class Loaded(NamedTuple):
    instances: list[Instance]
    # A digest of the files that define the space. If that is slow to make, a function that does so.
    digest: str | Callable[[], str] = ""
    default_expansions: int | None = None  # a limit, for a space in which searches get lost
    notes: tuple[str, ...] = ()  # sentences for the summary, such as how a file was read

    @property
    def version(self) -> str:
        return self.digest if isinstance(self.digest, str) else self.digest()


def _ids(key: str, value: Any) -> list[int]:
    if not (ids := sorted(set(list_of(whole(0))(key, value)))):
        raise InputError(f"{key} names no instance")
    return ids


class InstanceSet(Declaration):
    """A domain declares its sets in its `sets.py`, or each in a file of the set's own name."""

    group = "instances"
    is_users_code: ClassVar[bool] = False

    only: Annotated[list[int] | None, optional(_ids)] = None

    budget: Budget = UNLIMITED  # for work that loading needs, such as translating a task

    def load(self) -> Loaded:
        raise NotImplementedError

    def required(self, key: str, what: str) -> Any:
        if getattr(self, key) is None:
            raise InputError(f"instances={self.kind} needs instances.{key}, {what}")
        return getattr(self, key)

    def picked(self) -> Loaded:
        """The instances, cut down to `only`."""
        loaded, wanted = self.load(), set(self.only or ())
        if not wanted:
            return loaded
        instances = [instance for instance in loaded.instances if instance.id in wanted]
        if missing := wanted - {instance.id for instance in instances}:
            raise InputError(f"instances.only: {self.kind} has no instance {min(missing)}")
        return loaded._replace(instances=instances)


Count = Annotated[int, whole(1, 10**7)]
Side = Annotated[int | None, optional(whole(1))]


class SeededSet(InstanceSet):
    """Each instance has its own random generator, so a larger `count` only adds instances."""

    count: Count = 100
    seed: Seed = 0

    def random_for(self, instance: int) -> np.random.Generator:
        return np.random.default_rng([self.seed, instance])

    def ids(self) -> list[int]:
        """Those that `only` leaves out are not worth generating."""
        everyone = range(1, self.count + 1)
        return [each for each in self.only if each in everyone] if self.only else list(everyone)


def toward(domain: Domain, goal: Any, starts: Mapping[int, Any]) -> Loaded:
    """Instances with one goal, from states as users see them."""
    goals = (domain.pack(goal),)
    return Loaded([Instance(at, domain, domain.pack(start), goals) for at, start in starts.items()])


def instance_set_from(given: Mapping[str, Any]) -> InstanceSet:
    """The set that a config chooses. Domains are imported only until one declares it."""
    kind = kind_of("instances", given)
    files = (
        at for name in (kind, "sets") for at in sorted(PACKAGE.glob(f"domains/*/{name}.py"))[::-1]
    )
    while ("instances", kind) not in DECLARED:
        file = next(files)
        import_module(f"harness.domains.{file.parent.name}.{file.stem}")
    declared: type[InstanceSet] = DECLARED["instances", kind][0]
    return declared.from_config(given)
