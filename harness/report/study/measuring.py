"""Runs the study's sweeps, and takes the measurements that a row has no room for."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from harness.api import audit_heuristic
from harness.compiler import Array
from harness.config.composition import composer_for
from harness.config.grids import Invocation
from harness.declarations.domain import Domain
from harness.declarations.heuristic import heuristic_from
from harness.declarations.instances import Instance, instance_set_from
from harness.engine.limits import UNLIMITED
from harness.engine.protocols import Goal
from harness.exact.distances import states_at
from harness.report.compare.series import prepared
from harness.report.render.palette import GREY, OLIVE, PURPLE, RED, SKY, TEAL
from harness.report.study.memo import remembered
from harness.run.cells import Cell
from harness.run.execution import run_cell
from harness.run.frames import results_frame
from harness.run.solver import Solver
from harness.run.sweeps import plan_cells

BLIND_COLOURS = {
    "bfs": GREY,
    "ucs": OLIVE,
    "dfs": PURPLE,
    "dls": RED,
    "iddfs": SKY,
    "bidirectional_bfs": TEAL,
}


@dataclass(frozen=True)
class Sweep:
    rows: pd.DataFrame
    searches: list[tuple[Cell, Instance]]  # behind each row

    @staticmethod
    def run(name: str, settings: Mapping[str, Any]) -> "Sweep":
        given = {key: value for key, value in settings.items() if value is not None}
        configs = [config | given for config in _configs(name)]
        results = [run_cell(cell, is_study=True) for cell in plan_cells(configs, is_sweep=True)]
        searches = [(each.cell, instance) for each in results for instance in each.cell.instances]
        return Sweep(prepared(results_frame(results), BLIND_COLOURS), searches)

    def traced(self, rows: pd.DataFrame) -> pd.DataFrame:
        """These rows, searched again for arrays of their expansions: `states`, `g` and `h`."""
        solver_of, traces = cache(Solver), []
        for cell, instance in (self.searches[at] for at in rows.index):
            searcher, query = solver_of(cell).prepare(instance)
            searcher.solve(query, cell.limits)
            # Copied, because the next search reuses the searcher's memory.
            states, g = map(np.array, searcher.expansions() or ())
            traces.append((states, g, query.estimator.estimate_all(states)))
        return rows.join(pd.DataFrame(traces, rows.index, ["states", "g", "h"]))

    def audits(self) -> pd.DataFrame:
        """An audit of each heuristic against each other one that ran on the same instances."""
        records = []
        for name, rows in self.rows.groupby("set", sort=False):
            options = self.searches[rows.index[0]][0].instance_set.options
            audits = _audits(list(rows["heuristic"].unique()), options)
            records += [{"set": name} | audit for audit in audits]
        return pd.DataFrame(records)


@remembered
def _configs(sweep: str) -> list[dict[str, Any]]:
    return composer_for(Invocation(sweep)).grid().configs


@remembered
def _audits(heuristics: list[str], instances: Mapping[str, Any]) -> list[dict[str, Any]]:
    settings = {f"instances.{key}": value for key, value in instances.items()}
    # An audit does not say whether the rival is consistent, so the first is held against itself.
    pairs = [(heuristics[0], heuristics[0]), *combinations(heuristics, 2)]
    audits = (
        audit_heuristic(heuristic, instances["kind"], against=rival, settings=settings)
        for rival, heuristic in pairs
    )
    names = ("heuristic", "against", "greater", "equal", "less", "consistent")
    return [{name: getattr(audit, name) for name in names} for audit in audits]


def estimates(
    heuristic: str | Mapping[str, Any], domain: Domain, goal: Goal, states: Array
) -> Array:
    estimator = heuristic_from(heuristic, domain, goal, {}).estimator(domain, goal, UNLIMITED)
    return estimator.estimate_all(states)


def census(heuristic: str, instances: Mapping[str, Any]) -> pd.DataFrame:
    """A whole space: how many `states` have each pair of `h` and `h_star`, and an `example`."""
    instance = instance_set_from({**instances, "count": 1}).picked().instances[0]
    domain, goal = instance.domain, instance.goal
    states = states_at(domain.space(goal), domain.shape.words, np.arange(domain.size or 0))
    values = pd.DataFrame(
        {
            "h_star": estimates("perfect", domain, goal, states),
            "h": estimates(heuristic, domain, goal, states),
        }
    )
    pairs = values.reset_index().groupby(["h_star", "h"])["index"].agg(states="size", example="min")
    examples = [domain.write(state) for state in states[pairs["example"]].tolist()]
    return pairs.assign(heuristic=heuristic, example=examples).reset_index()
