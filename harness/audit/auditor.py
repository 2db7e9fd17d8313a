"""Audits a heuristic toward each goal of a subject, and adds up the findings."""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import replace
from math import inf
from time import perf_counter
from typing import NamedTuple

import numpy as np

from harness.audit.findings import Audit, Example
from harness.audit.sampling import sample
from harness.audit.scan import KINDS, MAXIMA, SUMS, Scan, scan_space
from harness.audit.subject import Subject, described
from harness.audit.territory import Territory
from harness.compiler import Column, Part, Record
from harness.domains.base import Domain, Goal, Instance
from harness.errors import NotApplicableError, UserCodeError
from harness.exact.allowance import SlowTableError
from harness.exact.arcs import arcs_out_of
from harness.exact.distances import Distances, ranks_of
from harness.exact.paths import PathChecker
from harness.progress import progress
from harness.runner.heuristics import Heuristic
from harness.runner.watchdog import watching
from harness.search.driver import OutOfTime
from harness.search.estimators import Estimator, by_address, zero

_MOST_TABULATED = 5_000_000  # states; a Python function is sampled on more, unless told otherwise


class Survey(NamedTuple):
    """The states to audit toward one goal, and the heuristics toward it."""

    domain: Domain
    goal: Goal
    territory: Territory
    estimator: Estimator
    rival: Estimator | None


def audit(subject: Subject) -> Audit:
    """A failure in the user's code is a result too."""
    result = blank_audit(subject)
    seconds, began = subject.allowance.seconds, perf_counter()
    try:
        with watching(seconds) if seconds < inf else nullcontext():
            subject.rehearse()
            return replace(
                _audited(subject, result, began + seconds), seconds=perf_counter() - began
            )
    except UserCodeError as error:
        return replace(result, status="error", message=str(error))
    except (OutOfTime, SlowTableError):
        return replace(result, status="time_limit", message=f"it ran for over {seconds:g} s")
    except MemoryError:
        return replace(result, status="memory_limit", message="it ran out of memory")


def blank_audit(subject: Subject) -> Audit:
    options = subject.heuristic.options.items()
    return Audit(
        subject.heuristic.label,
        title=described(subject.heuristic),
        against=described(subject.against) if subject.against else None,
        instances=subject.set_options["kind"],
        settings={f"heuristic.{key}": value for key, value in options if key != "kind"},
    )


def surveys(subject: Subject) -> Iterator[Survey]:
    states = sum(domain.size or 0 for domain, _ in subject.goals)
    for (domain, goal), instances in subject.goals.items():
        estimator = _build(subject.heuristic, domain, goal, subject, states)
        rival = _build(subject.against, domain, goal, subject, states) if subject.against else None
        is_slow = estimator.calls_python or bool(rival and rival.calls_python)
        yield Survey(
            domain, goal, _territory(subject, instances, estimator, is_slow), estimator, rival
        )
        domain.release()


def _build(
    heuristic: Heuristic, domain: Domain, goal: Goal, subject: Subject, states: int
) -> Estimator:
    for part in heuristic.all_parts():
        if part.function and states:
            part.function.expect_calls(states)
    return heuristic.build(domain, goal, subject.allowance)


def _territory(
    subject: Subject, instances: Sequence[Instance], estimator: Estimator, is_slow: bool
) -> Territory:
    domain, goal = instances[0].domain, instances[0].goal
    is_auto, is_puzzle = subject.method == "auto", domain.shape.numbered_states is None
    if subject.method != "sampled" or not is_puzzle:
        whole = domain.enumerable(goal, quickly=False, allowance=subject.allowance)
        if whole and not (
            is_auto and is_slow and is_puzzle and (whole[0].size or 0) > _MOST_TABULATED
        ):
            return Territory(*whole, whole[0].distances(whole[1], subject.allowance))
        if not is_auto:
            raise NotApplicableError("this space is too large for method=exhaustive")
    return sample(instances, estimator, subject.samples, subject.seed)


