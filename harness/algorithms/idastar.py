"""IDA* (Korf). Its loop is in `harness/engine/depth_first/loop.py`."""

from harness.declarations.algorithm import (
    Algorithm,
    Conditions,
    Duplicates,
    Guarantees,
    NameTies,
    Needs,
    Pathmax,
)
from harness.declarations.domain import Domain
from harness.engine.depth_first.thresholds import ThresholdSearcher
from harness.engine.driver import Searcher, Setup


class IdaStar(Algorithm):
    """Searches depth-first within a threshold on f = g + h, which grows until a goal is found."""

    kind = "idastar"
    aliases = ("ida*", "ida_star")
    shares_work = True
    keeps_only_its_path = True

    ties: NameTies = "auto"
    duplicates: Duplicates = "drop"
    pathmax: Pathmax = "none"

    def needs(self) -> Needs:
        return Needs(heuristic=True, names=self.ties == "name", undirected=self.pathmax == "both")

    def guarantees(self, given: Conditions) -> Guarantees:
        return Guarantees.complete_and(optimal=given.admissible)

    def searcher(self, domain: Domain, setup: Setup) -> Searcher:
        return ThresholdSearcher(setup, self.duplicates == "keep", self.pathmax, domain.pruning())

    def explain_order(self) -> str:
        return "OPEN is a stack. A successor whose f = g + h is over the threshold is not kept."
