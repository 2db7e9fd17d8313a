"""Linear conflict for any square board, first as it is often written, and then correctly."""

from itertools import combinations
from math import isqrt


def manhattan(state, goal):
    width, total = isqrt(len(state)), 0
    for cell, tile in enumerate(state):
        if tile:
            home = goal.index(tile)
            total += abs(cell // width - home // width) + abs(cell % width - home % width)
    return total


def lines(state, goal):
    """For each row and column: where in it the tiles that belong to it should go."""
    width = isqrt(len(state))
    rows = [slice(at * width, (at + 1) * width) for at in range(width)]
    columns = [slice(at, None, width) for at in range(width)]
    for line in rows + columns:
        homes = goal[line]
        yield [homes.index(tile) for tile in state[line] if tile and tile in homes]


def inversions(places):
    return sum(first > second for first, second in combinations(places, 2))


def pairwise(state, goal):
    """Two more moves for each pair of tiles that must pass each other. This has a bug."""
    return manhattan(state, goal) + 2 * sum(map(inversions, lines(state, goal)))


def leavers(state, goal):
    """Two more moves for each tile that must leave its line. One tile can let two others by."""
    extra = 0
    for places in lines(state, goal):
        staying = len(places)
        while all(inversions(kept) for kept in combinations(places, staying)):
            staying -= 1
        extra += 2 * (len(places) - staying)
    return manhattan(state, goal) + extra
