"""The search tree as textbooks draw it, as shapes."""

from bisect import bisect_left
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from harness.text import clipped, wrapped
from harness.trace import wording
from harness.trace.model import Face, Trace, TracedNode, TracedTree
from harness.trace.render import tidy
from harness.trace.render.boxes import node_shapes, size_of
from harness.trace.render.shapes import (
    BOLD_LINE,
    FAINT,
    INK,
    LOOKS,
    SANS,
    Box,
    Group,
    Line,
    Picture,
    Shape,
    Text,
    text_width,
)

WIDEST, TALLEST = 2000, 1500  # pixels: on a slide or a page, more would be too small to read
_NARROWEST, _MARGIN, _GAP, _LEVEL_GAP, _TREE_GAP = 640, 20, 12, 48, 44
_PROSE, _PROSE_LINE, _TITLE_RISE = 13, 19, 20
_LABEL, _LONGEST_LABEL = 11.5, 26  # the font size of an edge's label, and its columns
_MOST_LEAVES = 8  # drawn under one parent


class _Layout(NamedTuple):
    width: float
    height: float
    places: dict[TracedNode, tuple[float, float]]  # the middle of each node's top edge
    parents: dict[TracedNode, TracedNode]


def trees_alone(trace: Trace) -> Picture:
    """Every step, however large that is, for a page that can scroll."""
    layout = _lay_out(trace, trace.last_step)
    groups = _groups(layout, _MARGIN, _MARGIN, trace.last_step)
    return Picture(layout.width + 2 * _MARGIN, layout.height + 2 * _MARGIN, groups)


def captioned_picture(trace: Trace) -> Picture:
    """As many steps as stay readable, under a heading and a legend."""

    def is_too_large(step: int) -> bool:
        layout = _lay_out(trace, step)
        return layout.width > WIDEST or layout.height > TALLEST

    step = max(bisect_left(range(trace.last_step + 1), True, key=is_too_large) - 1, 0)
    layout = _lay_out(trace, step)
    width = max(layout.width, _NARROWEST)
    heading, top = _heading(trace, step, width)
    legend = _legend([*layout.places], step, top)
    left, top = _MARGIN + (width - layout.width) / 2, top + 2 * _PROSE_LINE
    groups = [Group(heading + legend), *_groups(layout, left, top, step)]
    return Picture(width + 2 * _MARGIN, top + layout.height + _MARGIN, groups)


def _heading(trace: Trace, step: int, width: float) -> tuple[list[Shape], float]:
    notices = wording.cut_notice(trace)
    if step < trace.last_step:
        notices.append(f"To stay readable, this picture stops at step {step}: the page has more.")
    outcome = wording.outcome(trace)
    if text_width(one_line := " ".join(outcome), _PROSE) <= width:
        outcome = [one_line]
    shapes: list[Shape] = []
    y = _MARGIN + _PROSE
    for place, sentence in enumerate([trace.title, *outcome, *notices]):
        size = _PROSE if place else _PROSE + 2
        for line in wrapped(sentence, int(width / text_width("x", size))):
            shapes.append(Text(_MARGIN, y, line, size, is_bold=not place, font=SANS))
            y += _PROSE_LINE
    return shapes, y + 4


def _legend(nodes: list[TracedNode], step: int, y: float) -> list[Shape]:
    fates, x = {node.fate_at(step) for node in nodes}, float(_MARGIN)
    shapes: list[Shape] = []
    for look in (look for fate, look in LOOKS.items() if fate in fates):
        shapes.append(Box(x, y - 11, 18, 13, look.fill, is_dashed=look.is_dashed))
        shapes.append(Text(x + 24, y, look.label, _PROSE - 1, font=SANS))
        x += 36 + text_width(look.label, _PROSE - 2)
    if any(node.is_on_solution for node in nodes):
        shapes.append(Line((x, x + 18), (y - 4, y - 4), INK, BOLD_LINE))
        shapes.append(Text(x + 24, y, "solution", _PROSE - 1, font=SANS))
    return shapes


