"""Scrambled states of a permutation puzzle."""

import re
from pathlib import Path
from typing import Annotated

import numpy as np

from harness.config.checks import whole
from harness.declarations.base import Anything, Text
from harness.declarations.instances import Instance, Loaded, SeededSet
from harness.domains.permutation.domain import PermutationDomain
from harness.domains.permutation.moves import is_odd
from harness.domains.permutation.reader import read_puzzle
from harness.domains.settings import DRAWING, InterdependentSet
from harness.domains.typed import path_of, version_of
from harness.engine.limits import UNLIMITED
from harness.engine.protocols import Goal, State
from harness.exact.distances import ranks_of
from harness.exact.walks import walk


class Scrambles(InterdependentSet, SeededSet):
    """Each instance is `scramble` random moves from the goal, unless a start is given."""

    start: Anything = None
    scramble: Annotated[int, whole(0, 10**7)] = 1000

    def meaningless(self) -> tuple[str, ...]:
        return () if self.start is None else (*DRAWING, "scramble")

    def puzzle(self) -> PermutationDomain:
        raise NotImplementedError

    def load(self) -> Loaded:
        domain = self.puzzle()
        goal = (domain.pack(domain.tokens),)
        if self.start is not None:
            typed = (
                re.sub(r"[][(),;]", " ", self.start).split()
                if isinstance(self.start, str)
                else self.start
            )
            start = domain.pack(typed if isinstance(typed, list | tuple) else [typed])
            reason = _why_unsolvable(domain, start, goal)
            return Loaded([Instance(1, domain, start, goal, unsolvable_reason=reason)])
        backward = domain.reversed().space(goal)
        instances = []
        for at in self.ids():
            states = walk(backward, domain.shape, goal[0], self.scramble, self.random_for(at))
            instances.append(Instance(at, domain, tuple(states[-1].tolist()), goal))
        return Loaded(instances)


class PuzzleFile(Scrambles):
    """Your own permutation puzzle, from a YAML file of its goal and its moves."""

    kind = "permutation"

    path: Text = None

    def puzzle(self) -> PermutationDomain:
        return read_puzzle(path_of(self.required("path", "a YAML file with a goal and moves")))

    def load(self) -> Loaded:
        return super().load()._replace(digest=version_of(*self.input_files()))

    def input_files(self) -> list[Path]:
        return [path_of(self.path)] if self.path else []


def _why_unsolvable(domain: PermutationDomain, start: State, goal: Goal) -> str | None:
    tokens = domain.tokens
    keeps_parity = len(set(tokens)) == len(tokens) and not any(
        is_odd(move.sources) for move in domain.moves
    )
    if keeps_parity and is_odd([tokens.index(token) for token in domain.unpack(start)]):
        return "it is an odd permutation of the goal, and every move is even"
    listed = domain.enumerable(goal, quickly=True, budget=UNLIMITED)
    if listed and ranks_of(listed[0].space(goal), np.array([start]))[0] < 0:
        return "it is none of the states that can reach the goal"
    return None
