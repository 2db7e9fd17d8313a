"""A task of conditions and operators, in the compiled space of planning tasks."""

from collections.abc import Callable, Iterable

from harness.compiler import Array
from harness.domains.pddl.domain import Atoms, PddlDomain
from harness.domains.pddl.task import Effect, Facts, FiniteTask, GroundAction, Variable
from harness.engine.means_ends.analysis import Task
from harness.engine.protocols import Goal, State


class PlanningDomain(PddlDomain):
    """Each condition is a variable that is 1 where it is true."""

    name = "planning tasks"
    keeps_order = True

    def __init__(self, task: Task) -> None:
        super().__init__(_on_variables(task), "this task")
        self._task, self.default = task, "zero"

    def name_moves(self, path: Array, moves: Array) -> str:
        return ", ".join([self.sas.actions[move].name for move in moves.tolist()])

    def write_solution(self, moves: str, cost: float) -> str:
        return moves

    def write(self, state: State) -> str:
        return ", ".join(sorted(self.unpack(state)))

    def write_goal(self, goal: Goal) -> str:
        return ", ".join(sorted(self.goal_atoms))

    def task(self, start: State, goal: Goal) -> tuple[Task, Callable[[Atoms], State]]:
        return self._task, self.pack


def _on_variables(task: Task) -> FiniteTask:
    mentioned = (each.needs | each.adds | each.deletes for each in task.operators)
    conditions = sorted(task.start.union(task.goal, *mentioned))
    numbers = {condition: number for number, condition in enumerate(conditions)}

    def facts(names: Iterable[str], value: int = 1) -> Facts:
        return tuple(sorted((numbers[name], value) for name in names))

    actions = []
    for name, needs, adds, deletes, cost in task.operators:
        effects = tuple(Effect((), fact) for fact in facts(adds) + facts(deletes - adds, 0))
        actions.append(GroundAction(name, facts(needs), effects, cost))
    return FiniteTask(
        tuple(Variable(("", condition)) for condition in conditions),
        tuple(int(condition in task.start) for condition in conditions),
        facts(task.goal),
        tuple(actions),
    )
