"""Edge lists with a row an edge, and columns parted by commas, semicolons, tabs or spaces."""

import re
from dataclasses import replace
from functools import partial
from itertools import chain, compress, repeat

import numpy as np

from harness.domains.graph.edges import NO_COSTS, EdgeList, check_costs, check_size
from harness.domains.graph.formats import edge_columns as columns
from harness.formats.files import file_error, quoted
from harness.formats.headers import heading_words, is_apart, table_in
from harness.formats.numerals import is_number
from harness.formats.spreadsheet import SAMPLED_ROWS, Sheet

_USUAL_LETTERS = (["x", "y"], ["i", "j"], ["s", "t"])
_CURE = "add a header such as source,target,cost, or give instances.format=edges"


def read_edge_table(
    sheet: Sheet, directed: bool | None, cost: str | None, is_certain: bool
) -> EdgeList:
    """`is_certain` means that the user has said that each row is an edge."""
    from harness.domains.graph.formats.edge_arrays import costs_in, numbered_ends  # loads slowly

    table = _table(sheet, is_certain)
    source, target = columns.end_columns(table)
    others = [column for column in table.filled_columns() if column not in (source, target)]
    if not table.header and len(others) > 1:
        cause = "there are over 3 columns: add a header such as source,target,cost"
        raise table.error(0, f"{cause}, or give instances.format=matrix")
    names, sources, targets = numbered_ends(table, source, target)
    check_size(len(names), len(sources), partial(file_error, table.path))

    direction = columns.direction_column(table, others)
    column = columns.cost_column(table, [at for at in others if at != direction], cost)
    costs = np.ones(len(sources)) if column is None else costs_in(table, column)
    check_costs(costs, table.error)
    remarks = _remarks(table, (source, target), column, skipped=len(sheet.rows) - len(table.rows))
    edges = EdgeList(names, sources, targets, costs, bool(directed), remarks=remarks)
    if not is_certain:
        _check_spellings(table, names)
        _check_every_row_is_an_edge(table, (source, target), edges)
    if direction is None or directed is False:
        return edges
    return _with_directions(edges, columns.one_way_rows(table, direction), table.header[direction])


def _table(sheet: Sheet, is_certain: bool) -> Sheet:
    if not is_certain and _has_pandas_header(sheet):
        return sheet.under_header(0)
    table = table_in(sheet, columns.is_header, columns.may_be_header)
    first, edges = table.rows[0], table.rows_from(1)
    if table.header or not edges.rows or first[1:] != (str(len(edges.rows)),):
        return table
    # Programming contests write the counts of nodes and edges on the first line.
    if edges.usual_width() > 2:
        return edges
    if not is_certain and first[0] == str(len(set(chain.from_iterable(edges.rows)))):
        cause = "this is an edge, or the counts of nodes and edges: delete it, or add a header"
        raise table.error(0, cause)
    return table


def _has_pandas_header(sheet: Sheet) -> bool:
    """Whether the first row is the `0,1,2` that pandas writes over columns without names."""
    first, below = sheet.rows[0], sheet.rows[1 : SAMPLED_ROWS + 1]
    numbers = first if first[0] else first[1:]
    if numbers not in (("0", "1"), ("0", "1", "2")) or not below:
        return False
    if sheet.rows[1:].width() > len(first) or any(len(row) != len(first) for row in below):
        return False
    if not first[0]:
        return all(row[0] for row in below)  # The first column is the index.
    if any(row[:2] == first[:2] and row != first for row in below):
        raise sheet.error(0, f"this is an edge, or it numbers the columns: delete it, {_CURE}")
    return not any(is_number(name) for row in below for name in row[:2])


