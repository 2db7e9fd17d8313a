"""Sets of queries on graphs: the user's own, and the textbook's."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import numpy as np

from harness.config.checks import flag, optional, text, whole
from harness.declarations.base import Anything, Text
from harness.declarations.instances import Count, Instance, InstanceSet, Loaded, SeededSet
from harness.domains.graph.description import describe
from harness.domains.graph.domain import GraphDomain, OwnHeuristic
from harness.domains.graph.edges import EdgeList
from harness.domains.graph.formats.dimacs import coordinates_file
from harness.domains.graph.networkx_graphs import from_networkx
from harness.domains.graph.prepared import PreparedGraph
from harness.domains.graph.readers import GraphFormat, format_of, read_graph
from harness.domains.published import published
from harness.domains.settings import DRAWING, InterdependentSet
from harness.domains.typed import files_named, path_of
from harness.engine.protocols import Goal, State
from harness.errors import InputError
from harness.formats.files import file_error

MOST_MARTELLI_NODES = 40
_RANDOM_GOALS = (
    "Each query has a random goal. To fix the goal, as a table of h needs, give instances.goal."
)


def _file_or_graph(key: str, value: Any) -> Any:
    return value if hasattr(value, "is_directed") else optional(text)(key, value)


class GraphQueries(InterdependentSet, SeededSet):
    """An end that is not given is drawn at random, `count` times."""

    start: Anything = None
    goal: Anything = None

    def meaningless(self) -> tuple[str, ...]:
        return () if self.start is None or self.goal is None else DRAWING


class GraphFile(GraphQueries):
    """Your own graph, from an edge list, a matrix, DIMACS, GraphML, GML or JSON."""

    kind = "graph"

    path: Annotated[Any, _file_or_graph] = None
    directed: Annotated[bool | None, optional(flag)] = None
    cost: Text = None
    format: GraphFormat = "auto"

    def meaningless(self) -> tuple[str, ...]:
        return (*super().meaningless(), *(["format"] if hasattr(self.path, "is_directed") else []))

    def input_files(self) -> list[Path]:
        files = files_named(self.path)
        is_dimacs = files and format_of(files[0], self.format) == "dimacs"
        return files + files_named(coordinates_file(files[0]) if is_dimacs else None)

    def load(self) -> Loaded:
        source = self.required("path", "a file that holds a graph")
        if hasattr(source, "is_directed"):
            if self.directed not in (None, source.is_directed()):
                raise InputError(
                    "a NetworkX graph's class gives its direction: drop instances.directed"
                )
            if not isinstance(source, PreparedGraph):
                source = PreparedGraph(from_networkx(source, self.cost), keeps_solvers=False)
            elif self.cost is not None:
                raise InputError("a prepared graph has its costs: give cost=... to prepare_graph")
            return self._loaded(source.domain, source.notes)
        path = path_of(source)
        edges = read_graph(path, self.directed, self.cost, self.format)
        try:
            is_table = format_of(path, self.format) == "auto"
            notes = describe(edges, path.name, is_table and self.directed is None)
            return self._loaded(GraphDomain(edges), notes)
        except InputError as error:
            raise file_error(path, error) from None

    def _loaded(self, domain: GraphDomain, notes: tuple[str, ...]) -> Loaded:
        notes += (_RANDOM_GOALS,) * (self.goal is None)
        return Loaded(_queries(domain, self), lambda: domain.version, notes=notes)


class FiveCities(GraphQueries):
    """The textbook's five cities, with reconstructed distances."""

    kind = "five_cities"

    start: Anything = "A"
    goal: Anything = "E"
    count: Count = 10

    def load(self) -> Loaded:
        roads = [
            ("A", "B", 4),
            ("A", "C", 3),
            ("B", "D", 4),
            ("B", "E", 5),
            ("C", "D", 2),
            ("D", "E", 3),
        ]
        return Loaded(_queries(GraphDomain(_edges(roads)), self))


class Romania(GraphQueries):
    """Russell and Norvig's road map."""

    kind = "romania"

    start: Anything = "Arad"
    goal: Anything = "Bucharest"
    count: Count = 20

    def load(self) -> Loaded:
        edges = _edges(tuple(row.values()) for row in published("romania_roads"))
        distances = {
            row["city"]: row["straight_line_to_bucharest"] for row in published("romania_sld")
        }
        values = np.array([float(distances[str(city)]) for city in edges.names])
        own_h = OwnHeuristic(values, ((edges.names.index("Bucharest"),),), is_straight_line=True)
        return Loaded(_queries(GraphDomain(edges, own_h), self))


class Martelli(InstanceSet):
    """Martelli's graphs, on which A* reopens exponentially. The id n has the nodes n down to 0."""

    kind = "martelli"

    size: Annotated[int, whole(1)] = 14

    def load(self) -> Loaded:
        if not 2 <= self.size <= MOST_MARTELLI_NODES:
            raise InputError(f"instances.size for martelli is 2 to {MOST_MARTELLI_NODES}")
        return Loaded([_martelli(size) for size in range(2, self.size + 1)])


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


def _queries(domain: GraphDomain, settings: GraphQueries) -> list[Instance]:
    """The query that the settings give. An end that they leave open is drawn at random."""
    start = None if settings.start is None else _node(domain, settings.start)
    goal = None if settings.goal is None else _goal(domain, settings.goal)
    if start and goal:
        return [Instance(1, domain, start, goal)]
    if not len(domain.names):
        raise InputError("the graph has no nodes")
    instances = []
    for number in settings.ids():
        first, second = settings.random_for(number).choice(domain.size, 2, replace=domain.size < 2)
        instances.append(
            Instance(number, domain, start or (int(first),), goal or ((int(second),),))
        )
    return instances


def _node(domain: GraphDomain, name: Any) -> State:
    """The node of this name, or else the one that the file labels so."""
    try:
        return domain.pack(name)
    except InputError:
        if str(name) not in domain.edges.labels:
            raise
    return domain.pack(domain.edges.labels[str(name)])


def _goal(domain: GraphDomain, value: Any) -> Goal:
    """One node or several. A name with a comma or brackets in it is still one node."""
    names = value
    if not isinstance(value, list | set):  # A frozenset may itself be a node.
        try:
            return (_node(domain, value),)
        except InputError:
            if isinstance(value, str) and {*value} & {*",["}:
                names = [name.strip().strip("'\"") for name in value.strip("[]").split(",")]
            elif not isinstance(value, frozenset):
                raise
    if not names:
        raise InputError("instances.goal names no node")
    return tuple(sorted({_node(domain, name) for name in names}))
