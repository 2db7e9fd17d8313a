"""The actions of a compiled domain, as a user's search sees them."""

from collections.abc import Callable, Hashable
from typing import Any

import numpy as np

from harness.declarations.domain import Domain
from harness.domains.graph.domain import GraphDomain
from harness.domains.hanoi.domain import PEGS, HanoiDomain
from harness.engine.protocols import State
from harness.useralgo.problem import Arc, arc_to


class ActionNames:
    """An action is written as in a row's `moves`. In a graph, it is the node that it leads to.

    For the reverse of a domain, pass the `forward` arcs: an arc keeps the name that it has there.
    """

    def __init__(self, domain: Domain, forward: Callable[[Any], list[Arc]] | None = None) -> None:
        self._domain, self._forward = domain, forward
        self.known: dict[int, Hashable] = {}  # by move
        self.between = _naming_by_states(domain)  # None if the move alone decides the name
        if forward and (between := self.between):
            self.between = lambda state, predecessor: between(predecessor, state)

    def learn(self, state: State, move: int, child: State) -> None:
        if move in self.known:
            return
        if self._forward:
            arc = arc_to(self._forward(self._domain.unpack(child)), self._domain.unpack(state))
            self.known[move] = arc and arc[0]
        else:
            name = self._domain.name_moves(np.array([state, child], np.int64), np.array([move]))
            self.known[move] = int(name) if name.isdecimal() else name


def _naming_by_states(domain: Domain) -> Callable[[Any, Any], Hashable] | None:
    if isinstance(domain, GraphDomain):
        return lambda node, neighbour: neighbour
    return _disc_moved if isinstance(domain, HanoiDomain) else None


def _disc_moved(before: tuple[int, ...], after: tuple[int, ...]) -> str:
    disc = 0
    while before[disc] == after[disc]:
        disc += 1
    return f"{disc + 1}{PEGS[before[disc]]}{PEGS[after[disc]]}"
