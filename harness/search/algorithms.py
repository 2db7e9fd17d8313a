"""The algorithms by name, their settings, and what each one promises."""

from dataclasses import dataclass
from typing import NamedTuple

# The order of OPEN, for the algorithms that do not leave it to `algo.order`.
_ORDERS = {
    "bfs": "depth",
    "dfs": "newest",
    "dls": "newest",
    "iddfs": "depth",
    "resuming_dfs": "newest",
    "branch_and_bound": "f",
    "ucs": "g",
    "backward_ucs": "g",
    "greedy": "h",
    "astar": "f",
    "weighted_astar": "f",
    "idastar": "f",
    "partial_astar": "f",
    "bidirectional_bfs": "depth",
    "bidirectional_ucs": "g",
    "mm": "f",
    "gps": "newest",
}
NAMES = (*_ORDERS, "graph_search", "best_first", "local_best_first", "beam")


class Conditions(NamedTuple):
    """What is known of a finite problem and its heuristic."""

    unit_costs: bool
    admissible: bool
    consistent: bool
    bounded: bool  # there is a depth bound


@dataclass(frozen=True)
class Algorithm:
    """An algorithm with its settings. Those that it does not have stay as they are here."""

    kind: str
    order: str | None = None
    ties: str = "auto"
    reopen: bool = True
    goal_test: str = "selection"
    weight: float = 1.0
    width: int = 0
    step: int = 1
    batch_size: int = 1
    seed: int = 0

    @property
    def ordered_by(self) -> str:
        return self.order or _ORDERS[self.kind]

    @property
    def tie_rule(self) -> str:
        if self.ties != "auto":
            return self.ties
        if self.ordered_by == "newest":
            return "newest"
        keeps_move_order = self.kind in ("local_best_first", "beam")
        return "low_h" if self.is_informed and not keeps_move_order else "oldest"

    @property
    def is_informed(self) -> bool:
        return self.ordered_by in ("f", "h")

    @property
    def works_backward(self) -> bool:
        return self.is_bidirectional or self.kind == "backward_ucs"

    @property
    def is_bidirectional(self) -> bool:
        return self.kind in ("bidirectional_bfs", "bidirectional_ucs", "mm")

    def is_complete(self, given: Conditions) -> bool:
        """Whether it finds a solution whenever there is one (within the bound)."""
        return self.kind not in ("beam", "gps") and (self.reopen or not given.bounded)

    def is_optimal(self, given: Conditions) -> bool:
        """Whether that solution is the cheapest (within the bound)."""
        if not self.is_complete(given) or self.kind == "local_best_first":
            return False
        if self.ordered_by == "depth":
            return given.unit_costs
        if self.goal_test == "generation":
            return False
        if self.ordered_by == "f":
            in_order = given.consistent and self.batch_size == 1
            return given.admissible and self.weight <= 1 and (self.reopen or in_order)
        return self.ordered_by == "g"
