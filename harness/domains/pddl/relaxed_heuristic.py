"""What the heuristics on the relaxed task share: what they refuse, and memory for each thread."""

from collections.abc import Callable
from typing import ClassVar

import numpy as np

from harness.compiler import Array, Held
from harness.compiler.calls import call_address
from harness.declarations.heuristic import Heuristic
from harness.domains.pddl.domain import PddlDomain
from harness.domains.pddl.exploration import Exploration
from harness.domains.pddl.intrinsics import stack_address, try_lock, unlock
from harness.domains.pddl.relaxation import Relaxation
from harness.domains.pddl.sas import MOST_COST
from harness.engine.estimators import Estimator, by_address
from harness.engine.limits import Budget
from harness.engine.protocols import Evaluator, Goal, State
from harness.errors import NotApplicableError
from harness.machine import usable_cores

_APART = 16  # words between what two threads write, so that they share no line of the cache
_STACK_BITS = 23  # Threads' stacks usually lie about 8 MB apart.
_LEAST_COPIES = 8


class RelaxedHeuristic(Heuristic[PddlDomain]):
    """A subclass's evaluator reads the state from its exploration, and not from its argument.

    So it is compiled once, whatever the width of a state.
    """

    admissible: ClassVar[bool] = False
    consistent: ClassVar[bool] = False
    handles_conditional_effects: ClassVar[bool] = True
    merges_operators: ClassVar[bool] = False

    def evaluators(self, relaxation: Relaxation) -> Callable[[Exploration], Evaluator]:
        """A function that makes an evaluator with memory of its own."""
        raise NotImplementedError

    def declares_admissible(self, domain: PddlDomain, goal: Goal, budget: Budget) -> bool:
        domain.refuse_unless_plain(self.kind, self.handles_conditional_effects)
        greatest = domain.shape.greatest_cost
        if greatest is None or greatest > MOST_COST:
            raise NotApplicableError(f"{self.kind} needs whole costs of at most {MOST_COST:,}")
        return self.admissible

    def build(self, domain: PddlDomain, goal: Goal, budget: Budget) -> Estimator:
        self.declares_admissible(domain, goal, budget)
        relaxation = Relaxation(domain.sas, domain.packing, self.merges_operators)
        evaluator_with, words = self.evaluators(relaxation), domain.shape.words
        count = 1 << (max(usable_cores(), _LEAST_COPIES) - 1).bit_length()
        states = np.zeros((count * _APART, words), np.int64)
        copies = [
            by_address(evaluator_with(Exploration.new(relaxation, state)), 1)
            for state in states[::_APART]
        ]
        pointers = np.array([each.memory.ctypes.data for each in copies], np.int64)
        locks = np.zeros(len(states), np.int64)
        shared = OneCopyEach(copies[0].address, pointers, locks, states, Held(copies))
        return Estimator(shared, words, self.admissible, self.consistent, is_costly=True)


class OneCopyEach(Evaluator):
    """Lends each call a copy of an evaluator that no other thread is using."""

    address: int  # of the machine code that the copies share
    copies: Array  # their addresses; their number is a power of 2
    locks: Array
    states: Array  # where each copy reads its state
    source: Held

    def estimate(self, state: State) -> float:
        # A thread tends to get the same copy each time, which is then in its processor's cache.
        last = len(self.copies) - 1
        copy = stack_address() >> _STACK_BITS & last
        while not try_lock(self.locks, copy * _APART):
            copy = (copy + 1) & last
        self.states[copy * _APART] = state
        h = call_address(self.address, (self.copies[copy], (copy,)))
        unlock(self.locks, copy * _APART)
        return h
