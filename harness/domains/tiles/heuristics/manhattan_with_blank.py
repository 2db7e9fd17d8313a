"""Manhattan distance with a common mistake."""

from harness.domains.tiles.heuristics.manhattan import Manhattan


class ManhattanWithBlank(Manhattan):
    """Counts the blank in Manhattan distance too, which overestimates."""

    kind = "manhattan_with_blank"
    counts_blank = True
