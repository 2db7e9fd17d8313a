"""Boards in a spreadsheet whose header tells them from the other columns."""

import re
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from harness.domains.tiles.boards import MAX_SIDE, Board
from harness.domains.tiles.notation import board_from_line, split_words, whole_number
from harness.domains.tiles.numbering import Label, by_id
from harness.errors import InputError
from harness.formats.files import file_error, quoted
from harness.formats.spreadsheet import Sheet, read_sheet

_BOARD_HEADINGS = ("tiles", "board", "start", "state", "puzzle")
_GOAL_HEADINGS = ("goal", "target", "goal_state", "goal state")
_ID_HEADINGS = ("id", "instance", "number", "no")
_CELL_HEADING = re.compile(r"\D*(\d{1,2})")


def read_board_columns(
    path: Path, header_words: Sequence[str], width: int | None, has_goals: bool = False
) -> dict[int, Board] | None:
    """The boards of a column such as `tiles`, or of columns such as `t0` to `t8`.

    If it `has_goals`, each start is followed by the board in the column `goal`.
    None if the line with these words is no such header, but only a title.
    """
    table = _table_under(path, header_words)
    if table is None or not (columns := _board_columns(table)):
        return None
    goal_column = table.find_column(_GOAL_HEADINGS)
    if goal_column is not None and not has_goals:
        raise file_error(path, "it has a column of goals: give instances.format=pairs")
    boards = _boards(table, columns, width)
    if goal_column is None:
        return by_id(path, _ids(table), boards)
    pairs = zip(boards, _boards(table, [goal_column], width), strict=True)
    return dict(enumerate(chain.from_iterable(pairs), 1))


def _boards(table: Sheet, columns: Sequence[int], width: int | None) -> list[Board]:
    cells = zip(*(table.column(column, "board") for column in columns), strict=True)
    boards = []
    for row, parts in enumerate(cells):
        try:
            boards.append(board_from_line(" ".join(parts), width))
        except InputError as error:
            raise table.error(row, error) from None
    return boards


def _table_under(path: Path, header_words: Sequence[str]) -> Sheet | None:
    try:
        sheet = read_sheet(path)
    except InputError:  # such as a stray quote, which only a spreadsheet would mind
        return None
    for row, header in enumerate(sheet.rows):
        if split_words(" ".join(header)) == header_words:
            table = sheet.under_header(row)
            fits = len(header) > 1 and all(len(cells) <= len(header) for cells in table.rows)
            return table if fits and sheet.delimiter != " " else None
    return None


def _board_columns(table: Sheet) -> list[int]:
    numbered = sorted(
        (int(match[1]), column)
        for column, heading in enumerate(table.header)
        if (match := _CELL_HEADING.fullmatch(heading))
    )
    if len(numbered) > MAX_SIDE:  # any fewer could be the cells of one row
        return [column for _, column in numbered]
    column = table.find_column(_BOARD_HEADINGS)
    return [] if column is None else [column]


def _ids(table: Sheet) -> list[Label]:
    column = table.find_column(_ID_HEADINGS)
    if column is None:
        return [Label(line, number) for number, line in enumerate(table.lines, 1)]
    ids = []
    for row, cell in enumerate(table.column(column, "id")):
        if (number := whole_number(cell)) is None:
            raise table.error(row, f"the id {quoted(cell)} is not a whole number")
        ids.append(Label(table.lines[row], number))
    return ids
