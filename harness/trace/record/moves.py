"""Labels the edges of a search tree. The engine reports only states, so the moves are looked up."""

from math import isclose

import numpy as np

from harness.declarations.instances import Instance
from harness.domains.graph.domain import GraphDomain
from harness.engine.protocols import State
from harness.exact.arcs import arcs_out_of
from harness.text import figure, printable
from harness.trace.model import TracedNode


def label_edges(nodes: list[TracedNode], instance: Instance) -> None:
    """Give each edge its move, with its cost unless that is 1. On a graph it has only its cost."""
    domain = instance.domain

    def state_of(node: TracedNode) -> State:
        # A Python problem forgets the numbers of its states when the search ends.
        return domain.pack(node.value) if domain.shape.calls_python else node.state

    edges: dict[TracedNode, tuple[State, State, float]] = {}
    for node in nodes:
        if node.parent:
            # A backward search follows a move from its end, and the label is the move's own.
            source, target = (node, node.parent) if node.tree.is_backward else (node.parent, node)
            cost = (node.g or 0.0) - (node.parent.g or 0.0)
            node.edge_label = figure(cost, 2)
            edges[node] = state_of(source), state_of(target), cost
    if not edges or isinstance(domain, GraphDomain):
        return
    sources = list({source for source, _, _ in edges.values()})
    arcs = arcs_out_of(domain.space(instance.goal), np.array(sources, np.int64))
    moves: dict[tuple[State, State], list[tuple[int, float]]] = {}
    for place, move, child, cost in zip(*(column.tolist() for column in arcs), strict=True):
        moves.setdefault((sources[place], tuple(child)), []).append((move, cost))
    for node, (start, end, added) in edges.items():
        # A jump over several cells is no single move, so it keeps its cost as its label.
        for move, cost in moves.get((start, end), []):
            if isclose(cost, added, rel_tol=1e-6, abs_tol=1e-9):
                name = printable(domain.name_moves(np.array([start, end]), np.array([move])))
                node.edge_label = name if cost == 1 else f"{name}: {figure(cost, 2)}"
                break
    domain.release()
