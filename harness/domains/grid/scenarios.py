"""MovingAI scenario files: queries on a map, each with its optimal cost."""

import re
from collections.abc import Sequence
from decimal import Decimal
from math import inf
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from harness.errors import InputError
from harness.formats.files import file_error, find_file, plain_name, quoted, read_text
from harness.formats.spreadsheet import read_sheet

_LEAST_SLACK = 1e-6
_FIELDS = ("bucket", "map", "width", "height", "start x", "start y", "goal x", "goal y", "cost")
_VERSION_1 = re.compile(r"version\s*1([.,]0)?", re.IGNORECASE)
_VERSION = re.compile(r'[\s"]*version\W*\d', re.IGNORECASE)
_COST = re.compile(r"\d+(\.\d*)?([eE][+-]?\d{1,2})?")


class ScenarioRow(NamedTuple):
    id: int
    line: int
    map_path: Path
    width: int
    height: int
    start: tuple[int, int]
    goal: tuple[int, int]
    cost: float | None  # None if the file does not know it
    slack: float  # how far the true cost may lie from the printed one


def read_scenario(path: Path, map_path: Path | None = None) -> list[ScenarioRow]:
    """The queries in a file, on `map_path` or else on the maps that they name."""
    sheet = read_sheet(path)
    first_line = " ".join(sheet.rows[0])
    if first_line.lower().startswith("version"):
        if not _VERSION_1.fullmatch(first_line):
            raise sheet.error(0, f"only version 1 can be read, not {quoted(first_line)}")
        sheet = sheet.rows_from(1)
    if not sheet.rows:
        raise file_error(path, "the scenario holds no queries")

    maps: dict[str, Path] = {}
    queries, costs = [], []
    for row, (cells, line) in enumerate(zip(sheet.rows, sheet.lines, strict=True)):
        try:
            name, (width, height, x, y, goal_x, goal_y), printed_cost = _split_fields(cells)
            costs.append(_printed(printed_cost))
            if name not in maps:
                maps[name] = map_path or _find_map(path.parent, name)
        except InputError as error:
            raise sheet.error(row, error) from None
        start, goal = (x, y), (goal_x, goal_y)
        # Generators that have not solved a query write 0 for its cost.
        cost = float(costs[-1]) if costs[-1] or start == goal else None
        queries.append(ScenarioRow(row + 1, line, maps[name], width, height, start, goal, cost, 0))
    if map_path and len({PureWindowsPath(name).name for name in maps}) > 1:
        raise file_error(path, f"instances.map gives one map, but the queries are on {len(maps)}")
    slacks = _slacks(costs)
    return [query._replace(slack=slack) for query, slack in zip(queries, slacks, strict=True)]


def is_scenario(path: Path) -> bool:
    """Whether its name says so, or its first line gives a version, as no map's does."""
    suffix = plain_name(path).suffix
    return suffix == ".scen" or (suffix != ".map" and bool(_VERSION.match(read_text(path))))


def _split_fields(cells: Sequence[str]) -> tuple[str, list[int], str]:
    # A map's name may hold spaces, so the numbers are counted from the end.
    name, numbers, cost = " ".join(cells[1:-7]), cells[-7:-1], cells[-1]
    if not name or (len(cells) > len(_FIELDS) and cells[-8].isdecimal()):
        expected = f"{len(_FIELDS)} fields ({', '.join(_FIELDS)})"
        raise InputError(f"expected {expected}, but found {len(cells)}")
    for field, number in zip(_FIELDS[2:-1], numbers, strict=True):
        if not number.isdecimal() or len(number) > 9:
            raise InputError(f"the {field} {quoted(number)} is not a whole number from 0 up")
    return name, [int(number) for number in numbers], cost


def _printed(printed: str) -> Decimal:
    match = _COST.fullmatch(printed.replace(",", "."))
    if not match or float(match[0]) == inf:
        raise InputError(f"the cost {quoted(printed)} is not a number from 0 up")
    return Decimal(match[0])


def _slacks(costs: Sequence[Decimal]) -> list[float]:
    """One unit of the last digit that the file would have printed for each cost.

    Programs drop zeros from the end, so `2` beside `1.41421` means 2.00000. They print either so
    many decimals or so many digits, and the costs with the most of each show how many.
    """
    decimals = max(-int(cost.as_tuple().exponent) for cost in costs)
    digits = max(len(cost.as_tuple().digits) for cost in costs)
    if decimals <= 0:  # Nothing shows that any cost was rounded.
        return [_LEAST_SLACK] * len(costs)
    places = (max(-decimals, cost.adjusted() + 1 - digits) for cost in costs)
    return [max(10.0**place, _LEAST_SLACK) for place in places]


def _find_map(folder: Path, written: str) -> Path:
    # This flavour of path splits at both kinds of slash.
    named = PureWindowsPath(written)
    for place in (folder, folder / named.parent.as_posix()):
        if found := find_file(place, named.name):
            return found
    raise InputError(f"the map {quoted(named.name)} is not beside the scenario: give instances.map")
