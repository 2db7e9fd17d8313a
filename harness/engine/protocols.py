"""What the loops ask of a space and of a heuristic. Methods with a body are optional."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from harness.compiler import Array, Part, helper
from harness.engine.costs import add_cost, tolerance_of

State = tuple[int, ...]
"""A fixed number of signed 64-bit words. A domain decides what they mean."""

Goal = tuple[State, ...]
"""The goal states, or none where a space has a goal test of its own."""

NO_PARENT = -1
UNBOUNDED = 1 << 62
NUMBER_MASK = (1 << 32) - 1  # In a numbered space, these bits of the first word are the rank.


class Node(NamedTuple):
    """A state and one way of reaching it."""

    state: State
    g: float
    h: float
    depth: int
    parent: int  # its place among the expanded nodes, or NO_PARENT
    g_lost: float  # the part of g that rounding has lost


@helper
def root_node(state: State) -> Node:
    return Node(state, 0.0, 0.0, 0, NO_PARENT, 0.0)


@helper
def child_node(parent: Node, place: int, state: State, cost: float) -> Node:
    """A successor of the node that was expanded at `place`. Its h is not known yet."""
    g, lost = add_cost(parent.g, parent.g_lost, cost)
    return Node(state, g, 0.0, parent.depth + 1, place, lost)


@helper
def with_h(node: Node, h: float) -> Node:
    return Node(node.state, node.g, float(h), node.depth, node.parent, node.g_lost)


@dataclass(frozen=True)
class Shape:
    """What a search needs to know of a space before it starts."""

    words: int  # in a state
    branching_factor: int  # the most moves out of a state
    unit_costs: bool = True
    whole_costs: bool = True
    mean_cost: float = 1.0
    least_cost: float = 0.0  # No move costs less, unless costs are unit.
    greatest_cost: int | None = None  # Where it is given, a blind A* is built to save memory.
    cost_gap: float = 0.0  # Path costs that differ do so by at least this, unless they are whole.
    is_undirected: bool = False  # Every move can be undone at the same cost.
    numbered_states: int | None = None  # how many, if a state's low 32 bits number it
    diameter: int | None = None  # a bound on the moves in an optimal path, where one is known
    rare_duplicates: bool = False  # Few paths lead to the same state.
    calls_python: bool = False


class Prefetcher(Part):
    """A table whose entry for a state can be fetched from memory ahead of its use."""

    def prefetch_state(self, state: State) -> None:
        pass


class Space(Part):
    """A directed graph with goals. A move is an integer that names one arc out of a state."""

    def moves(self, state: State) -> range: ...

    def child(self, state: State, move: int) -> State: ...

    def is_goal(self, state: State) -> bool: ...

    def cost(self, state: State, move: int) -> float:
        return 1

    def toward(self, goal: State) -> Self:
        """The same space with this one goal. It lets one batch have queries with many goals."""
        return self

    def moves_after(self, move: int) -> tuple[int, int, int, int]:
        """Three moves that can follow this one without undoing it, and how many are real."""

    def prefetch_successors(self, state: State, move: int, closed_list: Prefetcher) -> None:
        """Start fetching what expanding a state will read. `move` is the one that led to it."""
        return

    def tolerance(self) -> float:
        """The relative error that rounding can leave in a heuristic's value on this space."""
        return tolerance_of(4096)

    def rank(self, state: State) -> int:
        """A dense index of the state, in spaces that are small enough to enumerate."""
        return state[0]

    def unrank(self, rank: int) -> State:
        return (rank,)

    def is_state(self, state: State) -> bool:
        """False for a rank that stands for nothing, such as a wall."""
        return True


class Evaluator(Part):
    """A heuristic as compiled code calls it. Its values are never negative, but may be infinite."""

    def estimate(self, state: State) -> float: ...

    def estimate_child(self, space: Any, h: float, state: State, move: int, child: State) -> float:
        """The child's estimate. Some heuristics get it faster from the parent's, `h`."""
        return self.estimate(child)

    def toward(self, goal: State) -> Self:
        """The same heuristic toward this one goal. See `can_turn`."""
        return self

    def prefers_blocks(self) -> bool:
        """Whether `estimate_block` is faster than estimating states one by one."""
        return False

    def estimate_block(self, states: Array, estimates: Array, first: int, last: int) -> None:
        for index in range(first, last):
            estimates[index] = self.estimate(states[index])


def can_turn(part: Space | Evaluator) -> bool:
    """Whether compiled code can turn it toward another goal, because it has its own `toward`."""
    return type(part).toward not in (Space.toward, Evaluator.toward)
