"""Random tasks: their arcs, distances and heuristics, against a plain interpreter."""

import random
from concurrent.futures import ThreadPoolExecutor
from math import inf
from pathlib import Path

import numpy as np
import pytest

from harness.declarations.heuristic import heuristic_from
from harness.domains.pddl.domain import PddlDomain
from harness.domains.pddl.sas import read_sas
from harness.engine.limits import UNLIMITED
from harness.errors import InputError
from harness.exact.arcs import arcs_out_of
from harness.exact.distances import ranks_of
from tests.domains.pddl import brute_force as plain


def domain_of(task):
    return PddlDomain(read_sas(plain.as_sas(task), Path("task.sas")), "task")


def packed(domain, states):
    return np.array([domain.pack(plain.atoms(state)) for state in states])


def estimator(name, domain):
    return heuristic_from(name, domain, (), {}).estimator(domain, (), UNLIMITED)


def any_states(task, count):
    lot = random.Random(0)
    return [plain.with_axioms(task, [*map(lot.randrange, task.sizes)]) for _ in range(count)]


@pytest.mark.parametrize(
    "features",
    [
        {"actions": 0},
        {"actions": 64},
        {"actions": 40, "conditional": True},
        {"actions": 40, "conditional": True, "derived": 6},
        {"actions": 4200, "sizes": [300, 40, 3, 17, 2, 9]},  # more than one group of blocks
        {"actions": 150, "sizes": [5, 2, 3, 33] * 15, "conditional": True},  # four words
    ],
)
def test_the_arcs_out_of_a_state(features):
    for seed in range(3):
        task = plain.random_task(seed, **features)
        domain = domain_of(task)
        assert domain.unpack(domain.start) == plain.atoms(plain.with_axioms(task, task.start))
        for state in any_states(task, 3 if len(task.actions) > 1000 else 25):
            arcs = arcs_out_of(domain.space(()), packed(domain, [state]))
            names = [domain.name_moves(None, np.array([move])) for move in arcs.move_ids]
            children = map(domain.unpack, arcs.children.tolist())
            found = zip(names, children, arcs.costs, strict=True)
            expected = [(name, plain.atoms(to), cost) for name, to, cost in plain.arcs(task, state)]
            assert sorted(found) == sorted(expected)
            assert len(names) <= domain.shape.branching_factor


@pytest.mark.parametrize("seed", range(12))
def test_the_listing_has_every_reachable_state_at_its_distance(seed):
    task = plain.random_task(seed, conditional=seed % 2, derived=seed % 3)
    states = list(plain.costs_from(task, plain.with_axioms(task, task.start)))
    listed, goal = domain_of(task).enumerable((), False, UNLIMITED)
    ranks = ranks_of(listed.space(goal), packed(listed, states))
    assert sorted(ranks) == list(range(listed.size))
    distances = listed.distances(goal, UNLIMITED).at(ranks[:30])
    assert distances.tolist() == [plain.h_star(task, state) for state in states[:30]]


def test_a_listing_stops_at_its_limit():
    domain = domain_of(plain.random_task(0, actions=200, sizes=[4] * 25))
    assert domain.enumerable((), True, UNLIMITED) is None


@pytest.mark.parametrize("conditional", [False, True])
def test_hmax_hadd_and_goal_count_follow_their_definitions(conditional):
    for seed in range(15):
        task = plain.random_task(seed, 10 + 10 * seed, conditional, sizes=[3 + seed] * 6)
        domain, states = domain_of(task), any_states(task, 10)
        expected = {
            "hmax": [plain.relaxed_cost(task, state, max) for state in states],
            "hadd": [plain.relaxed_cost(task, state, sum) for state in states],
            "goal_count": [len(task.goal.items() - enumerate(state)) for state in states],
        }
        for name, values in expected.items():
            assert estimator(name, domain).estimate_all(packed(domain, states)).tolist() == values


