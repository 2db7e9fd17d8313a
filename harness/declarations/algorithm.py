"""What an algorithm declares: its settings, what it needs, and what it guarantees."""

from collections.abc import Mapping
from functools import cached_property
from importlib import import_module
from math import inf
from typing import Annotated, Any, ClassVar, Literal, NamedTuple

from harness.config.checks import one_of
from harness.config.validation import kind_of
from harness.declarations.base import DECLARED, Declaration
from harness.declarations.domain import Domain
from harness.declarations.instances import Instance
from harness.engine.driver import Searcher, Setup
from harness.engine.limits import Budget
from harness.errors import NotApplicableError

GoalTest = Literal["selection", "generation"]
NameTies = Annotated[str, one_of("auto", "name")]
Duplicates = Annotated[str, one_of("drop", "keep")]
Pathmax = Literal["none", "forward", "both"]


class Needs(NamedTuple):
    heuristic: bool = False
    predecessors: bool = False  # It follows arcs backward.
    backward_heuristic: bool = False  # It also estimates the distance from the start.
    depth_bound: bool = False
    names: bool = False  # It puts states in the order of their names.
    undirected: bool = False  # Every move can be undone at the same cost.


class Conditions(NamedTuple):
    """What is known of a finite problem and its heuristic."""

    unit_costs: bool
    admissible: bool
    consistent: bool
    bounded: bool  # There is a depth bound.


class Guarantees(NamedTuple):
    """What holds of a search that reaches no limit. Under a depth bound, it holds within it."""

    complete: bool = False  # It finds a solution whenever there is one.
    cost_ratio: float = inf  # The path costs at most so many times the optimum.
    fewest_moves: bool = False

    @staticmethod
    def complete_and(optimal: bool = False) -> "Guarantees":
        return Guarantees(True, 1 if optimal else inf)

    @staticmethod
    def shortest(given: Conditions) -> "Guarantees":
        """Complete, with the fewest moves, which is the least cost if every move costs 1."""
        return Guarantees(True, 1 if given.unit_costs else inf, fewest_moves=True)


class Algorithm(Declaration):
    """By default an algorithm needs nothing and guarantees nothing."""

    group = "algo"
    runs_in_python: ClassVar[bool] = False  # More threads would not make it faster.
    shares_work: ClassVar[bool] = False  # Several threads can work on one instance.
    keeps_only_its_path: ClassVar[bool] = False  # It has no CLOSED.
    backs_up_f: ClassVar[bool] = False  # It raises a node's f, and reports that as a higher h.
    open_order: ClassVar[str] = "next first"  # how the trace's list of OPEN is sorted

    version: str = ""  # a digest of the user's files behind it

    def load(self, shared: dict[str, Any]) -> None:
        """Find the user's files behind it. All the cells of a command have the same `shared`."""
        return

    @property
    def is_users_code(self) -> bool:
        return False

    def needs(self) -> Needs:
        return Needs()

    def guarantees(self, given: Conditions) -> Guarantees:
        return Guarantees()

    def searcher(self, domain: Domain, setup: Setup) -> Searcher:
        raise NotImplementedError

    def explain_order(self) -> str:
        """A sentence for the trace, which says how the next node is chosen."""
        raise NotImplementedError

    def f(self, g: float, h: float) -> float:
        """The value that the trace shows beside g and h."""
        return g + h

    def procedure(self, is_admissible: bool) -> str:
        """The name that the textbook gives this search, if that depends on h being admissible."""
        return ""

    @property
    def label(self) -> str:
        return self.kind

    @cached_property
    def is_informed(self) -> bool:
        return self.needs().heuristic

    def validate(self, instance: Instance, depth_bound: int | None, budget: Budget) -> None:
        """Raise NotApplicableError if something that the algorithm needs is missing."""
        needs = self.needs()
        if needs.depth_bound and depth_bound is None:
            raise NotApplicableError(f"{self.kind} needs a depth_bound")
        if needs.undirected and not instance.domain.shape.is_undirected:
            raise NotApplicableError(
                "algo.pathmax=both needs every move to have a reverse of the same cost: use forward"
            )
        if needs.names:
            instance.domain.name_ranks(instance.goal, budget)
        if needs.predecessors:
            instance.domain.reversible(instance.goal, budget)


def algorithm_from(given: Mapping[str, Any]) -> Algorithm:
    """The algorithm that a config chooses. Only its own file is imported."""
    kind = kind_of("algo", given)
    if ("algo", kind) not in DECLARED:
        import_module(f"harness.algorithms.{kind}")
    declared: type[Algorithm] = DECLARED["algo", kind][0]
    return declared.from_config(given)
