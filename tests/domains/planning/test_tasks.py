import random

import pytest

from harness.domains.planning.tasks import hanoi_task, monkey_bananas, read_task
from harness.engine.means_ends.analysis import MeansEnds
from harness.errors import InputError

LAMP = """\
start: [off]
goal: on
operators:
  plug in: {adds: [007]}
  switch: {needs: [off, 007], adds: [on], deletes: [off], cost: 2.5}
differences:
  on: {rank: 2, operators: [switch]}
  007: 1
"""


def plan_names(task):
    return [operator.name for operator in MeansEnds(task).solve()]


def test_three_discs_take_seven_moves():
    moves = plan_names(hanoi_task([0, 0, 0], [2, 2, 2], 3))
    assert moves == ["1AC", "2AB", "1CB", "3AC", "1BA", "2BC", "1AC"]


def test_a_long_plan_needs_no_backtracking():
    solver = MeansEnds(hanoi_task([0] * 14, [2] * 14, 3))
    assert len(solver.solve()) == solver.expanded == 16_383


@pytest.mark.parametrize("pegs", [3, 4])
@pytest.mark.parametrize("seed", range(20))
def test_hanoi_plans_are_legal_between_any_positions(pegs, seed):
    rng = random.Random(seed)
    position, goal = ([rng.randrange(pegs) for _ in range(6)] for _ in range(2))
    for number, source, target in plan_names(hanoi_task(position, goal, pegs)):
        disc, ends = int(number) - 1, ("ABCD".index(source), "ABCD".index(target))
        assert position[disc] == ends[0] and not set(ends) & set(position[:disc])
        position[disc] = ends[1]
    assert position == goal


def test_the_monkey_gets_the_bananas():
    plan = ["walk to window", "push box under bananas", "climb box", "grasp bananas"]
    assert plan_names(monkey_bananas()) == plan


def test_conditions_stay_as_written(tmp_path):
    (tmp_path / "lamp.yaml").write_text(LAMP)
    task = read_task(tmp_path / "lamp.yaml")
    assert (task.start, task.goal, list(task.differences)) == ({"off"}, {"on"}, ["on", "007"])
    assert [operator.cost for operator in task.operators] == [1, 2.5]
    assert plan_names(task) == ["plug in", "switch"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("needs", "need", "line 5: unknown key 'need': did you mean 'needs'"),
        ("[switch]", "[swich]", "line 7: unknown operator 'swich'"),
        ("[switch]", "[plug in]", "line 7: 'plug in' does not add 'on'"),
        ("  007: 1\n", "", "'007' has to be achieved, but has no row"),
        ("007: 1", "007: 1.5", "line 8: the rank of '007' must be a whole number"),
        ("2.5", "-1", "line 5: the cost of 'switch'"),
        ("plug in", "switch", "line 5: 'switch' is given twice"),
        ("goal: on\n", "", "the task has no 'goal'"),
        ("goal: on", "goal: on, off", r"line 2: put 'on, off' in \[brackets\]"),
        ("start: [off]", "start: [at(a, b)]", "line 1: .*put quotes round"),
        ("start: [off]", "start: [off", "line 2: not valid YAML"),
    ],
)
def test_a_bad_task_names_its_line(tmp_path, old, new, message):
    (tmp_path / "lamp.yaml").write_text(LAMP.replace(old, new))
    with pytest.raises(InputError, match=message):
        read_task(tmp_path / "lamp.yaml")
