"""Sets of Python problems: a user's own, and the textbook's."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

from harness.config.checks import of_type, optional
from harness.declarations.base import Anything
from harness.declarations.instances import Instance, InstanceSet, Loaded
from harness.domains.problems.arguments import listed, made_from
from harness.domains.problems.conventions import is_problem
from harness.domains.problems.domain import START, ProblemDomain, in_place
from harness.domains.problems.textbook import Endless, ThreeDiscs
from harness.errors import InputError, UserCodeError
from harness.usercode.frames import calls_users_code
from harness.usercode.loading import PASSED_ON, Reference, blame

MOST_PROBLEMS = 100_000
_ENDLESS_EXPANSIONS = 100_000


class UsersProblems(InstanceSet):
    """Your own problem class, or a function that makes problems."""

    kind = "python"

    is_users_code = True
    problem: Anything = None
    args: Annotated[Any, optional(of_type(Mapping | list, "a mapping, such as {size:8}"))] = {}  # noqa: RUF012

    @property
    def reference(self) -> Reference | None:
        return Reference.parse(self.problem) if isinstance(self.problem, str) else None

    def input_files(self) -> list[Path]:
        return self.reference.input_files() if self.reference else []

    @calls_users_code
    def load(self) -> Loaded:
        source, version, at_home = self.required("problem", "FILE.py:NAME"), "", in_place
        if reference := self.reference:
            version, source, at_home = reference.version(), reference.load(), reference.at_home
        is_maker = isinstance(source, type) or (callable(source) and not is_problem(source))
        if self.args and not is_maker:
            raise InputError("instances.args needs a class or a function: this problem is made")
        try:
            if is_maker:
                problems = at_home(made_from)(source, self.args or {}, MOST_PROBLEMS + 1)
            else:
                problems = at_home(listed)(source, MOST_PROBLEMS + 1)
            if not 0 < len(problems) <= MOST_PROBLEMS:
                raise UserCodeError(
                    f"{self.problem} must give from 1 to {MOST_PROBLEMS:,} problems"
                )
            domains = [ProblemDomain(problem, at_home=at_home) for problem in problems]
        except PASSED_ON:
            raise
        except BaseException as error:
            raise blame(error, f"while making the problem {self.problem}") from error
        return one_instance_each(*domains)._replace(digest=version)


class Axle(InstanceSet):
    """The textbook's three discs on an axle, with reconstructed numbers."""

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
