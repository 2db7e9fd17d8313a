"""Room for a search to grow in.

Columns are reserved generously, since memory that is never written costs nothing. So a limit is
held against the bytes that a search has used, and a large column is never copied.
"""

import numpy as np

from harness.compiler import Column

FIRST_LENGTH = 1 << 14
MOST_NODES = (1 << 31) - 1  # nodes point to each other with 32 bits
_GROWTH = 16


def state_column(words: int, length: int = FIRST_LENGTH) -> Column:
    return np.empty((length, words), np.int64)


def bytes_in(used: int, *columns: Column) -> int:
    """The bytes in the first `used` items of each column."""
    return int(used) * sum(column.strides[0] for column in columns)


def extended(needed: int, limit: float, *columns: Column) -> tuple[Column, ...]:
    """Columns of one length, made longer if they are shorter than `needed`.

    Raises MemoryError if `needed` items of each are more than `limit` bytes.
    """
    length = len(columns[0])
    if needed <= length:
        return columns
    most = int(min(limit / bytes_in(1, *columns), MOST_NODES))
    if needed > most:
        raise MemoryError
    longer = needed * _GROWTH if needed * _GROWTH**2 < most else most
    copies = tuple(np.empty((longer, *column.shape[1:]), column.dtype) for column in columns)
    for copy, column in zip(copies, columns, strict=True):
        copy[:length] = column
    return copies
