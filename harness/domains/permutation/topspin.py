"""TopSpin: a ring of tokens, of which a move reverses some neighbours."""

from math import factorial
from typing import Annotated

from harness.config.checks import whole
from harness.domains.permutation.domain import MOST_PLACES, PermutationDomain
from harness.domains.permutation.moves import Move
from harness.domains.permutation.sets import Scrambles
from harness.errors import InputError


class TopSpin(Scrambles):
    """A ring of `size` tokens. Move i reverses the `k` tokens from place i on."""

    kind = "topspin"

    size: Annotated[int, whole(3, MOST_PLACES)] = 10
    k: Annotated[int, whole(2)] = 4

    def puzzle(self) -> PermutationDomain:
        if self.k > self.size:
            raise InputError(f"instances.k must be at most instances.size, {self.size}")
        moves = []
        for first in range(self.size):
            places = [(first + step) % self.size for step in range(self.k)]
            source_of = dict(zip(places, reversed(places), strict=True))
            sources = tuple(source_of.get(place, place) for place in range(self.size))
            moves.append(Move(str(first), sources))
        least_size = factorial(self.size) // 2 if self.k == 4 < self.size - 2 else 0
        return PermutationDomain(range(1, self.size + 1), moves, least_size=least_size)
