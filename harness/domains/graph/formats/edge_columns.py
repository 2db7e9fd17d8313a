"""Which columns of an edge list hold the ends, the cost and the direction."""

import re
from collections.abc import Sequence
from itertools import combinations

import numpy as np

from harness.domains.graph.cost_names import COST_WORDS, UNIT_COSTS, cost_among
from harness.errors import InputError, unknown
from harness.formats.files import file_error, quoted
from harness.formats.headers import heading_words
from harness.formats.spreadsheet import Sheet

_SOURCE_WORDS = {"source", "src", "from", "origin", "start", "起点"}
_TARGET_WORDS = {"target", "dst", "dest", "destination", "to", "end", "终点"}
_PAIR_ENDINGS = {("a", "b"), ("1", "2"), ("u", "v"), ("i", "j")}
_NODE_WORDS = {"node", "vertex", "city", "origin", "src", "起点", "u"}

_YES_OR_NO = dict.fromkeys(("true", "yes", "y", "t", "1", "1.0"), True) | dict.fromkeys(
    ("false", "no", "n", "f", "0", "0.0", ""), False
)
_IS_ONE_WAY = {"directed": True, "oneway": True} | dict.fromkeys(
    ("undirected", "twoway", "both", "bidirectional", "mutual"), False
)


def is_header(cells: Sequence[str]) -> bool:
    words = set(heading_words(" ".join(cells)))
    is_plain = {"source", "target"} <= words or {"from", "to"} <= words or words & COST_WORDS
    return bool(is_plain) and _named_ends(cells) is not None


def may_be_header(cells: Sequence[str]) -> bool:
    """Headings such as `node1,node2`, which could also be an edge."""
    return bool(_NODE_WORDS.intersection(heading_words(cells[0])) and _named_ends(cells))


def end_columns(table: Sheet) -> tuple[int, int]:
    """The columns that are headed as the ends, or else the first two not headed otherwise."""
    if named := _named_ends(table.header):
        return named
    columns = [
        column
        for column in table.filled_columns()
        if not table.header or table.header[column].casefold() not in {*COST_WORDS, "id", "index"}
    ]
    if len(columns) < 2:
        raise table.error(0, "expected a column of sources and a column of targets")
    return columns[0], columns[1]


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
        is_pair = one and other and (one[-1], other[-1]) in _PAIR_ENDINGS
        if is_pair and one[:-1] == other[:-1] and one != ["1"]:
            return first, second
    return None


def cost_column(table: Sheet, others: Sequence[int], wanted: str | None) -> int | None:
    """The column that is `wanted`, or else the one of the `others` that must be the cost."""
    column = table.find_column([wanted.casefold() if wanted else "cost"])
    if column is not None or wanted == UNIT_COSTS:
        return column
    if wanted and not table.header:
        raise file_error(table.path, f"there is no header, so no column {quoted(wanted)}")
    if wanted:
        raise file_error(table.path, unknown("column", wanted, filter(None, table.header)))
    if not table.header:
        return others[0] if others else None
    headings = [table.header[column] for column in others]

    def has_digits(heading: str) -> bool:
        pieces = table.rows.packed_column(others[headings.index(heading)])
        return any(re.search(r"\d", piece) for piece in pieces)

    try:
        found = cost_among(headings, has_digits)
    except InputError as error:
        raise file_error(table.path, error) from None
    return None if found is None else others[headings.index(found)]


def direction_column(table: Sheet, others: Sequence[int]) -> int | None:
    """The column that says which edges are one-way, such as `oneway`, or Gephi's `Type`."""
    for column in others if table.header else ():
        heading = _squeezed(table.header[column])
        first = _squeezed(next(iter(table.rows.column(column))))
        is_named = heading in (*_IS_ONE_WAY, "direction", "reversecost")
        if is_named or first in ("directed", "undirected", "oneway", "twoway"):
            return column
    return None


def one_way_rows(table: Sheet, column: int) -> np.ndarray:
    heading, cells = table.header[column], table.rows.column(column)
    meanings = dict(_IS_ONE_WAY)
    if (if_yes := _IS_ONE_WAY.get(_squeezed(heading))) is not None:
        meanings |= {answer: is_yes == if_yes for answer, is_yes in _YES_OR_NO.items()}
    is_one_way = {cell: meanings.get(_squeezed(cell)) for cell in set(cells)}
    if None in is_one_way.values():
        row, cell = next(each for each in enumerate(cells) if is_one_way[each[1]] is None)
        cause = (
            f"{quoted(cell)} under {quoted(heading)} does not say whether the edge is one-way: "
            "write 'directed' or 'undirected', or rename the column to have it ignored"
        )
        raise table.error(row, cause)
    return np.fromiter(map(is_one_way.__getitem__, cells), bool, len(cells))


def _squeezed(text: str) -> str:
    """The text in small letters and as one word, so that `is_one_way` becomes `oneway`."""
    return re.sub(r"^is|[ _?]|(?<=\w)-", "", text.casefold())
