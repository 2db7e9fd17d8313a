"""Boards that note what a function compares them with.

Python never complains that `tile != "0"` or `board == GOAL` compares different types. It just
gives the same answer in every state, so only watching the comparison shows the mistake.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from numbers import Number
from typing import Any

import numpy as np

from harness.usercode.forms.boards import Convert, Numbers

_SEQUENCES = (tuple, list, str)


@dataclass
class Spy:
    """The notes on one function's calls with one form of board."""

    cells: int  # of a board of tiles, or else 0
    constants: dict[Any, set[int]] = field(default_factory=dict)  # and the tiles compared with each
    strangers: list[Any] = field(default_factory=list)  # compared with a tile, but never equal
    knows_blank: bool = False  # It compares tiles with the blank as this form has it.
    other_boards: list[Any] = field(default_factory=list)  # the same, for boards and rows
    compares_boards: bool = False  # with each other, as wholes
    splits: set[bool] = field(default_factory=set)  # whether each split of text gave the tiles

    @property
    def misfit(self) -> str | None:
        """What shows that the function was written for another form."""
        if self.splits == {False}:
            return "splits the board at a separator that it does not have"
        if self.strangers and not self.knows_blank:
            return f"compares a tile with {self.strangers[0]!r}, which is never equal"
        if (blank := self._other_blank()) is not None:
            return f"takes {blank!r} for the blank, which is 0"
        if self.other_boards:
            return (
                f"compares the board or a row with {self.other_boards[0]!r}, which is never equal"
            )
        return None

    def _other_blank(self) -> Any:
        """A constant that every tile is compared with, as if it were the blank."""
        if not self.knows_blank:
            for constant, tiles in self.constants.items():
                is_a_tile = constant in range(self.cells) or len(self.constants) > 1
                is_stranger = isinstance(constant, int) and constant not in range(self.cells)
                if len(tiles) == self.cells and (is_stranger or not is_a_tile):
                    return constant
        return None

    def compared(self, tile: int, constant: Any, is_blank: bool) -> None:
        self.knows_blank |= is_blank
        self.constants.setdefault(constant, set()).add(tile)

    def watching(self, form: str, convert: Convert | None) -> Convert:
        def watched(state: Numbers) -> Any:
            if form == "node" and convert:
                return convert(self._copy(state))
            return self._copy(convert(state) if convert else state)

        return watched

    def _copy(self, value: Any) -> Any:
        if isinstance(value, np.ndarray):
            tiles = np.array([self._copy(tile) for tile in value.ravel().tolist()], object)
            return tiles.reshape(value.shape)
        kind = _WATCHED[type(value)]
        made = kind(map(self._copy, value) if isinstance(value, tuple | list) else value)
        made.spy = self
        return made


class _Watched:
    spy: Spy

    def note(self, other: Any) -> None:
        raise NotImplementedError

    def __eq__(self, other: object) -> bool:
        self.note(other)
        return super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        self.note(other)
        return super().__ne__(other)

    def __deepcopy__(self, memo: Any) -> Any:
        return self


class _Tile(_Watched, int):
    __hash__ = int.__hash__

    def note(self, other: Any) -> None:
        if other is None or isinstance(other, _SEQUENCES):
            self.spy.strangers.append(other)
        elif isinstance(other, Number) and not isinstance(other, _Tile):
            self.spy.compared(int(self), other, other == 0)

    def __bool__(self) -> bool:
        self.spy.knows_blank = True
        return int(self) != 0


class _Text(_Watched, str):
    __hash__ = str.__hash__

    def note(self, other: Any) -> None:
        if len(self) != 1 and not (len(self) == 2 and self.isdigit()):
            _note_board(self, other, str)
        elif not self.isdigit():
            return  # It is a separator.
        elif not isinstance(other, str) or not other.isdigit():
            self.spy.strangers.append(other)
        elif not isinstance(other, _Text):
            self.spy.compared(int(self), other, other == "0")

    def split(self, *args: Any, **kwargs: Any) -> Any:
        parts = str(self).split(*args, **kwargs)
        self.spy.splits.add(len(parts) > 1)
        return [self.spy._copy(part) for part in parts]

    def __getitem__(self, index: Any) -> Any:
        return self.spy._copy(str(self)[index])

    def __iter__(self) -> Iterator[Any]:
        return map(self.spy._copy, str(self))


class _Tuple(_Watched, tuple[Any, ...]):
    __hash__ = tuple.__hash__

    def note(self, other: Any) -> None:
        _note_board(self, other, tuple)

    def __getitem__(self, index: Any) -> Any:
        found = super().__getitem__(index)
        if isinstance(index, slice):
            found = _Tuple(found)
            found.spy = self.spy
        return found


class _List(_Watched, list[Any]):
    def note(self, other: Any) -> None:
        _note_board(self, other, list)

    def __deepcopy__(self, memo: Any) -> Any:
        return self.spy._copy(
            [list(item) if isinstance(item, list) else int(item) for item in self]
        )


def _note_board(board: Any, other: Any, kind: type[Any]) -> None:
    if isinstance(other, kind) and _has_rows(other) == _has_rows(board):
        board.spy.compares_boards |= isinstance(other, _Watched)
    elif isinstance(other, Number) or (isinstance(other, _SEQUENCES) and len(other) and len(board)):
        board.spy.other_boards.append(other)


def _has_rows(board: Any) -> bool:
    return any(isinstance(item, tuple | list) for item in board)


_WATCHED: dict[type, Any] = {int: _Tile, str: _Text, tuple: _Tuple, list: _List}
