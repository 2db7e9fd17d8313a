"""Sets of sliding-tile instances."""

from functools import cache
from typing import Any

import numpy as np

from harness.domains.base import Goal, Instance, InstanceSet, Options
from harness.domains.published import published
from harness.domains.tiles.boards import GOALS, Board, check_sides, is_solvable, named_goal
from harness.domains.tiles.domain import TileDomain, tile_domain
from harness.domains.tiles.reader import parse_board, read_boards
from harness.domains.typed import ids, path_of, random_for
from harness.errors import InputError, unknown
from harness.exact.allowance import UNLIMITED
from harness.exact.distances import states_at
from harness.exact.walks import walk


def puzzle8(options: Options) -> InstanceSet:
    """Boards of each optimal length in turn, without repeats."""
    domain, goal = _puzzle(3, 3, options)
    lengths = domain.distances(goal, UNLIMITED).values
    shuffled = np.random.default_rng(options["seed"]).permutation(len(lengths))
    by_length = shuffled[np.argsort(lengths[shuffled], kind="stable")][1:]  # less the goal
    sorted_lengths = lengths[by_length]
    turn = np.arange(len(by_length)) - np.searchsorted(sorted_lengths, sorted_lengths)
    early = turn < options["count"]
    ranks = by_length[early][np.argsort(turn[early], kind="stable")][: options["count"]]
    return _of_ranks(domain, goal, ranks)


def puzzle8_all(options: Options) -> InstanceSet:
    domain, goal = _puzzle(3, 3, options)
    return _of_ranks(domain, goal, np.arange(domain.size or 0))


def random_tiles(options: Options) -> InstanceSet:
    domain, goal = _puzzle(options["width"], options["height"] or options["width"], options)
    instances = []
    for number in ids(options):
        random = random_for(options, number)
        if options["scramble"] is None:
            start = domain.pack(_solvable_shuffle(domain.board(goal[0]), random))
        else:
            states = walk(domain.space(goal), domain.shape, goal[0], options["scramble"], random)
            start = tuple(states[-1].tolist())
        instances.append(Instance(number, domain, start, goal))
    return InstanceSet(instances)


def korf100(options: Options) -> InstanceSet:
    return _published("korf100", 4, options)


def korf_felner24(options: Options) -> InstanceSet:
    return _published("korf_felner_24", 5, options)


def tiles(options: Options) -> InstanceSet:
    """The user's own boards."""
    start, path, width = options["start"], options["path"], options["width"]
    if (start is None) == (path is None):
        raise InputError(
            "instances=tiles needs one of instances.start, a board, and instances.path"
        )
    boards = read_boards(path_of(path), width) if path else {1: _board(start, width, "start")}
    puzzle = cache(lambda width, height: _puzzle(width, height, options))
    instances = []
    for number, board in boards.items():
        if options["height"] not in (None, board.height):
            raise InputError(f"the board {board} is not {options['height']} high")
        domain, goal = puzzle(board.width, board.height)
        hopeless = _why_hopeless(board, domain.board(goal[0]))
        instances.append(
            Instance(number, domain, domain.pack(board.tiles), goal, hopeless=hopeless)
        )
    return InstanceSet(instances)


def _puzzle(width: int, height: int, options: Options) -> tuple[TileDomain, Goal]:
    check_sides(width, height)
    wanted = options["goal"]
    if isinstance(wanted, str) and not any(map(str.isdigit, wanted)):
        if wanted.lower() not in GOALS:
            raise unknown("goal", wanted, GOALS)
        goal = named_goal(wanted.lower(), width, height)
    else:
        goal = _board(wanted, None if width == height else width, "goal")
    if (goal.width, goal.height) != (width, height):
        raise InputError(
            f"the goal {goal} is not {width} wide and {height} high, as the boards are"
        )
    domain = tile_domain(width, height, options["move_order"])
    return domain, (domain.pack(goal.tiles),)


def _board(value: Any, width: int | None, key: str) -> Board:
    # YAML reads 012345678 as octal, and 283_14765 without its blank: neither leaves nine digits.
    if isinstance(value, int) and len(str(value)) != 9:
        raise InputError(f"instances.{key} was read as the number {value}: put the board in quotes")
    try:
        return parse_board(str(np.array(value, object).tolist()), width)
    except InputError as error:
        raise InputError(f"instances.{key}: {error}") from None


def _why_hopeless(board: Board, goal: Board) -> str | None:
    if is_solvable(board, goal):
        return None
    others = [
        name for name in GOALS if is_solvable(board, named_goal(name, board.width, board.height))
    ]
    hint = f"; it is solvable toward instances.goal={' or '.join(others)}" if others else ""
    return f"its parity differs from the goal's{hint}"


def _solvable_shuffle(goal: Board, random: np.random.Generator) -> list[int]:
    while True:
        tiles: list[int] = random.permutation(len(goal.tiles)).tolist()
        if is_solvable(Board(tuple(tiles), goal.width), goal):
            return tiles


def _of_ranks(domain: TileDomain, goal: Goal, ranks: np.ndarray) -> InstanceSet:
    states = states_at(domain.space(goal), 1, ranks)[:, 0].tolist()
    return InstanceSet([Instance(at, domain, (word,), goal) for at, word in enumerate(states, 1)])


def _published(name: str, side: int, options: Options) -> InstanceSet:
    domain, goal = _puzzle(side, side, {**options, "goal": "blank_first"})
    return InstanceSet(
        [
            Instance(int(row["id"]), domain, start, goal, float(row["optimal_length"]))
            for row in published(name)
            for start in [domain.pack(map(int, row["tiles"].split()))]
        ]
    )
