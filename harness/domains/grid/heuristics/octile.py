"""The octile distance."""

from math import sqrt

from harness.domains.grid.metrics import Metric


class Octile(Metric):
    """Is the distance with 8 moves on an empty map."""

    kind = "octile"
    diagonal_extra = sqrt(2) - 1
