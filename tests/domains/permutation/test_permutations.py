"""Permutation puzzles and their pattern databases, against published counts and plain searches."""

import csv
import random
import shutil
from collections import Counter
from math import sqrt

import pytest

import harness
from tests.support import ROOT, SAMPLES, dijkstra, needs_samples, row, rows, slides, write

PUZZLE = "instances=permutation", "instances.path=p.yaml"


def exact_distances(goal, moves):
    def predecessors(state):
        for sources, cost in moves:
            yield tuple(state[sources.index(place)] for place in range(len(goal))), cost

    return dijkstra(tuple(goal), predecessors)


def write_puzzle(goal, moves):
    lines = [f"  m{at}: {{to: {to}, cost: {cost}}}" for at, (to, cost) in enumerate(moves)]
    write("p.yaml", "\n".join([f"goal: {list(goal)}", "moves:", *lines]))


@needs_samples
@pytest.mark.parametrize("size", [8, 9])
def test_the_number_of_states_at_each_distance(size):
    with (SAMPLES.parent / "figures" / "permutation_distance_counts.csv").open() as file:
        lines = [each for each in csv.DictReader(file) if each["puzzle"] == f"topspin_{size}_4"]
    values = harness.heuristic_values("pdb", "topspin", settings={"instances.size": size})
    assert Counter(values["h_star"]) == {
        int(each["distance"]): int(each["states"]) for each in lines
    }
    assert (values["h"] <= values["h_star"]).all() and values["h"].mean() > 4


def test_the_pocket_cube_is_a_cube():
    found = rows("algo=idastar", "instances=pocket_cube", "instances.count=20")
    assert 8 <= max(each.cost for each in found) <= 11
    (near,) = rows("algo=bfs", "instances=pocket_cube", "instances.count=1", "depth_bound=4")
    assert (near.status, near.expanded) == ("cutoff", 1 + 9 + 54 + 321)


@pytest.mark.parametrize("has_costs", [False, True])
def test_pruning_pairs_of_moves_loses_no_optimum(has_costs):
    for seed in range(25):
        lots = random.Random(seed)
        goal = [lots.randint(1, 5) for _ in range(5)] if seed % 2 else list("abcde")
        draw_cost = (lambda: lots.choice([0.5, 1, 2, 3])) if has_costs else (lambda: 1)  # noqa: B023
        moves = [(lots.sample(range(5), 5), draw_cost()) for _ in range(lots.randint(2, 5))]
        write_puzzle(goal, moves)
        exact = {
            " ".join(map(str, state)): cost for state, cost in exact_distances(goal, moves).items()
        }
        for found in rows("-m", "algo=idastar,astar", *PUZZLE, "instances.count=4", "reuse=false"):
            assert (found.cost, found.optimal_cost) == pytest.approx((exact[found.start],) * 2), (
                seed
            )
            assert not (found.admissibility_violations or found.consistency_violations)


def test_idastar_tries_commuting_moves_in_one_order():
    write_puzzle(
        [1, 2, 3, 4, 5, 6],
        [([1, 0, 2, 3, 4, 5], 1), ([0, 1, 3, 2, 4, 5], 1), ([0, 1, 2, 3, 5, 4], 1)],
    )
    found = row("algo=idastar", "heuristic=zero", *PUZZLE, "instances.start=[2,1,4,3,6,5]")
    # The four iterations expand 1, 4, 7 and 3 subsets of the moves.
    assert (found.moves, found.expanded) == ("m0 m1 m2", 15)