def _audited(subject: Subject, blank: Audit, deadline: float) -> Audit:
    totals, counts = dict.fromkeys((*SUMS, *MAXIMA), 0.0), dict.fromkeys(KINDS, 0)
    examples: dict[str, Example] = {}
    result, goals = replace(blank, method="exhaustive"), []
    with progress("goals", len(subject.goals), " goals", is_wanted=len(subject.goals) > 1) as bar:
        for survey in surveys(subject):
            territory = survey.territory
            heuristic = _on_territory(survey.estimator, territory, subject, deadline)
            rival = (
                _on_territory(survey.rival, territory, subject, deadline)
                if survey.rival
                else heuristic
            )
            scan = Scan(territory.space, heuristic, rival, bool(survey.rival), territory.distances)
            own_totals, findings = scan_space(scan, territory.size, subject.workers, deadline)
            totals |= {name: totals[name] + own_totals[name] for name in SUMS}
            totals |= {name: max(totals[name], own_totals[name]) for name in MAXIMA}
            for kind, finding in findings.items():
                counts[kind] += int(finding["count"])
                if finding["count"] and (
                    kind not in examples or finding["distance"] < examples[kind].distance
                ):
                    examples[kind] = _example(
                        survey, kind, finding, names_goal=len(subject.goals) > 1
                    )
            result.method = result.method if territory.originals is None else "sampled"
            goals.append(survey.domain.write_goal(survey.goal))
            bar.update()
    result.goal = goals[0] if len(goals) == 1 else f"{len(goals):,} goals"
    _fill_in(result, totals, counts)
    return replace(result, **{f"{kind}_example": example for kind, example in examples.items()})  # type: ignore[arg-type]


def _fill_in(result: Audit, totals: dict[str, float], counts: dict[str, int]) -> None:
    result.states, result.arcs, live = (
        int(totals["states"]),
        int(totals["arcs"]),
        totals["live_states"],
    )
    result.inadmissible_states, result.inconsistent_arcs = (
        counts["inadmissible"],
        counts["inconsistent"],
    )
    result.max_overestimate = totals["max_overestimate"]
    if live:
        result.goal_h, result.mean_h = totals["goal_h"], totals["h"] / live
    if result.method == "exhaustive":
        result.mean_h_star = totals["h_star"] / live if live else None
        result.dead_ends = result.states - int(live)
    if result.against:
        result.greater, result.less = counts["greater"], counts["less"]
        result.equal = result.states - result.greater - result.less


def _on_territory(
    estimator: Estimator, territory: Territory, subject: Subject, deadline: float
) -> Part:
    """The heuristic for the scan, which asks about each state once for every arc into it."""
    if not estimator.calls_python and territory.originals is None:
        return estimator.called
    subject.allowance.require_memory("a table of h", 8 * territory.size)
    values = np.zeros(territory.size)
    with progress("calling h", territory.size, " states") as bar:
        for states, ranks in territory.blocks():
            values[ranks] = estimator.estimate_all(states)
            bar.update(len(ranks))
            if perf_counter() > deadline:
                raise OutOfTime
    return by_address(
        Distances(values, inf).as_heuristic(territory.space), territory.domain.shape.words
    )


def _example(survey: Survey, kind: str, finding: Record, names_goal: bool) -> Example:
    territory = survey.territory
    state = territory.at(np.array([finding["rank"]]))
    example = _describe(survey, state)
    if names_goal:
        example = replace(example, toward=survey.domain.write_goal(survey.goal))
    if kind == "inconsistent":
        arcs = arcs_out_of(territory.space, state)
        arc = arcs.move_ids == finding["move"]
        return replace(
            example,
            arc_cost=float(arcs.costs[arc][0]),
            successor=_describe(survey, arcs.children[arc]),
        )
    if survey.rival and kind != "inadmissible":
        return replace(
            example, rival_h=float(survey.rival.estimate_all(territory.original(state))[0])
        )
    return example


def _describe(survey: Survey, states: Column) -> Example:
    domain, territory = survey.domain, survey.territory
    ranks, original = ranks_of(territory.space, states), territory.original(states)
    state, path, moves = tuple(original[0].tolist()), territory.path_from(int(ranks[0])), None
    if path is not None:
        replay = PathChecker().replay(
            domain.space(survey.goal), zero(len(state)).called, state, path
        )
        moves = domain.name_moves(path, replay.moves)
    return Example(
        *(domain.unpack(state), domain.write(state), domain.draw(state)),
        h=float(survey.estimator.estimate_all(original)[0]),
        distance=float(territory.distances.at(ranks)[0]),
        is_exact=not np.isnan(territory.h_star(ranks)[0]),
        path=moves,
    )
