"""Sets of queries on maps."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal

import numpy as np

from harness.config.checks import number, of_type, optional, whole
from harness.declarations.base import Anything, Flag, Text
from harness.declarations.instances import Instance, Loaded, SeededSet, Side
from harness.domains.grid.domain import GridDomain
from harness.domains.grid.drawings import MAX_CELLS
from harness.domains.grid.maps import GOAL_MARKS, START_MARKS, GridMap, read_map
from harness.domains.grid.mazes import maze, obstacle_field
from harness.domains.grid.scenarios import is_scenario, read_scenario
from harness.domains.settings import DRAWING, InterdependentSet
from harness.domains.typed import files_named, integers, path_of, version_of
from harness.engine.protocols import State
from harness.errors import InputError
from harness.formats.files import file_error, plain_name


class GridQueries(InterdependentSet, SeededSet):
    """An end that is not given is drawn at random, `count` times."""

    start: Anything = None
    goal: Anything = None
    moves: Literal[8, 4] = 8
    cut_corners: Flag = False

    def meaningless(self) -> tuple[str, ...]:
        is_one_query = self.start is not None and self.goal is not None
        return (*(DRAWING if is_one_query else ()), *(["cut_corners"] if self.moves == 4 else []))


class MapFile(GridQueries):
    """A MovingAI scenario, or queries on a map of your own."""

    kind = "grid"

    path: Text = None
    map: Text = None
    legend: Annotated[Any, optional(of_type(Mapping, "a mapping, such as {F:2,M:null}"))] = None
    format: Literal["auto", "map", "scenario"] = "auto"

    def input_files(self) -> list[Path]:
        files = files_named(self.path, self.map)
        with suppress(InputError):  # A file that cannot be read is reported when it is loaded.
            if self.path and not self.map and self._is_scenario(files[0]):
                files += dict.fromkeys(query.map_path for query in read_scenario(files[0]))
        return files

    def load(self) -> Loaded:
        path = path_of(self.required("path", "a map or a scenario"))
        if self._is_scenario(path):
            self.refuse(DRAWING, "a scenario lists its queries, and instances.only picks from them")
            return _scenario(path, self)
        self.refuse(("map",), f"{path.name} is itself a map, and not a scenario")
        drawn = read_map(path, self.legend, list(filter(_is_symbol, (self.start, self.goal))))
        domain = _domain(drawn, self)
        start, goal, notes = self._ends(drawn)
        if notes and start is not None and goal is not None:
            self.refuse(
                DRAWING, "the map marks its start and goal, unless instances.legend has them"
            )
        try:
            return Loaded(_queries(domain, self, start, goal), version_of(path), notes=notes)
        except InputError as error:
            raise file_error(path, error) from None

    def _is_scenario(self, path: Path) -> bool:
        return is_scenario(path) if self.format == "auto" else self.format == "scenario"

    def _ends(self, drawn: GridMap) -> tuple[Any, Any, tuple[str, ...]]:
        """The start and the goal, from the map's own marks where they are not given."""
        ends, notes = [], []
        for key, usual in (("start", START_MARKS), ("goal", GOAL_MARKS)):
            end = getattr(self, key)
            if end is None and len(marks := [each for each in usual if each in drawn.marks]) == 1:
                (end,) = marks
                x, y = drawn.marks[end]
                notes.append(f"The {key} is the map's mark {end}, at [{x},{y}].")
            if _is_symbol(end) and end not in drawn.marks:
                raise InputError(f"instances.{key}: the map should show '{end}' exactly once")
            ends.append(drawn.marks[end] if _is_symbol(end) else end)
        return ends[0], ends[1], tuple(notes)


def _is_symbol(end: object) -> bool:
    return isinstance(end, str) and len(end) == 1


