"""What a trace keeps of an explicit graph, so that the graph itself can be drawn."""

from contextlib import suppress

import numpy as np

from harness.declarations.instances import Instance
from harness.domains.graph.domain import GraphDomain
from harness.engine.estimators import Estimator
from harness.engine.protocols import State
from harness.errors import UserCodeError
from harness.text import printable
from harness.trace.model import DrawnGraph, TracedNode, Vertex

MOST_VERTICES, MOST_EDGES = 60, 150  # More could not be read.


def drawn_graph(
    instance: Instance, nodes: list[TracedNode], estimator: Estimator | None
) -> DrawnGraph | None:
    """None if this is no graph, or if even the part that the nodes reach is too large."""
    domain = instance.domain
    if not isinstance(domain, GraphDomain):
        return None
    edges, is_whole = domain.edges, len(domain.names) <= MOST_VERTICES
    numbers = [*range(len(domain.names))] if is_whole else sorted({n.state[0] for n in nodes})
    is_drawn = np.isin(edges.sources, numbers) & np.isin(edges.targets, numbers)
    if len(numbers) > MOST_VERTICES or is_drawn.sum() > MOST_EDGES:
        return None
    costs: dict[tuple[State, State], list[float]] = {}
    columns = (each[is_drawn].tolist() for each in (edges.sources, edges.targets, edges.costs))
    for *ends, cost in zip(*columns, strict=True):
        source, target = ends if edges.directed else sorted(ends)
        costs.setdefault(((source,), (target,)), []).append(cost)
    vertices = {
        state: _vertex(instance, state, estimator) for state in map(domain.state_at, numbers)
    }
    coordinates = None if edges.coordinates is None else edges.coordinates[numbers].tolist()
    return DrawnGraph(vertices, costs, edges.directed, is_whole, coordinates)


def _vertex(instance: Instance, state: State, estimator: Estimator | None) -> Vertex:
    h = None
    if estimator:
        with suppress(UserCodeError):  # A user's h need not know a node that the search never met.
            h = float(estimator.estimate_all(np.array([state]))[0])
    roles = ["start"] * (state == instance.start) + ["goal"] * (state in instance.goal)
    return Vertex(printable(instance.domain.write(state)), h, ", ".join(roles))
