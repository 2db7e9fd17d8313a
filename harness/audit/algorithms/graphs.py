"""A small graph with its h, and the right answers on it.

The answers come from the Bellman-Ford algorithm, which no search here or under test shares.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from math import inf
from typing import NamedTuple, Self

from harness.engine.protocols import Space
from harness.exact.properties import is_inconsistent
from harness.useralgo.problem import Arc, View, not_a_state

START = "S"
_ANY_SPACE = Space()  # Sums of these costs are exact, so its tolerance plays no part.


class GraphArc(NamedTuple):
    source: str
    target: str
    cost: float


@dataclass(frozen=True)
class SmallGraph:
    """The order of the arcs is the order in which a search is given them."""

    arcs: tuple[GraphArc, ...]
    h: Mapping[str, float]  # for every node, the start first
    goals: tuple[str, ...] = ("G",)

    @classmethod
    def parse(cls, arcs: str, goals: str = "G", **h: float) -> Self:
        """
        >>> SmallGraph.parse("SA1 AG2 SG5", A=2).optimum
        3
        """
        listed = tuple(GraphArc(each[0], each[1], int(each[2:])) for each in arcs.split())
        nodes = [START, *(node for arc in listed for node in arc[:2]), *goals]
        return cls(listed, {node: h.get(node, 0) for node in nodes}, tuple(goals))

    @cached_property
    def h_star(self) -> dict[str, float]:
        return self._lowered({node: 0 if node in self.goals else inf for node in self.h})

    @cached_property
    def g_star(self) -> dict[str, float]:
        turned = tuple(GraphArc(target, source, cost) for source, target, cost in self.arcs)
        return SmallGraph(turned, self.h, (START,)).h_star

    @property
    def optimum(self) -> float:
        return self.h_star[START]

    @cached_property
    def is_consistent(self) -> bool:
        return not any(
            is_inconsistent(_ANY_SPACE, self.h[source], cost, self.h[target])
            for source, target, cost in self.arcs
        )

    def made_admissible(self) -> Self:
        return replace(self, h={node: min(h, self.h_star[node]) for node, h in self.h.items()})

    def made_consistent(self) -> Self:
        zeroed = {node: 0 if node in self.goals else h for node, h in self.h.items()}
        return replace(self, h=self._lowered(zeroed))

    def renamed(self, names: Mapping[str, str]) -> "SmallGraph":
        return SmallGraph(
            tuple(GraphArc(names[one], names[other], cost) for one, other, cost in self.arcs),
            {names[node]: h for node, h in self.h.items()},
            tuple(names[goal] for goal in self.goals),
        )

    def simple_paths(self) -> Iterator[tuple[list[str], float]]:
        """Each path from the start that visits no node twice, with its cost."""
        stack: list[tuple[list[str], float]] = [([START], 0)]
        while stack:
            path, cost = stack.pop()
            yield path, cost
            for source, target, step in self.arcs:
                if source == path[-1] and target not in path:
                    stack.append(([*path, target], cost + step))

    def cheapest_path(self) -> list[str] | None:
        solutions = (
            path
            for path, cost in self.simple_paths()
            if path[-1] in self.goals and cost == self.optimum
        )
        return min(solutions, key=len, default=None)

    def named_arcs(self) -> Iterator[tuple[str, GraphArc]]:
        """An action is written `S->A`. Each further arc between the same nodes gets a prime."""
        taken: set[str] = set()
        for arc in self.arcs:
            action = f"{arc.source}->{arc.target}"
            while action in taken:
                action += "'"
            taken.add(action)
            yield action, arc

    def view(self, is_backward: bool = False) -> View:
        """The graph as a search sees it. The backward h is 0."""
        arcs: dict[str, list[Arc]] = {node: [] for node in self.h}
        for action, (source, target, cost) in self.named_arcs():
            near, far = (target, source) if is_backward else (source, target)
            arcs[near].append((action, far, cost))
        h = dict.fromkeys(self.h, 0.0) if is_backward else self.h
        roots, ends = (self.goals, (START,)) if is_backward else ((START,), self.goals)

        def known(state: object) -> str:
            if isinstance(state, str) and state in arcs:
                return state
            raise not_a_state(state)

        return View(
            roots,
            lambda state: [*arcs[known(state)]],
            lambda state: h[known(state)],
            lambda state: known(state) in ends,
        )

    def _lowered(self, values: dict[str, float]) -> dict[str, float]:
        """The values, lowered until none falls along an arc by more than the arc costs."""
        is_settled = False
        while not is_settled:
            is_settled = True
            for source, target, cost in self.arcs:
                if cost + values[target] < values[source]:
                    values[source], is_settled = cost + values[target], False
        return values
