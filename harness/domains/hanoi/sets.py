"""Arrangements of discs to move."""

from typing import Annotated, Literal

from harness.config.checks import whole
from harness.declarations.base import Anything
from harness.declarations.instances import Count, Loaded, SeededSet, toward
from harness.domains.hanoi.domain import MOST_DISCS, PEGS, hanoi_domain
from harness.domains.settings import DRAWING, InterdependentSet
from harness.errors import InputError


class Towers(InterdependentSet, SeededSet):
    """The whole tower on the first peg, and then random arrangements."""

    kind = "hanoi"

    size: Annotated[int, whole(1)] = 3
    pegs: Literal[3, 4] = 3
    start: Anything = None
    count: Count = 1

    def meaningless(self) -> tuple[str, ...]:
        return (*DRAWING, "size") if self.start else ()

    def implied(self) -> dict[str, int]:
        return {"size": len(str(self.start))} if self.start else {}

    def load(self) -> Loaded:
        pegs, typed = self.pegs, str(self.start or "").upper()
        size = len(typed) or self.size
        if size > MOST_DISCS:
            raise InputError(f"hanoi has at most {MOST_DISCS} discs, not {size}")
        if not {*typed} <= {*PEGS[:pegs]}:
            raise InputError(
                f"instances.start is each disc's peg, from {PEGS[:pegs]}, smallest first"
            )
        starts = (
            {1: [PEGS.index(peg) for peg in typed]}
            if typed
            else {
                at: self.random_for(at).integers(pegs if at > 1 else 1, size=size).tolist()
                for at in self.ids()
            }
        )
        return toward(hanoi_domain(size, pegs), [pegs - 1] * size, starts)
