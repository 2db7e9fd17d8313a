import random

import pytest

from harness.config.options import choices
from harness.engine.events import Reason
from harness.run.solver import Solver
from harness.trace import wording
from harness.trace.model import Action, Fate
from harness.trace.record.tracer import trace_instance

COURSE_BOARD = ("instances=tiles", "instances.start=283/164/705", "instances.goal=spiral")
OPEN_FIELD = (
    *("instances=mazes", "instances.style=obstacles", "instances.density=0", "instances.width=4"),
    *("instances.start=[0,0]", "instances.goal=[3,3]"),
)
ANCESTORS = "SA10 AB1 BA1 SC1 CB1 AG10"
AFTER_EXPANSION = Reason.REPLACED, Reason.OVER_THE_THRESHOLD
OTHER_ORDERS = {
    "least f first": lambda entry: entry.f,
    "deepest first": lambda entry: (-entry.node.depth, entry.f),
}
SETTINGS = [
    *([f"algo={name}"] for name in choices("algo") if name not in ("gps", "jps", "python")),
    ["algo=astar", "algo.reopen=false"],
    ["algo=beam", "algo.width=2"],
    ["algo=bfs", "algo.goal_test=generation"],
    ["algo=dls", "algo.goal_test=generation"],
    ["algo=branch_and_bound", "algo.step=2"],
]


def names(entries):
    return [entry.node.name for entry in entries]


def story(trace):
    return [f"{step.action} {step.selected.node.name}" for step in trace.steps if step.selected]


def expansions(trace):
    return [step for step in trace.steps if step.action.is_expansion]


def solution(trace):
    return [node.name for node in trace.nodes if node.is_on_solution]


def test_uniform_cost_search_of_the_five_cities(traced):
    trace = traced("algo=ucs", "instances=five_cities")
    opens = [[(each.node.name, each.node.g) for each in step.lists[0].open] for step in trace.steps]
    assert opens == [
        [("A", 0)],
        [("C", 3), ("B", 4)],
        [("B", 4), ("D", 5)],
        [("D", 5), ("E", 9)],
        [("E", 8)],
        [],
    ]
    assert names(trace.steps[-1].lists[0].closed) == list("DBCA")
    assert [(entry.node.g, why) for entry, why in trace.steps[4].dropped] == [(9, Reason.REPLACED)]
    assert solution(trace) == list("ACDE")


def test_the_course_s_ordered_search(traced):
    trace = traced("heuristic=misplaced", "instances.move_order=LRUD", *COURSE_BOARD)
    assert [entry.f for entry in trace.steps[1].lists[0].open] == [4, 6, 6]
    assert [step.selected.f for step in trace.steps[1:]][:3] == [4, 4, 5]
    assert trace.steps[-1].selected.values == (5, 0, 5)
    assert solution(trace) == [
        *("283/164/705", "283/104/765", "203/184/765"),
        *("023/184/765", "123/084/765", "123/804/765"),
    ]


def test_the_course_s_breadth_first_search(traced):
    settings = "algo=bfs", "algo.goal_test=generation", "instances.move_order=LURD"
    trace = traced(*settings, *COURSE_BOARD)
    assert len(expansions(trace)) == 26
    assert (trace.last_step, trace.steps[-1].action) == (27, Action.GOAL)
    assert len(trace.nodes) == 46


def test_a_reopened_node_goes_from_closed_to_open(traced, graph):
    trace = traced(*graph("SA4 SB1 BA1 AG4", B=5))
    assert story(trace) == ["expand S", "expand A", "expand B", "reopen A", "goal G"]
    lists = trace.steps[3].lists[0]
    assert (names(lists.open), names(lists.closed)) == (["A", "G"], ["B", "S"])


def test_a_revision_is_no_expansion_and_never_enters_open(traced, graph):
    trace = traced("algo=graph_search", *graph(ANCESTORS, C=12))
    assert story(trace)[3:] == ["expand C", "revise B", "revise A", "goal G"]
    assert [names(step.lists[0].open) for step in trace.steps[4:7]] == [["G"]] * 3
    assert [step.lists[0].open[0].node.g for step in trace.steps[4:7]] == [20, 20, 13]
    assert trace.steps[-1].expanded == 4


@pytest.mark.parametrize("bound", ["null", "5"])
def test_a_partly_expanded_node_comes_back_with_a_higher_f(traced, graph, bound):
    trace = traced("algo=partial_astar", f"depth_bound={bound}", *graph("SA2 SG5"))
    assert story(trace) == ["expand S", "continue S", "expand A", "continue S", "goal G"]
    assert [(each.node.name, each.f) for each in trace.steps[2].lists[0].open] == [
        ("A", 2),
        ("S", 5),
    ]


