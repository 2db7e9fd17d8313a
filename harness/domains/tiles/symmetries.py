"""Other boards that are exactly as far from their goals: a board's reflection and its dual."""

from dataclasses import replace

import numpy as np

from harness.compiler import Array
from harness.compiler.bits import toggled
from harness.domains.tiles.boards import Board
from harness.domains.tiles.databases import additive_databases
from harness.domains.tiles.domain import TileDomain
from harness.domains.tiles.partitions import Partition
from harness.domains.tiles.space import tile_at, tile_bits
from harness.engine.combinations import total
from harness.engine.estimators import Called, Estimator
from harness.engine.limits import Budget
from harness.engine.protocols import Evaluator, State


def reflected(base: Estimator, goal: Board, mirror: Array) -> Estimator:
    tiles, homes = np.array(goal.tiles), np.argsort(goal.tiles)
    return base.through(OfReflection(base.called, mirror, tiles[mirror[homes]], (0,) * base.words))


class OfReflection(Evaluator):
    base: Called
    mirror: Array  # by cell
    stand_ins: Array  # by tile: the tile whose goal cell mirrors its own
    empty: State

    def estimate(self, state: State) -> float:
        board = self.empty
        for cell in range(len(self.mirror)):
            tile = self.stand_ins[tile_at(state, cell)]
            board = toggled(board, self.mirror[cell] * tile_bits(state), tile)
        return self.base.estimate(board)


def dual(domain: TileDomain, goal: Board, partition: Partition, budget: Budget) -> Estimator:
    """The moves from the goal to the board, with the tiles renamed to make the board a goal.

    That goal has its blank where the board has. So there are tables for each cell of the blank in
    one quarter of the board, and a board whose blank is elsewhere is flipped first.
    """
    cells, blank_home = np.arange(domain.cells).reshape(domain.height, -1), goal.tiles.index(0)
    flips = [each.flatten() for each in (cells, cells[::-1], cells[:, ::-1], cells[::-1, ::-1])]
    row, column = divmod(blank_home, domain.width)
    steps_home = (abs(cells // domain.width - row) + abs(cells % domain.width - column)).flatten()
    flip_for = [
        min(flips, key=lambda flip: (steps_home[flip[cell]], flip[cell])) for cell in cells.flat
    ]
    blanks = sorted({int(flip[cell]) for cell, flip in enumerate(flip_for)})
    goals, estimators = [], []
    for blank in blanks:
        tiles = list(goal.tiles)
        tiles[blank_home], tiles[blank] = tiles[blank], 0
        goals.append(tiles)
        board = Board(tuple(tiles), goal.width)
        databases = [
            additive_databases(domain, board, (group,), None, budget) for group in partition
        ]
        estimators.append(total(databases))
    choices = np.array([blanks.index(flip[cell]) for cell, flip in enumerate(flip_for)])
    evaluator = OfDual(
        tuple(each.called for each in estimators),
        choices,
        np.concatenate(flip_for),
        np.concatenate(
            [np.array(goals[choice])[flip] for choice, flip in zip(choices, flip_for, strict=True)]
        ),
        np.argsort(goal.tiles),
        (0,) * domain.shape.words,
    )
    return replace(estimators[0].through(evaluator), ceiling=domain.shape.diameter)


class OfDual(Evaluator):
    databases: tuple[Called, ...]
    choices: Array  # by the blank's cell: which of them to use
    flips: Array  # by the blank's cell and a cell: where that cell goes
    names: Array  # likewise: the new name of the tile in that cell
    homes: Array  # by tile
    empty: State

    def estimate(self, state: State) -> float:
        cells, blank, board = len(self.homes), 0, self.empty
        while tile_at(state, blank):
            blank += 1
        for cell in range(cells):
            place = self.flips[blank * cells + self.homes[tile_at(state, cell)]]
            board = toggled(board, place * tile_bits(state), self.names[blank * cells + cell])
        return self.databases[self.choices[blank]].estimate(board)
