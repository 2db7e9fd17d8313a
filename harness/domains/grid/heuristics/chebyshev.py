"""The Chebyshev distance."""

from harness.domains.grid.metrics import Metric


class Chebyshev(Metric):
    """Takes the larger of the two offsets from the goal."""

    kind = "chebyshev"
    diagonal_extra = 0.0
