"""What the states and the moves of a puzzle are."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Literal, NamedTuple

from harness.translation.tables import Value, over, unknown

Numbers = tuple[int, ...]


class Rearrangement(NamedTuple):
    """A move. Cell i of the child holds what cell `sources[i]` of the parent held."""

    sources: Numbers
    blank: int | None = None  # where the blank must be

    def child(self, state: Numbers) -> Numbers:
        return tuple(state[source] for source in self.sources)


@dataclass(frozen=True)
class StateShape:
    """What the numbers of a state can be. Make one with `tiles`, `pancakes`, `hanoi` or `grid`."""

    puzzle: Literal["tiles", "pancakes", "hanoi", "grid"]
    sizes: Numbers  # how many values each number has
    width: int = 0  # of a board of tiles

    @classmethod
    def tiles(cls, width: int, height: int) -> "StateShape":
        return cls("tiles", (width * height,) * (width * height), width)

    @classmethod
    def pancakes(cls, count: int) -> "StateShape":
        return cls("pancakes", (count,) * count)

    @classmethod
    def hanoi(cls, discs: int, pegs: int) -> "StateShape":
        return cls("hanoi", (pegs,) * discs)

    @classmethod
    def grid(cls, width: int, height: int) -> "StateShape":
        return cls("grid", (width, height))

    @property
    def is_permutation(self) -> bool:
        return self.puzzle in ("tiles", "pancakes")

    @property
    def least(self) -> int:
        return int(self.puzzle == "pancakes")

    def numbers(self, first: int = 0) -> list[Value]:
        """The numbers of a symbolic state. On a grid, the goal's follow the state's."""
        role: Value = "cell" if self.is_permutation else "free"
        return [
            over(unknown(role, first + at, size), range(self.least, self.least + size))
            for at, size in enumerate(self.sizes)
        ]

    def slide(self, blank: int, source: int) -> Rearrangement:
        sources = list(range(len(self.sizes)))
        sources[blank], sources[source] = source, blank
        return Rearrangement(tuple(sources), blank)

    def flip(self, count: int) -> Rearrangement:
        return Rearrangement((*reversed(range(count)), *range(count, len(self.sizes))))

    def moves(self) -> list[Rearrangement]:
        cells = range(len(self.sizes))
        if self.puzzle == "pancakes":
            return [self.flip(count + 1) for count in cells[1:]]
        return [self.slide(a, b) for a in cells for b in cells if self.steps(a, b) == 1]

    def steps(self, one: int, other: int) -> int:
        return abs(one // self.width - other // self.width) + abs(
            one % self.width - other % self.width
        )

    def parity(self, board: Sequence[int]) -> int:
        """What no slide changes. The boards with the goal's parity are the solvable ones."""
        inversions = sum(a > b for a, b in combinations(board, 2))
        return (inversions + self.steps(board.index(0), 0)) % 2
