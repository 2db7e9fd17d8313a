"""Many rows, kept as an array for each column, so that no step costs a Python call for each row."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, SupportsIndex

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from harness.results.rows import CELL_COLUMNS, ROW_COLUMNS, SCHEMA, Row, values_of

_TYPES = {field.name: field.type for field in ROW_COLUMNS}
# Other numbers and flags are floats, so that a missing one can be NaN. A missing text is None.
_ITEMS: dict[str, type] = {
    name: object if kind == pa.string() else np.int64 if name in ("instance", "content") else float
    for name, kind in _TYPES.items()
}


class Rows:
    """Iterating gives each `Row`, and `column` gives one field of them all."""

    def __init__(self, columns: Mapping[str, NDArray[Any]], picked: Any = None) -> None:
        self._columns, self._picked = columns, picked

    @staticmethod
    def new(count: int, values: Mapping[str, Any]) -> "Rows":
        """A field may be left out, or have one value for all the rows, or a value for each."""
        columns: dict[str, NDArray[Any]] = {
            name: np.empty(count, item) for name, item in _ITEMS.items()
        }
        for name, column in columns.items():
            column[:] = values.get(name)
        return Rows(columns)

    @staticmethod
    def of(pieces: Iterable["Rows | Row"]) -> "Rows":
        """All these rows. The single ones come first."""
        blocks: list[Rows] = []
        singles = []
        for piece in pieces:
            blocks.append(piece) if isinstance(piece, Rows) else singles.append(values_of(piece))
        if singles or not blocks:
            values = dict(zip(_ITEMS, zip(*singles, strict=True), strict=False))
            blocks.insert(0, Rows.new(len(singles), values or dict.fromkeys(_ITEMS, ())))
        if len(blocks) == 1:
            return blocks[0]
        return Rows({at: np.concatenate([each.column(at) for each in blocks]) for at in _ITEMS})

    @staticmethod
    def read(table: pa.Table) -> "Rows":
        return Rows.new(len(table), {name: table[name].to_pylist() for name in _ITEMS})

    def __len__(self) -> int:
        return len(self._columns["instance"] if self._picked is None else self._picked)

    def __iter__(self) -> Iterator[Row]:
        return map(Row, *map(self.values, _ITEMS))

    def __getitem__(self, place: SupportsIndex) -> Row:
        return next(iter(self.where([place])))

    def where(self, picked: Any) -> "Rows":
        """The rows that a mask or a list of places picks. Nothing is copied."""
        places = np.arange(len(self)) if self._picked is None else self._picked
        return Rows(self._columns, places[picked])

    def with_values(self, **values: Any) -> "Rows":
        """The same rows, with one new value in all of each of these columns."""
        count = len(self._columns["instance"])
        new: dict[str, Any] = {
            name: np.full(count, value, _ITEMS[name]) for name, value in values.items()
        }
        return Rows({**self._columns, **new}, self._picked)

    def with_status(self, *statuses: str) -> "Rows":
        column = self.column("status")
        return self.where(np.any([column == str(status) for status in statuses], axis=0))

    def column(self, name: str) -> NDArray[Any]:
        return self._columns[name] if self._picked is None else self._columns[name][self._picked]

    def known(self, name: str) -> NDArray[Any]:
        """A column of numbers, without those that are missing."""
        column = self.column(name)
        return column[~np.isnan(column)]

    def total(self, name: str) -> float | None:
        known = self.known(name)
        return known.sum().item() if len(known) else None

    def counts(self, name: str) -> Counter[str]:
        """How often each text appears in a column."""
        counts = Counter(self.column(name).tolist())
        del counts[None]
        return counts

    def values(self, name: str) -> list[Any]:
        """A column as the values that a `Row` has."""
        column = self.column(name)
        if _ITEMS[name] is float:
            is_known, values = ~np.isnan(column), np.full(len(column), None)
            values[is_known] = column[is_known].astype(_NUMBERS[_TYPES[name]])
            return list(values.tolist())
        return list(column.tolist())

    def as_table(self, constants: Mapping[str, Any]) -> pa.Table:
        """With the columns that describe the cell. Their texts are dictionary-encoded."""
        arrays = {name: _as_array(self.column(name), kind) for name, kind in _TYPES.items()}
        firsts = _as_array(np.zeros(len(self), np.int32), pa.int32())
        for field in CELL_COLUMNS:
            value, is_text = constants[field.name], field.type == pa.string()
            once = _as_array(np.array([value], object if is_text else float), field.type)
            if is_text:
                places = pa.nulls(len(self), pa.int32()) if value is None else firsts
                arrays[field.name] = pa.DictionaryArray.from_arrays(
                    places, once[: value is not None]
                )
            else:
                arrays[field.name] = pa.repeat(once[0], len(self))
        return pa.Table.from_arrays([arrays[name] for name in SCHEMA.names], SCHEMA.names)


_NUMBERS = {pa.int64(): np.int64, pa.int32(): np.int32, pa.float64(): float, pa.bool_(): bool}


def _as_array(column: NDArray[Any], kind: pa.DataType) -> pa.Array:
    """What `pa.array` gives, without its import of pandas, which takes a third of a short run."""
    if kind == pa.string():
        return _as_texts(column.tolist())
    is_known = ~np.isnan(column)
    values = np.where(is_known, column, 0).astype(_NUMBERS[kind], copy=False)
    return _from_buffers(kind, is_known, _bits(values) if kind == pa.bool_() else values)


def _as_texts(texts: Sequence[str | None]) -> pa.Array:
    if len(texts) > 1 and texts[0] == texts[-1] and texts.count(texts[0]) == len(texts):
        return pa.repeat(_as_texts(texts[:1])[0], len(texts))
    encoded = [text.encode(errors="replace") if text else b"" for text in texts]
    ends = np.cumsum([0, *map(len, encoded)], dtype=np.int32)
    is_known = np.array([text is not None for text in texts], bool)
    return _from_buffers(pa.string(), is_known, ends, b"".join(encoded))


def _from_buffers(kind: pa.DataType, is_known: NDArray[Any], *buffers: Any) -> pa.Array:
    given = [pa.py_buffer(each) for each in (_bits(is_known), *buffers)]
    return pa.Array.from_buffers(kind, len(is_known), given)


def _bits(flags: NDArray[Any]) -> NDArray[Any]:
    return np.packbits(flags, bitorder="little")
