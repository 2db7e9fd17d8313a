"""MM (Holte, Felner, Sharon and Sturtevant), whose two searches meet in the middle."""

from harness.algorithms.bidirectional_ucs import BidirectionalUniformCost
from harness.declarations.algorithm import Needs
from harness.engine.rules import BY_MIDDLE


class MeetInTheMiddle(BidirectionalUniformCost):
    """Searches by max(f, 2g) from the start and from the goals."""

    kind = "mm"
    scheme = BY_MIDDLE
    order = "f"

    def needs(self) -> Needs:
        return Needs(heuristic=True, predecessors=True, backward_heuristic=True)

    def explain_order(self) -> str:
        return "Each side's OPEN is ordered by max(f, 2g), where f = g + h."
