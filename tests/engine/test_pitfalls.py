"""Small graphs on which other search programs have gone wrong."""

import re

import pytest

from harness import InputError
from tests.support import row, rows, write

OPTIMAL = (
    *("ucs", "astar", "idastar", "best_first", "graph_search", "partial_astar", "branch_and_bound"),
    *("backward_ucs", "bidirectional_ucs", "mm"),
)
COMPLETE = (
    *(*OPTIMAL, "bfs", "dfs", "iddfs", "resuming_dfs", "greedy", "weighted_astar"),
    *("local_best_first", "bidirectional_bfs"),
)


def graph(arcs, h=None, directed=True):
    """Overrides for arcs such as `SA4`, from S to G."""
    parsed = [re.fullmatch(r"(\w)(\w)(.*)", arc).groups() for arc in arcs.split()]
    write(
        "g.csv", "source,target,cost\n" + "".join(f"{a},{b},{cost or 1}\n" for a, b, cost in parsed)
    )
    nodes = {node for arc in parsed for node in arc[:2]}
    write("h.csv", "node,h\n" + "".join(f"{node},{(h or {}).get(node, 0)}\n" for node in nodes))
    ends = "instances.start=S", "instances.goal=G", f"instances.directed={directed}"
    return (
        "instances=graph",
        "instances.path=g.csv",
        *ends,
        "heuristic=table",
        "heuristic.path=h.csv",
    )


def under(algorithms, *overrides):
    found = rows("-m", f"algo={','.join(algorithms)}", *overrides)
    assert len(found) == len(algorithms)
    return found


@pytest.mark.parametrize(
    ("arcs", "h", "bound", "cost"),
    [
        pytest.param("SA4 SB1 BA1 AG4", {"B": 5}, None, 6, id="no reopening"),
        pytest.param("SG10 SA1 AG1", {}, None, 2, id="a goal accepted early"),
        pytest.param("SA1 SB5 AB1 BG1", {}, None, 3, id="closed when generated"),
        pytest.param("SA1 AB1 BC1 CG1 SC5", {}, 3, 6, id="the cheapest path is too long"),
        pytest.param("SA1 AB1 BC1 CD1 DG1 SX5 XC1", {}, 4, 8, id="reached cheaply but too deep"),
        pytest.param("SA10 AB1 BA1 SC1 CB1 AG10", {"C": 12}, None, 13, id="arcs to ancestors"),
        pytest.param("SA AG GS", {}, None, 2, id="backward over forward arcs"),
        pytest.param("SA1 AB1 BG1 SG4", {"A": 2, "B": 1}, None, 3, id="h added into g"),
        pytest.param("SA0 AB0 BS0 AG1", {}, None, 1, id="a cycle of cost 0"),
        pytest.param("SA1e12 AG1 SG1000000000002", {}, None, 1e12 + 1, id="large whole costs"),
    ],
)
def test_optimal_algorithms_find_the_cheapest_path(arcs, h, bound, cost):
    found = under(OPTIMAL, *graph(arcs, h), f"depth_bound={'null' if bound is None else bound}")
    assert {each.cost for each in found} == {cost}


def test_reopening_is_counted_and_can_be_turned_off():
    overrides = graph("SA4 SB1 BA1 AG4", {"B": 5})
    reopening = row(*overrides)
    assert (reopening.cost, reopening.reopened, reopening.f_decreases) == (6, 1, 1)
    assert (reopening.admissibility_violations, reopening.consistency_violations) == (0, 1)
    assert (
        row(*overrides, "algo.reopen=false").cost,
        row(*overrides, "algo.reopen=false").is_optimal,
    ) == (8, False)
    passing_down = row(*overrides, "algo=graph_search")
    assert (passing_down.cost, passing_down.expanded, passing_down.reopened) == (6, 3, 0)


@pytest.mark.parametrize("arcs", ["SA SB BC CD AD DE EG", "SB SA AD CD BC DE EG"])
def test_a_closed_set_hides_nothing_within_the_bound(arcs):
    assert {each.length for each in under((*COMPLETE, "dls"), *graph(arcs), "depth_bound=4")} == {4}


def test_deepening_ends():
    assert {each.status for each in under(COMPLETE, *graph("SA AB BS GS"))} == {"unsolvable"}


def test_an_overestimate_that_is_never_expanded_is_found():
    found = row(*graph("SA1 AG1 SG3", {"A": 5}))
    assert (found.cost, found.optimal_cost, found.admissibility_violations) == (3, 2, 1)


def test_the_first_meeting_is_not_the_last_word():
    assert {each.cost for each in under(OPTIMAL, *graph("SA3 AG3 SG5", directed=False))} == {5}


def test_the_cheapest_of_parallel_arcs_is_taken():
    assert {each.cost for each in under((*COMPLETE, "beam"), *graph("SG7 SG3 SG9"))} == {3}


def test_a_start_that_is_the_goal_costs_nothing():
    found = under((*COMPLETE, "beam", "dls"), *graph("SA AG"), "instances.goal=S", "depth_bound=3")
    assert {(each.cost, each.length, each.expanded) for each in found} == {(0, 0, 0)}


def test_a_bound_of_0_is_a_bound():
    found = under((*COMPLETE, "dls"), *graph("SG"), "depth_bound=0")
    assert {each.status for each in found} == {"cutoff"}


def test_generated_counts_parallel_arcs_and_loops_but_no_arc_back_to_the_parent():
    found = row(*graph("SS SA SA AS AA AG"), "algo=bfs")
    assert (found.expanded, found.generated) == (2, 5)


@pytest.mark.parametrize(
    ("arcs", "h", "cause"),
    [
        ("SG-1", {}, "line 2"),
        ("SGnan", {}, "line 2"),
        ("SG", {"S": -1}, "heuristic.clip"),
        ("SG", {"S": "nan"}, "h.csv"),
    ],
)
def test_a_negative_or_undefined_number_is_refused(arcs, h, cause):
    with pytest.raises(InputError, match=cause):
        row(*graph(arcs, h))


def test_clip_makes_a_negative_h_zero():
    assert row(*graph("SG", {"S": -1}), "heuristic.clip=true").h_start == 0


def test_a_wrong_dead_end_proves_nothing():
    assert row(*graph("SA AG", {"A": "inf"})).status == "gave_up"
    assert row(*graph("SA GA", {"A": "inf", "S": 9})).status == "unsolvable"


def test_names_that_look_like_numbers_stay_apart():
    write("g.csv", "source,target,cost\n007,7,1\n7,NA,2\nNA,None,4\n")
    found = row(
        "instances=graph", "instances.path=g.csv", "instances.start=007", "instances.goal=None"
    )
    assert (found.cost, found.moves) == (7, "007 -> 7 -> NA -> None")


def test_the_nearest_of_several_goals_is_found():
    assert {
        each.moves for each in under(OPTIMAL, *graph("SA5 SB1 BG1"), "instances.goal=[A,G]")
    } == {"S -> B -> G"}


def test_a_search_with_no_closed_list_learns_that_there_is_no_path():
    write("m.txt", "\n".join([*["." * 12] * 10, "." * 10 + "##", "." * 10 + "#."]))
    found = row(
        "algo=idastar",
        "instances=grid",
        "instances.path=m.txt",
        "instances.start=[0,0]",
        "instances.goal=[11,11]",
    )
    assert found.status == "unsolvable" and "no path exists" in found.message
