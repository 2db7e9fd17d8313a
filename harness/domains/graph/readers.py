"""Graphs and their heuristic tables from files, with the format told by the name."""

import io
import warnings
from pathlib import Path

from harness.domains.graph.dimacs import read_dimacs
from harness.domains.graph.edge_tables import read_edge_table
from harness.domains.graph.edges import EdgeList, from_networkx
from harness.domains.graph.heuristic_tables import read_heuristic_table
from harness.errors import InputError
from harness.formats.files import file_error, plain_name, read_bytes

__all__ = ["read_graph", "read_heuristic_table"]


def read_graph(path: Path, directed: bool | None = None, cost: str | None = None) -> EdgeList:
    """The graph in a file. `cost` names the column or attribute that holds the costs."""
    match plain_name(path).suffix:
        case ".gr":
            if cost is not None:
                raise file_error(path, "DIMACS arcs have only one cost: drop instances.cost")
            graph = read_dimacs(path)
        case ".co":
            raise file_error(path, "this holds only coordinates: give the .gr file beside it")
        case ".graphml" | ".xml":
            graph = _read_graphml(path, cost)
        case _:
            graph = read_edge_table(path, bool(directed), cost)
    if directed not in (None, graph.directed):
        kind = "directed" if graph.directed else "undirected"
        raise file_error(path, f"the file says that its graph is {kind}: drop instances.directed")
    return graph


def _read_graphml(path: Path, cost: str | None) -> EdgeList:
    import networkx

    content = io.BytesIO(read_bytes(path))
    try:
        with warnings.catch_warnings(action="ignore"):
            graph = networkx.read_graphml(content, force_multigraph=True)
    except Exception as error:  # NetworkX lets out whatever a malformed file happens to raise
        raise file_error(path, f"not valid GraphML: {error}") from None
    if not graph:
        raise file_error(path, "the graph has no nodes")
    try:
        return from_networkx(graph, cost)
    except InputError as error:
        raise file_error(path, error) from None
