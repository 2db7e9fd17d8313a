"""Sets of Python problems: a user's own, and the textbook's."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Annotated, Any

from harness.config.checks import of_type, optional
from harness.declarations.base import Anything
from harness.declarations.instances import Instance, InstanceSet, Loaded
from harness.domains.problems.domain import START, ProblemDomain
from harness.domains.problems.textbook import Endless, ThreeDiscs
from harness.errors import InputError
from harness.usercode.loading import PASSED_ON, Reference, blame

MOST_PROBLEMS = 100_000
_ENDLESS_EXPANSIONS = 100_000


class UsersProblems(InstanceSet):
    """Your own problem class, or a function that makes problems."""

    kind = "python"

    is_users_code = True
    problem: Anything = None
    args: Annotated[Any, optional(of_type(Mapping | list, "a mapping, such as {size:8}"))] = {}  # noqa: RUF012

    def load(self) -> Loaded:
        source, version = self.required("problem", "FILE.py:NAME"), ""
        if isinstance(source, str):
            reference = Reference.parse(source)
            version, source = reference.version(), reference.load()
        try:
            made = source
            if isinstance(source, type) or (callable(source) and not hasattr(source, "actions")):
                args = self.args or {}
                made = source(**args) if isinstance(args, Mapping) else source(*args)
            if isinstance(made, Mapping):
                made = made.values()
            is_one = hasattr(made, "actions") or not isinstance(made, Iterable)
            problems = [made] if is_one else list(islice(made, MOST_PROBLEMS + 1))
        except PASSED_ON:
            raise
        except BaseException as error:
            raise blame(error, f"while making the problem {self.problem}") from error
        if not 0 < len(problems) <= MOST_PROBLEMS:
            raise InputError(f"{self.problem} must give from 1 to {MOST_PROBLEMS:,} problems")
        return one_instance_each(*map(ProblemDomain, problems))._replace(version=version)


class Axle(InstanceSet):
    """The textbook's three discs on an axle."""

    kind = "three_discs"

    def load(self) -> Loaded:
        return one_instance_each(ProblemDomain(ThreeDiscs()))


class EndlessRoads(InstanceSet):
    """An infinite space, in which depth-first and greedy search get lost."""

    kind = "endless"

    def load(self) -> Loaded:
        domain = ProblemDomain(Endless(), is_endless=True)
        return one_instance_each(domain)._replace(default_expansions=_ENDLESS_EXPANSIONS)


def one_instance_each(*domains: ProblemDomain) -> Loaded:
    return Loaded([Instance(at, domain, START, ()) for at, domain in enumerate(domains, 1)])
