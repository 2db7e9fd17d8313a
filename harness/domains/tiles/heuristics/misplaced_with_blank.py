"""The count of misplaced tiles with a common mistake."""

from harness.domains.tiles.heuristics.misplaced import Misplaced


class MisplacedWithBlank(Misplaced):
    """Counts the blank among the misplaced tiles too, which overestimates."""

    kind = "misplaced_with_blank"
    counts_blank = True
