"""The formats whose edges have named attributes, each of which is read into a NetworkX graph."""

import json
import re
from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import networkx

from harness.domains.graph.edges import EdgeList
from harness.domains.graph.formats.graphml import parse_graphml
from harness.domains.graph.networkx_graphs import from_networkx
from harness.errors import InputError
from harness.formats.files import file_error, quoted, read_text


def read_attributed(path: Path, form: str, directed: bool | None, cost: str | None) -> EdgeList:
    """`form` is graphml, gml, json or networkx."""
    graph = parse_graphml(path, directed) if form == "graphml" else _parsed(path, form, directed)
    if not graph:
        raise file_error(path, "the graph has no nodes")
    try:
        return replace(from_networkx(graph, cost), labels=_labels(graph))
    except InputError as error:
        raise file_error(path, error) from None


def _parsed(path: Path, form: str, directed: bool | None) -> Any:
    parse, title = _PARSERS[form]
    text = read_text(path)
    try:
        return parse(text, directed)
    except InputError as error:
        raise file_error(path, error) from None
    except Exception as error:  # NetworkX lets out whatever a malformed file happens to raise.
        cause = f"{error} is missing" if isinstance(error, KeyError) else str(error)[:200]
        raise file_error(path, f"not valid {title}: {cause}") from None


def _labels(graph: Any) -> dict[str, Hashable]:
    """The nodes by their labels, less any label that two of them share."""
    pairs = [
        (str(data.get("label", data.get("name"))), node)
        for node, data in graph.nodes(data=True)
        if "label" in data or "name" in data
    ]
    counts = Counter(label for label, _ in pairs)
    return {label: node for label, node in pairs if counts[label] == 1}


def _gml(text: str, _directed: bool | None) -> Any:
    graph = networkx.parse_gml(text, label=None)
    labels = _labels(graph)
    if len(labels) < len(graph):
        return graph
    return networkx.relabel_nodes(graph, {node: label for label, node in labels.items()})


def _edge_list(text: str, directed: bool | None) -> Any:
    """What `networkx.write_edgelist` writes, as in `A B {'weight': 5}`."""
    lines = [line for line in text.split("\n") if line.strip() and not line.startswith("#")]
    mark = re.search(r"([,;\t])\{", lines[0])
    for line in lines:
        if len(line.partition("{")[0].strip().rstrip(",;").split(mark and mark[1])) != 2:
            raise InputError(f"expected two names without spaces in them, not {quoted(line)}")
    kind = networkx.MultiDiGraph if directed else networkx.MultiGraph
    return networkx.parse_edgelist(lines, None, mark and mark[1], create_using=kind)


def _json(text: str, directed: bool | None) -> Any:
    data = json.loads(text, object_pairs_hook=_without_repeats)
    if not isinstance(data, dict):
        raise InputError('expected "nodes" and "edges", or each node with its neighbours')
    if "nodes" not in data and "edges" not in data and "links" not in data:
        return _adjacency(data, directed)
    for part in ("nodes", "edges", "links"):
        if not all(isinstance(each, dict) for each in data.get(part, ())):
            example = '{"id": "A"}' if part == "nodes" else '{"source": "A", "target": "B"}'
            raise InputError(f'each of the "{part}" should be an object, such as {example}')
    declared = len(data.get("nodes", ()))
    # As a multigraph it keeps parallel edges, of which a plain graph would keep only the last.
    data = {"nodes": [], "directed": bool(directed)} | data | {"multigraph": True}
    graph = networkx.node_link_graph(data, edges="links" if "links" in data else "edges")
    if 0 < declared < len(graph):
        stray = list(graph)[declared]
        raise InputError(f"an edge ends at {quoted(stray)}, which is the id of no node")
    return graph


def _adjacency(data: Mapping[str, Any], directed: bool | None) -> Any:
    """`{"A": {"B": 4}}`, `{"A": ["B"]}` or `{"A": [["B", 4]]}`: the arcs that leave each node."""
    graph = networkx.MultiGraph() if directed is False else networkx.MultiDiGraph()
    graph.add_nodes_from(data)
    for source, neighbours in data.items():
        if not isinstance(neighbours, dict | list):
            raise InputError(
                f"expected the neighbours of {quoted(source)}, not {quoted(neighbours)}"
            )
        for entry in neighbours.items() if isinstance(neighbours, dict) else neighbours:
            is_pair = isinstance(entry, tuple | list) and len(entry) == 2
            target, value = entry if is_pair else (entry, {})
            if not isinstance(target, str | int):
                raise InputError(f"expected a neighbour of {quoted(source)}, not {quoted(entry)}")
            values = value if isinstance(value, dict) else {"cost": value}
            graph.add_edges_from([(source, str(target), values)])
    return graph


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(made := dict(pairs)) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise InputError(f"the key {quoted(key)} is repeated")
    return made


_PARSERS: Mapping[str, tuple[Callable[[str, bool | None], Any], str]] = {
    "gml": (_gml, "GML"),
    "json": (_json, "JSON for a graph"),
    "networkx": (_edge_list, "as NetworkX's edge list"),
}
