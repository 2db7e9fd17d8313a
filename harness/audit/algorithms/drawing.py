"""Draws a small graph as SVG, with its nodes on an ellipse. It holds no text of a user's."""

from cmath import exp, pi
from collections import Counter

from harness.audit.algorithms.graphs import START, SmallGraph
from harness.text import figure

_CENTRE, _ACROSS, _DOWN, _RADIUS = 190 + 135j, 140, 80, 22


def svg_of(graph: SmallGraph) -> str:
    """Points are complex numbers. The start is shaded, and a goal has two rings."""
    nodes = sorted(graph.h, key=lambda node: (node != START, node in graph.goals, node))
    turns = {node: -exp(2j * pi * at / len(nodes)) for at, node in enumerate(nodes)}
    places = {
        node: _CENTRE + complex(_ACROSS * turn.real, _DOWN * turn.imag)
        for node, turn in turns.items()
    }
    shapes, drawn = [], Counter[tuple[str, str]]()
    for source, target, cost in graph.arcs:
        drawn[source, target] += 1
        shapes.append(_arrow(places[source], places[target], drawn[source, target], cost))
    for node, place in places.items():
        fill = "#dbe7f5" if node == START else "white"
        for radius in (_RADIUS + 3, _RADIUS) if node in graph.goals else (_RADIUS,):
            shapes.append(
                f'<circle cx="{place.real:.0f}" cy="{place.imag:.0f}" r="{radius}" '
                f'fill="{fill}" stroke="#333"/>'
            )
        shapes += _text(place - 7j, node, 15), _text(place + 8j, f"h={figure(graph.h[node])}", 11)
    top, height = (65, 140) if len(nodes) <= 2 else (0, 270)  # Two nodes lie in one row.
    return (
        f'<svg viewBox="0 {top} 380 {height}" width="380" role="img" aria-label="The graph" '
        f'style="background:white;max-width:100%">{"".join(shapes)}</svg>'
    )


def _arrow(source: complex, target: complex, bend: int, cost: float) -> str:
    """Each arc bends to its left, so that opposite and parallel arcs stay apart."""
    if source == target:
        controls = source - 30 - 55j, source + 30 - 55j
    else:
        left = -1j * _direction(source, target) * (28 * bend - 12)
        controls = (2 * source + target) / 3 + left, (source + 2 * target) / 3 + left
    tail = source + _RADIUS * _direction(source, controls[0])
    back = _direction(target, controls[1])
    tip = target + (_RADIUS + 3) * back
    head = tip, tip + back * (10 + 4j), tip + back * (10 - 4j)
    # The cost stands a third of the way along, because arcs tend to cross at their middles.
    label = (8 * tail + 12 * controls[0] + 6 * controls[1] + tip) / 27
    return (
        f'<path d="M{_points(tail)} C{_points(*controls, tip)}" fill="none" stroke="#555"/>'
        f'<polygon points="{_points(*head)}" fill="#555"/>{_text(label, figure(cost), 14, halo=7)}'
    )


def _direction(source: complex, target: complex) -> complex:
    return (target - source) / abs(target - source)


def _points(*points: complex) -> str:
    return " ".join(f"{point.real:.1f},{point.imag:.1f}" for point in points)


def _text(place: complex, text: str, size: int, halo: int = 0) -> str:
    return (
        f'<text x="{place.real:.0f}" y="{place.imag:.0f}" font-size="{size}" text-anchor="middle" '
        f'dominant-baseline="central" fill="#111" stroke="white" stroke-width="{halo}" '
        f'paint-order="stroke">{text}</text>'
    )
