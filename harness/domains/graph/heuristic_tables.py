"""A heuristic given as a table of `node,h`."""

from collections.abc import Hashable, Sequence
from pathlib import Path

import numpy as np

from harness.formats.files import file_error, quoted
from harness.formats.headers import table_in
from harness.formats.numerals import is_number
from harness.formats.spreadsheet import Sheet, plain_spelling, read_sheet

_NODE_HEADINGS = ("node", "vertex", "state", "city", "name", "id")
_VALUE_HEADINGS = ("h", "h(n)", "heuristic", "estimate", "value")


def read_heuristic_table(
    path: Path, names: Sequence[Hashable], allow_negative: bool = False
) -> np.ndarray:
    """Every node's h, by its index in `names`."""
    table = table_in(read_sheet(path), _is_header)
    index = {plain_spelling(str(name)): at for at, name in enumerate(names)}
    node_column, value_column = _columns(table)
    nodes, values = table.column(node_column, "node"), table.numbers(value_column, "h").tolist()
    given: dict[int, float] = {}
    for row, (node, h) in enumerate(zip(nodes, values, strict=True)):
        if node not in index:
            raise table.error(row, f"the graph has no node {quoted(node)}")
        if np.isnan(h):
            raise table.error(row, f"the h of {quoted(node)} is NaN")
        if h < 0 and not allow_negative:
            cause = f"the h of {quoted(node)} is negative: heuristic.clip=true makes it 0"
            raise table.error(row, cause)
        if (earlier := given.setdefault(index[node], h)) != h:
            raise table.error(row, f"the h of {quoted(node)} is {h:g} here but {earlier:g} above")
    if missing := len(names) - len(given):
        first = next(name for at, name in enumerate(names) if at not in given)
        others = f" and {missing - 1:,} more" if missing > 1 else ""
        raise file_error(path, f"there is no h for the node {quoted(first)}{others}")
    return np.array([given[at] for at in range(len(names))])


def _is_header(cells: Sequence[str]) -> bool:
    headings = {cell.casefold() for cell in cells}
    return not (headings.isdisjoint(_NODE_HEADINGS) or headings.isdisjoint(_VALUE_HEADINGS))


def _columns(table: Sheet) -> tuple[int, int]:
    """The columns of the node and of h: by their headings, else by what is left."""
    node, value = table.find_column(_NODE_HEADINGS), table.find_column(_VALUE_HEADINGS)
    others = [column for column in table.filled_columns() if column not in (node, value)]
    first_row = table.rows[0]
    numeric = [at for at in others if at < len(first_row) and is_number(first_row[at])]
    if node is None and others:
        node = next((column for column in others if column not in numeric), others[0])
        others.remove(node)
    if value is None:
        candidates = [column for column in others if column in numeric] or others
        value = candidates[0] if len(candidates) == 1 else None
    if node is None or value is None:
        raise table.error(0, "expected two columns, or a header that names 'node' and 'h'")
    return node, value
