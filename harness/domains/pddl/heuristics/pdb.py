"""Pattern databases for planning tasks (Edelkamp)."""

from collections import defaultdict
from math import inf

import numpy as np

from harness.compiler import Array
from harness.compiler.bits import field
from harness.declarations.patterns import Abstraction, Pattern, PatternDatabases, Projection
from harness.domains.pddl.domain import PddlDomain
from harness.domains.pddl.task import Effect, Facts, FiniteTask, GroundAction
from harness.engine.closed_lists.numbering import Hashed
from harness.engine.hashing import ABSENT
from harness.engine.limits import Budget
from harness.engine.protocols import Goal, State
from harness.errors import InputError, NotApplicableError

_DEFAULT_STATES = 1_000_000
_BYTES_PER_STATE = 500  # while the table is built, with about 50 arcs a state


class VariablePatternDatabases(PatternDatabases[PddlDomain]):
    """Takes the largest of the exact costs in tasks that keep only some of the variables."""

    kind = "pdb"

    def chosen_patterns(self, domain: PddlDomain, goal: Goal, budget: Budget) -> list[Pattern]:
        domain.refuse_unless_plain(self.kind)
        if not self.patterns:
            most = min(_DEFAULT_STATES, budget.most_bytes / _BYTES_PER_STATE)
            return [_nearest_the_goal(domain.sas, most)]
        patterns = [sorted({_variable(domain, name) for name in each}) for each in self.patterns]
        if any(sum(domain.packing.widths[at] for at in each) > 64 for each in patterns):
            raise InputError("heuristic.patterns: a pattern's variables may take 64 bits at most")
        return patterns

    def abstraction(
        self, domain: PddlDomain, goal: Goal, pattern: Pattern, lookup: str, budget: Budget
    ) -> Abstraction:
        smaller = PddlDomain(_projected(domain.sas, pattern), domain.title)
        if not (listed := smaller.listed(quickly=False, budget=budget)):
            raise NotApplicableError(f"the pattern {pattern} has too many states for the limits")
        assert listed.listing
        offsets, widths = domain.packing.offsets, domain.packing.widths
        places = [
            (offsets[variable], widths[variable], offset)
            for variable, offset in zip(pattern, smaller.packing.offsets, strict=True)
        ]
        nearest = int(listed.distances((), budget).values.argmin())
        numbering = listed.listing.space.numbering
        projection = SomeVariables(np.array(places, np.int64).reshape(-1, 3), numbering, nearest)
        return Abstraction(projection, listed, ())


class SomeVariables(Projection):
    places: Array  # rows: a variable's offset, its width, and its offset in the smaller task
    numbering: Hashed
    nearest: int  # the rank with the least distance, for states that the start cannot reach

    def abstract_rank(self, state: State) -> int:
        word = 0
        for index in range(len(self.places)):
            offset, width, new_offset = self.places[index]
            word |= field(state, offset, width) << new_offset
        rank = self.numbering.find((word,))
        return self.nearest if rank == ABSENT else rank


def _variable(domain: PddlDomain, name: object) -> int:
    """The variable with this number, or with this atom among its values."""
    variables = domain.sas.variables
    for number, variable in enumerate(variables):
        if name == number or (name and name in variable.atoms):
            return number
    raise InputError(
        f"heuristic.patterns: {name!r} is neither an atom of {domain.title} that can change, "
        f"nor the number of a variable, from 0 to {len(variables) - 1}"
    )


def _nearest_the_goal(task: FiniteTask, most_states: float) -> Pattern:
    """As many as fit of the goal's variables, then of those that their actions need, and so on."""
    needs: defaultdict[int, set[int]] = defaultdict(set)
    for action in task.actions:
        for effect in action.effects:
            needs[effect.fact[0]].update(variable for variable, _ in action.preconditions)
    candidates, pattern, states = [variable for variable, _ in task.goal], [], 1
    for variable in candidates:  # The list grows as it is read.
        size = max(len(task.variables[variable].atoms), 2)
        if states * size <= most_states:
            pattern.append(variable)
            states *= size
            candidates += sorted(needs[variable].difference(candidates))
    return sorted(pattern)


def _projected(task: FiniteTask, pattern: Pattern) -> FiniteTask:
    numbers = {variable: number for number, variable in enumerate(pattern)}

    def kept(facts: Facts) -> Facts:
        return tuple((numbers[variable], value) for variable, value in facts if variable in numbers)

    costs: dict[tuple[Facts, Facts], float] = {}
    for action in task.actions:
        if effects := kept(tuple(effect.fact for effect in action.effects)):
            key = kept(action.preconditions), effects
            costs[key] = min(costs.get(key, inf), action.cost)
    return FiniteTask(
        tuple(task.variables[variable] for variable in pattern),
        tuple(task.start[variable] for variable in pattern),
        kept(task.goal),
        tuple(
            GroundAction("", needed, tuple(Effect((), fact) for fact in effects), cost)
            for (needed, effects), cost in costs.items()
        ),
    )
