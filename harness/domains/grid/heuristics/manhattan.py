"""The Manhattan distance on a map."""

from harness.domains.grid.metrics import Metric


class GridManhattan(Metric):
    """Adds up the rows and columns to the goal, which overestimates with 8 moves."""

    kind = "manhattan"
    diagonal_extra = 1.0
