"""Audits a heuristic toward each goal of a subject, and adds up the findings."""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import replace
from math import inf
from time import perf_counter
from typing import NamedTuple

import numpy as np

from harness.audit.config import AuditConfig, described
from harness.audit.findings import Audit, Example
from harness.audit.sample import Sample
from harness.audit.sampling import choose_sample
from harness.audit.scan import KINDS, MAXIMA, SUMS, Scan, scan_space
from harness.compiler import Array, Record
from harness.declarations.domain import Domain
from harness.declarations.instances import Instance
from harness.engine.estimators import Estimator, by_address, zero
from harness.engine.limits import Guard, Limits, OutOfTime, SlowTableError
from harness.engine.protocols import Evaluator, Goal
from harness.errors import NotApplicableError, UserCodeError
from harness.exact.arcs import arcs_out_of
from harness.exact.distances import Distances, ranks_of
from harness.exact.paths import PathChecker
from harness.progress import progress
from harness.usercode.watchdog import watching

_MOST_TABULATED = 5_000_000  # states; a Python function is sampled on more, unless told otherwise


class Survey(NamedTuple):
    """The states to audit toward one goal, and the heuristics toward it."""

    domain: Domain
    goal: Goal
    sample: Sample
    estimator: Estimator
    rival: Estimator | None


def audit(config: AuditConfig) -> Audit:
    """A failure in the user's code is a result too."""
    result = blank_audit(config)
    seconds, began = config.budget.seconds, perf_counter()
    try:
        with watching(seconds) if seconds < inf else nullcontext():
            config.validate()
            return replace(
                _audited(config, result, Guard(Limits(seconds))), seconds=perf_counter() - began
            )
    except UserCodeError as error:
        return replace(result, status="error", message=str(error))
    except (OutOfTime, SlowTableError):
        return replace(result, status="time_limit", message=f"it ran for over {seconds:g} s")
    except MemoryError:
        return replace(result, status="memory_limit", message="it ran out of memory")


def blank_audit(config: AuditConfig) -> Audit:
    options = config.heuristic.options.items()
    return Audit(
        config.heuristic.label,
        title=described(config.heuristic),
        against=described(config.against) if config.against else None,
        instances=config.instance_set.kind,
        settings={f"heuristic.{key}": value for key, value in options if key != "kind"},
    )


def surveys(config: AuditConfig) -> Iterator[Survey]:
    for (domain, goal), instances in config.goals.items():
        estimator = config.heuristic.estimator(domain, goal, config.budget)
        rival = config.against.estimator(domain, goal, config.budget) if config.against else None
        is_slow = estimator.calls_python or bool(rival and rival.calls_python)
        yield Survey(
            domain, goal, _sample_of(config, instances, estimator, is_slow), estimator, rival
        )
        domain.release()


def _sample_of(
    config: AuditConfig, instances: Sequence[Instance], estimator: Estimator, is_slow: bool
) -> Sample:
    domain, goal = instances[0].domain, instances[0].goal
    is_auto, is_puzzle = config.method == "auto", domain.shape.numbered_states is None
    if config.method != "sampled" or not is_puzzle:
        whole = domain.enumerable(goal, quickly=False, budget=config.budget)
        if whole and not (
            is_auto and is_slow and is_puzzle and (whole[0].size or 0) > _MOST_TABULATED
        ):
            return Sample(*whole, whole[0].distances(whole[1], config.budget))
        if not is_auto:
            raise NotApplicableError("this space is too large for method=exhaustive")
    return choose_sample(instances, estimator, config.samples, config.seed)


def _audited(config: AuditConfig, blank: Audit, guard: Guard) -> Audit:
    totals, counts = dict.fromkeys((*SUMS, *MAXIMA), 0.0), dict.fromkeys(KINDS, 0)
    examples: dict[str, Example] = {}
    result, goals = replace(blank, method="exhaustive"), []
    with progress("goals", len(config.goals), " goals", is_wanted=len(config.goals) > 1) as bar:
        for survey in surveys(config):
            sample = survey.sample
            heuristic = _on_sample(survey.estimator, sample, config, guard)
            rival = _on_sample(survey.rival, sample, config, guard) if survey.rival else heuristic
            scan = Scan(sample.space, heuristic, rival, bool(survey.rival), sample.distances)
            own_totals, findings = scan_space(scan, sample.size, config.workers, guard)
            totals |= {name: totals[name] + own_totals[name] for name in SUMS}
            totals |= {name: max(totals[name], own_totals[name]) for name in MAXIMA}
            for kind, finding in findings.items():
                counts[kind] += int(finding["count"])
                if finding["count"] and (
                    kind not in examples or finding["distance"] < examples[kind].distance
                ):
                    examples[kind] = _example(
                        survey, kind, finding, names_goal=len(config.goals) > 1
                    )
            result.method = result.method if sample.originals is None else "sampled"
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


def _on_sample(
    estimator: Estimator, sample: Sample, config: AuditConfig, guard: Guard
) -> Evaluator:
    """The heuristic for the scan, which asks about each state once for every arc into it."""
    if not estimator.calls_python and sample.originals is None:
        return estimator.called
    config.budget.require_memory("a table of h", 8 * sample.size)
    values = np.zeros(sample.size)
    with progress("calling h", sample.size, " states") as bar:
        for states, ranks in sample.blocks():
            values[ranks] = estimator.estimate_all(states)
            bar.update(len(ranks))
            guard.check()
    return by_address(Distances(values, inf).as_heuristic(sample.space), sample.domain.shape.words)


def _example(survey: Survey, kind: str, finding: Record, names_goal: bool) -> Example:
    sample = survey.sample
    state = sample.at(np.array([finding["rank"]]))
    example = _describe(survey, state)
    if names_goal:
        example = replace(example, toward=survey.domain.write_goal(survey.goal))
    if kind == "inconsistent":
        arcs = arcs_out_of(sample.space, state)
        arc = arcs.move_ids == finding["move"]
        return replace(
            example,
            arc_cost=float(arcs.costs[arc][0]),
            successor=_describe(survey, arcs.children[arc]),
        )
    if survey.rival and kind != "inadmissible":
        return replace(example, rival_h=float(survey.rival.estimate_all(sample.original(state))[0]))
    return example


def _describe(survey: Survey, states: Array) -> Example:
    domain, sample = survey.domain, survey.sample
    ranks, original = ranks_of(sample.space, states), sample.original(states)
    state, path, moves = tuple(original[0].tolist()), sample.path_from(int(ranks[0])), None
    if path is not None:
        replay = PathChecker().replay(
            domain.space(survey.goal), zero(len(state)).called, state, path
        )
        moves = domain.name_moves(path, replay.moves)
    return Example(
        *(domain.unpack(state), domain.write(state), domain.draw(state)),
        h=float(survey.estimator.estimate_all(original)[0]),
        distance=float(sample.distances.at(ranks)[0]),
        is_exact=not np.isnan(sample.h_star(ranks)[0]),
        path=moves,
    )
