"""A planning task as a domain. Users see a state as a frozenset of atoms, such as `"(on a b)"`."""

from collections.abc import Callable, Iterable
from copy import copy
from dataclasses import replace
from functools import cached_property, lru_cache

from harness.compiler import Array
from harness.declarations.domain import Domain
from harness.domains.pddl.matching import in_matching_order, most_applicable
from harness.domains.pddl.packing import Packing
from harness.domains.pddl.reversal import BothWays
from harness.domains.pddl.space import TaskSpace, consequences_of, space_of, with_axioms_applied
from harness.domains.pddl.task import FiniteTask
from harness.engine.limits import Budget
from harness.engine.protocols import Goal, Shape, Space, State
from harness.errors import InputError, NotApplicableError
from harness.exact.distances import Distances
from harness.exact.listing import Listing, list_states

MOST_LISTED = 50_000_000  # states
Atoms = frozenset[str]


class GoalAtoms(frozenset[str]):
    """What a user's heuristic gets as the goal."""

    find_static: Callable[[], Atoms]

    @cached_property
    def static(self) -> Atoms:
        """The atoms that are true in every state, and that states therefore leave out."""
        return self.find_static()


class PddlDomain(Domain):
    """One task. It has its own goal test, so its `Goal` is empty."""

    name = "PDDL tasks"
    quick_size = 200_000  # low, because the size is not known until the listing has been tried
    size: int | None = None
    keeps_order = False  # Whether successors must come in the order of the task's actions.

    def __init__(
        self, task: FiniteTask, title: str, find_static: Callable[[], Atoms] = frozenset
    ) -> None:
        self.title, self.packing = title, Packing(task.variables)
        actions = task.actions if self.keeps_order else in_matching_order(task)
        self.sas = task._replace(actions=actions)
        self.goal_atoms = GoalAtoms(
            task.variables[variable].atoms[value] or f"(not var{variable})"
            for variable, value in task.goal
        )
        self.goal_atoms.find_static = find_static
        if task.is_stand_in:
            finding = "always holds" if task.goal == ((0, 0),) else "cannot be reached"
            self.stand_in_reason = (
                f"the translator found that the goal of {title} {finding}, and put a dummy task "
                "in its place: check :init and :goal"
            )
        self.default = strongest_heuristic([task])
        costs = [action.cost for action in task.actions] or [1]
        are_whole = all(cost % 1 == 0 for cost in costs)
        self.shape = Shape(
            self.packing.words,
            max(most_applicable(task.actions, self.packing), 1),
            unit_costs=set(costs) == {1},
            whole_costs=are_whole,
            mean_cost=sum(costs) / len(costs),
            least_cost=float(min(costs)),
            greatest_cost=int(max(costs)) if are_whole else None,
        )
        self.listing: Listing | None = None
        self._explicit: BothWays | None = None  # in the domains that `reversible` leads to
        self._is_backward = False

    @cached_property
    def start(self) -> State:
        state = self.packing.pack(self.sas.start)
        if self.sas.axioms:
            return with_axioms_applied(consequences_of(self.sas, self.packing), state)
        return state

    @cached_property
    def task_space(self) -> TaskSpace:
        return space_of(self.sas, self.packing)

    def space(self, goal: Goal) -> Space:
        if self._explicit:
            return self._explicit.space(goal, self._is_backward)
        return self.listing.space if self.listing else self.task_space

    def default_heuristic(self, goal: Goal) -> str:
        return self.default

    def name_moves(self, path: Array, moves: Array) -> str:
        return " ".join([self.sas.actions[move].name for move in moves.tolist()])

    def write_solution(self, moves: str, cost: float) -> str:
        """The plan in the format of the International Planning Competition."""
        kind = "unit" if self.shape.unit_costs else "general"
        lines = moves.replace(") (", ")\n(").splitlines()
        return "\n".join([*lines, f"; cost = {cost:.0f} ({kind} cost)"])

    def refuse_unless_plain(self, heuristic: str, allows_conditions: bool = False) -> None:
        """Raise if the task has axioms, or conditional effects that the heuristic cannot handle."""
        if self.sas.axioms or (self.sas.has_conditional_effects and not allows_conditions):
            feature = "axioms" if self.sas.axioms else "conditional effects"
            raise NotApplicableError(
                f"{heuristic} cannot handle the {feature} of {self.title}: try {self.default}"
            )

    def listed(self, quickly: bool, budget: Budget) -> "PddlDomain | None":
        """This domain with a listing of its states, unless there are too many."""
        most = self.quick_size if quickly else MOST_LISTED
        return self if self.listing else _listed(self, most, budget)

    def enumerable(self, goal: Goal, quickly: bool, budget: Budget) -> tuple[Domain, Goal] | None:
        listed = self.listed(quickly, budget)
        return (listed, goal) if listed else None

    def reversible(self, goal: Goal, budget: Budget) -> tuple[Domain, Goal]:
        if not (listed := self.listed(quickly=True, budget=budget)):
            raise NotApplicableError(
                f"a backward search must list the states of {self.title}, and there are too many"
            )
        explicit = copy(listed)
        explicit._explicit = listed._both_ways
        return explicit, listed._both_ways.goal_states

    def reversed(self) -> Domain:
        if not self._explicit:
            return super().reversed()
        backward = copy(self)
        backward.shape = replace(self.shape, branching_factor=self._explicit.most_arcs_in)
        backward._is_backward = True
        return backward

    @cached_property
    def _both_ways(self) -> BothWays:
        assert self.listing
        return BothWays(self.listing, self.task_space.goal_facts)

    def distances(self, goal: Goal, budget: Budget) -> Distances:
        assert self.listing, "only the domain that `enumerable` gives has ranks"
        return self.listing.distances

    @cached_property
    def _shown(self) -> list[list[str]]:
        """The atom that users see for each fact, or "". A negation is seen only if it is a goal."""
        shown = [
            ["" if atom == f"(not {atoms[at - 1]})" else atom for at, atom in enumerate(atoms)]
            for atoms, _ in self.sas.variables
        ]
        for variable, value in self.sas.goal:
            atom = self.sas.variables[variable].atoms[value]
            shown[variable][value] = atom or f"(not var{variable})"
        return shown

    def unpack(self, state: State) -> Atoms:
        return frozenset(
            filter(None, map(list.__getitem__, self._shown, self.packing.unpack(state)))
        )

    def pack(self, value: Iterable[str]) -> State:
        atoms, values = frozenset(value), []
        for shown in self._shown:
            true = [at for at, atom in enumerate(shown) if atom in atoms]
            values.append(next(iter(true), shown.index("") if "" in shown else 0))
        state = self.packing.pack(values)
        if wrong := atoms ^ self.unpack(state):
            raise InputError(
                f"these atoms are no state of {self.title}: see {min(map(str, wrong))}"
            )
        return state

    def goal_argument(self, goal: Goal) -> GoalAtoms:
        return self.goal_atoms

    def write(self, state: State) -> str:
        return " ".join(sorted(self.unpack(state)))

    def draw(self, state: State) -> str:
        return "\n".join(sorted(self.unpack(state)))

    def write_goal(self, goal: Goal) -> str:
        return " ".join(sorted(self.goal_atoms))


@lru_cache(maxsize=2)  # A folder's listings would not all fit in memory.
def _listed(domain: PddlDomain, most: int, budget: Budget) -> PddlDomain | None:
    listing = list_states(domain.task_space, domain.shape, domain.start, most, budget)
    if listing is None:
        return None
    listed = copy(domain)
    listed.listing, listed.size = listing, listing.size
    return listed


def strongest_heuristic(tasks: list[FiniteTask]) -> str:
    """The best admissible heuristic that can handle all the tasks."""
    if any(task.axioms for task in tasks):
        return "zero"
    return "hmax" if any(task.has_conditional_effects for task in tasks) else "lmcut"
