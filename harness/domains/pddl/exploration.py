"""Dijkstra's algorithm on a relaxed task. It settles all the facts of one cost together."""

import numpy as np

from harness.compiler import Array, Part, helper
from harness.compiler.bits import lowest_one
from harness.compiler.hints import never_unroll
from harness.domains.pddl.intrinsics import count_down
from harness.domains.pddl.relaxation import GOAL, NO_FACT, TRUE, Relaxation, RelaxedTask, span

UNREACHED = 1 << 62
_READY = np.dtype([("members", np.int64), ("block", np.uint32), ("fact", np.uint32)], align=True)


class Exploration(Part):
    """The queue is an unsorted list: it is short, and scanning it takes no unpredictable branch."""

    task: RelaxedTask
    words: Array  # the state
    costs: Array  # by fact
    queue: Array
    layer: Array  # the facts that are being settled
    unmet: Array  # by operator: how many of its preconditions are not settled
    ready: Array  # sets of operators, each with the fact of the layer that they needed last

    @staticmethod
    def new(relaxation: Relaxation, words: Array) -> "Exploration":
        facts, operators = relaxation.facts, len(relaxation.operators)
        queue, layer = np.empty((2, facts + 1), np.uint32)
        padded = np.zeros(operators + 128, np.int16)  # Whole blocks, aligned to the cache's lines.
        unmet = padded[-padded.ctypes.data % 64 // padded.itemsize :]
        costs, ready = np.empty(facts, np.int64), np.empty(operators + 1, _READY)
        return Exploration(relaxation.task, words, costs, queue, layer, unmet, ready)


class Combining(Part):
    """How an operator's cost follows from its preconditions'. This class takes their maximum."""

    def cost_of_preconditions(
        self, memory: Exploration, operator: int, last_fact: int, last_cost: int
    ) -> int:
        return last_cost

    def note_achiever(self, fact: int, operator: int) -> None:
        return


@helper
def explore(memory: Exploration, combining: Combining, stops_at_goal: bool) -> int:
    """Fill in the cost of each fact, and return the goal's."""
    task, costs = memory.task, memory.costs
    for operator in range(len(task.precondition_counts)):
        memory.unmet[operator] = task.precondition_counts[operator]
    queued, last = _start_from_state(memory), len(task.precondition_counts) - 1
    goals, unsettled = task.preconditions.items, task.preconditions.starts[last] + 0
    while queued:
        cost, settled, queued = take_layer(memory, queued)
        while stops_at_goal and costs[goals[unsettled]] <= cost:
            unsettled += 1
            if unsettled == len(goals):
                combining.note_achiever(GOAL, last)
                return combining.cost_of_preconditions(memory, last, goals[unsettled - 1], cost)
        for at in range(_settle_layer(memory, settled)):
            ready = memory.ready[at]
            members, first, fact = ready.members, 64 * ready.block, ready.fact
            while members:
                operator = first + lowest_one(members)
                members &= members - 1
                before = combining.cost_of_preconditions(memory, operator, fact, cost)
                queued = _achieve_effects(memory, combining, operator, before, queued)
    return costs[GOAL]


@helper
def _settle_layer(memory: Exploration, size: int) -> int:
    """List the sets of operators that now have all their preconditions, and count the sets."""
    task, count = memory.task, 0
    for at in range(size - 1, -1, -1):  # The newest facts first: that breaks LM-cut's ties better.
        fact = memory.layer[at]
        for place in span(task.blocks_needing, fact):
            never_unroll()
            block, ready = task.blocks_needing.items[place], memory.ready[count]
            members = count_down(memory.unmet, block, task.members_needing[place])
            ready.members, ready.block, ready.fact = members, block, fact
            count += members != 0
    return count


@helper
def _achieve_effects(
    memory: Exploration, combining: Combining, operator: int, before: int, queued: int
) -> int:
    effects, total = memory.task.effects, before + memory.task.operator_costs[operator]
    for place in span(effects, operator):
        never_unroll()
        fact = effects.items[place]
        known = memory.costs[fact]
        if total < known:
            combining.note_achiever(fact, operator)
            memory.costs[fact], memory.queue[queued] = total, fact
            queued += known == UNREACHED
    return queued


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
