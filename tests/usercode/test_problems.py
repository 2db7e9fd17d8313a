"""Problems in the styles of aima-python, simpleai and the Berkeley course."""

from dataclasses import dataclass
from functools import cache

import pytest

import harness
from harness import InputError
from harness.domains.problems import domain
from tests.support import row, write

ROADS = {"S": {"G": 10, "A": 2}, "A": {"G": 3}, "G": {}}
TABLE = {"S": 5, "A": 99, "G": 0}


class Roads:
    initial_state = "S"

    def actions(self, state):
        return list(ROADS[state])

    def result(self, state, action):
        return action

    def is_goal(self, state):
        return state == "G"


class Simple(Roads):
    def cost(self, state, action, state2):
        return ROADS[state][state2]

    def heuristic(self, state):
        return TABLE[state]


class Berkeley:
    def getStartState(self):
        return "S"

    def isGoalState(self, state):
        return state == "G"

    def getSuccessors(self, state):
        return [(town, f"to {town}", cost) for town, cost in ROADS[state].items()]


class Node:
    def __init__(self, state):
        self.state = state


def variant(base, **members):
    return type("Variant", (base,), members)()


def test_simpleais_costs_and_heuristic():
    assert harness.solve(Simple(), algo="ucs").cost == 5
    assert harness.audit_heuristic("auto", Simple()).inadmissible_example.state == "A"


@pytest.mark.parametrize("algo", ["astar", "idastar", "mm"])
def test_berkeleys_successors(algo):
    found = harness.solve(Berkeley(), algo=algo, heuristic=lambda state, problem=None: 0)
    assert (found.cost, found.moves, found.is_optimal) == (5, "to A, to G", True)


def test_costs_under_an_unknown_name_are_not_taken_to_be_1():
    with pytest.raises(InputError, match="edge_cost"):
        harness.solve(variant(Roads, edge_cost=lambda self, a, b: ROADS[a][b]))


@pytest.mark.parametrize(
    "h",
    [
        lambda self, node: TABLE[node.state],
        lambda self, node: TABLE.get(node, 0),
        lambda self, town: TABLE[town],
        lambda self, node: TABLE[node.state if isinstance(node, Node) else node],
        cache(lambda self, node: TABLE[node.state]),
    ],
)
def test_h_takes_a_node_or_a_state(h):
    found = harness.audit_heuristic("auto", variant(Simple, h=h))
    assert (found.inadmissible_states, found.inadmissible_example.h) == (1, 99)


class Spot:
    def __init__(self, n):
        self.n = n


@dataclass(unsafe_hash=True)
class Count:
    n: int


class Ring:
    initial = Count(0)

    def actions(self, state):
        return 1, -1

    def result(self, state, action):
        return Count((state.n + action) % 60)

    def is_goal(self, state):
        return state.n == 30


def in_place(self, state, action):
    state.n += action
    return state


def in_place_later(self, state, action):
    return (in_place if state.n == 20 else Ring.result)(self, state, action)


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ({"result": in_place}, "changed its state"),
        ({"result": in_place_later}, "changed its state"),
        ({"result": lambda self, s, a: Spot((s.n + a) % 60)}, "define __eq__ and __hash__"),
        ({"result": lambda self, s, a: (Spot(a), 1)}, "no two Spots"),
    ],
)
def test_states_that_a_search_would_lose(members, cause):
    with pytest.raises(InputError, match=cause):
        harness.solve(variant(Ring, initial=Count(0), **members))


def test_states_without_equality_serve_if_each_is_one_object():
    spots = [Spot(n) for n in range(60)]
    problem = variant(Ring, initial=spots[0], result=lambda self, s, a: spots[(s.n + a) % 60])
    assert harness.solve(problem).cost == 30


@pytest.mark.parametrize(
    ("args", "cost"),
    [
        ("{initial:[0,0],goal:[2,1]}", 3),
        ("{initial:[0,0],goal:[[2,1],[0,2]]}", 2),
        ("{initial:[0,0],goal:[[2,1],[0,2]],walls:[[0,1]]}", 3),
        ("[[0,0],[2,1]]", 3),
    ],
)
def test_lists_in_arguments_stand_for_states(args, cost):
    write(
        "walk.py",
        """
class Walk:
    def __init__(self, initial, goal, walls=None):
        self.initial, self.goal, self.walls = initial, goal, walls or []
    def actions(self, s):
        steps = (s[0] + 1, s[1]), (s[0], s[1] + 1)
        return [to for to in steps if max(to) < 4 and to not in self.walls]
    def result(self, s, to): return to
    def goal_test(self, s): return s in self.goal if isinstance(self.goal, list) else s == self.goal
""",
    )
    problem = "instances=python", "instances.problem=walk.py:Walk"
    assert row(*problem, f"instances.args={args}").cost == cost


def fails(self, state):
    return [1] if state.n < 31 else 1 / 0


def hangs(self, state):
    while state.n > 30:
        pass
    return [1]


@pytest.mark.parametrize("actions", [fails, hangs])
def test_trouble_beyond_the_goal_only_weakens_the_check(monkeypatch, actions):
    monkeypatch.setattr(domain, "QUICK_EFFORT", domain.QUICK_EFFORT._replace(seconds=0.2))
    found = harness.solve(variant(Ring, actions=actions))
    assert (found.status, found.cost, found.check) == ("solved", 30, "path")
