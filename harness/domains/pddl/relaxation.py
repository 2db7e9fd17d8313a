"""A task without its delete effects, and the search that finds what its facts cost.

Only the facts that can help to reach the goal are kept. Two are added: one that is true in every
state, and one that stands for the goal. Each conditional effect is an operator of its own.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from harness.compiler import Array, Part, helper
from harness.compiler.hints import never_unroll
from harness.domains.pddl.packing import Packing, starts_of
from harness.domains.pddl.task import Fact, Facts, FiniteTask

GOAL, TRUE, NO_FACT = 0, 1, 2  # Facts that do not matter share the number NO_FACT.
UNREACHED = 1 << 62
_GOAL: Fact = (-1, GOAL)
_TRUE: Fact = (-1, TRUE)

_VARIABLE = np.dtype([(name, np.int64) for name in ("word", "shift", "mask", "first_value")])


class RelaxedOperator(NamedTuple):
    preconditions: tuple[int, ...]
    effects: tuple[int, ...]
    cost: int
    action: int  # the first operator that comes from the same action


class Lists(Part):
    """Lists of numbers, joined in one array."""

    starts: Array
    items: Array

    @staticmethod
    def of(lists: Sequence[Sequence[int]]) -> "Lists":
        items = np.array([item for each in lists for item in each], np.uint32)
        return Lists(starts_of(map(len, lists)), items)

    @staticmethod
    def inverse_of(lists: Sequence[Sequence[int]], size: int) -> "Lists":
        """For each number, the lists that hold it."""
        holders: list[list[int]] = [[] for _ in range(size)]
        for index, each in enumerate(lists):
            for item in each:
                holders[item].append(index)
        return Lists.of(holders)


@helper
def span(lists: Lists, index: int) -> range:
    """The places of one list's items."""
    return range(lists.starts[index], lists.starts[index + 1])


class RelaxedTask(Part):
    variables: Array
    fact_of_value: Array
    needed_by: Lists  # by fact
    effects: Lists  # by operator
    precondition_counts: Array
    operator_costs: Array
    goals: Array  # the preconditions of the last operator, which achieves GOAL


class Relaxation:
    """With `merges`, operators that differ only in their effects become one."""

    def __init__(self, task: FiniteTask, packing: Packing, merges: bool) -> None:
        operators = _operators_of(task, merges)
        relevant = _relevant_facts(operators)
        numbers = {_GOAL: GOAL, _TRUE: TRUE}
        numbers |= {fact: at for at, fact in enumerate(sorted(relevant - {*numbers}), NO_FACT + 1)}
        self.facts = len(numbers) + 1
        self.operators: list[RelaxedOperator] = []
        firsts: dict[int, int] = {}
        for preconditions, effects, cost, action in operators:
            if useful := sorted(numbers[fact] for fact in effects & relevant):
                needed = tuple([numbers[fact] for fact in preconditions])
                first = firsts.setdefault(action, len(self.operators))
                self.operators.append(RelaxedOperator(needed, tuple(useful), cost, first))
        variables = []
        fact_of_value: list[int] = []
        for variable in sorted({variable for variable, _ in relevant if variable >= 0}):
            word, shift = divmod(packing.offsets[variable], 64)
            mask = (1 << packing.widths[variable]) - 1
            variables.append((word, shift, mask, len(fact_of_value)))
            fact_of_value += [numbers.get((variable, value), NO_FACT) for value in range(mask + 1)]
        self.preconditions = [operator.preconditions for operator in self.operators]
        self.task = RelaxedTask(
            np.array(variables, _VARIABLE),
            np.array(fact_of_value, np.uint32),
            Lists.inverse_of(self.preconditions, self.facts),
            Lists.of([operator.effects for operator in self.operators]),
            np.array(list(map(len, self.preconditions)), np.int16),
            np.array([operator.cost for operator in self.operators], np.int64),
            np.array(self.preconditions[-1], np.uint32),
        )


_Operator = tuple[Facts, set[Fact], int, int]  # preconditions, effects, cost and action


def _operators_of(task: FiniteTask, merges: bool) -> list[_Operator]:
    operators: dict[object, _Operator] = {}
    for number, action in enumerate(task.actions):
        by_condition, cost = defaultdict(set), int(action.cost)
        for effect in action.effects:
            by_condition[effect.conditions].add(effect.fact)
        for conditions, effects in by_condition.items():
            needed = tuple(sorted({*action.preconditions, *conditions})) or (_TRUE,)
            key = (needed, cost) if merges else (number, conditions)
            operators.setdefault(key, (needed, set(), cost, number))[1].update(effects - {*needed})
    return [*operators.values(), (task.goal or (_TRUE,), {_GOAL}, 0, -1)]


