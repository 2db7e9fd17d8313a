"""Converts a NetworkX graph to arrays, with as little work for each edge as Python allows."""

from collections.abc import Callable, Mapping, Sequence
from itertools import chain, compress, repeat
from math import isnan, nan
from operator import itemgetter
from typing import Any

import numpy as np

from harness.domains.graph.cost_names import UNIT_COSTS, cost_attribute
from harness.domains.graph.edges import NO_COSTS, EdgeList, are_degrees, check_costs, check_size
from harness.errors import InputError
from harness.formats.files import quoted

_GEOGRAPHIC_AXES = (("lon", "lat"), ("longitude", "latitude"))

Attributes = Mapping[Any, Any]


def from_networkx(graph: Any, cost: str | None = None) -> EdgeList:
    """A NetworkX graph of any class. `cost` names the edges' attribute, if not a usual one."""
    adjacency = dict(graph.adjacency())
    names, neighbours = list(adjacency), list(adjacency.values())
    numbers = dict(zip(names, range(len(names)), strict=True))
    sources = np.arange(len(names)).repeat(np.fromiter(map(len, neighbours), np.int64))
    check_size(len(names), len(sources) // (2 - graph.is_directed()), InputError)
    ends = [numbers[name] for row in neighbours for name in row]
    targets = np.fromiter(ends, np.int64, len(sources))
    # An undirected edge is listed at both its ends, and is taken from the first.
    is_edge = (sources <= targets) | graph.is_directed()
    edges = list(compress([data for row in neighbours for data in row.values()], is_edge.tobytes()))
    sources, targets = sources[is_edge], targets[is_edge]
    if graph.is_multigraph():
        parallel = np.fromiter(map(len, edges), np.int64)
        sources, targets = sources.repeat(parallel), targets.repeat(parallel)
        edges = [data for keyed in edges for data in keyed.values()]

    def error_at(arc: int, cause: str) -> InputError:
        source, target = names[sources[arc]], names[targets[arc]]
        return InputError(f"on the edge from {quoted(source)} to {quoted(target)}, {cause}")

    defaults = graph.graph.get("edge_default", {})
    attribute = _cost_attribute(edges, defaults, cost)
    costs, remark = np.ones(len(edges)), NO_COSTS
    if attribute is not None:
        costs = _edge_costs(edges, attribute, defaults.get(attribute), error_at)
        remark = f"the cost is the attribute {quoted(attribute)}"
    places, is_directed = _coordinates(graph), graph.is_directed()
    return EdgeList(names, sources, targets, costs, is_directed, *places, (remark,), {}, numbers)


def _cost_attribute(edges: Sequence[Attributes], defaults: Attributes, cost: str | None) -> Any:
    def has_numbers(key: Any) -> bool:
        values = (data.get(key, defaults.get(key)) for data in edges)
        return any(not isinstance(each, bool) and not isnan(_number(each)) for each in values)

    if edges and (first_choice := cost or "weight") in edges[0]:
        return first_choice
    present = {*chain.from_iterable(edges), *defaults}
    if cost in present:
        return cost
    return None if cost == UNIT_COSTS else cost_attribute(present, cost, has_numbers)


def _edge_costs(
    edges: Sequence[Attributes],
    attribute: Any,
    default: Any,
    error_at: Callable[[int, str], InputError],
) -> np.ndarray:
    costs = _numbers(edges, attribute, default)
    if np.isnan(costs).any():
        arc = int(np.isnan(costs).argmax())
        if (value := edges[arc].get(attribute, default)) is None:
            raise error_at(arc, f"the attribute {quoted(attribute)} is missing")
        raise error_at(arc, f"the {attribute} {quoted(value)} is not a number")
    check_costs(costs, error_at)
    return costs


def _coordinates(graph: Any) -> tuple[np.ndarray | None, bool]:
    """Where the nodes lie, if all of them say, and whether that is in degrees."""
    first: Attributes = next(iter(graph.nodes.values()), {})
    keys = {str(key).lower(): key for key in first}
    # OSMnx calls longitude and latitude x and y, and says so in the graph's `crs`.
    crs = str(graph.graph.get("crs", "")).lower()
    is_unprojected = "epsg:4326" in crs or "longlat" in crs
    for axes in (*_GEOGRAPHIC_AXES, ("x", "y"), ("pos",)):
        if not keys.keys() >= {*axes}:
            continue
        nodes = list(map(itemgetter(1), graph.nodes(data=True)))
        if axes == ("pos",):
            pairs = [node.get(keys["pos"]) for node in nodes]
            if not all(map(isinstance, pairs, repeat(tuple | list | np.ndarray))):
                break
            if {*map(len, pairs)} != {2}:
                break
            columns = [_numbers(pairs, axis, None) for axis in (0, 1)]
        else:
            columns = [_numbers(nodes, keys[axis], None) for axis in axes]
        if np.isfinite(points := np.column_stack(columns)).all():
            return points, (axes in _GEOGRAPHIC_AXES or is_unprojected) and are_degrees(points)
    return None, False


def _numbers(owners: Sequence[Any], key: Any, default: Any) -> np.ndarray:
    """Each owner's value under a key, or NaN where that is not a number."""
    try:
        return np.fromiter(map(itemgetter(key), owners), float, len(owners))
    except (KeyError, TypeError, ValueError, OverflowError):
        values = (each.get(key, default) if hasattr(each, "get") else each[key] for each in owners)
        return np.fromiter(map(_number, values), float, len(owners))


def _number(value: Any) -> float:
    try:
        return float(value)
    except (TypeError, ValueError, OverflowError):
        return nan
