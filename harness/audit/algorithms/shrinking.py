"""Makes a counterexample smaller, one step at a time, until no step keeps it a counterexample."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from math import ceil

from harness.audit.algorithms.graphs import START, GraphArc, SmallGraph
from harness.audit.algorithms.trials import Trial


def shrink(trial: Trial, failure_on: Callable[[SmallGraph], Trial | None]) -> Trial:
    """`failure_on` runs the search on a graph, and gives the trial if it still fails."""
    while True:
        graph, bulk = trial.graph, bulk_of(trial.graph)
        repaired = (
            each.made_consistent() if graph.is_consistent else each.made_admissible()
            for each in _simpler_than(graph)
        )
        failures = (failure_on(each) for each in repaired if bulk_of(each) < bulk)
        if not (smaller := next(filter(None, failures), None)):
            return failure_on(_in_alphabetical_order(graph)) or trial
        trial = smaller


def bulk_of(graph: SmallGraph) -> tuple[float, ...]:
    """What is unusual, such as parallel arcs or a cost of 0, stays only if it is needed."""
    costs = [arc.cost for arc in graph.arcs]
    sizes = len(graph.h), len(graph.arcs), len(graph.goals)
    parallel = len(graph.arcs) - len({arc[:2] for arc in graph.arcs})
    oddities = sum(cost == 0 or cost % 1 != 0 for cost in costs)
    return parallel + (START in graph.goals), *sizes, oddities, sum(costs), sum(graph.h.values())


def _simpler_than(graph: SmallGraph) -> Iterator[SmallGraph]:
    for node in list(graph.h)[1:]:
        if graph.goals != (node,):
            yield _without(graph, node)
            yield _bypassing(graph, node)
    for source, target, _ in graph.arcs:
        if source != target and target != START:
            yield _merging(graph, target, into=source)
    for at in range(len(graph.arcs)):
        yield replace(graph, arcs=graph.arcs[:at] + graph.arcs[at + 1 :])
    for goal in graph.goals:
        yield replace(graph, goals=(goal,))
    yield replace(graph, h=dict.fromkeys(graph.h, 0))
    yield _rescaled(graph, lambda value: int(2 * value))
    yield _rescaled(graph, lambda value: ceil(value / 2))
    for at, arc in enumerate(graph.arcs):
        for cost in dict.fromkeys((1, ceil(arc.cost / 2), max(ceil(arc.cost) - 1, 1))):
            arcs = *graph.arcs[:at], arc._replace(cost=cost), *graph.arcs[at + 1 :]
            yield replace(graph, arcs=arcs)
    for node, h in graph.h.items():
        for lower in dict.fromkeys((0, int(h / 2), max(ceil(h) - 1, 0))):
            yield replace(graph, h={**graph.h, node: lower})


def _without(graph: SmallGraph, node: str) -> SmallGraph:
    return SmallGraph(
        tuple(arc for arc in graph.arcs if node not in arc[:2]),
        {each: h for each, h in graph.h.items() if each != node},
        tuple(goal for goal in graph.goals if goal != node),
    )


def _bypassing(graph: SmallGraph, node: str) -> SmallGraph:
    """Without the node, and with one arc for each way through it between two nodes."""
    through = (
        GraphArc(into.source, out.target, into.cost + out.cost)
        for into in graph.arcs
        for out in graph.arcs
        if into.target == node == out.source and into.source != out.target
    )
    return _without(replace(graph, arcs=(*graph.arcs, *through)), node)


def _merging(graph: SmallGraph, node: str, into: str) -> SmallGraph:
    merged = graph.renamed({each: into if each == node else each for each in graph.h})
    arcs = tuple(arc for arc in merged.arcs if arc.source != arc.target)
    return SmallGraph(arcs, merged.h, tuple(dict.fromkeys(merged.goals)))


def _rescaled(graph: SmallGraph, scaled: Callable[[float], float]) -> SmallGraph:
    arcs = tuple(arc._replace(cost=scaled(arc.cost)) for arc in graph.arcs)
    return replace(graph, arcs=arcs, h={node: scaled(h) for node, h in graph.h.items()})


def _in_alphabetical_order(graph: SmallGraph) -> SmallGraph:
    letters, goal_letters = iter("ABCDEFJKLMNPQR"), iter("GH")
    names = {
        node: next(goal_letters if node in graph.goals else letters)
        for node in sorted(graph.h)
        if node != START
    }
    return graph.renamed({START: START, **names})
