"""GraphML, with what NetworkX's reader drops: nested graphs, defaults and yEd's arrows."""

from pathlib import Path
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import networkx

from harness.errors import InputError
from harness.formats.files import file_error, quoted, read_bytes

_IS_DIRECTED = {"true": True, "1": True, "directed": True} | dict.fromkeys(
    ("false", "0", "undirected"), False
)


def parse_graphml(path: Path, directed: bool | None) -> Any:
    """A NetworkX multigraph. `directed` decides only where the file does not."""
    content = read_bytes(path)
    try:
        return _graph(ElementTree.fromstring(content), bool(directed))
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise file_error(path, f"not valid GraphML: {error}") from None


def _graph(root: Element, directed: bool) -> Any:
    graphs = root.findall("{*}graph")
    if len(graphs) != 1:
        raise InputError(f"expected one graph, but found {len(graphs)}")
    if root.find(".//{*}hyperedge") is not None:
        raise InputError("a hyperedge joins more than two nodes, and cannot be searched")
    keys = _Keys(root)
    directed = _direction(graphs[0], "edgedefault", directed)
    arcs = [
        (*_arc(edge, _direction(graph, "edgedefault", directed)), keys.values(edge, "edge"))
        for graph in root.iterfind(".//{*}graph")
        for edge in graph.iterfind("{*}edge")
    ]
    if arcs:
        directed = any(is_one_way for _, _, is_one_way, _ in arcs)
    made = networkx.MultiDiGraph() if directed else networkx.MultiGraph()
    made.graph.update(keys.values(graphs[0], "graph"))
    nodes = root.iterfind(".//{*}node")
    made.add_nodes_from((_required(node, "id"), keys.values(node, "node")) for node in nodes)
    for source, target, is_one_way, values in arcs:
        made.add_edges_from([(source, target, values)])
        if directed and not is_one_way and source != target:
            made.add_edges_from([(target, source, values)])
    return made


def _arc(edge: Element, default: bool) -> tuple[str, str, bool]:
    """An edge's ends, and whether it is one-way."""
    source, target = _required(edge, "source"), _required(edge, "target")
    is_one_way = _direction(edge, "directed", default)
    # yEd calls every graph directed, and shows the direction only by its arrowheads.
    arrows = edge.find(".//{*}Arrows")
    if arrows is None or not is_one_way:
        return source, target, is_one_way
    is_back, is_forth = (arrows.get(end, "none") != "none" for end in ("source", "target"))
    if is_back and not is_forth:
        return target, source, True
    return source, target, is_forth and not is_back


def _direction(element: Element, attribute: str, default: bool) -> bool:
    value = element.get(attribute)
    if value is not None and value.lower() not in _IS_DIRECTED:
        raise InputError(f"{attribute}={quoted(value)} is no direction")
    return default if value is None else _IS_DIRECTED[value.lower()]


def _required(element: Element, attribute: str) -> str:
    if attribute not in element.attrib:
        raise InputError(f"a node or an edge has no {attribute}")
    return element.attrib[attribute]


class _Keys:
    """The names and defaults of the attributes that a file declares."""

    def __init__(self, root: Element) -> None:
        self._keys = {key.get("id", ""): key for key in root.iterfind("{*}key")}
        self._defaults = {
            kind: {
                self._name(key_id): self._value(key_id, default)
                for key_id, key in self._keys.items()
                if key.get("for", "all") in (kind, "all")
                if (default := key.findtext("{*}default", "").strip())
            }
            for kind in ("graph", "node", "edge")
        }

    def values(self, element: Element, kind: str) -> dict[str, Any]:
        values = dict(self._defaults[kind])
        # Gephi and others also write attributes on the element itself.
        values |= {key: element.attrib[key] for key in ("weight", "label") if key in element.attrib}
        for data in element.iterfind("{*}data"):
            key_id = data.get("key", "")
            if len(data):  # These are yEd's graphics, with the text that is drawn.
                label = data.findtext(f".//{{*}}{kind.title()}Label", "").strip()
                values |= {"label": label} if label else {}
            elif text := (data.text or "").strip():
                values[self._name(key_id)] = self._value(key_id, text)
        return values

    def _name(self, key_id: str) -> str:
        return self._keys[key_id].get("attr.name", key_id) if key_id in self._keys else key_id

    def _value(self, key_id: str, text: str) -> str | bool:
        is_flag = key_id in self._keys and self._keys[key_id].get("attr.type") == "boolean"
        return text.lower() in ("true", "1") if is_flag else text