def test_a_start_that_cannot_reach_the_goal():
    write_puzzle([1, 2, 3, 4], [([1, 0, 2, 3], 1)])
    assert row("algo=idastar", *PUZZLE, "instances.start=[1,2,4,3]").status == "unsolvable"
    odd = "instances.start=[2,1,3,4,5,6,7,8,9,10,11,12,13]"
    assert "odd" in row("instances=topspin", "instances.size=13", odd, "heuristic=zero").message


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("goal: [1, 2]", "has no 'moves'"),
        ("goal: [1, 2]\nmoves: {a: [1, 2]}", "each of the places 0 to 1 once"),
        ("goal: [1, 2]\nmoves: {a: {to: [1, 0], cost: -1}}", "a number from 0 up"),
        ("goal: [1, 2]\nmoves:\n  a: [1, 0]\n  a: [0, 1]", "'a' is given twice"),
        ("goal: [1, 2\n", "not valid YAML"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(text, cause):
    write("p.yaml", text)
    with pytest.raises(harness.InputError, match=cause):
        rows(*PUZZLE)


@pytest.mark.parametrize(
    ("problem", "settings", "pdb"),
    [
        ("pancake", {"instances.size": 7}, {"patterns": [[5, 6, 7], [1, 2]]}),
        ("hanoi", {"instances.size": 5, "instances.pegs": 4}, {"patterns": [[1, 3, 5], [2, 4]]}),
    ],
)
def test_chosen_patterns_are_consistent(problem, settings, pdb):
    audit = harness.audit_heuristic(
        {"kind": "pdb", **pdb}, problem, against="zero", settings=settings
    )
    assert audit.admissible and audit.consistent and audit.greater > audit.equal


def test_a_pancake_database_holds_exact_distances_of_its_pattern():
    def flips(stack):
        return [((*stack[:n][::-1], *stack[n:]), 1) for n in range(2, 7)]

    exact = dijkstra((0, 2, 0, 0, 5, 6), flips)
    for lookup in "regular", "dual":
        pdb = {"kind": "pdb", "patterns": [2, 5, 6], "lookups": [lookup]}
        values = harness.heuristic_values(pdb, "pancake", settings={"instances.size": 6})
        for state, h in zip(values["state"], values["h"], strict=True):
            stack = [*map(int, state.split())]
            stack = [stack.index(each) + 1 for each in range(1, 7)] if lookup == "dual" else stack
            assert h == exact[tuple(each * (each in (2, 5, 6)) for each in stack)]


@pytest.mark.parametrize("goal", ["blank_last", "spiral"])
def test_each_lookup_of_a_board_is_admissible(goal):
    def mean_h(**settings):
        audit = harness.audit_heuristic({"kind": "pdb", **settings}, goal=goal, against="manhattan")
        assert audit.admissible and audit.dominates
        return audit.mean_h

    every = ["regular", "reflected", "dual", "reflected_dual"]
    single = [mean_h(lookups=[each]) for each in every]
    assert mean_h(lookups=every) > mean_h() > max(single)
    assert min(single) - 0.05 < mean_h(lookups=every, pick="random") < max(single) + 0.05


@pytest.mark.parametrize(
    ("costs", "weight"), [("heavy", float), ("inverse", lambda tile: 1 / tile), ("sqrt", sqrt)]
)
def test_tiles_with_costs(costs, weight):
    goal = 1, 2, 3, 4, 5, 0
    exact = dijkstra(
        goal,
        lambda board: [(child, weight(child[board.index(0)])) for _, child in slides(board, 3)],
    )
    settings = {"instances.width": 3, "instances.height": 2, "instances.costs": costs}
    for name in "manhattan", "misplaced", "linear_conflict", "gaschnig", "pdb":
        values = harness.heuristic_values(name, "random_tiles", settings=settings)
        expected = [exact[tuple(map(int, state.replace("/", "")))] for state in values["state"]]
        assert values["h_star"].tolist() == pytest.approx(expected)
        assert (values["h"] <= values["h_star"] + 1e-9).all() and values["h"].any()
        assert (
            name == "pdb"
            or harness.audit_heuristic(name, "random_tiles", settings=settings).consistent
        )
    typed = [f"{key}={value}" for key, value in settings.items()]
    assert all(
        each.is_optimal for each in rows("instances=random_tiles", *typed, "instances.count=5")
    )


def test_a_users_compiled_domain():
    shutil.copy(ROOT / "examples" / "lights_out.py", ".")
    found = rows("instances=lights_out.py:boards", "instances.args={presses:1,count:3}")
    assert [(each.cost, each.check, each.h_start) for each in found] == [(1, "exact", 1)] * 3
    with open("lights_out.py", "a") as file:  # noqa: PTH123
        file.write("\nLights.child = lambda self, state, move: (open(move),)\n")
    with pytest.raises(harness.InputError, match="Numba cannot compile the space"):
        rows("instances=lights_out.py:boards")
