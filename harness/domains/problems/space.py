"""The space through which compiled code asks a Python problem for successors."""

from collections.abc import Callable

from harness.compiler import Array
from harness.compiler.calls import call_python
from harness.engine.protocols import Space, State


class OutgrownError(Exception):
    """A state had more successors than there was room for. There is more now: search again."""


class ProblemSpace(Space):
    """`moves` asks Python for a state's successors, which stand until it is called again."""

    expand: Callable[[int], int]
    goal_test: Callable[[int], bool]
    children: Array
    costs: Array

    def moves(self, state: State) -> range:
        return range(int(call_python(self.expand, state)))

    def child(self, state: State, move: int) -> State:
        return (self.children[move],)

    def cost(self, state: State, move: int) -> float:
        return self.costs[move]

    def is_goal(self, state: State) -> bool:
        return call_python(self.goal_test, state) != 0
