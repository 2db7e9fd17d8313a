"""What a domain declares: its space, how its states look, and what can be done with it."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise
from typing import Any, ClassVar, NamedTuple

import numpy as np

from harness.compiler import Array
from harness.compiler.bits import from_words, to_words
from harness.engine.depth_first.pruning import Pruning
from harness.engine.limits import Budget
from harness.engine.means_ends.analysis import Task
from harness.engine.protocols import Goal, Shape, Space, State
from harness.errors import NotApplicableError
from harness.exact.distances import Distances, ranks_of, states_at

MOST_STATES = 1 << 30  # that are ever enumerated


class Layout(NamedTuple):
    """Where the numbers that users see as a state's tuple lie among its bits."""

    offsets: tuple[int, ...]
    width: int


class Domain(ABC):
    """One state space, toward any goal. Its heuristics are the files of its `heuristics` folder."""

    name: ClassVar[str]
    strong_heuristic: ClassVar[str | None] = None  # an admissible one, to find optimal paths with
    quick_size: int = 4_000_000  # `check=auto` enumerates no more states than this
    small_size: int = quick_size  # It enumerates more only for a heuristic that is not proved.

    shape: Shape
    size: int | None  # how many ranks there are, if states can be ranked
    layout: Layout | None = None
    stand_in_reason: str | None = None  # why these are not the states that the user described
    parameters: tuple[object, ...] = ()  # tell apart the domains that one set of instances has
    solvers: dict[str, Any] | None = None  # If it outlives a call of `solve`, their solvers do too.

    @abstractmethod
    def space(self, goal: Goal) -> Space: ...

    @abstractmethod
    def default_heuristic(self, goal: Goal) -> str: ...

    @abstractmethod
    def name_moves(self, path: Array, moves: Array) -> str: ...

    @abstractmethod
    def distances(self, goal: Goal, budget: Budget) -> Distances: ...

    def name_all_moves(self, paths: Array, moves: Array, ends: Array) -> list[str]:
        """The same for paths laid end to end. Beside each one's last state is END_OF_PATH."""
        spans = pairwise([0, *ends.tolist()])
        return [self.name_moves(paths[first:end], moves[first : end - 1]) for first, end in spans]

    def reversed(self) -> "Domain":
        """The same states, with every arc turned round."""
        raise NotApplicableError(f"the moves of {self.name} cannot be followed backward")

    def shape_both_ways(self) -> Shape:
        """A shape that serves this domain and its reverse."""
        return replace(
            self.shape,
            branching_factor=max(
                self.shape.branching_factor, self.reversed().shape.branching_factor
            ),
        )

    def reversible(self, goal: Goal, budget: Budget) -> "tuple[Domain, Goal]":
        """This space with the same states, in a form that can be `reversed`."""
        self.reversed()
        return self, goal

    def enumerable(self, goal: Goal, quickly: bool, budget: Budget) -> "tuple[Domain, Goal] | None":
        """This space with the same states and ranks for them, unless it is too large."""
        most = self.quick_size if quickly else MOST_STATES
        return (self, goal) if self.size is not None and self.size <= most else None

    def name_ranks(self, goal: Goal, budget: Budget) -> Array:
        """By a state's rank: its place when all the states are sorted by name."""
        if not (enumerable := self.enumerable(goal, quickly=True, budget=budget)):
            raise NotApplicableError("algo.ties=name sorts all the states, and there are too many")
        space, size = enumerable[0].space(enumerable[1]), enumerable[0].size or 0
        states = states_at(space, self.shape.words, np.arange(size))
        names = self.unpack_all(states).tolist()
        try:
            # Sets are ordered only in part, so they are sorted as they are written.
            order = sorted(range(len(names)), key=lambda at: _sortable(names[at]))
        except TypeError:
            order = sorted(range(len(names)), key=lambda at: self.write(tuple(states[at].tolist())))
        ranks = np.zeros(size, np.int32)
        ranks[ranks_of(space, states)[order]] = np.arange(len(order))
        return ranks

    def unpack(self, state: State) -> Any:
        """The state as users see it."""
        assert self.layout
        bits, mask = from_words(state), (1 << self.layout.width) - 1
        return tuple([bits >> offset & mask for offset in self.layout.offsets])

    def pack(self, value: Any) -> State:
        assert self.layout
        bits = sum([item << at for item, at in zip(value, self.layout.offsets, strict=True)])
        return to_words(bits, self.shape.words)

    def unpack_all(self, states: Array) -> Array:
        """An array with a row of numbers, or else an object, for each state."""
        if self.layout is None:
            return np.fromiter(map(self.unpack, states.tolist()), object, len(states))
        words, bits = np.divmod(np.array(self.layout.offsets, np.uint64), np.uint64(64))
        unsigned = states.view(np.uint64)
        fields = unsigned[:, words] >> bits
        if self.shape.words > 1:  # a field may run on into the next word
            fields |= unsigned[:, np.minimum(words + 1, self.shape.words - 1)] << (63 - bits) << 1
        return np.ascontiguousarray(fields.view(np.int64) & (1 << self.layout.width) - 1)

    def goal_argument(self, goal: Goal) -> Any:
        """What a user's heuristic gets as `goal`."""
        return self.unpack(goal[0]) if len(goal) == 1 else tuple(map(self.unpack, goal))

    def write(self, state: State) -> str:
        """The state on one line."""
        return str(self.unpack(state))

    def write_all(self, states: Array) -> list[str]:
        return [self.write(tuple(state)) for state in states.tolist()]

    def draw(self, state: State) -> str:
        """The state on as many lines as suit it."""
        return self.write(state)

    def write_goal(self, goal: Goal) -> str:
        shown = [*map(self.write, goal[:4]), *(["..."] if len(goal) > 4 else [])]
        return " or ".join(shown)

    def write_solution(self, moves: str, cost: float) -> str:
        """A row's moves as the field prints a solution."""
        return moves

    def task(self, start: State, goal: Goal) -> "tuple[Task, Callable[[frozenset[str]], State]]":
        """The problem as conditions and operators, and the state that conditions describe."""
        raise NotApplicableError(
            "gps needs operators and a difference table: use hanoi, monkey_bananas or planning"
        )

    def pruning(self) -> Pruning | None:
        """What IDA* can leave out by the last move alone, in place of looking along its path."""
        return None

    def release(self) -> None:
        """Let go of what one search left behind."""
        return


def _sortable(name: Any) -> Any:
    if isinstance(name, set | frozenset):
        raise TypeError
    return name
