"""Seeded maps."""

import numpy as np

from harness.compiler import Array, kernel
from harness.domains.grid.maps import GridMap


def obstacle_field(width: int, height: int, density: float, random: np.random.Generator) -> GridMap:
    """Each cell is a wall with probability `density`."""
    return GridMap(np.where(random.random((height, width)) < density, np.inf, 1.0), None)


def maze(width: int, height: int, loops: float, random: np.random.Generator) -> GridMap:
    """Rooms at even coordinates, joined by a random spanning tree and by a share of other doors."""
    cells = np.arange(width * height).reshape(height, width)
    across, down = cells[::2, 1:-1:2].ravel(), cells[1:-1:2, ::2].ravel()
    steps = np.repeat([1, width], [len(across), len(down)])
    doors = random.permutation(np.column_stack([np.concatenate([across, down]), steps]))
    is_open = random.random(len(doors)) < loops
    _join_rooms(doors, cells.ravel().copy(), is_open)
    costs = np.full((height, width), np.inf)
    costs[::2, ::2] = costs.flat[doors[is_open, 0]] = 1.0
    return GridMap(costs, None)


@kernel
def _join_rooms(doors: Array, leaders: Array, is_open: Array) -> None:
    """Kruskal's algorithm: open each door between rooms that are not yet connected."""
    for index in range(len(doors)):
        door, step = doors[index]
        one, other = door - step, door + step
        while leaders[one] != one or leaders[other] != other:
            leaders[one], leaders[other] = leaders[leaders[one]], leaders[leaders[other]]
            one, other = leaders[one], leaders[other]
        is_open[index] |= one != other
        leaders[one] = other