def test_idastar_shows_its_thresholds_and_what_they_cut_off(traced, graph):
    trace = traced("algo=idastar", *graph("SG10 SA1 AG1"))
    starts = [step for step in trace.steps if step.action is Action.START]
    assert [step.lists[0].tree.bound for step in starts] == [0, 1, 2]
    assert [(entry.f, why) for entry, why in trace.steps[1].dropped] == [
        (10, Reason.OVER_THE_THRESHOLD),
        (1, Reason.OVER_THE_THRESHOLD),
    ]
    assert solution(trace) == ["S", "A", "G"]


def test_iddfs_shows_each_bound_and_ends_without_a_solution(traced, graph):
    trace = traced("algo=iddfs", *graph("SA AB BS GS"))
    starts = [step for step in trace.steps if step.action is Action.START]
    assert [step.lists[0].tree.bound for step in starts] == [0, 1, 2, 3]
    assert (trace.steps[-1].action, trace.row.status) == (Action.END, "unsolvable")


def test_a_bidirectional_search_has_two_sides_that_meet(traced, graph):
    trace = traced("algo=bidirectional_bfs", *graph("SA AB BG"))
    assert [names(lists.open) for lists in trace.steps[0].lists] == [["S"], ["G"]]
    assert trace.steps[-1].action is Action.MEET
    assert set(solution(trace)) == set("SABG")


def test_each_side_s_part_of_the_solution_ends_at_the_meeting(traced):
    trace = traced("algo=mm", "instances=romania")
    assert "meet at Rimnicu" in trace.steps[-1].note
    assert sorted(solution(trace)) == ["Arad", "Bucharest", "Pitesti", *["Rimnicu"] * 2, "Sibiu"]


def test_a_meeting_by_depth_claims_nothing_about_cost(traced):
    trace = traced("algo=bidirectional_bfs", "instances=five_cities")
    assert trace.row.cost == 9
    assert trace.steps[-1].note.endswith("fewer moves")


@pytest.mark.parametrize("settings", SETTINGS, ids=" ".join)
def test_every_algorithm_is_traced_as_the_runner_runs_it(cell_of, graph, settings):
    for seed in range(6):
        draw = random.Random(seed)
        ends = [draw.sample("SABCDEFG", 2) for _ in range(16)] + [("S", "A"), ("F", "G")]
        h = {name: draw.randrange(9) for name in "SABCDEF"}
        bound = seed % 5 if seed % 2 or "algo=dls" in settings else "null"
        overrides = [*graph([(*arc, draw.randrange(1, 9)) for arc in ends], **h), *settings]
        cell = cell_of(*overrides, f"depth_bound={bound}")
        trace, _ = trace_instance(cell, cell.instances[0], steps=1000)
        row = Solver(cell).solve(cell.instances[0])
        assert not trace.is_cut
        assert len(expansions(trace)) == row.expanded
        assert set(solution(trace)) == set(row.moves.split(" -> ") if row.moves else ())
        if trace.open_order == "next first":
            assert_each_node_comes_from_the_front_of_open(trace)
        else:
            key = OTHER_ORDERS[trace.open_order]
            opens = [lists.open for step in trace.steps for lists in step.lists]
            assert all(entries == sorted(entries, key=key) for entries in opens)


def assert_each_node_comes_from_the_front_of_open(trace):
    for before, step in zip(trace.steps, trace.steps[1:], strict=False):
        if step.action.is_expansion:
            passed_over = [entry for entry, why in step.dropped if why not in AFTER_EXPANSION]
            (side,) = (each for each in before.lists if each.tree == step.selected.node.tree)
            assert next(each for each in side.open if each not in passed_over) == step.selected


@pytest.mark.parametrize("algo", ["astar", "idastar"])
def test_the_loops_that_are_special_to_tiles(traced, algo):
    trace = traced(f"algo={algo}", "heuristic=misplaced", "instances.only=45")
    assert len(expansions(trace)) == trace.row.expanded > 50
    assert_each_node_comes_from_the_front_of_open(trace)
    assert len(solution(trace)) == trace.row.length + 1


def test_idastar_begins_no_iteration_if_h_is_past_the_depth_bound(traced):
    trace = traced("algo=idastar", "heuristic=misplaced", "depth_bound=2", *COURSE_BOARD)
    assert [step.action for step in trace.steps] == [Action.START, Action.END]
    assert [why for _, why in trace.steps[-1].dropped] == [Reason.DEAD_END]


def test_successors_join_open_with_their_batch(traced, graph):
    trace = traced("algo.batch_size=2", *graph("SA1 SB2 AC5 BG1"))
    assert story(trace) == ["expand S", "expand A", "expand B", "goal G"]
    assert [names(step.lists[0].open) for step in trace.steps] == [["S"], [], ["B"], [], ["C"]]


