"""The textbook's worked examples."""

import pytest

import harness
from harness.config.options import command_defaults
from harness.run.cells import Cell, Inputs
from harness.run.solver import Solver
from tests.support import command, row, rows, write

SPIRAL = "instances=tiles", "instances.goal=spiral"


def expansions(algo, instances):
    cell = Cell(command_defaults("config") | {"algo": algo, "instances": instances}, Inputs())
    searcher, query = Solver(cell).prepare(cell.instances[0])
    searcher.solve(query, cell.limits)
    return searcher.expansions()[0].tolist()


def test_the_five_move_puzzle():
    board = *SPIRAL, "instances.start=283/164/705"
    by_breadth = row(*board, "algo=bfs", "instances.move_order=LURD", "algo.goal_test=generation")
    assert (by_breadth.length, by_breadth.expanded, by_breadth.peak_stored) == (5, 26, 46)
    assert [each.status for each in rows("-m", *board, "algo=dls", "depth_bound=5,4")] == [
        "solved",
        "cutoff",
    ]
    ordered = row(*board, "heuristic=misplaced", "instances.move_order=LRUD")
    assert (ordered.moves, ordered.h_start) == ("UULDR", 4)


def test_the_four_move_puzzle():
    found = row(*SPIRAL, "instances.start=283/104/765", "algo=bfs", "instances.move_order=LURD")
    assert (found.length, found.expanded + 1) == (4, 26)


def test_five_cities_and_romania():
    cities = row("instances=five_cities", "algo=ucs")
    assert (cities.moves, cities.cost) == ("A -> C -> D -> E", 8)
    assert [each.cost for each in rows("-m", "instances=romania", "algo=astar,greedy")] == [
        418,
        450,
    ]


def test_three_discs():
    found = harness.solve("three_discs", algo="bfs", settings={"algo.goal_test": "generation"})
    assert found.path == [(0, 0, 0), (1, 0, 0), (2, 0, 0), (3, 0, 0), (3, 0, 1)]
    assert (found.moves, found.peak_stored) == ("A, A, A, C", 22)


def test_a_judges_batch():
    write("batch.in", "3\n1 2 3\n4 5 6\n7 8 0\n1 2 3\n4 5 6\n8 7 0\n1 2 3\n4 5 6\n0 7 8\n")
    assert (
        command("instances=tiles", "instances.path=batch.in", "format=judge").stdout
        == "0\nNo Solution!\n2\n"
    )


def test_means_ends_analysis():
    towers = row("algo=gps", "instances=hanoi")
    assert (towers.moves, towers.is_optimal) == ("1AC 2AB 1CB 3AC 1BA 2BC 1AC", True)
    assert (
        row("algo=gps", "instances=monkey_bananas").cost
        == row("algo=bfs", "instances=monkey_bananas").cost
    )
    assert {
        each.status
        for each in rows(
            "algo=gps",
            "instances=hanoi",
            "instances.size=5",
            "instances.pegs=4",
            "instances.count=9",
        )
    } == {"solved"}
    assert row("algo=gps", "instances=hanoi", "limits.expansions=3").status == "expansion_limit"


def test_depth_first_and_greedy_search_never_return_from_an_endless_space():
    found = rows(
        "-m", "instances=endless", "algo=dfs,greedy,bfs,iddfs,astar", "limits.expansions=999"
    )
    assert [each.status for each in found] == ["expansion_limit"] * 2 + ["solved"] * 3


def test_reopenings_double_with_each_node_of_martellis_graphs():
    assert [each.expanded for each in rows("instances=martelli", "instances.size=8")] == [
        2**n for n in range(1, 8)
    ]


def test_branch_and_bound_records_ever_better_solutions():
    write("g.csv", "S,A,1\nS,B,1\nA,G,1\nB,G,9\n")
    found = row(
        "algo=branch_and_bound",
        "instances=graph",
        "instances.path=g.csv",
        "instances.start=S",
        "instances.goal=G",
    )
    assert (found.cost, found.solutions) == (2, "2 10")


@pytest.mark.parametrize(("algo", "order"), [("bfs", "depth"), ("ucs", "g"), ("dfs", "newest")])
@pytest.mark.parametrize("instances", [{"kind": "romania"}, {"kind": "puzzle8", "only": 14}])
def test_blind_searches_are_ordered_search(algo, order, instances):
    assert expansions({"kind": algo}, instances) == expansions(
        {"kind": "best_first", "order": order}, instances
    )


def test_uniform_cost_on_equal_costs_is_breadth_first():
    instances = {"kind": "puzzle8", "only": 14}
    assert expansions({"kind": "ucs"}, instances) == expansions({"kind": "bfs"}, instances)