def _relevant_facts(operators: list[_Operator]) -> set[Fact]:
    needs: defaultdict[Fact, list[Facts]] = defaultdict(list)
    for preconditions, effects, _, _ in operators:
        for fact in effects:
            needs[fact].append(preconditions)
    relevant, waiting = {_GOAL}, [_GOAL]
    while waiting:
        found = set().union(*needs[waiting.pop()]) - relevant
        relevant |= found
        waiting += found
    return relevant


class Exploration(Part):
    """The memory of a Dijkstra search over facts, which settles all those of one cost together.

    The queue is an unsorted list: it is short, and scanning it takes no unpredictable branch.
    """

    task: RelaxedTask
    words: Array  # the state
    costs: Array  # by fact
    queue: Array
    layer: Array  # the facts that are being settled
    unmet: Array  # by operator: how many of its preconditions are not settled
    ready: Array  # the operators whose last precondition is in the layer

    @staticmethod
    def new(relaxation: Relaxation, words: Array) -> "Exploration":
        task, facts = relaxation.task, relaxation.facts
        queue, layer = np.empty((2, facts + 1), np.uint32)
        ready = np.empty(len(relaxation.operators) + 1, np.uint32)
        unmet = np.empty_like(task.precondition_counts)
        return Exploration(task, words, np.empty(facts, np.int64), queue, layer, unmet, ready)


class Combining(Part):
    """How an operator's cost follows from its preconditions'. This class takes their maximum."""

    def note_precondition(self, operator: int, fact: int, cost: int) -> None:
        return

    def cost_of_preconditions(self, operator: int, last_cost: int) -> int:
        return last_cost

    def note_achiever(self, fact: int, operator: int, is_cheapest: bool) -> None:
        return


@helper
def explore(memory: Exploration, combining: Combining, stops_at_goal: bool) -> int:
    """Fill in the cost of each fact, and return the goal's."""
    task, costs, queue, unmet = memory.task, memory.costs, memory.queue, memory.unmet
    for operator in range(len(unmet)):
        unmet[operator] = task.precondition_counts[operator]
    queued, goals_settled = _start_from_state(memory), 0
    while queued:
        cost, settled, queued = take_layer(memory, queued)
        while stops_at_goal and costs[task.goals[goals_settled]] <= cost:
            goals_settled += 1
            if goals_settled == len(task.goals):
                return _cost_of_goal(memory, combining, cost)
        count = 0
        # Taking the newest facts first breaks the ties of LM-cut better.
        for at in range(settled - 1, -1, -1):
            fact = memory.layer[at]
            for place in span(task.needed_by, fact):
                never_unroll()
                operator = task.needed_by.items[place]
                combining.note_precondition(operator, fact, cost)
                left = unmet[operator] - 1
                unmet[operator], memory.ready[count] = left, operator
                count += left == 0
        for at in range(count):
            operator = memory.ready[at]
            total = combining.cost_of_preconditions(operator, cost) + task.operator_costs[operator]
            for place in span(task.effects, operator):
                never_unroll()
                fact = task.effects.items[place]
                known = costs[fact]
                combining.note_achiever(fact, operator, total < known)
                costs[fact], queue[queued] = min(known, total), fact
                queued += known == UNREACHED
    return costs[GOAL]


@helper
def _cost_of_goal(memory: Exploration, combining: Combining, cost: int) -> int:
    """Apply only the goal's operator, since the rest of the last layer cannot matter."""
    goals, operator = memory.task.goals, len(memory.unmet) - 1
    for at in range(len(goals)):
        never_unroll()
        if memory.costs[goals[at]] == cost:
            combining.note_precondition(operator, goals[at], cost)
    combining.note_achiever(GOAL, operator, True)
    return combining.cost_of_preconditions(operator, cost)


@helper
def _start_from_state(memory: Exploration) -> int:
    """Queue the state's facts at no cost, and count them."""
    task, costs, queue = memory.task, memory.costs, memory.queue
    for fact in range(len(costs)):
        costs[fact] = UNREACHED
    costs[TRUE], queue[0], queued = 0, TRUE, 1
    for index in range(len(task.variables)):
        variable = task.variables[index]
        value = memory.words[variable.word] >> variable.shift & variable.mask
        true = task.fact_of_value[variable.first_value + value]
        costs[true], queue[queued] = 0, true
        queued += true != NO_FACT
    return queued


@helper
def take_layer(memory: Exploration, queued: int) -> tuple[int, int, int]:
    """Move the cheapest facts from the queue to the layer: their cost, and the two new sizes."""
    costs, queue, least = memory.costs, memory.queue, UNREACHED + 0
    for at in range(queued):
        never_unroll()
        least = min(least, costs[queue[at]])
    taken = 0
    for at in range(queued):
        never_unroll()
        fact = queue[at]
        memory.layer[taken], queue[at - taken] = fact, fact
        taken += costs[fact] == least
    return least, taken, queued - taken