def _check_every_row_is_an_edge(table: Sheet, ends: tuple[int, int], edges: EdgeList) -> None:
    """Refuse a header or a table of nodes that would otherwise be taken for edges."""
    first = [table.rows[0][end] for end in ends]
    if table.header:
        headings = [table.header[end] for end in ends]
        if all(table.rows.holds(end, [table.header[end]]) for end in ends):
            for row, cells in enumerate(table.rows):
                if [cells[end] for end in ends] == headings and not is_number(cells[-1]):
                    raise table.error(row, "this row repeats the header: delete it")
        names = [table.rows.column(end) for end in ends]
        is_letters = all(len(heading) == 1 for heading in headings)
        is_remark = len(heading_words(table.header[-1])) > 1 and len(table.header) == 3
        if is_letters and is_remark and any(each in name for each in headings for name in names):
            cause = f"the header names a node, so {quoted(table.header[-1])} may be a mistyped cost"
            raise file_error(table.path, f"{cause}: correct it, or head the ends source and target")
        if columns.is_header(table.header):
            return
    elif len(table.filled_columns()) == 2 and len(table.rows) > 1:
        are_words = all(re.fullmatch(r"\D{2,}", name) for name in first)
        if (are_words or first in _USUAL_LETTERS) and is_apart(table, 0):
            cause = f"{quoted(first[0])} and {quoted(first[1])} are in no other row"
            raise table.error(0, f"{cause}, so this may be a header: delete it, {_CURE}")
    # In a table of nodes, the second column is a coordinate or an h, and so it is never a source.
    top = table.rows[:SAMPLED_ROWS]
    for row in (0, len(table.rows) - 1):
        name, value = (table.rows[row][end] for end in ends)
        is_unlike = not is_number(name) or (name.isdecimal() and not value.isdecimal())
        if is_number(value) and is_unlike:
            sources = chain(top.column(ends[0]), table.rows[-SAMPLED_ROWS:].column(ends[0]))
            is_like_value = str.isdecimal if value.isdecimal() else _is_signed_or_fraction
            if not any(map(is_like_value, sources)):
                cause = (
                    f"{quoted(value)} looks like a coordinate or h of {quoted(name)}, not a node"
                )
                raise table.error(row, f"{cause}: keep only the edges in the file, or {_CURE}")
    if count := _rows_that_list_the_nodes(table, edges):
        cause = f"the {count} rows above this one look like a table of nodes"
        raise table.error(count, f"{cause}: keep only the edges in the file, or {_CURE}")


def _rows_that_list_the_nodes(table: Sheet, edges: EdgeList) -> int:
    """How many rows at the top are a table of nodes, whose whole numbers could pass for edges.

    Such rows start with each node once, and the rows below them join only those nodes. A ring of
    edges does that too, so there must also be a gap below them, or values that are no other node.
    """

    def marked(*ends: np.ndarray) -> np.ndarray:
        is_marked = np.zeros(len(edges.names), bool)
        for nodes in ends:
            is_marked[nodes] = True
        return is_marked

    sources, targets = edges.sources, edges.targets
    is_node = marked(sources)
    count = int(is_node.sum())
    if not 2 <= count < len(sources) or marked(sources[:count]).sum() < count:
        return 0
    is_joined = marked(sources[count:], targets[count:])
    values = [str(edges.names[node]) for node in targets[: min(count, SAMPLED_ROWS)]]
    if (is_joined & ~is_node).any() or not all(map(is_number, values)):
        return 0
    above, last, below = map(table.rows.line, range(count - 2, count + 1))
    has_gap = below - last > last - above
    strays = np.count_nonzero(~is_node[targets[:count]] | (targets[:count] == sources[:count]))
    # One such value is enough if the rows are numbered in order, and the edges reach them all.
    ids = [edges.names[node] for node in sources[:3]]
    is_typical = ids in (["0", "1", "2"], ["1", "2", "3"]) and is_joined.sum() == count
    return count if has_gap or strays > (0 if is_typical else count / 2 + 1) else 0


def _check_spellings(table: Sheet, names: list[str]) -> None:
    """Refuse `2` beside `2.0`, which pandas writes when it turns one column into floats."""
    floats = compress(names, map(str.endswith, names, repeat(".0")))
    wholes = {name[:-2] for name in floats if name[:-2].isdecimal()}
    for name in filter(wholes.__contains__, names if wholes else ()):
        cause = f"{quoted(name)} and {quoted(name + '.0')} may be one node: spell them alike"
        raise file_error(table.path, f"{cause}, or give instances.format=edges")


def _is_signed_or_fraction(name: str) -> bool:
    return is_number(name) and not name.isdecimal()


def _with_directions(edges: EdgeList, is_one_way: np.ndarray, heading: str) -> EdgeList:
    """A two-way row gains its reverse, unless the file lists that too, as OSMnx does."""
    remarks = (*edges.remarks, f"the column {quoted(heading)} says which edges are one-way")
    if not is_one_way.any() and not edges.directed:
        return replace(edges, remarks=remarks)
    size, sources, targets = len(edges.names), edges.sources, edges.targets
    is_listed = np.isin(targets * size + sources, (sources * size + targets)[~is_one_way])
    added = ~is_one_way & ~is_listed
    return replace(
        edges,
        sources=np.concatenate([sources, targets[added]]),
        targets=np.concatenate([targets, sources[added]]),
        costs=np.concatenate([edges.costs, edges.costs[added]]),
        directed=True,
        remarks=remarks,
    )


def _remarks(
    table: Sheet, ends: tuple[int, int], cost: int | None, skipped: int
) -> tuple[str, ...]:
    def named(column: int) -> str:
        return quoted(table.header[column]) if table.header else str(column + 1)

    return (
        f"edges go from column {named(ends[0])} to column {named(ends[1])}",
        NO_COSTS if cost is None else f"the cost is column {named(cost)}",
        *(
            [f"the edges start on line {table.rows.line(0)}"]
            if skipped > bool(table.header)
            else []
        ),
    )
