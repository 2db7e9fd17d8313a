"""The landmark-cut heuristic (Helmert and Domshlak).

An operator's supporter is its precondition with the greatest hmax. The goal zone is the facts that
lead to the goal at no cost, by way of supporters. Each round finds a cut: the operators that enter
the zone from the state's side. Every plan uses one of them. So the least of their costs is added to
h and taken off each, and hmax is brought up to date, until it is 0.

Ties between preconditions decide how large the cuts are, and smaller cuts give a larger h. So a tie
goes to a fact that no earlier cut achieves, and then to the one with the fewest achievers.
"""

from collections.abc import Callable
from math import inf

import numpy as np

from harness.compiler import Array, helper
from harness.compiler.hints import never_unroll
from harness.domains.pddl.exploration import UNREACHED, Combining, Exploration, explore, take_layer
from harness.domains.pddl.relaxation import GOAL, NO_FACT, Lists, Relaxation, span
from harness.domains.pddl.relaxed_heuristic import RelaxedHeuristic
from harness.engine.protocols import Evaluator, State

# A fact's mark is the number of a round plus one of these. Marks of earlier rounds mean nothing.
_BEFORE_ZONE, _VISITED, _IN_ZONE, _NEXT_ROUND = range(4)
_TIE_BITS = 10
_UNCUT = 1 << (_TIE_BITS - 1)  # the bit of a tie that is set until a cut achieves the fact


class LandmarkCut(RelaxedHeuristic):
    """Adds up the costs of sets of actions of which every plan needs one."""

    kind = "lmcut"
    admissible = True
    handles_conditional_effects = False

    def evaluators(self, relaxation: Relaxation) -> Callable[[Exploration], Evaluator]:
        facts, operators = relaxation.facts, len(relaxation.operators)
        needed_by = Lists.inverse_of(relaxation.preconditions, facts)
        achievers = Lists.inverse_of([each.effects for each in relaxation.operators], facts)
        counts = np.unique(np.diff(achievers.starts), return_inverse=True)[1]
        first_ties = (2 * _UNCUT - 1 - np.minimum(counts, _UNCUT - 1)).astype(np.uint16)
        return lambda memory: Cuts(
            memory,
            needed_by,
            achievers,
            first_ties,
            Supporting(np.empty(operators, np.uint32)),
            costs_left=np.empty(operators, np.int64),
            ties=np.empty_like(first_ties),
            is_queued=np.zeros(facts, np.uint8),
            marks=np.empty(facts, np.int32),
            entering=np.empty(operators, np.int32),
            cut=np.empty(operators + 1, np.uint32),
            supported=np.empty(operators + 1, np.uint32),
        )


class Supporting(Combining):
    supporters: Array  # by operator; NO_FACT if it cannot be reached

    def cost_of_preconditions(
        self, memory: Exploration, operator: int, last_fact: int, last_cost: int
    ) -> int:
        self.supporters[operator] = last_fact
        return last_cost


class Cuts(Evaluator):
    memory: Exploration
    needed_by: Lists  # by fact
    achievers: Lists  # by fact
    first_ties: Array  # by fact
    supporting: Supporting
    costs_left: Array  # by operator
    ties: Array  # by fact; the highest wins
    is_queued: Array  # by fact
    marks: Array  # by fact
    entering: Array  # by operator: the last round in which it had an effect in the goal zone
    cut: Array
    supported: Array  # the operators whose supporters have just become cheaper

    def estimate(self, state: State) -> float:
        memory, supporters = self.memory, self.supporting.supporters
        for operator in range(len(supporters)):
            supporters[operator] = NO_FACT
        if explore(memory, self.supporting, False) == UNREACHED:
            return inf
        for operator in range(len(supporters)):
            self.costs_left[operator] = memory.task.operator_costs[operator]
        for operator in range(len(supporters)):
            self.entering[operator] = 0
        for fact in range(len(self.marks)):
            self.marks[fact], self.ties[fact] = 0, self.first_ties[fact]
        h = this_round = 0
        while memory.costs[GOAL] > 0:
            this_round += _NEXT_ROUND
            size = _find_cut(self, this_round)
            least = UNREACHED + 0
            for at in range(size):
                never_unroll()
                least = min(least, self.costs_left[self.cut[at]])
            h += least
            _lower_costs(self, size, least)
        return float(h)


