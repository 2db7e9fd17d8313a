"""One pass over a sample: every state against h*, every arc, and every state against a rival."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf, nan
from time import perf_counter
from typing import NamedTuple

import numpy as np

from harness.audit.findings import Example
from harness.audit.sample import Sample
from harness.audit.survey import Survey
from harness.audit.tally import KINDS, MAXIMA, SUMS, Tally
from harness.compiler import Array, Record, helper, kernel
from harness.engine.costs import cheaper
from harness.engine.estimators import Estimator, value_at
from harness.engine.limits import Guard, OutOfTime
from harness.engine.pool import Pool
from harness.engine.protocols import Evaluator, Space
from harness.exact.arcs import arcs_out_of
from harness.exact.distances import Distances, ranks_of
from harness.exact.properties import is_inconsistent, overestimates
from harness.progress import progress

_CHUNK = 1 << 16  # ranks
_FIRST_CALLS = 16
_SECONDS_BETWEEN_CHECKS = 0.1

_INADMISSIBLE, _INCONSISTENT, _GREATER, _LESS = range(len(KINDS))
_FINDING = np.dtype(
    [("count", np.int64), ("distance", np.float64), ("rank", np.int64), ("move", np.int64)]
)
"""How many states or arcs are of a kind, and the one of them that is nearest to a goal."""


class Scan(NamedTuple):
    space: Space
    heuristic: Evaluator  # It gives NaN in the states that there was no time to ask about.
    rival: Evaluator
    has_rival: bool
    distances: Distances


def scan(survey: Survey, sample: Sample, tally: Tally) -> Estimator:
    """Add a sample's findings to the tally, and return h as a heuristic on the sample's space.

    If a limit is reached, the states that were checked before it are added all the same.
    """
    given = [survey.estimator, *filter(None, [survey.rival])]
    estimators, tables = [], []
    for estimator in given:
        # The scan asks about a state once for each arc into it, which is too often for a slow h.
        if estimator.calls_python or estimator.is_costly or sample.originals is not None:
            survey.config.budget.require_memory("a table of h", 8 * sample.size)
            values = np.full(sample.size, nan)
            tables.append((estimator, values))
            table = Distances(values, inf).as_heuristic(sample.space)
            estimator = Estimator(table, sample.domain.shape.words)
        estimators.append(estimator)
    try:
        if tables:
            _fill(tables, sample, survey.guard)
    except (OutOfTime, MemoryError):
        _scan_and_add(survey, sample, estimators, tally, None)
        raise
    _scan_and_add(survey, sample, estimators, tally, None if tables else survey.guard)
    return estimators[0]


def _fill(tables: Sequence[tuple[Estimator, Array]], sample: Sample, guard: Guard) -> None:
    """Call the heuristics on every state, in steps that are short enough to keep to the limits."""
    step = _FIRST_CALLS
    with progress("calling h", sample.size, " states") as bar:
        for states, ranks in sample.blocks():
            while len(ranks):
                guard.check()
                began = perf_counter()
                for estimator, values in tables:
                    values[ranks[:step]] = estimator.estimate_all(states[:step])
                bar.update(len(ranks[:step]))
                states, ranks = states[step:], ranks[step:]
                if len(ranks) and perf_counter() - began < _SECONDS_BETWEEN_CHECKS:
                    step *= 4


def _scan_and_add(
    survey: Survey,
    sample: Sample,
    estimators: Sequence[Estimator],
    tally: Tally,
    guard: Guard | None,
) -> None:
    """The result does not depend on the number of workers."""
    heuristic, rival = estimators[0].called, estimators[-1].called
    subject = Scan(sample.space, heuristic, rival, len(estimators) > 1, sample.distances)
    chunks = range(0, sample.size, _CHUNK)
    totals = np.zeros(len(chunks), [(name, np.float64) for name in (*SUMS, *MAXIMA)])
    findings = np.zeros((len(chunks), len(KINDS)), _FINDING)
    scan_ranks = _scan_ranks.bind(subject, 0, 0, totals[0], findings[0])
    queue, pool = iter(enumerate(chunks)), Pool(min(survey.config.workers, len(chunks)))

    def work() -> None:
        for chunk, first in queue:
            last = min(first + _CHUNK, sample.size)
            scan_ranks(subject, first, last, totals[chunk], findings[chunk])
            bar.update(last - first)
            if guard and not guard.has_time():
                return

    try:
        with progress("audit", sample.size, " states") as bar:
            pool.run(work)
    finally:
        pool.close()
    tally.add({name: float(totals[name].sum()) for name in SUMS})
    tally.add({name: float(totals[name].max()) for name in MAXIMA})
    for kind, column in zip(KINDS, findings.T, strict=True):
        if len(found := column[column["count"] > 0]):
            tally.counts[kind] += int(found["count"].sum())
            nearest = found[np.argmin(found["distance"])]
            tally.offer(kind, _example(survey, sample, estimators, kind, nearest))
    if next(queue, None):
        raise OutOfTime


def _example(
    survey: Survey, sample: Sample, estimators: Sequence[Estimator], kind: str, finding: Record
) -> Example:
    def described(states: Array) -> Example:
        ranks = ranks_of(sample.space, states)
        return survey.example(
            sample.original(states)[0],
            estimators[0].estimate_all(states)[0],
            sample.path_from(int(ranks[0])),
            sample.distances.at(ranks)[0],
            is_exact=not np.isnan(sample.h_star(ranks)[0]),
        )

    states = sample.at(np.array([finding["rank"]]))
    example = described(states)
    if kind == "inconsistent":
        arcs = arcs_out_of(sample.space, states)
        arc = arcs.move_ids == finding["move"]
        cost, successor = float(arcs.costs[arc][0]), described(arcs.children[arc])
        return replace(example, arc_cost=cost, successor=successor)
    if kind != "inadmissible":
        return replace(example, rival_h=float(estimators[-1].estimate_all(states)[0]))
    return example


@kernel
def _scan_ranks(scan: Scan, first: int, last: int, totals: Record, findings: Array) -> None:
    space, heuristic = scan.space, scan.heuristic
    for rank in range(first, last):
        state = space.unrank(rank)
        if not space.is_state(state):
            continue
        h, h_star = heuristic.estimate(state), value_at(scan.distances, rank)
        rival = scan.rival.estimate(state) if scan.has_rival else h
        if h != h or rival != rival:
            continue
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
            h_child = heuristic.estimate(space.child(state, move))
            totals.arcs += h_child == h_child
            if is_inconsistent(space, h, space.cost(state, move), h_child):
                _note(findings[_INCONSISTENT], h_star, rank, move)
        if cheaper(rival, h, space.tolerance()):
            _note(findings[_GREATER], h_star, rank, 0)
        elif cheaper(h, rival, space.tolerance()):
            _note(findings[_LESS], h_star, rank, 0)


@helper
def _note(finding: Record, distance: float, rank: int, move: int) -> None:
    if finding["count"] == 0 or distance < finding.distance:
        finding.distance, finding.rank, finding.move = distance, rank, move
    finding["count"] += 1


def exceeds(space: Space, values: Array, bounds: Array) -> Array:
    """Whether each value of h is above its bound, by the same test as the scan's."""
    flags = np.empty(len(values), bool)
    _flag_each(space, np.array(values, float), np.array(bounds, float), flags)
    return flags


@kernel
def _flag_each(space: Space, values: Array, bounds: Array, flags: Array) -> None:
    for index in range(len(values)):
        flags[index] = overestimates(space, values[index], bounds[index])
