"""The Manhattan distance on a map."""

from harness.domains.grid.metrics import Metric


class GridManhattan(Metric):
    """Is the rows plus the columns to go, which overestimates with 8 moves."""

    kind = "manhattan"
    diagonal_extra = 1.0