def test_an_unsolvable_board_is_not_searched(traced):
    trace = traced("heuristic=misplaced", "instances=tiles", "instances.start=213/456/780")
    assert (trace.row.status, trace.last_step, trace.is_cut) == ("unsolvable", 0, False)


def test_the_start_may_be_the_goal(traced, graph):
    assert story(traced(*graph("SG"), "instances.goal=S")) == ["goal S"]


def test_the_goal_tree_of_three_discs(traced):
    trace = traced("algo=gps", "instances=hanoi", "instances.size=3")
    applied = [step for step in trace.steps if step.action is Action.APPLY]
    assert [step.selected.node.name for step in applied] == trace.row.moves.split()
    assert [step.state for step in applied] == ["CAA", "CBA", "BBA", "BBC", "ABC", "ACC", "CCC"]
    top = trace.nodes[0]
    assert top.fates == {0: Fate.PENDING, trace.last_step: Fate.ACHIEVED}
    assert sum(step.action is Action.OPERATOR for step in trace.steps) == trace.row.generated
    assert "no easier than its parent" in [step.note for step in trace.steps]


def test_gps_takes_back_an_operator_that_leads_nowhere(traced):
    trace = traced("algo=gps", "instances=hanoi", "instances.size=3", "depth_bound=6")
    plan = []
    for step in trace.steps:
        if step.action is Action.APPLY:
            plan.append(step.selected.node.name)
        elif step.action is Action.UNDO and step.selected.node.depth % 2:
            assert plan.pop() == step.selected.node.name
        assert step.plan == plan
    assert Action.UNDO in [step.action for step in trace.steps]
    assert (trace.steps[-1].action, trace.steps[-1].state, plan) == (Action.FAIL, "AAA", [])


def test_rbfs_backs_up_f_and_leaves_h_alone(traced, graph):
    trace = traced("algo=rbfs", *graph("SA1 SB4 AC1 CD4 BE9 DG1"))
    assert story(trace)[:6] == [*(f"expand {name}" for name in "SACB"), "continue A", "continue C"]
    assert {entry.h for step in trace.steps for entry in step.lists[0].open} == {0}
    # A has the value that was backed up from D, and C then inherits it.
    assert [step.selected.values for step in trace.steps[5:7]] == [(1, 0, 6), (2, 0, 6)]


def test_edges_have_their_moves_or_costs(traced, graph):
    def labels(*overrides):
        trace = traced(*overrides)
        return [node.edge_label for node in trace.nodes if node.is_on_solution and node.parent]

    assert labels("heuristic=misplaced", *COURSE_BOARD) == list("UULDR")
    assert labels("algo=ucs", *graph("SA7 SA2 AG5")) == ["2", "5"]
    assert labels("algo=ucs", *OPEN_FIELD) == ["DR: 1.41"] * 3
    assert labels("algo=backward_ucs", *OPEN_FIELD) == ["DR: 1.41"] * 3
    assert labels("algo=jps", *OPEN_FIELD) == ["4.24"]


def test_a_python_problem_with_more_successors_than_there_is_room_for(traced, tmp_path):
    (tmp_path / "wide.py").write_text(
        "class Wide:\n"
        "    initial = 'root'\n"
        "    def actions(self, state): return range(1500) if state == 'root' else []\n"
        "    def result(self, state, action): return action\n"
        "    def is_goal(self, state): return state == 2\n"
    )
    trace = traced("algo=bfs", "instances=python", f"instances.problem={tmp_path}/wide.py:Wide")
    assert story(trace) == ["expand root", "expand 0", "expand 1", "goal 2"]
    assert len(trace.steps[1].lists[0].open) == 1500
    assert trace.steps[-1].selected.node.edge_label == "2"


def test_the_trace_stops_where_a_limit_stops_the_search(traced):
    trace = traced("algo=bfs", "instances=three_discs", "limits.expansions=3")
    assert (trace.row.status, trace.last_step, trace.is_cut) == ("expansion_limit", 3, True)


def test_rejected_successors_are_shown_on_request(cell_of, graph):
    cell = cell_of("algo=ucs", *graph("SA1 SB2 AB5 AS1 BG1"))
    quiet, shown = (trace_instance(cell, cell.instances[0], 9, each)[0] for each in (False, True))
    assert not any(step.dropped for step in quiet.steps)
    assert [(entry.node.name, entry.node.g, why) for entry, why in shown.steps[2].dropped] == [
        ("B", 6, Reason.DUPLICATE),
        ("S", 2, Reason.DUPLICATE),
    ]
    assert wording.order_of_expansion(shown) == ["Order of expansion: S A B G"]
