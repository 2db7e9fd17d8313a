"""The audit of a table: every violation, and the values that each node's h may take."""

from math import inf

import numpy as np

from harness.audit.findings import InconsistentArc, NodeRange
from harness.audit.sample import Sample
from harness.audit.scan import exceeds
from harness.audit.survey import Survey
from harness.exact.arcs import arcs_out_of
from harness.text import printable


def table_findings(survey: Survey, graph: Sample) -> tuple[list[NodeRange], list[InconsistentArc]]:
    """A node's consistent range is where all its own arcs hold, if no other value changes."""
    nodes, space = np.arange(graph.size), graph.space
    states = graph.at(nodes)
    h, h_star = survey.estimator.estimate_all(states), graph.h_star(nodes)
    arcs = arcs_out_of(space, states)
    is_proper = arcs.sources != arcs.children[:, 0]  # A loop holds whatever h is.
    sources, targets = arcs.sources[is_proper], arcs.children[is_proper, 0]
    costs = arcs.costs[is_proper]

    least, most = np.zeros(graph.size), np.full(graph.size, inf)
    np.maximum.at(least, targets, h[sources] - costs)
    np.minimum.at(most, sources, costs + h[targets])
    most[[node for (node,) in graph.goal]] = 0
    # The two ends of a range of one value can cross by rounding alone.
    falls_anyway = exceeds(space, h[sources], costs + most[targets])
    is_empty = np.isin(nodes, targets[falls_anyway])
    least = np.where(is_empty, least, np.minimum(least, most))

    falls = exceeds(space, h[sources], costs + h[targets])
    sources, targets, costs = sources[falls], targets[falls], costs[falls]
    names = np.array([printable(graph.domain.write((node,))) for node in nodes.tolist()], object)
    is_involved = np.isin(nodes, [sources, targets])
    by_node = names, h, h_star, least, most, exceeds(space, h, h_star), is_involved
    by_arc = names[sources], names[targets], costs, h[sources], h[targets]
    return (
        list(map(NodeRange, *(column.tolist() for column in by_node))),
        list(map(InconsistentArc, *(column.tolist() for column in by_arc))),
    )
