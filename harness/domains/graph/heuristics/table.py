"""A heuristic that a user gives as a table."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from harness.compiler import Array
from harness.declarations.base import Text
from harness.declarations.heuristic import Heuristic
from harness.domains.graph.domain import GraphDomain
from harness.domains.graph.heuristics.own import OwnTable, tabulated
from harness.domains.graph.readers import read_heuristic_table
from harness.domains.typed import path_of, version_of
from harness.engine.estimators import Estimator
from harness.engine.limits import Budget
from harness.engine.protocols import Goal
from harness.errors import NotApplicableError


class TableFile(Heuristic[GraphDomain]):
    """Reads each node's h from the file `path`."""

    kind = "table"

    path: Text = None

    def load(self, part_from: Callable[[Any], Heuristic[Any]], shared: dict[str, Any]) -> None:
        self.version = version_of(path_of(self.path)) if self.path else ""

    def input_files(self) -> list[Path]:
        return [path_of(self.path)] if self.path else []

    def build(self, domain: GraphDomain, goal: Goal, budget: Budget) -> Estimator:
        if self.path:
            values = _read_table(domain, path_of(self.path), self.version, self.clip)
            return tabulated(domain, goal, values)
        if not domain.own_h_toward(goal):
            raise NotApplicableError("heuristic=table needs heuristic.path, a CSV file of node,h")
        return OwnTable().build(domain, goal, budget)


@lru_cache(maxsize=64)  # a sweep runs on the tables that it checked, even if a file changes later
def _read_table(domain: GraphDomain, path: Path, _version: str, clip: bool) -> Array:
    return np.maximum(read_heuristic_table(path, domain.names, allow_negative=clip), 0.0)
