"""An explicit weighted graph as a search space. A state is a node's number; a move is an arc's."""

from collections.abc import Hashable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from harness.cache import digest
from harness.compiler import Array
from harness.compiler.values import prefetch
from harness.declarations.numbered import NumberedDomain
from harness.domains.graph.edges import EdgeList
from harness.engine.costs import tolerance_of
from harness.engine.protocols import Goal, Prefetcher, Shape, Space, State
from harness.errors import InputError, unknown

_MOST_NAMES_TO_SUGGEST = 5000


class Graph(Space):
    first_arc: Array  # by node
    arcs: Array
    goals: Array  # sorted
    lowest_goal: int
    highest_goal: int

    def moves(self, state: State) -> range:
        return range(self.first_arc[state[0]], self.first_arc[state[0] + 1])

    def child(self, state: State, move: int) -> State:
        return (self.arcs[move].target + 0,)

    def cost(self, state: State, move: int) -> float:
        return self.arcs[move].cost

    def prefetch_successors(self, state: State, move: int, closed_list: Prefetcher) -> None:
        prefetch(self.arcs, self.first_arc[state[0]])
        prefetch(self.arcs, self.first_arc[state[0]] + 3)

    def toward(self, goal: State) -> "Graph":
        return Graph(self.first_arc, self.arcs, self.goals, goal[0], goal[0])

    def tolerance(self) -> float:
        return tolerance_of(len(self.first_arc))

    def is_goal(self, state: State) -> bool:
        if not (self.lowest_goal <= state[0]) & (state[0] <= self.highest_goal):
            return False
        low, high = 0, len(self.goals) - 1
        while low < high:
            middle = (low + high) // 2
            low, high = (middle + 1, high) if self.goals[middle] < state[0] else (low, middle)
        return state[0] == self.lowest_goal or self.goals[low] == state[0]


class OwnHeuristic(NamedTuple):
    """The h that a textbook gives with its graph."""

    values: Array  # by node
    goal: Goal
    is_straight_line: bool = False


class GraphDomain(NumberedDomain):
    name = "graphs"
    small_size = 1_000

    def __init__(self, edges: EdgeList, own_h: OwnHeuristic | None = None) -> None:
        super().__init__()
        self.edges, self.own_h, self.names = edges, own_h, edges.names
        self.size = max(len(edges.names), 1)
        sources, targets, edge = edges.sources, edges.targets, np.arange(len(edges.costs))
        if not edges.directed:
            # Both directions of each edge, in the order of the file. A loop is one arc.
            is_arc = np.column_stack([edge >= 0, sources != targets]).reshape(-1)
            pairs = np.column_stack([sources, targets])
            sources, targets = pairs.reshape(-1)[is_arc], pairs[:, ::-1].reshape(-1)[is_arc]
            edge = edge.repeat(2)[is_arc]
        order = np.argsort(sources, kind="stable")
        self.sources = sources[order]
        self.arcs = np.empty(len(order), [("cost", np.float64), ("target", np.uint32)])
        self.arcs["target"], self.arcs["cost"] = targets[order], edges.costs[edge[order]]
        degrees = np.bincount(sources, minlength=self.size)
        self._first_arc = np.concatenate([[0], np.cumsum(degrees)]).astype(np.uint32)
        self.shape = Shape(
            words=1,
            branching_factor=max(int(degrees.max()), 1),
            unit_costs=bool((edges.costs == 1).all()),
            whole_costs=bool((edges.costs == np.floor(edges.costs)).all()),
            mean_cost=float(edges.costs.mean()) if len(order) else 1.0,
            least_cost=float(edges.costs.min()) if len(order) else 0.0,
            cost_gap=_last_decimal_place(edges.costs),
            is_undirected=not edges.directed,
            numbered_states=self.size,
        )
        self.least_positive_cost = float(edges.costs[edges.costs > 0].min(initial=np.inf))
        if edges.costs.sum() > 1e300:
            raise InputError("the costs are too large to add up: scale them down")

    def space(self, goal: Goal) -> Graph:
        nodes = sorted(node for (node,) in goal)
        lowest, highest = (nodes[0], nodes[-1]) if nodes else (1, 0)
        return Graph(self._first_arc, self.arcs, np.array(nodes, np.int64), lowest, highest)

    def reversed(self) -> "GraphDomain":
        return self._backward if self.edges.directed else self

    @cached_property
    def _backward(self) -> "GraphDomain":
        edges = self.edges
        backward = GraphDomain(replace(edges, sources=edges.targets, targets=edges.sources))
        backward._backward = self
        return backward

    def pack(self, value: Hashable) -> State:
        """The node with this name, or whose name is written like this."""
        if isinstance(self.names, range):
            number = int(str(value)) if str(value).isdecimal() and len(str(value)) < 20 else None
            if number is not None and number in self.names:
                return (self.names.index(number),)
            raise InputError(f"unknown node '{value}': the nodes are 1 to {len(self.names)}")
        for key in (value, str(value)):
            if key in self._numbers:
                return (self._numbers[key],)
        if 0 < self.size <= _MOST_NAMES_TO_SUGGEST:
            error = unknown("node", value, map(str, self.names))
            if len(str(error)) < 200:
                raise error
        raise InputError(f"unknown node '{value}'")

    @cached_property
    def _numbers(self) -> Mapping[Hashable, int]:
        return self.edges.numbers or {name: number for number, name in enumerate(self.names)}

    @cached_property
    def version(self) -> str:
        edges = self.edges
        arrays = [edges.sources, edges.targets, edges.costs, edges.coordinates]
        contents = [np.ascontiguousarray(array).data for array in arrays if array is not None]
        return digest(edges.names, edges.directed, *contents)

    def unpack(self, state: State) -> Hashable:
        return self.names[state[0]]

    def state_at(self, rank: int) -> State:
        return (int(rank),)

    def central_rank(self) -> int:
        return int(np.argmax(np.diff(self._first_arc)))

    def default_heuristic(self, goal: Goal) -> str:
        return "own" if self.own_h_toward(goal) else "zero"

    def own_h_toward(self, goal: Goal) -> OwnHeuristic | None:
        return self.own_h if self.own_h and self.own_h.goal == goal else None

    def name_moves(self, path: Array, moves: Array) -> str:
        return " -> ".join([str(self.names[node]) for node in path[:, 0].tolist()])


def _last_decimal_place(costs: Array) -> float:
    """0.01 if no cost has more than two decimals, and so on. It is 0 if any has more than six."""
    for places in range(7):
        if all((some.round(places) == some).all() for some in (costs[:100], costs)):
            return 10.0**-places
    return 0.0
