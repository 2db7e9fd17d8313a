"""One pass over a space: every state against h*, every arc, and every state against a rival."""

from math import inf
from typing import NamedTuple

import numpy as np

from harness.compiler import Array, Record, helper, kernel
from harness.engine.costs import cheaper
from harness.engine.estimators import value_at
from harness.engine.limits import Guard
from harness.engine.pool import Pool
from harness.engine.protocols import Evaluator, Space
from harness.exact.distances import Distances
from harness.exact.properties import is_inconsistent, overestimates
from harness.progress import progress

_CHUNK = 1 << 16  # ranks

# How many states or arcs are of a kind, and the one of them that is nearest to a goal.
KINDS = ("inadmissible", "inconsistent", "greater", "less")
_INADMISSIBLE, _INCONSISTENT, _GREATER, _LESS = range(len(KINDS))
_FINDING = np.dtype(
    [("count", np.int64), ("distance", np.float64), ("rank", np.int64), ("move", np.int64)]
)
SUMS, MAXIMA = ("states", "live_states", "arcs", "h", "h_star"), ("max_overestimate", "goal_h")


class Scan(NamedTuple):
    space: Space
    heuristic: Evaluator
    rival: Evaluator
    has_rival: bool
    distances: Distances


def scan_space(
    scan: Scan, size: int, workers: int, guard: Guard
) -> tuple[dict[str, float], dict[str, Record]]:
    """The totals, and the finding of each kind. Neither depends on the number of workers."""
    chunks = range(0, size, _CHUNK)
    totals = np.zeros(len(chunks), [(name, np.float64) for name in (*SUMS, *MAXIMA)])
    findings = np.zeros((len(chunks), len(KINDS)), _FINDING)
    scan_ranks, queue = (
        _scan_ranks.bind(scan, 0, 0, totals[0], findings[0]),
        iter(enumerate(chunks)),
    )
    pool = Pool(min(workers, len(chunks)))
    with progress("audit", size, " states") as bar:

        def work() -> None:
            for chunk, first in queue:
                guard.check()
                last = min(first + _CHUNK, size)
                scan_ranks(scan, first, last, totals[chunk], findings[chunk])
                bar.update(last - first)

        try:
            pool.run(work)
        finally:
            pool.close()
    combined = {name: float(totals[name].sum()) for name in SUMS}
    combined |= {name: float(totals[name].max()) for name in MAXIMA}
    return combined, {kind: _nearest(findings[:, place]) for place, kind in enumerate(KINDS)}


def _nearest(findings: Array) -> Record:
    found = findings[findings["count"] > 0]
    nearest = (found[np.argmin(found["distance"])] if len(found) else findings[0]).copy()
    nearest["count"] = findings["count"].sum()
    return nearest


@kernel
def _scan_ranks(scan: Scan, first: int, last: int, totals: Record, findings: Array) -> None:
    space, heuristic = scan.space, scan.heuristic
    for rank in range(first, last):
        state = space.unrank(rank)
        if not space.is_state(state):
            continue
        h, h_star = heuristic.estimate(state), value_at(scan.distances, rank)
        totals.states += 1
        if h_star < inf:
            totals.live_states += 1
            totals.h += h
            totals.h_star += h_star
        if space.is_goal(state):
            totals.goal_h = max(totals.goal_h, h)
        if overestimates(space, h, h_star):
            _note(findings[_INADMISSIBLE], h_star, rank, 0)
            totals.max_overestimate = max(totals.max_overestimate, h - h_star)
        for move in space.moves(state):
            totals.arcs += 1
            h_child = heuristic.estimate(space.child(state, move))
            if is_inconsistent(space, h, space.cost(state, move), h_child):
                _note(findings[_INCONSISTENT], h_star, rank, move)
        if scan.has_rival:
            rival = scan.rival.estimate(state)
            if cheaper(rival, h, space.tolerance()):
                _note(findings[_GREATER], h_star, rank, 0)
            elif cheaper(h, rival, space.tolerance()):
                _note(findings[_LESS], h_star, rank, 0)


@helper
def _note(finding: Record, distance: float, rank: int, move: int) -> None:
    if finding["count"] == 0 or distance < finding.distance:
        finding.distance, finding.rank, finding.move = distance, rank, move
    finding["count"] += 1
