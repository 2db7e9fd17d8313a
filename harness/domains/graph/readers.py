"""Graphs and their heuristic tables from files, in the given format or by their names."""

import re
from pathlib import Path
from typing import Literal

from harness.domains.graph import edges
from harness.domains.graph.edges import EdgeList
from harness.domains.graph.formats.dimacs import read_dimacs
from harness.domains.graph.formats.edge_tables import read_edge_table
from harness.domains.graph.formats.matrices import is_matrix, read_matrix
from harness.domains.graph.heuristic_tables import read_heuristic_table
from harness.formats.files import count_lines, file_error, plain_name, read_text
from harness.formats.spreadsheet import parse_sheet
from harness.machine import MB, usable_memory

__all__ = ["GraphFormat", "format_of", "read_graph", "read_heuristic_table"]

GraphFormat = Literal["auto", "edges", "matrix", "dimacs", "graphml", "gml", "json"]

_BY_SUFFIX: dict[str, GraphFormat] = {
    ".gr": "dimacs",
    ".graphml": "graphml",
    ".xml": "graphml",
    ".gml": "gml",
    ".json": "json",
}
_LEAST_BYTES_PER_ROW = 100  # to read an edge list and to build its graph
_SAMPLED_CHARACTERS = 10_000
_NETWORKX_ROW = re.compile(r"^[^#{\n]+[\s,;]\{('.*)?\} *$", re.MULTILINE)
_CONVERT = "which is not read: save the graph as an edge list or as GraphML"
# What the top of a file shows it to be, if it is no table. Each would be misread as edges.
_OTHER_FORMATS = {
    r"^p\s+aux\s+sp\s+co\b": "DIMACS coordinates: give the .gr file beside it",
    r"^p\s+aux\s+sp\b": "DIMACS queries: give the .gr file, instances.start and instances.goal",
    r"^p\s+sp\s+\d+\s+\d": "DIMACS: give instances.format=dimacs",
    r"^p\s+[a-z]+\s+\d+\s+\d": f"a DIMACS problem other than shortest paths, {_CONVERT}",
    r"<graphml\b": "GraphML: give instances.format=graphml",
    r"\A\s*<[?!a-z][^,;\t\n]*>": f"XML or HTML, {_CONVERT}",
    r"^\s*graph\s*\[\s*(node|directed|multigraph|\w+\s+\S+$)": "GML: give instances.format=gml",
    r"^\s*(strict\s+)?(di)?graph\b[^{\n]*\s*\{": f"Graphviz's DOT, {_CONVERT}",
    r'\A\s*(\{\s*"|\[\s*[\[{])': "JSON: give instances.format=json",
    r"\A\s*(\w+\s*=\s*)?[\[{]\s*['(\n]": "Python's notation: save it as a .json file",
    r"^\*vertices\b": f"Pajek's format, {_CONVERT}",
    r"\A%%MatrixMarket": f"Matrix Market's format, {_CONVERT}",
    r"^(NODE_COORD|EDGE_WEIGHT)_SECTION": f"TSPLIB's format, {_CONVERT}",
    r"^[#%]\W*(nodes|vertices)\b.*\n([^#%\n].*\n)+\n*[#%]\W*(edges|arcs|links)\b": (
        "a table of nodes and then one of edges: keep only the edges in the file"
    ),
    r"\A\s*type\s+octile": "a map: give instances=grid",
    r"\A\s*version\s+1": "a scenario: give instances=grid",
    r"\A\s*(\d+ [^\n]+\n)+#\n\d+ \d": f"the Trivial Graph Format, {_CONVERT}",
    r"^[^\s:#%,;]+ ?:( .*)?\n[^\s:#%,;]+ ?:( .*)?\s*\Z": f"an adjacency list, {_CONVERT}",
    r"^[^\s#%]+ +(--|<?->|\u2192) +\S+.*\s*\Z": f"a list of arrows, {_CONVERT}",
}


def format_of(path: Path, given: GraphFormat) -> GraphFormat:
    """It stays `auto` for a table, which may be an edge list or a matrix."""
    return _BY_SUFFIX.get(plain_name(path).suffix, given) if given == "auto" else given


def read_graph(
    path: Path, directed: bool | None = None, cost: str | None = None, form: GraphFormat = "auto"
) -> EdgeList:
    """The graph in a file. `cost` names the column or attribute that holds the costs."""
    form = format_of(path, form)
    if form == "dimacs":
        _refuse_cost(path, cost)
        graph = read_dimacs(path)
    elif form in ("graphml", "gml", "json"):
        graph = _read_attributed(path, form, directed, cost)
    else:
        graph = _read_table(path, form, directed, cost)
    if directed not in (None, graph.directed):
        kind = "directed" if graph.directed else "undirected"
        raise file_error(path, f"the file says that its graph is {kind}: drop instances.directed")
    return graph


def _read_table(path: Path, form: GraphFormat, directed: bool | None, cost: str | None) -> EdgeList:
    _check_length(path)
    text = read_text(path)
    top = text[:_SAMPLED_CHARACTERS]
    for pattern, cause in _OTHER_FORMATS.items() if form == "auto" else ():
        if re.search(pattern, top, re.MULTILINE | re.IGNORECASE):
            raise file_error(path, f"this is {cause}")
    if form != "matrix" and _NETWORKX_ROW.match(re.sub(r"\A(#.*\n|\s)+", "", top)):
        return _read_attributed(path, "networkx", directed, cost)
    sheet = parse_sheet(path, text)
    del text
    if form == "matrix" or (form == "auto" and is_matrix(sheet)):
        _refuse_cost(path, cost)
        return read_matrix(sheet, directed)
    return read_edge_table(sheet, directed, cost, is_certain=form == "edges")


def _read_attributed(path: Path, form: str, directed: bool | None, cost: str | None) -> EdgeList:
    from harness.domains.graph.formats.attributed import read_attributed  # NetworkX loads slowly.

    return read_attributed(path, form, directed, cost)


def _check_length(path: Path) -> None:
    """Refuse a table that is too long, before any of it is held in memory."""
    lines, memory = count_lines(path, edges.MAX_ARCS + 1), usable_memory()
    if lines > edges.MAX_ARCS + 1:
        raise file_error(path, f"its lines are over the limit of {edges.MAX_ARCS:,} arcs")
    if lines * _LEAST_BYTES_PER_ROW > memory:
        needed = f"its {lines:,} lines need at least {lines * _LEAST_BYTES_PER_ROW / MB:,.0f} MB"
        raise file_error(path, f"{needed} of memory, and only {memory / MB:,.0f} MB are free")


def _refuse_cost(path: Path, cost: str | None) -> None:
    if cost is not None:
        raise file_error(path, "the arcs of this format have only one cost: drop instances.cost")
