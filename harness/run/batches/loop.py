"""Searches, replays and checks many instances in one compiled call."""

from typing import NamedTuple

import numpy as np

from harness.compiler import Array, Part, Record, helper, kernel
from harness.compiler.calls import nanoseconds
from harness.engine.best_first.searcher import UNKNOWN, expanded_below
from harness.engine.best_first.series import Series
from harness.engine.outcome import FOUND
from harness.engine.protocols import Evaluator, Space
from harness.exact.checks import Inspection, Violations, begin_check, inspect
from harness.exact.paths import Trail, confirms, replay

FINDINGS = np.dtype(
    [
        *((name, float) for name in ("seconds", "cost", "h_start", "optimum")),
        *((name, np.int64) for name in ("end", *Violations._fields)),  # `end` is of the path
    ]
)
PROGRESS = np.dtype([(name, np.int64) for name in ("next", "path_states", "reason")])
STOPPED = -1  # the reason, if no search is left unfinished


class Batch(NamedTuple):
    starts: Array
    goals: Array
    published: Array  # each instance's optimal cost, if that is known exactly, or else NaN
    counts: Array
    findings: Array
    trail: Trail
    progress: Record


class Check(Part):
    def finish(self, series: Series, batch: Batch, index: int) -> bool:
        """Check a search whose path has been replayed. False if that needs Python."""


class PathCheck(Check):
    finds_optimum: bool
    ranks_by_g_plus_h: bool

    def finish(self, series: Series, batch: Batch, index: int) -> bool:
        found, published = batch.findings[index], batch.published[index]
        found.below_optimal = UNKNOWN
        if np.isnan(published) and not self.finds_optimum:
            return True
        if self.ranks_by_g_plus_h and (np.isnan(published) or published == found.cost):
            found.below_optimal = expanded_below(series.search.counts, series.cost_found())
        return found.below_optimal != UNKNOWN


class ExactCheck(Check):
    inspection: Inspection

    def finish(self, series: Series, batch: Batch, index: int) -> bool:
        found, tree, tally = batch.findings[index], series.search.tree, self.inspection.tally
        begin_check(self.inspection)
        expansions = tree.size.nodes - 1  # The last node is the goal.
        found.optimum = inspect(
            self.inspection, batch.starts[index], tree.states, tree.links, expansions
        )
        found.states, found.below_optimal = tally.states, tally.below_optimal
        found.inadmissible, found.inconsistent = tally.inadmissible, tally.inconsistent
        return True


@kernel
def solve_batch(
    series: Series,
    space: Space,
    heuristic: Evaluator,
    check: Check,
    batch: Batch,
    until: int,
    seconds: float,
) -> float:
    """Go on from the next instance for about so many seconds, or until a search needs Python.

    That is a search that finds no path within `until` expansions, or runs out of room.
    Returns the seconds that have passed.
    """
    progress, entered = batch.progress, nanoseconds()
    progress.reason = STOPPED
    while progress.next < len(batch.starts) and nanoseconds() - entered <= seconds * 1e9:
        if not _solve_next(series, space, heuristic, check, batch, until):
            break
        progress.reason = STOPPED
    return (nanoseconds() - entered) / 1e9


@helper
def _solve_next(
    series: Series, space: Space, heuristic: Evaluator, check: Check, batch: Batch, until: int
) -> bool:
    progress, began = batch.progress, nanoseconds()
    index, first = progress.next, progress.path_states
    start, goal, found = batch.starts[index], batch.goals[index], batch.findings[index]
    progress.reason = series.run(start, goal, until)
    end = series.write_path(batch.trail.states, first) if progress.reason == FOUND else 0
    found.seconds = (nanoseconds() - began) / 1e9
    if not 0 < end <= len(batch.trail.states):
        return False
    found.cost, found.h_start, found.inadmissible, found.inconsistent = replay(
        space.toward(goal), heuristic.toward(goal), start, batch.trail, first, end - 1
    )
    found.states = end - first
    if not confirms(found.cost, series.cost_found(), end - first):
        return False
    if not check.finish(series, batch, index):
        return False
    batch.counts[index], found.end = series.search.counts, end
    progress.next, progress.path_states = index + 1, end
    return True
