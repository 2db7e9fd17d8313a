"""Sets of sliding-tile instances."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal

import numpy as np

from harness.config.checks import optional, whole
from harness.declarations.base import Anything, Text
from harness.declarations.instances import Instance, Loaded, SeededSet, Side
from harness.domains.published import published
from harness.domains.settings import InterdependentSet
from harness.domains.tiles.boards import GOALS, Board, check_sides, is_solvable, named_goal
from harness.domains.tiles.domain import TileDomain, tile_domain
from harness.domains.tiles.reader import parse_board, read_boards, read_pairs
from harness.domains.typed import files_named, path_of, version_of
from harness.engine.limits import UNLIMITED
from harness.engine.protocols import Goal
from harness.errors import InputError, unknown
from harness.exact.distances import states_at
from harness.exact.walks import walk

_PAIR_HINT = (
    "The file's two boards were solved one by one. "
    "To read them as a start and its goal, give instances.format=pairs."
)


def _move_order(key: str, value: Any) -> str:
    if sorted(str(value).upper()) != sorted("ULRD"):
        raise InputError(f"{key} must have each of U, L, R and D once, not {value!r}")
    return str(value).upper()


class TileSet(InterdependentSet):
    """`move_order` is the order in which the blank's moves are tried."""

    goal: Any = "blank_first"
    move_order: Annotated[str, _move_order] = "ULRD"
    costs: Literal["unit", "heavy", "inverse", "sqrt"] = "unit"


class EightPuzzles(TileSet, SeededSet):
    """Random 8-puzzles of each optimal length in turn, without repeats."""

    kind = "puzzle8"

    goal: Anything = "blank_last"

    def load(self) -> Loaded:
        domain, goal = _puzzle(3, 3, self)
        lengths = tile_domain(3, 3, self.move_order, "unit").distances(goal, UNLIMITED).values
        shuffled = np.random.default_rng(self.seed).permutation(len(lengths))
        by_length = shuffled[np.argsort(lengths[shuffled], kind="stable")][1:]  # less the goal
        sorted_lengths = lengths[by_length]
        turn = np.arange(len(by_length)) - np.searchsorted(sorted_lengths, sorted_lengths)
        early = turn < self.count
        ranks = by_length[early][np.argsort(turn[early], kind="stable")][: self.count]
        return _of_ranks(domain, goal, ranks)


class AllEightPuzzles(TileSet):
    """All 181,440 solvable 8-puzzles."""

    kind = "puzzle8_all"

    goal: Anything = "blank_last"

    def load(self) -> Loaded:
        domain, goal = _puzzle(3, 3, self)
        return _of_ranks(domain, goal, np.arange(domain.size or 0))


class RandomBoards(TileSet, SeededSet):
    """Boards drawn uniformly, or scrambled by so many moves from the goal."""

    kind = "random_tiles"

    width: Annotated[int, whole(1)] = 3
    height: Side = None
    scramble: Annotated[int | None, optional(whole(0, 10**7))] = None
    goal: Anything = "blank_last"

    def implied(self) -> Mapping[str, Any]:
        return {"height": self.width}

    def load(self) -> Loaded:
        domain, goal = _puzzle(self.width, self.height or self.width, self)
        instances = []
        for number in self.ids():
            random = self.random_for(number)
            if self.scramble is None:
                start = domain.pack(_solvable_shuffle(domain.board(goal[0]), random))
            else:
                states = walk(domain.space(goal), domain.shape, goal[0], self.scramble, random)
                start = tuple(states[-1].tolist())
            instances.append(Instance(number, domain, start, goal))
        return Loaded(instances)


class Korf100(TileSet):
    """Korf's 100 15-puzzles."""

    kind = "korf100"

    def load(self) -> Loaded:
        return _published("korf100", 4, self)


class KorfFelner24(TileSet):
    """Korf and Felner's 50 24-puzzles."""

    kind = "korf_felner24"

    def load(self) -> Loaded:
        return _published("korf_felner_24", 5, self)