def _groups(layout: _Layout, left: float, top: float, step: int) -> list[Group]:
    places = {node: (left + x, top + y) for node, (x, y) in layout.places.items()}
    edges = []
    for node, parent in layout.parents.items():
        x, y = places[parent]
        edges.append(Group(_edge(node, (x, y + size_of(parent)[1]), *places[node]), node))
    titles = [
        Group([Text(x, y - _TITLE_RISE, node.tree.title, _PROSE, True, is_bold=True)], node)
        for node, (x, y) in places.items()
        if node.tree.title and not node.parent
    ]
    boxes = [Group(node_shapes(node, *place, step), node) for node, place in places.items()]
    return [*titles, *edges, *boxes]


def _label(node: TracedNode) -> str:
    return clipped(node.edge_label, _LONGEST_LABEL)


def _edge(node: TracedNode, tail: tuple[float, float], x: float, y: float) -> list[Shape]:
    """The label stands right over its node, where no other edge can run through it."""
    pen = (INK, BOLD_LINE) if node.is_on_solution else (FAINT, 1.0)
    if not node.edge_label:
        return [Line((tail[0], x), (tail[1], y), *pen, "edge")]
    return [
        Line((tail[0], x), (tail[1], y - 26), *pen, "edge"),
        Text(x, y - 14, _label(node), _LABEL, is_centred=True, role="move"),
        Line((x, x), (y - 10, y), *pen, "edge"),
    ]


def _lay_out(trace: Trace, step: int) -> _Layout:
    """The trees as they stand after a step, in rows like the words of a paragraph."""
    trees: dict[TracedTree, list[TracedNode]] = {}
    for node in trace.nodes:
        if node.first_step <= step:
            trees.setdefault(node.tree, []).append(node)
    whole, left, top = _Layout(0, 0, {}, {}), 0.0, 0.0
    for tree, nodes in trees.items():
        one = _lay_out_tree(tree, nodes, step)
        if left and left + one.width > WIDEST:
            left, top = 0.0, whole.height + _TREE_GAP
        whole.places.update({node: (left + x, top + y) for node, (x, y) in one.places.items()})
        whole.parents.update(one.parents)
        width, height = max(whole.width, left + one.width), max(whole.height, top + one.height)
        whole, left = whole._replace(width=width, height=height), left + one.width + _TREE_GAP
    return whole


def _lay_out_tree(tree: TracedTree, nodes: list[TracedNode], step: int) -> _Layout:
    families: dict[TracedNode | None, list[TracedNode]] = {}
    for node in sorted(nodes, key=lambda node: node.move):
        families.setdefault(node.parent, []).append(node)
    families = {parent: _folded(family, families, step) for parent, family in families.items()}
    sizes = {node: size_of(node) for family in families.values() for node in family}
    children = {node: families.get(node, []) for node in sizes}
    widths = {node: max(sizes[node][0], text_width(_label(node), _LABEL)) for node in sizes}
    for root in families[None]:  # the title stands over it
        widths[root] = max(widths[root], text_width(tree.title, _PROSE))
    xs = tidy.centres(families[None], children, widths, _GAP)
    heights = [0.0] * (1 + max(node.depth for node in sizes))
    for node, (_, height) in sizes.items():
        heights[node.depth] = max(heights[node.depth], height + _LEVEL_GAP)
    tops = list(accumulate(heights, initial=_TITLE_RISE + _PROSE if tree.title else 0.0))
    width = max(x + widths[node] / 2 for node, x in xs.items())
    places = {node: (x, tops[node.depth]) for node, x in xs.items()}
    parents = {child: node for node, family in children.items() for child in family}
    return _Layout(width, tops[-1] - _LEVEL_GAP, places, parents)


def _folded(
    family: list[TracedNode], families: dict[TracedNode | None, list[TracedNode]], step: int
) -> list[TracedNode]:
    """Siblings, with one box in place of a long run of leaves that the search has not taken up."""
    leaves = (node for node in family if node not in families)
    idle = [node for node in leaves if not (node.marks_at(step) or node.is_on_solution)]
    if len(idle) <= _MOST_LEAVES:
        return family
    hidden = set(idle[_MOST_LEAVES - 1 :])
    summary = replace(idle[-1], face=Face([f"{len(hidden)} more"], []), edge_label="", captions={})
    return [node for node in family if node not in hidden] + [summary]
