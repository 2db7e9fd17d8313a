"""Weighted A* (Pohl), which trades the cost of the path for fewer expansions."""

from typing import Annotated

from harness.algorithms.astar import AStar
from harness.config.checks import number


class WeightedAStar(AStar):
    """Expands the node with the least g + weight * h."""

    kind = "weighted_astar"
    aliases = ("wa*", "wastar")

    weight: Annotated[float, number(0, 10**9)] = 2

    def procedure(self, is_admissible: bool) -> str:
        return ""
