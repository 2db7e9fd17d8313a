"""Room for a search to grow in.

Columns are reserved generously, since memory that is never written costs nothing. So a limit is
held against the bytes that a search has used, and a large column is never copied.
"""

import numpy as np

from harness.compiler import Array

FIRST_LENGTH = 1 << 14
MOST_NODES = (1 << 31) - 1  # nodes point to each other with 32 bits
_GROWTH = 16


def state_array(words: int, length: int = FIRST_LENGTH) -> Array:
    return np.empty((length, words), np.int64)


def bytes_in(used: int, *arrays: Array) -> int:
    """The bytes in the first `used` items of each column."""
    return int(used) * sum(array.strides[0] for array in arrays)


def extended(needed: int, limit: float, *arrays: Array) -> tuple[Array, ...]:
    """Columns of one length, made longer if they are shorter than `needed`.

    Raises MemoryError if `needed` items of each are more than `limit` bytes.
    """
    length = len(arrays[0])
    if needed <= length:
        return arrays
    most = int(min(limit / bytes_in(1, *arrays), MOST_NODES))
    if needed > most:
        raise MemoryError
    longer = needed * _GROWTH if needed * _GROWTH**2 < most else most
    copies = tuple(np.empty((longer, *array.shape[1:]), array.dtype) for array in arrays)
    for copy, array in zip(copies, arrays, strict=True):
        copy[:length] = array
    return copies
