"""The sentences that tell a user how their graph was read."""

import numpy as np

from harness.domains.graph.edges import EdgeList
from harness.formats.files import quoted

_MOST_EDGES_TO_COMPARE = 100_000


def describe(edges: EdgeList, name: str, is_direction_assumed: bool) -> tuple[str, ...]:
    count = len(edges.costs)
    loops = np.count_nonzero(edges.sources == edges.targets)
    kind = "a directed" if edges.directed else "an undirected"
    links = _counted(count, "arc" if edges.directed else "edge")
    if not edges.directed:
        links += f" ({_counted(2 * count - int(loops), 'arc')})"
    size = f"{kind} graph of {_counted(len(edges.names), 'node')} and {links}"
    sentence = "; ".join([f"{name} was read as {size}", *edges.remarks]) + "."
    if is_direction_assumed and not edges.directed and count <= _MOST_EDGES_TO_COMPARE:
        return sentence, *_hint_of_direction(edges)
    return (sentence,)


def _hint_of_direction(edges: EdgeList) -> tuple[str, ...]:
    pairs = zip(edges.sources.tolist(), edges.targets.tolist(), strict=True)
    costs = dict(zip(pairs, edges.costs.tolist(), strict=True))
    for (source, target), cost in costs.items():
        if costs.get((target, source), cost) != cost:
            ends = f"{quoted(edges.names[source])} and {quoted(edges.names[target])}"
            cure = "If the edges are one-way, give instances.directed=true."
            return (f"{ends} are joined both ways, at different costs. {cure}",)
    return ()


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + "s" * (count != 1)
