"""A NetworkX graph that is converted once, for many queries."""

from typing import Any

from harness.config.checks import optional, text
from harness.domains.graph.description import describe
from harness.domains.graph.domain import GraphDomain
from harness.domains.graph.edges import EdgeList
from harness.domains.graph.networkx_graphs import from_networkx
from harness.errors import InputError


class PreparedGraph:
    """A copy of a graph in the engine's own form. Later changes to the graph do not reach it."""

    def __init__(self, edges: EdgeList, keeps_solvers: bool = True) -> None:
        self.domain = GraphDomain(edges)
        self.domain.solvers = {} if keeps_solvers else None
        self.notes = describe(self.domain.edges, "The NetworkX graph", is_direction_assumed=False)

    def is_directed(self) -> bool:
        return self.domain.edges.directed

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy, as for another process, has the arrays and none of the compiled code."""
        return PreparedGraph, (self.domain.edges,)

    def __repr__(self) -> str:
        nodes, edges = len(self.domain.names), len(self.domain.edges.costs)
        return f"<PreparedGraph of {nodes:,} nodes and {edges:,} edges at {id(self):#x}>"


def prepare_graph(graph: Any, cost: str | None = None) -> PreparedGraph:
    """Convert a NetworkX graph once, so that `solve` need not do so for each query.

    `cost` names the edges' attribute, unless that is `weight`, `cost` or `length`.

    >>> import harness, networkx
    >>> ring = prepare_graph(networkx.cycle_graph(10))
    >>> [harness.solve(ring, 0, goal).cost for goal in (3, 9)]
    [3.0, 1.0]
    """
    if not hasattr(graph, "adjacency"):
        raise InputError(f"prepare_graph takes a NetworkX graph, not a {type(graph).__name__}")
    return PreparedGraph(from_networkx(graph, optional(text)("cost", cost)))
