"""A task without its delete effects.

Only the facts that can help to reach the goal are kept. Two are added: one that is true in every
state, and one that stands for the goal. Each conditional effect is an operator of its own.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from harness.compiler import Array, Part, helper
from harness.domains.pddl.packing import Packing, starts_of
from harness.domains.pddl.task import Fact, Facts, FiniteTask

GOAL, TRUE, NO_FACT = 0, 1, 2  # Facts that do not matter share the number NO_FACT.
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
    """The last operator needs the facts of the goal, and achieves GOAL."""

    variables: Array
    fact_of_value: Array
    blocks_needing: Lists  # by fact: blocks of 64 operators
    members_needing: Array  # beside each of those: a bit for each operator that needs the fact
    preconditions: Lists  # by operator
    effects: Lists  # by operator
    precondition_counts: Array
    operator_costs: Array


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
        needing: list[Counter[int]] = [Counter() for _ in range(self.facts)]
        for operator, needed in enumerate(self.preconditions):
            for fact in needed:
                needing[fact][operator // 64] += 1 << operator % 64
        counts = np.array(list(map(len, self.preconditions)), np.int16)
        self.task = RelaxedTask(
            np.array(variables, _VARIABLE),
            np.array(fact_of_value, np.uint32),
            Lists.of([list(blocks) for blocks in needing]),
            np.array([bits for each in needing for bits in each.values()], np.uint64).view(
                np.int64
            ),
            Lists.of(self.preconditions),
            Lists.of([operator.effects for operator in self.operators]),
            counts,
            np.array([operator.cost for operator in self.operators], np.int64),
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