class UsersBoards(TileSet):
    """Your own boards, from 2x2 to 5x5."""

    kind = "tiles"

    start: Anything = None
    path: Text = None
    width: Side = None
    height: Side = None
    goal: Anything = "blank_last"
    format: Literal["auto", "boards", "pairs"] = "auto"

    def meaningless(self) -> tuple[str, ...]:
        if self.path is None:
            return ("format",)
        return ("goal",) if self.format == "pairs" else ()

    def input_files(self) -> list[Path]:
        return files_named(self.path)

    def load(self) -> Loaded:
        start, path, width = self.start, self.path, self.width
        if (start is None) == (path is None):
            raise InputError(
                "instances=tiles needs one of instances.start, a board, and instances.path"
            )
        if path and self.format == "pairs":
            pairs = read_pairs(path_of(path), width)
            instances = [self._instance(at, *pair) for at, pair in pairs.items()]
            return Loaded(instances, version_of(path_of(path)))
        boards = read_boards(path_of(path), width) if path else {1: _board(start, width, "start")}
        shapes = dict.fromkeys((board.width, board.height) for board in boards.values())
        goals = {shape: _goal_board(*shape, self.goal) for shape in shapes}
        instances = [
            self._instance(at, board, goals[board.width, board.height])
            for at, board in boards.items()
        ]
        may_be_pair = len(boards) == 2 and instances[0].domain is instances[1].domain
        return Loaded(
            instances, notes=(_PAIR_HINT,) if may_be_pair and self.format == "auto" else ()
        )

    def _instance(self, number: int, start: Board, goal: Board) -> Instance:
        if self.height not in (None, start.height):
            raise InputError(f"the board {start} is not {self.height} high")
        domain = tile_domain(start.width, start.height, self.move_order, self.costs)
        ends = domain.pack(start.tiles), _packed_goal(domain, goal)
        return Instance(number, domain, *ends, unsolvable_reason=_why_unsolvable(start, goal))


def _puzzle(width: int, height: int, settings: TileSet) -> tuple[TileDomain, Goal]:
    goal = _goal_board(width, height, settings.goal)
    domain = tile_domain(width, height, settings.move_order, settings.costs)
    return domain, _packed_goal(domain, goal)


@lru_cache(maxsize=16)
def _packed_goal(domain: TileDomain, goal: Board) -> Goal:
    return (domain.pack(goal.tiles),)


def _goal_board(width: int, height: int, wanted: Any) -> Board:
    check_sides(width, height)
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
    return goal


def _board(value: Any, width: int | None, key: str) -> Board:
    # YAML reads 012345678 as octal, and 283_14765 without its blank: neither leaves nine digits.
    if isinstance(value, int) and len(str(value)) != 9:
        raise InputError(f"instances.{key} was read as the number {value}: put the board in quotes")
    try:
        text = value if isinstance(value, str) else str(np.array(value, object).tolist())
        return parse_board(text, width)
    except InputError as error:
        raise InputError(f"instances.{key}: {error}") from None


def _why_unsolvable(board: Board, goal: Board) -> str | None:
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


def _of_ranks(domain: TileDomain, goal: Goal, ranks: np.ndarray) -> Loaded:
    states = states_at(domain.space(goal), 1, ranks)[:, 0].tolist()
    return Loaded([Instance(at, domain, (word,), goal) for at, word in enumerate(states, 1)])


def _published(name: str, side: int, settings: TileSet) -> Loaded:
    domain, goal = _puzzle(side, side, settings)
    return Loaded(
        [
            Instance(
                int(row["id"]),
                domain,
                start,
                goal,
                float(row["optimal_length"]) if settings.costs == "unit" else None,
            )
            for row in published(name)
            for start in [domain.pack(map(int, row["tiles"].split()))]
        ]
    )
