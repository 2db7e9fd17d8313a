"""Sets of queries on graphs: the user's own, and the textbook's."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from harness.cache import digest
from harness.domains.base import Goal, Instance, InstanceSet, Options
from harness.domains.files import file_error
from harness.domains.graph.domain import GraphDomain, OwnHeuristic
from harness.domains.graph.edges import EdgeList, from_networkx
from harness.domains.graph.readers import read_graph
from harness.domains.published import published
from harness.domains.typed import ids, path_of, random_for, required
from harness.errors import InputError

MOST_MARTELLI_NODES = 40


def graph(options: Options) -> InstanceSet:
    source = required(options, "path", "an edge list, a DIMACS file or GraphML")
    if hasattr(source, "is_directed"):
        return InstanceSet(_queries(GraphDomain(from_networkx(source, options["cost"])), options))
    path = path_of(source)
    edges = read_graph(path, options["directed"], options["cost"])
    try:
        return InstanceSet(_queries(GraphDomain(edges), options), _version(edges))
    except InputError as error:
        raise file_error(path, error) from None


def five_cities(options: Options) -> InstanceSet:
    roads = [
        ("A", "B", 4),
        ("A", "C", 3),
        ("B", "D", 4),
        ("B", "E", 5),
        ("C", "D", 2),
        ("D", "E", 3),
    ]
    return InstanceSet(_queries(GraphDomain(_edges(roads)), options))


def romania(options: Options) -> InstanceSet:
    edges = _edges(tuple(row.values()) for row in published("romania_roads"))
    distances = {row["city"]: row["straight_line_to_bucharest"] for row in published("romania_sld")}
    values = np.array([float(distances[str(city)]) for city in edges.names])
    own_h = OwnHeuristic(values, ((edges.names.index("Bucharest"),),), is_straight_line=True)
    return InstanceSet(_queries(GraphDomain(edges, own_h), options))


def martelli(options: Options) -> InstanceSet:
    """Martelli's graphs up to a size. The id n has the nodes n down to 0, the goal."""
    if not 2 <= options["size"] <= MOST_MARTELLI_NODES:
        raise InputError(f"instances.size for martelli is 2 to {MOST_MARTELLI_NODES}")
    return InstanceSet([_martelli(size) for size in range(2, options["size"] + 1)])


def _martelli(size: int) -> Instance:
    arcs = [
        (source, target, 2 ** (source - 2) + source - 2 ** (target - 1) - target)
        for source in range(size, 1, -1)
        for target in range(source - 1, 0, -1)
    ]
    edges = replace(_edges([*arcs, (1, 0, 2 ** (size - 1) + size - 2)]), directed=True)
    nodes = np.array(edges.names)
    values = np.where(nodes > 1, 2.0 ** (nodes - 1) + 2 * nodes - 3, 0.0)
    goal = ((edges.names.index(0),),)
    return Instance(size, GraphDomain(edges, OwnHeuristic(values, goal)), (0,), goal)


def _edges(triples: Iterable[tuple[Any, ...]]) -> EdgeList:
    numbers: dict[Any, int] = {}
    rows = [
        (
            numbers.setdefault(source, len(numbers)),
            numbers.setdefault(target, len(numbers)),
            float(cost),
        )
        for source, target, cost in triples
    ]
    sources, targets, costs = map(np.array, zip(*rows, strict=True))
    return EdgeList(list(numbers), sources, targets, costs, directed=False)


def _version(edges: EdgeList) -> str:
    arrays = [edges.sources, edges.targets, edges.costs, edges.coordinates]
    contents = [np.ascontiguousarray(array).data for array in arrays if array is not None]
    return digest(edges.names, edges.directed, *contents)


def _queries(domain: GraphDomain, options: Options) -> list[Instance]:
    """The query that the options give. An end that they leave open is drawn at random."""
    start = None if options["start"] is None else domain.pack(options["start"])
    goal = None if options["goal"] is None else _goal(domain, options["goal"])
    if start and goal:
        return [Instance(1, domain, start, goal)]
    if not len(domain.names):
        raise InputError("the graph has no nodes")
    instances = []
    for number in ids(options):
        first, second = random_for(options, number).choice(domain.size, 2, replace=domain.size < 2)
        instances.append(
            Instance(number, domain, start or (int(first),), goal or ((int(second),),))
        )
    return instances


def _goal(domain: GraphDomain, value: Any) -> Goal:
    """One node or several. A name with a comma or brackets in it is still one node."""
    names = value
    if not isinstance(value, list | set | frozenset):
        try:
            return (domain.pack(value),)
        except InputError:
            if not isinstance(value, str) or not {*value} & {*",["}:
                raise
        names = [name.strip().strip("'\"") for name in value.strip("[]").split(",")]
    if not names:
        raise InputError("instances.goal names no node")
    return tuple(sorted({domain.pack(name) for name in names}))
