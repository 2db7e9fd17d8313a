"""What every domain gives the runner, the audit and the trace."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

import numpy as np

from harness.cache import digest, source_digest
from harness.compiler import Column, Part
from harness.compiler.bits import from_words, to_words
from harness.errors import NotApplicableError
from harness.exact.allowance import Allowance
from harness.exact.distances import Distances, sweep_layers
from harness.exact.tables import cached_table
from harness.search.driver import Shape
from harness.search.estimators import Estimator
from harness.search.protocols import State

if TYPE_CHECKING:
    from harness.search.means_ends import Task

Goal = tuple[State, ...]
Options = Mapping[str, Any]

MOST_STATES = 1 << 30  # that are ever enumerated
_WORTH_CACHING = 100_000  # states


class Request(NamedTuple):
    """What a heuristic is built for."""

    goal: Goal
    options: Options  # from its YAML file and the command line
    allowance: Allowance  # for its tables
    is_rehearsal: bool = False  # only the options are to be checked: no table need be built


class Layout(NamedTuple):
    """Where the numbers that users see as a state's tuple lie among its bits."""

    offsets: tuple[int, ...]
    width: int


class Domain(ABC):
    """One state space, toward any goal."""

    name: ClassVar[str]
    heuristics: ClassVar[Mapping[str, Callable[[Any, Request], Estimator]]] = {}
    quick_size: ClassVar[int] = 4_000_000  # `check=auto` enumerates no more states than this

    shape: Shape
    size: int | None  # how many ranks there are, if states can be ranked
    layout: Layout | None = None
    parameters: tuple[object, ...] = ()  # tell apart the domains that one set of instances has

    @abstractmethod
    def space(self, goal: Goal) -> Part: ...

    @abstractmethod
    def default_heuristic(self, goal: Goal) -> str: ...

    @abstractmethod
    def name_moves(self, path: Column, moves: Column) -> str: ...

    @abstractmethod
    def distances(self, goal: Goal, allowance: Allowance) -> Distances: ...

    def reversed(self) -> "Domain":
        """The same states, with every arc turned round."""
        return self

    def shape_both_ways(self) -> Shape:
        """A shape that serves this domain and its reverse."""
        return replace(self.shape, fanout=max(self.shape.fanout, self.reversed().shape.fanout))

    def reversible(self, goal: Goal, allowance: Allowance) -> "tuple[Domain, Goal]":
        """This space with the same states, in a form that can be `reversed`."""
        return self, goal

    def enumerable(
        self, goal: Goal, quickly: bool, allowance: Allowance
    ) -> "tuple[Domain, Goal] | None":
        """This space with the same states and ranks for them, unless it is too large."""
        most = self.quick_size if quickly else MOST_STATES
        return (self, goal) if self.size is not None and self.size <= most else None

    def unpack(self, state: State) -> Any:
        """The state as users see it."""
        assert self.layout
        bits, mask = from_words(state), (1 << self.layout.width) - 1
        return tuple([bits >> offset & mask for offset in self.layout.offsets])

    def pack(self, value: Any) -> State:
        assert self.layout
        bits = sum([item << at for item, at in zip(value, self.layout.offsets, strict=True)])
        return to_words(bits, self.shape.words)

    def unpack_all(self, states: Column) -> Column:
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

    def draw(self, state: State) -> str:
        """The state on as many lines as suit it."""
        return self.write(state)

    def write_goal(self, goal: Goal) -> str:
        shown = [*map(self.write, goal[:4]), *(["..."] if len(goal) > 4 else [])]
        return " or ".join(shown)

    def task(self, start: State, goal: Goal) -> "tuple[Task, Callable[[frozenset[str]], State]]":
        """The problem as conditions and operators, and the state that conditions describe."""
        raise NotApplicableError(
            "gps needs operators and a difference table: use hanoi, monkey_bananas or planning"
        )

    def release(self) -> None:
        """Let go of what one search left behind."""
        return


class Puzzle(Domain):
    """A domain with unit costs and reversible moves, which its name and parameters define."""

    distance_type: type = np.uint8
    _last_distances: tuple[Goal, Distances] | None = None

    def distances(self, goal: Goal, allowance: Allowance) -> Distances:
        last = self._last_distances
        if last is None or last[0] != goal:
            last = self._last_distances = goal, self._sweep_or_load(goal, allowance)
        return last[1]

    def _sweep_or_load(self, goal: Goal, allowance: Allowance) -> Distances:
        size, item = self.size or 0, self.distance_type

        def sweep() -> Column:
            # Two layers of states are held beside the table: about a fifth of them at most.
            needed = size * (item(0).nbytes + 2 * self.shape.words)
            allowance.require_memory("exact distances", needed)
            return sweep_layers(self.space(goal), self.shape, size, goal[0], item, allowance)

        name = f"{self.name}-distances-{digest(source_digest(), self.parameters, goal)}"
        values = cached_table(name, size, item, sweep) if size >= _WORTH_CACHING else sweep()
        return Distances(values, float(np.iinfo(item).max))


class Instance(NamedTuple):
    """One problem to solve."""

    id: int
    domain: Domain
    start: State
    goal: Goal
    published_cost: float | None = None
    rounding: float = 0.0  # how far the published cost may be from the true one
    hopeless: str | None = None  # why it is known to have no solution


class InstanceSet(NamedTuple):
    instances: list[Instance]
    version: str = ""  # a digest of the files that define the space
    default_expansions: int | None = None  # a limit, for a space in which searches get lost
