"""Edge lists with a row an edge, and columns parted by commas, semicolons, tabs or spaces."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from itertools import chain, combinations, count
from pathlib import Path

import numpy as np

from harness.domains.graph.edges import EdgeList, check_costs, check_size
from harness.errors import unknown
from harness.formats.files import file_error, quoted
from harness.formats.headers import heading_words, read_table
from harness.formats.spreadsheet import Sheet

_SOURCE_WORDS = {"source", "src", "from", "origin", "start", "起点"}
_TARGET_WORDS = {"target", "dst", "dest", "destination", "to", "end", "终点"}
_PAIR_ENDINGS = {("a", "b"), ("1", "2"), ("u", "v"), ("i", "j")}
_NODE_WORDS = {"node", "vertex", "city", "origin", "src", "起点"}
_COST_WORDS = {"cost", "weight", "length", "distance", "dist", "km", "miles", "距离", "权重"}
_LABEL_WORDS = {"id", "key", "index", "name", "label", "type", "note", "notes", "comment"}


def read_edge_table(path: Path, directed: bool, cost: str | None) -> EdgeList:
    table = _without_counts(read_table(path, _is_header, _may_be_header))
    source, target = _named_ends(table.header) or _first_ends(table)
    ends = table.column(source, "source"), table.column(target, "target")
    index: dict[str, int] = defaultdict(count().__next__)  # numbers each name when first met
    nodes = np.fromiter(
        map(index.__getitem__, chain.from_iterable(zip(*ends, strict=True))), np.int64
    )
    sources, targets = nodes[0::2].copy(), nodes[1::2].copy()
    check_size(len(index), len(sources), partial(file_error, path))

    others = [column for column in table.filled_columns() if column not in (source, target)]
    column = _usual_cost_column(table, others) if cost is None else _named_column(table, cost)
    costs = np.ones(len(sources)) if column is None else table.numbers(column, "cost")
    check_costs(costs, table.error)
    return EdgeList(list(index), sources, targets, costs, directed)


def _is_header(cells: Sequence[str]) -> bool:
    words = set(heading_words(" ".join(cells)))
    is_plain = {"source", "target"} <= words or {"from", "to"} <= words or words & _COST_WORDS
    return bool(is_plain) and _named_ends(cells) is not None


def _may_be_header(cells: Sequence[str]) -> bool:
    """Headings such as `node1,node2`, which could also be an edge."""
    return bool(_NODE_WORDS.intersection(heading_words(cells[0])) and _named_ends(cells))


def _without_counts(table: Sheet) -> Sheet:
    """Without a first line of `nodes edges`, as programming contests write."""
    first, edges = table.rows[0], table.rows_from(1)
    if table.header or not edges.rows or first[1:] != (str(len(edges.rows)),):
        return table
    if edges.usual_width() > 2:
        return edges
    if first[0] == str(len(set(chain.from_iterable(edges.rows)))):
        cause = "this is an edge, or the counts of nodes and edges: delete it, or add a header"
        raise table.error(0, cause)
    return table


def _named_ends(header: Sequence[str]) -> tuple[int, int] | None:
    """The columns headed like `From` and `To`, or like `city_a` and `city_b`."""
    words = [heading_words(heading) for heading in header[:100]]
    # The shortest heading is the node itself: `from` rather than `from_lat`.
    by_length = sorted(range(len(words)), key=lambda column: len(words[column]))
    source = next((at for at in by_length if _SOURCE_WORDS.intersection(words[at])), None)
    target = next((at for at in by_length if _TARGET_WORDS.intersection(words[at])), None)
    if source is not None and target is not None and source != target:
        return source, target
    for pair in combinations(range(len(words)), 2):
        first, second = sorted(pair, key=words.__getitem__)
        one, other = words[first], words[second]
        if one and other and one[:-1] == other[:-1] and (one[-1], other[-1]) in _PAIR_ENDINGS:
            return first, second
    return None


def _first_ends(table: Sheet) -> tuple[int, int]:
    """The first two columns that are not headed as something else."""
    columns = [
        column
        for column in table.filled_columns()
        if not table.header or table.header[column].casefold() not in {*_COST_WORDS, "id", "index"}
    ]
    if len(columns) < 2:
        raise table.error(0, "expected a column of sources and a column of targets")
    return columns[0], columns[1]


def _named_column(table: Sheet, name: str) -> int:
    if not table.header:
        raise file_error(table.path, f"there is no header, so no column {quoted(name)}")
    column = table.find_column([name.casefold()])
    if column is None:
        raise file_error(table.path, unknown("column", name, filter(None, table.header)))
    return column


def _usual_cost_column(table: Sheet, others: Sequence[int]) -> int | None:
    """The column headed as a cost, else the only one with numbers in it."""
    if not table.header:
        if len(others) > 1:
            raise table.error(
                0, "there are over 3 columns: add a header such as source,target,cost"
            )
        return others[0] if others else None
    if (column := table.find_column(["cost"])) is not None:
        return column
    words = {column: heading_words(heading) for column, heading in enumerate(table.header)}
    candidates = [column for column in words if _COST_WORDS.intersection(words[column])] or [
        column
        for column in others
        if not _LABEL_WORDS.intersection(words[column]) and _has_digits(table, column)
    ]
    if len(candidates) > 1:
        headings = " or ".join(quoted(table.header[column]) for column in candidates)
        raise file_error(table.path, f"the cost could be {headings}: say which with instances.cost")
    return candidates[0] if candidates else None


def _has_digits(table: Sheet, column: int) -> bool:
    return any(re.search(r"\d", row[column]) for row in table.rows if column < len(row))
