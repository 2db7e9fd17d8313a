"""Stacks of pancakes to sort."""

from typing import Annotated

from harness.config.checks import whole
from harness.declarations.base import Anything
from harness.declarations.instances import Loaded, SeededSet, toward
from harness.domains.pancake.domain import MOST_PANCAKES, pancake_domain
from harness.domains.typed import integers
from harness.errors import InputError


class Stacks(SeededSet):
    """Seeded stacks of pancakes, or one of your own."""

    kind = "pancake"

    size: Annotated[int, whole(1)] = 9
    start: Anything = None

    def load(self) -> Loaded:
        start = None if self.start is None else integers(self.start, "instances.start")
        size = len(start) if start else self.size
        if size > MOST_PANCAKES:
            raise InputError(f"a stack has at most {MOST_PANCAKES} pancakes, not {size}")
        in_order = range(1, size + 1)
        if start and sorted(start) != list(in_order):
            raise InputError(f"instances.start should have each of the pancakes 1 to {size} once")
        if start:
            return toward(pancake_domain(size), in_order, {1: start})
        stacks = {at: self.random_for(at).permutation(in_order).tolist() for at in self.ids()}
        return toward(pancake_domain(size), in_order, stacks)
