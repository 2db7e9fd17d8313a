"""What the loops ask of a space and of a heuristic. Methods with a body are optional."""

from typing import Any, NamedTuple, Protocol

from harness.compiler import Column

State = tuple[int, ...]
"""A fixed number of signed 64-bit words. A domain decides what they mean."""

NO_PARENT = -1
NUMBER_MASK = (1 << 32) - 1  # in a numbered space, these bits of the first word are the rank


class Node(NamedTuple):
    """A state and one way of reaching it."""

    state: State
    g: float
    h: float
    depth: int
    parent: int  # its place in the tree of expanded nodes, or NO_PARENT


class Space(Protocol):
    """A directed graph with goals. A move is an integer that names one arc out of a state."""

    def moves(self, state: State) -> range: ...

    def child(self, state: State, move: int) -> State: ...

    def is_goal(self, state: State) -> bool: ...

    def cost(self, state: State, move: int) -> float:
        return 1

    def anticipate(self, state: State, move: int, reached: Any) -> None:
        """Start fetching what expanding a state will read. `move` is the one that led to it."""

    def rank(self, state: State) -> int:
        """A dense index of the state, in spaces that are small enough to enumerate."""
        return state[0]

    def unrank(self, rank: int) -> State:
        return (rank,)

    def is_state(self, state: State) -> bool:
        """False for a rank that stands for nothing, such as a wall."""
        return True


class Heuristic(Protocol):
    """An estimate of the cost from a state to the nearest goal: never negative, maybe infinite."""

    def estimate(self, state: State) -> float: ...

    def estimate_child(self, space: Any, h: float, state: State, move: int, child: State) -> float:
        """The child's estimate. Some heuristics get it faster from the parent's, `h`."""
        return self.estimate(child)

    def prefers_blocks(self) -> bool:
        """Whether `estimate_block` is faster than estimating states one by one."""
        return False

    def estimate_block(self, states: Column, estimates: Column, first: int, last: int) -> None:
        for index in range(first, last):
            estimates[index] = self.estimate(states[index])
