"""A planning task as a space. A move is an action's number."""

from collections.abc import Iterable

import numpy as np

from harness.compiler import Array, Part, helper
from harness.compiler.kernels import brief_kernel
from harness.compiler.parts import outlined
from harness.domains.pddl.intrinsics import series
from harness.domains.pddl.matching import Applicable, Matcher, matcher_of
from harness.domains.pddl.packing import Packing, holds, made_true, starts_of
from harness.domains.pddl.task import Effect, FiniteTask
from harness.engine.protocols import Space, State


class Consequences(Part):
    """The conditional effects of each action, and after them the axioms."""

    conditions: Array  # partial states, by effect or axiom
    facts: Array  # likewise
    first_effect: Array  # by action
    strata: Array  # rows: a first axiom, one past the last, and whether they depend on each other
    defaults: Array  # one partial state: the derived variables before any axiom has fired


class TaskSpace(Space):
    """It writes to no memory, so threads may share it."""

    matcher: Matcher
    effects: Array  # partial states, by action: what it makes true in every state
    costs: Array
    goal_facts: Array  # one partial state
    consequences: Consequences
    is_plain: bool  # There are no conditional effects and no axioms.

    def moves(self, state: State) -> Iterable[int]:  # type: ignore[override]
        return series(Applicable(self.matcher, state), (0, 0, 0, 0))

    def child(self, state: State, move: int) -> State:
        child = made_true(state, self.effects, move)
        return child if self.is_plain else _with_consequences(self.consequences, state, move, child)

    def cost(self, state: State, move: int) -> float:
        return self.costs[move]

    def is_goal(self, state: State) -> bool:
        return holds(state, self.goal_facts, 0)


@outlined
def _with_consequences(rules: Consequences, state: State, action: int, child: State) -> State:
    for effect in range(rules.first_effect[action], rules.first_effect[action + 1]):
        if holds(state, rules.conditions, effect):
            child = made_true(child, rules.facts, effect)
    return _derived(rules, child)


@helper
def _derived(rules: Consequences, state: State) -> State:
    """The state with its derived variables worked out from the others."""
    state = made_true(state, rules.defaults, 0)
    for stratum in range(len(rules.strata)):
        first, last, is_recursive = rules.strata[stratum]
        while True:
            before = state
            for axiom in range(first, last):
                if holds(state, rules.conditions, axiom):
                    state = made_true(state, rules.facts, axiom)
            if not is_recursive or state == before:
                break
    return state


@brief_kernel
def with_axioms_applied(rules: Consequences, state: State) -> State:
    return _derived(rules, state)


def space_of(task: FiniteTask, packing: Packing) -> TaskSpace:
    actions = task.actions
    plain = [() if action.is_conditional else action.effects for action in actions]
    return TaskSpace(
        matcher_of(task, packing),
        packing.partial_states([effect.fact for effect in effects] for effects in plain),
        np.array([action.cost for action in actions], float),
        packing.partial_states([task.goal]),
        consequences_of(task, packing),
        not task.axioms and not task.has_conditional_effects,
    )


def consequences_of(task: FiniteTask, packing: Packing) -> Consequences:
    # An action with one conditional effect has all its effects here, so that they keep their order.
    by_action = [action.effects if action.is_conditional else () for action in task.actions]
    rules, strata = [effect for effects in by_action for effect in effects], []
    for axioms, is_recursive in _strata(task):
        strata.append((len(rules), len(rules) + len(axioms), is_recursive))
        rules += axioms
    derived = [fact for fact in enumerate(task.start) if task.variables[fact[0]].is_derived]
    return Consequences(
        packing.partial_states(rule.conditions for rule in rules),
        packing.partial_states([rule.fact] for rule in rules),
        starts_of(map(len, by_action)),
        np.array(strata, np.int64).reshape(-1, 3),
        packing.partial_states([derived]),
    )


def _strata(task: FiniteTask) -> list[tuple[list[Effect], bool]]:
    """The axioms in the order of their dependencies. One pass settles all but recursive strata."""
    if not task.axioms:
        return []
    import networkx as nx

    by_head: dict[int, list[Effect]] = {}
    for axiom in task.axioms:
        head, value = axiom.fact
        if value != task.start[head]:  # An axiom that sets the default changes nothing.
            by_head.setdefault(head, []).append(axiom)
    needs = {
        head: [each for axiom in axioms for each, _ in axiom.conditions if each in by_head]
        for head, axioms in by_head.items()
    }
    components = nx.condensation(nx.DiGraph(needs).reverse())
    strata: list[tuple[list[Effect], bool]] = []
    for component in nx.topological_sort(components):
        heads = sorted(components.nodes[component]["members"])
        if len(heads) > 1 or not strata or strata[-1][1]:
            strata.append(([], len(heads) > 1))
        strata[-1][0].extend(axiom for head in heads for axiom in by_head[head])
    return strata
