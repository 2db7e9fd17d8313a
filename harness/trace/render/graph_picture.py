"""An explicit graph with its costs and h, as shapes."""

import numpy as np

from harness.compiler import Array
from harness.text import clipped, figure
from harness.trace.model import DrawnGraph, Vertex
from harness.trace.render import graph_layout
from harness.trace.render.shapes import (
    PAPER,
    Box,
    Group,
    Line,
    Picture,
    Shape,
    Text,
    text_width,
)

_NAME, _VALUE, _LINE, _PADDING, _MARGIN = 15, 13, 15, 5, 22
_LONGEST_NAME = 16
_EDGE, _ARROW, _LANE = "#666666", 10, 7
_SHARES = np.array([0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74])  # of an edge, where its cost may go


def graph_picture(graph: DrawnGraph, g_lines: int = 0, widest_g: str = "") -> Picture:
    """A vertex has room for `g_lines` more lines, which the page fills in at each step."""
    states = list(graph.vertices)
    texts = [
        _lines(vertex, graph.costs.get((state, state), [])) + [""] * g_lines
        for state, vertex in graph.vertices.items()
    ]
    sizes = np.array([_size(lines, widest_g) for lines in texts])
    arcs = {ends: _listed(costs) for ends, costs in graph.costs.items() if ends[0] != ends[1]}
    edges = np.array([[*map(states.index, ends)] for ends in arcs], int).reshape(-1, 2)
    label = max((text_width(each, _VALUE) for each in arcs.values()), default=0)
    room = sizes.max(0) + np.array([label + 14, 36]) + 2 * _ARROW * graph.is_directed
    # A graph with many edges needs more room between its vertices.
    room *= max(1, len(edges) / len(states) / 1.5) ** 0.7
    start = next((at for at, each in enumerate(graph.vertices.values()) if "start" in each.role), 0)
    coordinates = None if graph.coordinates is None else np.array(graph.coordinates)
    if coordinates is not None:  # A map must not be stretched.
        room[:] = room.max()
    middles = graph_layout.places(len(states), edges, start, coordinates) * room
    middles += _MARGIN - (middles - sizes / 2).min(0)

    keys = [f"{source[0]} {target[0]}" for source, target in arcs]
    ends = [
        _ends(middles[edge], sizes[edge], is_two_way=pair[::-1] in arcs)
        for pair, edge in zip(arcs, edges, strict=True)
    ]
    lines = (_edge(tail, head, graph.is_directed) for tail, head in ends)
    groups = [Group(shapes, key=key) for shapes, key in zip(lines, keys, strict=True)]
    groups.append(Group(_costs([*arcs.values()], np.array(ends))))
    for at, state in enumerate(states):
        shapes = _vertex(texts[at], middles[at], sizes[at])
        groups.append(Group(shapes, key=str(state[0])))
    width, height = (middles + sizes / 2).max(0) + _MARGIN
    return Picture(width, height, groups)


def _listed(costs: list[float]) -> str:
    return clipped(" or ".join(figure(cost, 2) for cost in sorted(set(costs))), _LONGEST_NAME)


def _lines(vertex: Vertex, loops: list[float]) -> list[str]:
    h = [] if vertex.h is None else [f"h={figure(vertex.h, 2)}"]
    role, loop = [f"({vertex.role})"] * bool(vertex.role), [f"loop {_listed(loops)}"] * bool(loops)
    return [clipped(vertex.name, _LONGEST_NAME), *role, *loop, *h]


def _size(lines: list[str], widest_g: str) -> tuple[float, float]:
    widths = text_width(lines[0], _NAME), *(text_width(each, _VALUE) for each in lines[1:])
    width = max(*widths, text_width(widest_g, _VALUE), 24)
    return width + 2 * _PADDING, len(lines) * _LINE + 2 * _PADDING + 2


def _vertex(lines: list[str], middle: Array, size: Array) -> list[Shape]:
    (left, top), x = middle - size / 2, middle[0]
    shapes: list[Shape] = [Box(left, top, size[0], size[1], PAPER, role="frame")]
    shapes.append(Text(x, top + _PADDING + 12, lines[0], _NAME, True, is_bold=True))
    for row, line in enumerate(lines[1:], 1):
        y = top + _PADDING + 13 + row * _LINE
        shapes.append(Text(x, y, line, _VALUE, True, role="" if line else "g"))
    return shapes


def _ends(middles: Array, sizes: Array, is_two_way: bool) -> Array:
    """Where an edge leaves one box and meets the other. Opposite arcs run side by side."""
    along = (middles[1] - middles[0]) / np.linalg.norm(middles[1] - middles[0])
    aside = along[::-1] * (-1, 1) * _LANE * is_two_way
    outward = np.array([along, -along])
    reach = (sizes / 2 - np.sign(outward) * aside) / np.maximum(np.abs(outward), 1e-9)
    return middles + aside + outward * reach.min(1, keepdims=True)


def _edge(tail: Array, head: Array, is_directed: bool) -> list[Shape]:
    back = (tail - head) / np.linalg.norm(tail - head) * _ARROW
    barbs = [head + back + back[::-1] * (side, -side) for side in (0.4, -0.4)] * is_directed
    return [Line((x, head[0]), (y, head[1]), _EDGE, 1.3, "edge") for x, y in (tail, *barbs)]


def _costs(labels: list[str], ends: Array) -> list[Shape]:
    """Each goes on its edge, at the place that is clearest of other edges and of earlier costs."""
    shapes: list[Shape] = []
    taken = np.empty((0, 2))
    for at, (label, (tail, head)) in enumerate(zip(labels, ends, strict=True)):
        spots, others = tail + _SHARES[:, None] * (head - tail), np.delete(ends, at, 0)
        width = text_width(label, _VALUE) + 4
        to_edges = graph_layout.distances_to_edges(spots, others[:, 0], others[:, 1])
        to_costs = np.abs((spots[:, None] - taken) / (width, _LINE)).max(-1)
        clearness = to_edges.min(1, initial=12) / 12 + 2 * to_costs.min(1, initial=1.2)
        x, y = spot = spots[clearness.round(2).argmax()]
        taken = np.vstack([taken, spot])
        shapes.append(Box(x - width / 2, y - 7, width, 14, PAPER, PAPER, 0))
        shapes.append(Text(x, y + 4.5, label, _VALUE, True))
    return shapes
