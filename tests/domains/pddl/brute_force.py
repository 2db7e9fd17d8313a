"""Random finite-domain tasks as SAS text, and a plain interpreter of them."""

import random
from itertools import combinations
from math import inf
from typing import NamedTuple

from tests.support import dijkstra


class Task(NamedTuple):
    sizes: list
    layers: list  # -1 for a variable that is not derived
    start: tuple
    goal: dict
    actions: list  # (preconditions, [(conditions, variable, value)], cost)
    axioms: list  # (conditions, variable); they set the value 1


def random_task(seed, actions=9, conditional=False, derived=0, sizes=None, costs=(0, 1, 1, 2, 7)):
    lot = random.Random(seed)
    sizes = sizes or [lot.randint(2, 4) for _ in range(5)]
    basic, layers = range(len(sizes)), [-1] * len(sizes) + [at // 3 for at in range(derived)]
    sizes = sizes + [2] * derived

    def facts(variables, least, most):
        return {
            at: lot.randrange(sizes[at]) for at in lot.sample(variables, lot.randint(least, most))
        }

    def action():
        effects = [(facts(basic, 0, 2 * conditional), *fact) for fact in facts(basic, 1, 3).items()]
        return facts(range(len(sizes)), 0, 2), effects, lot.choice(costs)

    def axiom(head):
        peers = [at for at, layer in enumerate(layers) if layer == layers[head]]
        below = [at for at, layer in enumerate(layers) if layer < layers[head]]
        return facts(below, 1, 1) | dict.fromkeys(lot.sample(peers, lot.randint(0, 1)), 1), head

    return Task(
        sizes,
        layers,
        (*(lot.randrange(sizes[at]) for at in basic), *[0] * derived),
        facts(range(len(sizes)), 2, 4),
        [action() for _ in range(actions)],
        [axiom(head) for head in range(len(basic), len(sizes)) for _ in range(2)],
    )


def as_sas(task):
    def facts(pairs):
        return [len(pairs), *(f"{variable} {value}" for variable, value in pairs.items())]

    lines = ["begin_version", 3, "end_version", "begin_metric", 1, "end_metric", len(task.sizes)]
    for at, (size, layer) in enumerate(zip(task.sizes, task.layers, strict=True)):
        values = [f"Atom is({at}, {value})" for value in range(size)]
        lines += ["begin_variable", f"var{at}", layer, size, *values, "end_variable"]
    lines += [0, "begin_state", *task.start, "end_state", "begin_goal", *facts(task.goal)]
    lines += ["end_goal", len(task.actions)]
    for at, (needs, effects, cost) in enumerate(task.actions):
        lines += ["begin_operator", f"do {at}", *facts(needs), len(effects)]
        for conditions, variable, value in effects:
            lines.append(" ".join(map(str, [*facts(conditions), variable, -1, value])))
        lines += [cost, "end_operator"]
    lines.append(len(task.axioms))
    for conditions, head in task.axioms:
        lines += ["begin_rule", *facts(conditions), f"{head} 0 1", "end_rule"]
    return "\n".join(map(str, lines)) + "\n"


def atoms(state):
    return frozenset(f"(is {variable} {value})" for variable, value in enumerate(state))


def holds(facts, state):
    return all(state[variable] == value for variable, value in facts.items())


def with_axioms(task, state):
    state = [0 if layer >= 0 else value for value, layer in zip(state, task.layers, strict=True)]
    for layer in range(max(task.layers) + 1):
        for _ in task.axioms:
            for conditions, head in task.axioms:
                if task.layers[head] == layer and holds(conditions, state):
                    state[head] = 1
    return tuple(state)


def arcs(task, state):
    for at, (needs, effects, cost) in enumerate(task.actions):
        if holds(needs, state):
            child = list(state)
            for conditions, variable, value in effects:
                if holds(conditions, state):
                    child[variable] = value
            yield f"(do {at})", with_axioms(task, child), cost


def costs_from(task, state):
    return dijkstra(state, lambda each: [arc[1:] for arc in arcs(task, each)])


def h_star(task, state):
    costs = costs_from(task, state).items()
    return min((cost for each, cost in costs if holds(task.goal, each)), default=inf)


def relaxed_cost(task, state, combine):
    """hmax or hadd, by iterating their equations until nothing changes."""
    costs, before = dict.fromkeys(enumerate(state), 0), None

    def of(facts):
        return combine([0, *(costs.get(fact, inf) for fact in facts)])

    while costs != before:
        before = dict(costs)
        for needs, effects, cost in task.actions:
            for conditions, *fact in effects:
                through = of({*needs.items(), *conditions.items()}) + cost
                costs[tuple(fact)] = min(costs.get(tuple(fact), inf), through)
    return of(task.goal.items())


def h_plus(task, state):
    """The cheapest set of actions that reaches the goal if nothing is ever deleted."""
    subsets = (
        subset
        for size in range(len(task.actions) + 1)
        for subset in combinations(task.actions, size)
    )
    for subset in sorted(subsets, key=lambda actions: sum(cost for *_, cost in actions)):
        if relaxed_cost(task._replace(actions=subset), state, max) < inf:
            return sum(cost for *_, cost in subset)
    return inf
