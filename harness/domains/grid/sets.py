"""Sets of queries on maps."""

from pathlib import Path

import numpy as np

from harness.domains.base import Instance, InstanceSet, Options
from harness.domains.files import file_error, plain_name
from harness.domains.grid.domain import GridDomain
from harness.domains.grid.drawings import MAX_CELLS
from harness.domains.grid.maps import GridMap, read_map
from harness.domains.grid.mazes import maze, obstacle_field
from harness.domains.grid.scenarios import read_scenario
from harness.domains.typed import ids, integers, path_of, random_for, required, version_of
from harness.errors import InputError
from harness.search.protocols import State


def grid(options: Options) -> InstanceSet:
    path = path_of(required(options, "path", "a map or a scenario"))
    if plain_name(path).suffix == ".scen":
        return _scenario(path, options)
    domain = _domain(read_map(path, options["legend"]), options)
    try:
        return InstanceSet(_queries(domain, options), version_of(path))
    except InputError as error:
        raise file_error(path, error) from None


def mazes(options: Options) -> InstanceSet:
    """Seeded pairs of cells on one seeded map."""
    width, height = options["width"], options["height"] or options["width"]
    if width * height > MAX_CELLS:
        raise InputError(f"{width:,} by {height:,} is over the limit of {MAX_CELLS:,} cells")
    random = random_for(options, 0)
    if options["style"] == "maze":
        drawn = maze(width, height, options["loops"], random)
    else:
        drawn = obstacle_field(width, height, options["density"], random)
    return InstanceSet(_queries(_domain(drawn, options), options, are_connected=True))


def _domain(drawn: GridMap, options: Options) -> GridDomain:
    return GridDomain(drawn, options["moves"], options["cut_corners"])


def _scenario(path: Path, options: Options) -> InstanceSet:
    if options["start"] is not None or options["goal"] is not None:
        raise InputError("a scenario has its own starts and goals: give its map as instances.path")
    queries = read_scenario(path, options["map"] and path_of(options["map"]))
    paths = dict.fromkeys(query.map_path for query in queries)
    domains = {file: _domain(read_map(file, options["legend"]), options) for file in paths}
    for file, domain in domains.items():
        domain.parameters = (plain_name(file).name,)
    as_published = options["moves"] == 8 and not options["cut_corners"] and not options["legend"]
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
    return InstanceSet(instances, version_of(*paths))


def _queries(domain: GridDomain, options: Options, are_connected: bool = False) -> list[Instance]:
    """The query that the options give. An end that they leave open is drawn at random."""
    start, goal = (
        None
        if options[key] is None
        else _cell(domain, integers(options[key], f"instances.{key}"), key)
        for key in ("start", "goal")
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
    for number in ids(options):
        ranks = random_for(options, number).choice(cells, 2, replace=len(cells) < 2)
        first, second = map(domain.state_at, ranks)
        instances.append(Instance(number, domain, start or first, (goal or second,)))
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
