"""Where a task's variables lie among the bits of a state."""

from collections.abc import Iterable, Sequence

import numpy as np

from harness.compiler import Array, helper
from harness.compiler.bits import from_words, to_words
from harness.domains.pddl.intrinsics import agrees, overwritten
from harness.domains.pddl.task import Fact, Variable
from harness.engine.protocols import State
from harness.errors import InputError

WIDTHS = (1, 2, 4, 8, 16, 32, 64, 128)
"""The words that a state may have. Each width has its own machine code, so there are few."""


class Packing:
    """The widest variables are placed first, each in the first word that has room for all of it."""

    def __init__(self, variables: Sequence[Variable]) -> None:
        self.widths = [max((len(each.atoms) - 1).bit_length(), 1) for each in variables]
        self.offsets = [0] * len(variables)
        used = [0] * WIDTHS[-1]
        for variable in sorted(range(len(variables)), key=lambda each: -self.widths[each]):
            width = self.widths[variable]
            word = next((word for word, bits in enumerate(used) if bits + width <= 64), None)
            if word is None:
                raise InputError(
                    f"a state of this task takes {sum(self.widths):,} bits, "
                    f"and at most {64 * WIDTHS[-1]:,} fit"
                )
            self.offsets[variable] = 64 * word + used[word]
            used[word] += width
        self.words = next(words for words in WIDTHS if not any(used[words:]))

    def pack(self, values: Iterable[int]) -> State:
        bits = sum([value << offset for value, offset in zip(values, self.offsets, strict=True)])
        return to_words(bits, self.words)

    def unpack(self, state: State) -> list[int]:
        bits, places = from_words(state), zip(self.offsets, self.widths, strict=True)
        return [bits >> offset & (1 << width) - 1 for offset, width in places]

    def partial_states(self, conjunctions: Iterable[Iterable[Fact]]) -> Array:
        """Two rows for each set of facts: a mask of its variables, and their values."""
        rows, size = bytearray(), 8 * self.words
        for facts in conjunctions:
            mask = values = 0
            for variable, value in dict(facts).items():
                mask |= (1 << self.widths[variable]) - 1 << self.offsets[variable]
                values |= value << self.offsets[variable]
            rows += mask.to_bytes(size, "little") + values.to_bytes(size, "little")
        return np.frombuffer(rows, np.int64).reshape(-1, self.words)


@helper
def holds(state: State, partial_states: Array, index: int) -> bool:
    """Whether all the facts of one of the partial states are true."""
    return agrees(state, partial_states[2 * index], partial_states[2 * index + 1])


@helper
def made_true(state: State, partial_states: Array, index: int) -> State:
    """The state with the facts of one of the partial states."""
    return overwritten(state, partial_states[2 * index], partial_states[2 * index + 1])


def starts_of(lengths: Iterable[int]) -> Array:
    """Where each of several lists starts when they are joined, and where the last one ends."""
    return np.cumsum([0, *lengths], dtype=np.int32)
