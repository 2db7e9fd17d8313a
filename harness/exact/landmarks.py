"""Lower bounds from exact distances to and from a few landmarks, by the triangle inequality."""

from collections.abc import Callable
from math import inf
from typing import NamedTuple

import numpy as np

from harness.compiler import Column, part
from harness.exact.allowance import Allowance
from harness.search.protocols import NUMBER_MASK, Heuristic, State


@part(Heuristic)
class Landmarks(NamedTuple):
    """Both bounds have the form `table[state] - table[goal]`, with a sign folded into the table."""

    table: Column  # by state: its distance to each landmark, then minus its distance from each
    at_goals: Column  # each entry's greatest value among the goals

    def estimate(self, state: State) -> float:
        row, h = (state[0] & NUMBER_MASK) * len(self.at_goals), 0.0
        for entry in range(len(self.at_goals)):
            bound = self.table[row + entry] - self.at_goals[entry]
            h = bound if bound > h else h  # two infinities give NaN, which bounds nothing
        return h


def landmark_table(
    count: int,
    size: int,
    seed_rank: int,
    distances_to: Callable[[int], Column],
    distances_from: Callable[[int], Column],
    allowance: Allowance,
) -> Column:
    """Pick each landmark as far as possible from those before it, and tabulate its distances."""
    table = np.empty((size, 2 * count))
    nearest = distances_from(seed_rank)
    with allowance.building("landmarks", count, " landmarks") as step:
        for index in range(count):
            landmark = int(np.argmax(np.where(nearest < inf, nearest, -1)))
            outward = distances_from(landmark)
            table[:, index], table[:, count + index] = distances_to(landmark), -outward
            nearest = (
                np.minimum(nearest, outward) if index else np.where(nearest < inf, outward, inf)
            )
            step(1)
    return table
