import random

import pytest

from harness.engine.means_ends.analysis import Difference, MeansEnds, Operator, Task
from harness.engine.means_ends.goal_tree import GoalStatus
from harness.errors import InputError


def make_task(start, goal, ranks, *operators):
    """Conditions are letters, and an operator is written `needs>adds>deletes`."""
    operators = tuple(Operator(each, *map(frozenset, each.split(">"))) for each in operators)
    differences = {
        condition: Difference(rank, tuple(each for each in operators if condition in each.adds))
        for condition, rank in ranks.items()
    }
    return Task(frozenset(start), frozenset(goal), operators, differences)


def run(task, depth_bound=None):
    solver = MeansEnds(task, depth_bound, record=True)
    plan = solver.solve()
    return None if plan is None else [operator.name for operator in plan], solver


def nodes(tree):
    return [tree, *(node for child in tree.children for node in nodes(child))]


def outcomes(solver):
    return [(node.text, node.outcome) for node in nodes(solver.tree)]


def test_a_goal_already_met_needs_no_work():
    plan, solver = run(make_task("g", "g", {}), depth_bound=0)
    assert (plan, solver.expanded, outcomes(solver)) == ([], 0, [("g", GoalStatus.ACHIEVED)])


def test_the_hardest_difference_comes_first():
    assert run(make_task("", "ab", {"a": 1, "b": 2}, ">a>", ">b>"))[0] == [">b>", ">a>"]


def test_it_backtracks_over_the_choice_of_difference():
    plan, _ = run(make_task("k", "ab", {"a": 2, "b": 1}, ">a>k", "k>b>"))
    assert plan == ["k>b>", ">a>k"]


def test_it_backtracks_into_a_subgoal_that_had_succeeded():
    ranks = {"g": 3, "h": 2, "p": 1}
    plan, solver = run(make_task("k", "gh", ranks, "p>g>", ">p>k", ">p>", "gk>h>"))
    assert plan == [">p>", "p>g>", "gk>h>"]
    assert (">p>k", GoalStatus.FAILED) in outcomes(solver)


@pytest.mark.parametrize(
    ("ranks", "needs", "refusal"),
    [
        ({"g": 3, "p": 2, "q": 2}, "q", GoalStatus.NOT_EASIER),
        ({"g": 3, "p": 2, "q": 4}, "q", GoalStatus.HARDER_THAN_TOP),
        ({"g": 3, "p": 2}, "g", GoalStatus.ALREADY_PENDING),
    ],
)
def test_each_guard_refuses_its_subgoal(ranks, needs, refusal):
    plan, solver = run(make_task("", "g", ranks, "p>g>", f"{needs}>p>", ">q>"))
    assert plan is None
    assert outcomes(solver)[-1] == (needs, refusal)


def test_goals_that_undo_each_other_end_when_a_state_recurs():
    plan, solver = run(make_task("", "ab", {"a": 1, "b": 1}, ">a>b", ">b>a"))
    assert plan is None
    assert (">a>b", GoalStatus.STATE_RECURS) in outcomes(solver)


def test_a_bound_forces_the_shorter_way():
    task = make_task("", "g", {"g": 2, "p": 1}, "p>g>", ">p>", ">g>")
    assert run(task)[0] == [">p>", "p>g>"]
    assert run(task, depth_bound=1)[0] == [">g>"]
    plan, solver = run(task, depth_bound=0)
    assert plan is None and solver.cut_off


def test_a_state_met_again_by_fewer_moves_is_new_under_a_bound():
    task = make_task("", "gh", {"g": 3, "h": 2, "p": 1}, "p>g>p", ">p>", ">g>", "g>h>")
    assert run(task, depth_bound=2)[0] == [">g>", "g>h>"]


def test_counters_and_stopping():
    task = make_task("", "g", {"g": 2, "p": 1}, "p>g>", ">p>")
    _, solver = run(task)
    assert (solver.expanded, solver.generated, solver.peak_stored) == (2, 2, 3)

    def stop_after_one():
        if solver.expanded == 1:
            raise TimeoutError

    solver = MeansEnds(task, on_step=stop_after_one)
    with pytest.raises(TimeoutError):
        solver.solve()
    assert (solver.expanded, solver.tree) == (1, None)


def test_subgoals_nest_up_to_a_stated_limit():
    def chain(length):
        letters = [chr(0x100 + at) for at in range(length + 1)]
        steps = [f"{letters[at]}>{letters[at + 1]}>" for at in range(length)]
        return make_task(letters[0], letters[-1], {each: ord(each) for each in letters}, *steps)

    assert len(MeansEnds(chain(200)).solve()) == 200
    with pytest.raises(InputError, match="limit of 200"):
        MeansEnds(chain(201)).solve()


def test_plans_for_seeded_tasks_replay_within_their_bound():
    rng = random.Random(0)

    def some(most):
        return "".join(rng.sample("abcdef", rng.randint(0, most)))

    solved = 0
    for _ in range(1000):
        operators = [f"{some(2)}>{some(2)}>{some(2)}" for _ in range(10)]
        task = make_task(
            some(2), some(3), {each: rng.randint(1, 4) for each in "abcdef"}, *operators
        )
        bound = rng.choice([None, 2, 4])
        if plan := MeansEnds(task, bound).solve():
            solved += 1
            state = task.start
            for operator in plan:
                assert operator.needs <= state
                state = operator.apply(state)
            assert task.goal <= state and len(plan) <= (bound or len(plan))
    assert solved > 200