@helper
def _find_cut(cuts: Cuts, this_round: int) -> int:
    """Fill in the cut, and return its size."""
    marks, supporters, cut = cuts.marks, cuts.supporting.supporters, cuts.cut
    in_zone, waiting = this_round + _IN_ZONE, cuts.memory.queue
    # With NO_FACT in the zone, the operators that cannot be reached are left out of the cut.
    marks[GOAL], marks[NO_FACT], waiting[0], count, entering = in_zone, in_zone, GOAL, 1, 0
    while count:
        count -= 1
        for place in span(cuts.achievers, waiting[count]):
            never_unroll()
            operator = cuts.achievers.items[place]
            supporter = supporters[operator]
            is_outside, is_free = marks[supporter] != in_zone, cuts.costs_left[operator] == 0
            if is_outside & is_free:
                marks[supporter], waiting[count] = in_zone, supporter
                count += 1
            cut[entering] = operator
            entering += is_outside & (not is_free) & (cuts.entering[operator] != this_round)
            cuts.entering[operator] = this_round
    size = 0
    for at in range(entering):
        operator = cut[at]
        cut[size] = operator
        size += _is_before_zone(cuts, supporters[operator], this_round)
    return size


@helper
def _is_before_zone(cuts: Cuts, fact: int, this_round: int) -> bool:
    """Whether supporters lead from the state to this fact without entering the goal zone.

    Nothing in the zone is cheaper than the goal, so they do lead to every fact that is. For the
    others, a short search backward takes the place of the usual search of the whole task.
    """
    marks, costs, visited = cuts.marks, cuts.memory.costs, cuts.memory.queue
    if costs[fact] < costs[GOAL]:
        return True
    if marks[fact] >= this_round:
        return marks[fact] == this_round + _BEFORE_ZONE
    marks[fact], visited[0], count, done = this_round + _VISITED, fact, 1, 0
    while done < count:
        for place in span(cuts.achievers, visited[done]):
            operator = cuts.achievers.items[place]
            supporter = cuts.supporting.supporters[operator]
            if marks[supporter] > this_round or cuts.entering[operator] == this_round:
                continue
            if costs[supporter] < costs[GOAL] or marks[supporter] == this_round + _BEFORE_ZONE:
                for at in range(count):
                    never_unroll()
                    marks[visited[at]] = 0
                marks[fact] = marks[visited[done]] = this_round + _BEFORE_ZONE
                return True
            marks[supporter], visited[count] = this_round + _VISITED, supporter
            count += 1
        done += 1
    return False  # The visited facts keep their marks, since none of them is before the zone.


@helper
def _lower_costs(cuts: Cuts, size: int, amount: int) -> None:
    """Make the cut's operators cheaper, and pass the change on to the facts that depend on them."""
    memory, supporters, queued = cuts.memory, cuts.supporting.supporters, 0
    needed_by = cuts.needed_by
    for at in range(size):
        cuts.costs_left[cuts.cut[at]] -= amount
        queued = _update_effects(cuts, cuts.cut[at], queued, _UNCUT)
    while queued:
        _, settled, queued = take_layer(memory, queued)
        count = 0
        for at in range(settled - 1, -1, -1):
            fact = memory.layer[at]
            cuts.is_queued[fact] = 0
            for place in span(needed_by, fact):
                never_unroll()
                operator = needed_by.items[place]
                cuts.supported[count] = operator
                count += supporters[operator] == fact
        for at in range(count):
            queued = _update_effects(cuts, cuts.supported[at], queued, 0)


@helper
def _update_effects(cuts: Cuts, operator: int, queued: int, lost_tie: int) -> int:
    """Choose the operator's supporter anew, and queue the effects that have become cheaper."""
    memory, costs = cuts.memory, cuts.memory.costs
    supporter = cuts.supporting.supporters[operator]
    best = costs[supporter] << _TIE_BITS | cuts.ties[supporter]
    for place in span(memory.task.preconditions, operator):
        never_unroll()
        fact = memory.task.preconditions.items[place]
        key = costs[fact] << _TIE_BITS | cuts.ties[fact]
        supporter, best = fact if key > best else supporter, max(best, key)
    cuts.supporting.supporters[operator] = supporter
    total = (best >> _TIE_BITS) + cuts.costs_left[operator]
    for place in span(memory.task.effects, operator):
        never_unroll()
        fact = memory.task.effects.items[place]
        if lost_tie:
            cuts.ties[fact] &= ~lost_tie
        if total < costs[fact]:
            costs[fact], memory.queue[queued] = total, fact
            queued += 1 - cuts.is_queued[fact]
            cuts.is_queued[fact] = 1
    return queued
