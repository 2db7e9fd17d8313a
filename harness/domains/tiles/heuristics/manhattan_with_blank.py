"""Manhattan distance with a common mistake."""

from harness.domains.tiles.heuristics.manhattan import Manhattan


class ManhattanWithBlank(Manhattan):
    """Is `manhattan` with the blank counted too, which overestimates."""

    kind = "manhattan_with_blank"
    counts_blank = True
