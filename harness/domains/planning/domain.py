"""A task of conditions and operators as a Python problem, so that any algorithm can search it."""

from collections.abc import Callable

from harness.domains.problems.domain import ProblemDomain
from harness.engine.means_ends.analysis import Operator, Task
from harness.engine.protocols import Goal, State

Conditions = frozenset[str]


class Planning:
    def __init__(self, task: Task) -> None:
        self.task, self.initial = task, task.start
        self._operators = {operator.name: operator for operator in task.operators}
        if any(operator.cost != 1 for operator in task.operators):
            self.action_cost = lambda _state, name, _next: self._operators[name].cost

    def actions(self, state: Conditions) -> list[str]:
        return [name for name, operator in self._operators.items() if operator.needs <= state]

    def result(self, state: Conditions, name: str) -> Conditions:
        return Operator.apply(self._operators[name], state)

    def is_goal(self, state: Conditions) -> bool:
        return self.task.goal <= state


class PlanningDomain(ProblemDomain):
    name = "planning tasks"

    def __init__(self, task: Task) -> None:
        super().__init__(Planning(task))

    def write(self, state: State) -> str:
        return ", ".join(sorted(self.unpack(state)))  # type: ignore[call-overload]

    def draw(self, state: State) -> str:
        return self.write(state).replace(", ", "\n")

    def write_goal(self, goal: Goal) -> str:
        return ", ".join(sorted(self.problem.task.goal))

    def task(self, start: State, goal: Goal) -> tuple[Task, Callable[[Conditions], State]]:
        return self.problem.task, self.pack
