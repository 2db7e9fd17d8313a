"""The graphs that a search is tried on: first the known traps, and then random ones."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, permutations
from math import inf
from random import Random

from harness.audit.algorithms.graphs import START, GraphArc, SmallGraph

ONE_MOVE = SmallGraph.parse("SG1")
DEAR_SHORTCUT = SmallGraph.parse("SG3 SA1 AG1")
CHEAPER_WAY_TO_OPEN = SmallGraph.parse("SA1 SB3 AB1 BG2")
CHEAPER_WAY_WITH_A_RIVAL = SmallGraph.parse("SA1 SB6 AB1 BG2 SC3 CG2")
DEARER_WAY_TO_OPEN = SmallGraph.parse("SA1 SB2 AB2 BG2")
CHEAPER_WAY_TO_CLOSED = SmallGraph.parse("SA1 SB3 AB1 BG2", A=3)

_TRAPS = (
    ONE_MOVE,
    SmallGraph.parse("SA1 AG1"),
    SmallGraph.parse("", goals="S"),
    SmallGraph.parse(""),
    SmallGraph.parse("SA1 AS1"),
    SmallGraph.parse("SA1 AB1 BA1"),
    DEAR_SHORTCUT,
    CHEAPER_WAY_TO_OPEN,
    CHEAPER_WAY_WITH_A_RIVAL,
    DEARER_WAY_TO_OPEN,
    CHEAPER_WAY_TO_CLOSED,
    SmallGraph.parse("SA1 SB3 AB1 BC1 CG3", A=5),  # The saving must be passed on from B to C.
    SmallGraph.parse("SA1 SG2", A=2),  # h rules A out.
    SmallGraph.parse("SA1 AG3 SB1 BH4", goals="GH", A=3),  # The higher h leads to the nearer goal.
    SmallGraph.parse("SA3 SG2"),  # g rules A out.
    SmallGraph.parse("SA1 SB1 AC1 BC1 CD1 DG1"),  # ties
    SmallGraph.parse("SA0 AS0 AG1"),
    SmallGraph.parse("SA1 AB0 BA0 BG1"),
    SmallGraph.parse("SG2 SH1", goals="GH"),
    SmallGraph.parse("SG1 SH2", goals="GH"),
    # A weight just above 1 shows here, and so does 999 in place of infinity.
    SmallGraph.parse("SG2001 SA1 AG1999", S=2000, A=1999),
    # So do rounded costs here.
    SmallGraph(
        tuple(arc._replace(cost=arc.cost / 1024) for arc in DEAR_SHORTCUT.arcs), DEAR_SHORTCUT.h
    ),
)
_NAMES = "ABCDEFJKLMNPQR"


def graphs(seed: int) -> Iterator[SmallGraph]:
    """They never run out. Every h is admissible, and about two in three are consistent."""
    for trap in _TRAPS:
        yield trap
        if len(trap.arcs) > 1:
            yield replace(trap, arcs=trap.arcs[::-1])
    random = Random(seed)
    while True:
        yield _with_h(_random_graph(random), random)


def _random_graph(random: Random) -> SmallGraph:
    """Most are small. The larger ones fill OPEN enough to upset a heap that is out of order."""
    size = random.choice((3, 4, 4, 5, 5, 5, 6, 6, 6, 6, 8, 11))
    goals = random.choice((("G",),) * 4 + (("G", "H"),))
    nodes = [START, *random.sample(_NAMES, size - 1 - len(goals)), *goals]
    costs = random.choice(((1,), (1, 2), (0, 1, 2), (0.5, 1, 1.5, 2.5), range(1, 10), range(30)))
    style = random.choice(("directed", "undirected", "ladder", "ladder"))
    pairs = list((permutations if style == "directed" else combinations)(range(size), 2))
    most = size + 1 if style == "undirected" else 2 * size + 1
    chosen = random.sample(pairs, min(len(pairs), random.randint(size - 1, most)))
    if style == "ladder":  # Its long arcs are dear, so cheaper ways to a node are found late.
        chosen = list(dict.fromkeys([*chosen, *((at, at + 1) for at in range(size - 1))]))
    arcs = []
    for one, other in chosen:
        stretch = 2 * (other - one) - 1 if style == "ladder" else 1
        arcs.append(GraphArc(nodes[one], nodes[other], random.choice(costs) * stretch))
    if style == "undirected":
        arcs += [GraphArc(target, source, cost) for source, target, cost in arcs]
    if random.random() < 0.1:  # This one may be a loop, or run beside another arc.
        arcs.append(GraphArc(random.choice(nodes), random.choice(nodes), random.choice(costs)))
    random.shuffle(arcs)
    return SmallGraph(tuple(arcs), dict.fromkeys(nodes, 0), goals)


def _with_h(graph: SmallGraph, random: Random) -> SmallGraph:
    shares = random.choice(((1,), (0, 1), (0, 1), (0, 0.5, 0.75, 1, 1)))
    h = {}
    for node, distance in graph.h_star.items():
        most = distance if distance < inf else random.randint(0, 30)
        share = random.choice(shares)
        h[node] = most if share == 1 else int(most * share)
    graph = replace(graph, h=h)
    return graph.made_consistent() if random.random() < 0.3 else graph


def random_tree(random: Random) -> SmallGraph:
    """It has a consistent h and no path to the goal, so a search shows the order that it keeps."""
    nodes, arcs, h = [START], [], {START: 10.0, "G": 0.0}
    for node in random.sample(_NAMES, 9):
        parent, cost = random.choice(nodes), random.randint(1, 20)
        arcs.append(GraphArc(parent, node, cost))
        h[node] = max(h[parent] - cost, random.randint(0, 25))
        nodes.append(node)
    return SmallGraph(tuple(arcs), h)
