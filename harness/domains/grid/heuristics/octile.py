"""The octile distance."""

from math import sqrt

from harness.domains.grid.metrics import Metric


class Octile(Metric):
    """Gives the distance to the goal on an empty map with 8 moves."""

    kind = "octile"
    diagonal_extra = sqrt(2) - 1
