"""Turns the columns of an edge list into arrays. Arrow does so with no Python object for a cell."""

from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from harness.formats.rows import BETWEEN_CELLS
from harness.formats.spreadsheet import Sheet

_POOL = pa.system_memory_pool()  # Arrow's default pool would keep the memory that it has freed.


def numbered_ends(
    table: Sheet, source: int, target: int
) -> tuple[list[str], np.ndarray, np.ndarray]:
    """The names in the order in which they are first met, and each row's ends by their numbers."""
    for column, what in ((source, "source"), (target, "target")):
        table.column(column, what)  # This refuses an empty cell.
    pieces = zip(table.rows.packed_column(source), table.rows.packed_column(target), strict=True)
    chunks = [_interleaved(*pair) for pair in pieces]
    numbered = pc.dictionary_encode(pa.chunked_array(chunks), memory_pool=_POOL).chunks
    del chunks
    ends = np.empty((2, len(table.rows)), np.int64)
    row = 0
    for chunk in numbered:
        numbers = np.frombuffer(chunk.indices.buffers()[1], np.int32, len(chunk), 4 * chunk.offset)
        ends[:, row : row + len(chunk) // 2] = numbers.reshape(-1, 2).T
        row += len(chunk) // 2
    names = numbered[-1].dictionary
    del numbered, chunk, numbers
    _, offsets, characters = names.buffers()
    size = int(np.frombuffer(offsets, np.int32, len(names) + 1)[-1])
    return str(characters[: size - 1], "utf-8").split(BETWEEN_CELLS), ends[0], ends[1]


def costs_in(table: Sheet, column: int) -> np.ndarray:
    """Arrow reads plain numbers. The table itself reads all others, and explains what is wrong."""
    if table.delimiter != ";":  # There, a point may mark thousands.
        with suppress(pa.ArrowInvalid):
            pieces = (_texts(each, keeps_marks=False) for each in table.rows.packed_column(column))
            arrays = (pc.cast(each, pa.float64(), memory_pool=_POOL) for each in pieces)
            return np.concatenate([np.frombuffer(at.buffers()[1], float, len(at)) for at in arrays])
    return table.numbers(column, "cost")


def _interleaved(sources: str, targets: str) -> pa.Array:
    """Each source and then its target, from two packed columns."""
    names = _texts(sources + BETWEEN_CELLS + targets, keeps_marks=True)
    order = np.arange(len(names), dtype=np.int32).reshape(2, -1).T.ravel()
    indices = pa.Array.from_buffers(pa.int32(), len(order), [None, pa.py_buffer(order)])
    return pc.take(names, indices, memory_pool=_POOL)


def _texts(packed: str, keeps_marks: bool) -> pa.Array:
    """The cells of a packed column. `pa.array` is not used, because it would import pandas."""
    characters = (packed + BETWEEN_CELLS).encode()
    stops = np.flatnonzero(np.frombuffer(characters, np.uint8) == ord(BETWEEN_CELLS))
    ends = stops + 1 if keeps_marks else stops - np.arange(len(stops))
    characters = characters if keeps_marks else characters.replace(BETWEEN_CELLS.encode(), b"")
    offsets = np.concatenate([[0], ends]).astype(np.int32)
    return pa.StringArray.from_buffers(len(stops), pa.py_buffer(offsets), pa.py_buffer(characters))
