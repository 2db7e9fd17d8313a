"""A table's cells, held in little more memory than their text."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, compress
from typing import overload

import numpy as np

Cells = tuple[str, ...]
BETWEEN_CELLS = "\0"  # No text that is read holds this.


@dataclass(frozen=True, eq=False)
class Block:
    """Consecutive rows. Each column is one string, since a string for each cell takes 50 bytes."""

    columns: tuple[str, ...]
    lines: np.ndarray


def block_of(given: Iterable[Sequence[str]], lines: np.ndarray) -> Block:
    """From the given columns: the rows that hold anything, with their cells trimmed."""
    columns = list(map(_packed, given))
    while columns and len(columns[-1]) < len(lines):  # It holds only the marks between cells.
        columns.pop()
    if all(2 * BETWEEN_CELLS in BETWEEN_CELLS + packed + BETWEEN_CELLS for packed in columns):
        cells = [packed.split(BETWEEN_CELLS) for packed in columns]
        is_filled = list(map(any, zip(*cells, strict=True)))
        columns = [BETWEEN_CELLS.join(compress(column, is_filled)) for column in cells]
        lines = lines[np.flatnonzero(is_filled)]
    return Block(tuple(columns), lines)


def _packed(cells: Sequence[str]) -> str:
    """Most columns have no white space to trim, and one look at their text shows that."""
    text = BETWEEN_CELLS.join(cells)
    return text if text.split(maxsplit=1) == [text] else BETWEEN_CELLS.join(map(str.strip, cells))


@dataclass(frozen=True, eq=False)
class SheetRows(Sequence[Cells]):
    """A range of the rows in some blocks. A row has no empty cells at its end."""

    blocks: Sequence[Block]
    starts: Sequence[int]  # each block's first row, and then the number of rows
    span: range

    @classmethod
    def of(cls, blocks: Sequence[Block]) -> "SheetRows":
        starts = np.cumsum([0, *(len(block.lines) for block in blocks)]).tolist()
        return cls(blocks, starts, range(starts[-1]))

    def __len__(self) -> int:
        return len(self.span)

    @overload
    def __getitem__(self, at: int) -> Cells: ...
    @overload
    def __getitem__(self, at: slice) -> "SheetRows": ...
    def __getitem__(self, at: int | slice) -> "Cells | SheetRows":
        if isinstance(at, slice):
            return replace(self, span=self.span[at])
        block, row = self._place(at)
        return _unpacked(block)[row]

    def __iter__(self) -> Iterator[Cells]:
        return chain.from_iterable(_unpacked(block)[part] for block, part in self._parts())

    def line(self, at: int) -> int:
        block, row = self._place(at)
        return int(block.lines[row])

    def lines(self) -> list[int]:
        return [line for block, part in self._parts() for line in block.lines[part].tolist()]

    def width(self) -> int:
        """No row is wider than this."""
        return max((len(block.columns) for block, _ in self._parts()), default=0)

    def packed_column(self, index: int) -> Iterator[str]:
        """A column in pieces, each of which is some cells joined by `BETWEEN_CELLS`."""
        for block, part in self._parts():
            size = len(block.lines)
            has_column = index < len(block.columns)
            packed = block.columns[index] if has_column else BETWEEN_CELLS * (size - 1)
            is_whole = part.start == 0 and part.stop >= size
            yield packed if is_whole else BETWEEN_CELLS.join(packed.split(BETWEEN_CELLS)[part])

    def column(self, index: int) -> "Column":
        return Column(self, index)

    def holds(self, index: int, cells: Iterable[str]) -> bool:
        """Whether any of these cells is in the column."""
        wanted = [BETWEEN_CELLS + cell + BETWEEN_CELLS for cell in cells]
        if not wanted:
            return False
        pieces = (BETWEEN_CELLS + packed + BETWEEN_CELLS for packed in self.packed_column(index))
        return any(cell in piece for piece in pieces for cell in wanted)

    def _place(self, at: int) -> tuple[Block, int]:
        row = self.span[at]
        number = bisect_right(self.starts, row) - 1
        return self.blocks[number], row - self.starts[number]

    def _parts(self) -> Iterator[tuple[Block, slice]]:
        for block, start in zip(self.blocks, self.starts, strict=False):
            first, stop = max(self.span.start - start, 0), self.span.stop - start
            if first < min(stop, len(block.lines)):
                yield block, slice(first, stop)


@dataclass(frozen=True)
class Column:
    """One cell of each row. It can be gone through many times, and is never unpacked whole."""

    rows: SheetRows
    index: int

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[str]:
        pieces = self.rows.packed_column(self.index)
        return chain.from_iterable(packed.split(BETWEEN_CELLS) for packed in pieces)

    def __contains__(self, cell: object) -> bool:
        return self.rows.holds(self.index, [str(cell)])


@lru_cache(maxsize=1)
def _unpacked(block: Block) -> list[Cells]:
    columns = (packed.split(BETWEEN_CELLS) for packed in block.columns)
    return [row if row[-1] else _without_empty_end(row) for row in zip(*columns, strict=True)]


def _without_empty_end(cells: Cells) -> Cells:
    end = len(cells)
    while not cells[end - 1]:
        end -= 1
    return cells[:end]