class Mazes(GridQueries):
    """Connected pairs of cells on one random map."""

    kind = "mazes"

    style: Literal["maze", "obstacles"] = "maze"
    width: Annotated[int, whole(1)] = 65
    height: Side = None
    loops: Annotated[float, number(0, 1)] = 0.1
    density: Annotated[float, number(0, 1)] = 0.25

    def meaningless(self) -> tuple[str, ...]:
        of_queries = (key for key in super().meaningless() if key != "seed")  # It seeds the map.
        return (*of_queries, "density" if self.style == "maze" else "loops")

    def implied(self) -> Mapping[str, Any]:
        return {"height": self.width}

    def load(self) -> Loaded:
        width, height = self.width, self.height or self.width
        if width * height > MAX_CELLS:
            raise InputError(f"{width:,} by {height:,} is over the limit of {MAX_CELLS:,} cells")
        random = self.random_for(0)
        if self.style == "maze":
            drawn = maze(width, height, self.loops, random)
        else:
            drawn = obstacle_field(width, height, self.density, random)
        return Loaded(
            _queries(_domain(drawn, self), self, self.start, self.goal, are_connected=True)
        )


def _domain(drawn: GridMap, settings: GridQueries) -> GridDomain:
    return GridDomain(drawn, settings.moves, settings.cut_corners)


def _scenario(path: Path, settings: MapFile) -> Loaded:
    if settings.start is not None or settings.goal is not None:
        raise InputError("a scenario has its own starts and goals: give its map as instances.path")
    queries = read_scenario(path, path_of(settings.map) if settings.map else None)
    paths = dict.fromkeys(query.map_path for query in queries)
    domains = {file: _domain(read_map(file, settings.legend), settings) for file in paths}
    for file, domain in domains.items():
        domain.parameters = (plain_name(file).name,)
    as_published = settings.moves == 8 and not settings.cut_corners and not settings.legend
    instances = []
    for query in queries:
        domain = domains[query.map_path]
        try:
            if (query.width, query.height) != (domain.width, domain.height):
                raise InputError(
                    f"the query is for a map of {query.width}x{query.height}, but "
                    f"{query.map_path.name} is {domain.width}x{domain.height}"
                )
            start, goal = _cell(domain, query.start, "start"), _cell(domain, query.goal, "goal")
        except InputError as error:
            raise file_error(path, error, query.line) from None
        cost = query.cost if as_published else None
        instances.append(Instance(query.id, domain, start, (goal,), cost, query.slack))
    return Loaded(instances, version_of(*paths))


def _queries(
    domain: GridDomain, settings: GridQueries, start: Any, goal: Any, are_connected: bool = False
) -> list[Instance]:
    """The query with these ends. An end that is None is drawn at random."""
    start, goal = (
        None if end is None else _cell(domain, integers(end, f"instances.{key}"), key)
        for key, end in (("start", start), ("goal", goal))
    )
    if start and goal:
        return [Instance(1, domain, start, (goal,))]
    cells = np.flatnonzero(domain.passable)
    if not len(cells):
        raise InputError("the map has no open cell")
    if are_connected:
        hub = start or goal or domain.state_at(domain.central_rank())
        cells = np.flatnonzero(np.isfinite(domain.distances_from((hub,)).values))
    instances = []
    for at in settings.ids():
        ranks = settings.random_for(at).choice(cells, 2, replace=len(cells) < 2)
        first, second = map(domain.state_at, ranks)
        instances.append(Instance(at, domain, start or first, (goal or second,)))
    return instances


def _cell(domain: GridDomain, place: tuple[int, ...], role: str) -> State:
    if len(place) != 2:
        raise InputError(f"the {role} should be [x,y], not {list(place)}")
    x, y = place
    if not (0 <= x < domain.width and 0 <= y < domain.height):
        raise InputError(f"the {role} [{x},{y}] is off the {domain.width}x{domain.height} map")
    if not domain.passable[y, x]:
        raise InputError(f"the {role} [{x},{y}] is on a wall (x is the column; both count from 0)")
    return domain.pack((x, y))