def test_lmcut_and_hff_lie_on_either_side_of_the_best_relaxed_plan():
    above_hmax = below_hadd = 0
    for seed in range(60):
        task = plain.random_task(seed, actions=8, sizes=[2] * 7)
        domain, states = domain_of(task), any_states(task, 4)
        values = [
            estimator(name, domain).estimate_all(packed(domain, states))
            for name in ("lmcut", "hff")
        ]
        for state, lmcut, hff in zip(states, *values, strict=True):
            hmax, hadd = (plain.relaxed_cost(task, state, combine) for combine in (max, sum))
            best = inf if hmax == inf else plain.h_plus(task, state)
            assert hmax <= lmcut <= best <= hff <= hadd
            above_hmax, below_hadd = above_hmax + (lmcut > hmax), below_hadd + (hff < hadd)
    assert min(above_hmax, below_hadd) >= 5  # The tasks are not all trivial.


def test_a_pattern_database_holds_the_costs_of_the_smaller_task():
    def only_first_three(facts):
        return {variable: value for variable, value in facts.items() if variable < 3}

    values = set()
    for seed in range(8):
        task = plain.random_task(seed, actions=14)
        actions = [
            (only_first_three(needs), [each for each in effects if each[1] < 3], cost)
            for needs, effects, cost in task.actions
        ]
        smaller = task._replace(goal=only_first_three(task.goal), actions=actions)
        domain, states = domain_of(task), list(plain.costs_from(task, task.start))[:20]
        named = estimator({"kind": "pdb", "patterns": [[0, 1, "(is 2 0)"]]}, domain)
        found = named.estimate_all(packed(domain, states)).tolist()
        assert found == [plain.h_star(smaller, state) for state in states]
        # The default pattern has room for every variable that matters here.
        whole = estimator("pdb", domain).estimate_all(packed(domain, states)).tolist()
        assert whole == [plain.h_star(task, state) for state in states]
        values.update(found)
    assert len(values) > 3


def test_the_arcs_turned_round():
    task = plain.random_task(3, actions=30, conditional=True, derived=2)
    states = list(plain.costs_from(task, plain.with_axioms(task, task.start)))
    listed, goals = domain_of(task).reversible((), UNLIMITED)
    assert {*map(listed.unpack, goals)} == {
        plain.atoms(state) for state in states if plain.holds(task.goal, state)
    }
    arcs = arcs_out_of(listed.reversed().space(()), packed(listed, states))
    sources = (listed.pack(plain.atoms(states[at])) for at in arcs.sources)
    found = zip(map(tuple, arcs.children.tolist()), sources, arcs.costs, strict=True)
    expected = [
        (listed.pack(plain.atoms(state)), listed.pack(plain.atoms(child)), cost)
        for state in states
        for _, child, cost in plain.arcs(task, state)
    ]
    assert len(expected) > 50 and sorted(found) == sorted(expected)


def test_threads_can_share_an_evaluator():
    task = plain.random_task(1, actions=150, sizes=[9] * 8, costs=(1, 2, 3))
    domain = domain_of(task)
    lmcut, states = estimator("lmcut", domain), packed(domain, any_states(task, 2000))
    alone = lmcut.estimate_all(states)
    with ThreadPoolExecutor(12) as pool:
        together = list(pool.map(lmcut.estimate_all, [states] * 12))
    assert len(set(alone)) > 3 and all((values == alone).all() for values in together)


def test_a_damaged_sas_file_is_refused_in_one_line():
    lines = plain.as_sas(plain.random_task(0, conditional=True, derived=3)).splitlines()
    refused = 0
    for at in range(len(lines)):
        for damage in ([], ["x"], ["99 99"], ["-7"]):
            try:
                read_sas("\n".join([*lines[:at], *damage, *lines[at + 1 :]]), Path("task.sas"))
            except InputError as error:
                assert str(error).startswith("task.sas, line ") and "\n" not in str(error)
                refused += 1
    assert refused > 3 * len(lines)


def test_a_state_may_not_be_too_wide():
    with pytest.raises(InputError, match="8,200 bits"):
        domain_of(plain.random_task(0, sizes=[2] * 8200))
