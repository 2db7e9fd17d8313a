"""Stacks of pancakes to sort."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

from harness.config.checks import whole
from harness.declarations.base import Anything, Text
from harness.declarations.instances import Instance, Loaded, SeededSet
from harness.domains.pancake.domain import MOST_PANCAKES, pancake_domain
from harness.domains.pancake.reader import Stack, read_stacks, stack_of
from harness.domains.settings import DRAWING, InterdependentSet
from harness.domains.typed import files_named, integers, path_of, version_of
from harness.errors import InputError


class Stacks(InterdependentSet, SeededSet):
    """Random stacks of pancakes, or your own."""

    kind = "pancake"

    size: Annotated[int, whole(1)] = 9
    start: Anything = None
    path: Text = None

    def meaningless(self) -> tuple[str, ...]:
        return () if self.start is None and self.path is None else (*DRAWING, "size")

    def implied(self) -> Mapping[str, Any]:
        return {} if self.start is None else {"size": len(integers(self.start, "instances.start"))}

    def input_files(self) -> list[Path]:
        return files_named(self.path)

    def load(self) -> Loaded:
        if self.path is not None:
            if self.start is not None:
                raise InputError("give either instances.start, a stack, or instances.path")
            stacks = enumerate(read_stacks(path_of(self.path)), 1)
            return Loaded([_instance(*each) for each in stacks], version_of(path_of(self.path)))
        if self.start is not None:
            return Loaded([_instance(1, stack_of(integers(self.start, "instances.start")))])
        if self.size > MOST_PANCAKES:
            raise InputError(f"a stack has at most {MOST_PANCAKES} pancakes, not {self.size}")
        in_order = range(1, self.size + 1)
        drawn = {at: self.random_for(at).permutation(in_order).tolist() for at in self.ids()}
        return Loaded([_instance(*each) for each in drawn.items()])


def _instance(number: int, stack: Stack) -> Instance:
    domain = pancake_domain(len(stack))
    return Instance(number, domain, domain.pack(stack), (domain.pack(sorted(stack)),))
