"""Places the vertices of a small graph, so that its edges are about equally long and seldom cross.

One unit is the room that a vertex needs, across and down. The method is stress majorization
(Gansner, Koren and North), from several seeded starts of which the clearest result is kept.
"""

import networkx as nx
import numpy as np

from harness.compiler import Array

_STARTS, _ROUNDS = 24, 120
_ASPECT = 1.3  # of the pane that shows the graph, in these units
_CLEARANCE = 0.42  # An edge that comes closer to a vertex's middle seems to touch it.


def places(count: int, edges: Array, start: int, coordinates: Array | None = None) -> Array:
    """The x and y of each vertex. `edges` has a row of two vertices for each edge, and no loops."""
    draw = np.random.default_rng(0)
    if coordinates is not None:
        points = (coordinates - coordinates.min(0)) * (1, -1)  # North is up.
        points *= _ASPECT * count**0.5 / (np.abs(points).max() or 1)
        return _parted(points + draw.normal(0, 1e-3, points.shape))
    graph = nx.empty_graph(count)
    graph.add_edges_from(edges.tolist())
    hops = nx.floyd_warshall_numpy(graph)
    hops[np.isinf(hops)] = hops[np.isfinite(hops)].max() / 2 + 1
    # The further a power is below 1, the more a long chain curls up.
    tries = (
        _parted(_turned(_relaxed(draw.normal(size=(count, 2)), hops**power), start))
        for power in np.linspace(1, 0.7, _STARTS)
    )
    return min(tries, key=lambda points: _clutter(points, edges))


def distances_to_edges(points: Array, tails: Array, heads: Array) -> Array:
    """By point and edge: how far the point is from the straight line between the edge's ends."""
    along, offsets = heads - tails, points[:, None] - tails
    shares = np.clip((offsets * along).sum(-1) / (along * along).sum(-1), 0, 1)
    return np.linalg.norm(offsets - shares[..., None] * along, axis=-1)


def _distances(points: Array, norm: int = 2) -> Array:
    return np.linalg.norm(points[:, None] - points, norm, axis=-1)


def _directions(points: Array) -> Array:
    """By two vertices: the unit vector from the second to the first."""
    return (points[:, None] - points) / np.maximum(_distances(points), 1e-9)[..., None]


def _relaxed(points: Array, wanted: Array) -> Array:
    weights = np.divide(1, wanted**2, out=np.zeros_like(wanted), where=wanted > 0)
    inverse = np.linalg.pinv(np.diag(weights.sum(1)) - weights)
    for _ in range(_ROUNDS):
        points = inverse @ ((weights * wanted)[..., None] * _directions(points)).sum(1)
    return points


def _turned(points: Array, start: int) -> Array:
    """The longest side is made level, and the start goes to the upper left."""
    points = points @ np.linalg.eigh(points.T @ points)[1][:, ::-1]
    return points * np.where(points[start] > 0, -1, 1)


def _parted(points: Array) -> Array:
    """Push apart the vertices that are less than a unit from each other."""
    for _ in range(10 * _ROUNDS):
        # A vertex is a box, so under this norm it needs more room at its corners.
        overlaps = np.maximum(1 - _distances(points, norm=3), 0) - np.eye(len(points))
        if overlaps.max() < 0.02:
            break
        points = points + (overlaps[..., None] * _directions(points)).sum(1) / 2
    return points - points.min(0)


def _clutter(points: Array, edges: Array) -> float:
    """Edges that run under a vertex count the most, then crossings, and then the size."""
    tails, heads = points[edges[:, 0]], points[edges[:, 1]]
    grazes = (distances_to_edges(points, tails, heads) < _CLEARANCE).sum() - edges.size
    normals = (heads - tails)[:, ::-1] * (1, -1)
    sides = [((ends[:, None] - tails) * normals).sum(-1) for ends in (tails, heads)]
    straddles = sides[0] * sides[1] < -1e-9
    crossings = (straddles & straddles.T).sum() / 2
    return float(5 * grazes + 2 * crossings + (points.max(0) / (_ASPECT, 1)).max())
