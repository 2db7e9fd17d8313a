"""Audits a heuristic toward each goal: state by state where it can, else by search and proof."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from math import inf
from time import perf_counter

import numpy as np

from harness.audit.beam import BeamSearch
from harness.audit.config import AuditConfig, described, has_proofs
from harness.audit.export import export
from harness.audit.findings import PROPERTIES
from harness.audit.mistakes import known_mistake
from harness.audit.sample import Sample
from harness.audit.sampling import as_graph, choose_sample, starts_from_the_goal, ways_home
from harness.audit.scan import scan
from harness.audit.survey import Survey, surveys
from harness.audit.tables import table_findings
from harness.audit.tally import Tally
from harness.audit.verdict import Audit
from harness.engine.limits import Guard, Limits, OutOfTime, SlowTableError
from harness.engine.protocols import State
from harness.errors import UserCodeError
from harness.progress import progress
from harness.usercode.watchdog import holding_to, watching

log = logging.getLogger(__name__)

# The search for counterexamples tries so many states for each of the `samples`.
_SEARCHED_IN_PYTHON, _SEARCHED_COMPILED = 7, 40


def audit(config: AuditConfig, call_seconds: float = inf) -> Audit:
    """A failure in the user's code is a result too. At a limit, so is what was found before it.

    `call_seconds` is a shorter limit on each single call of the user's code.
    """
    blank, seconds = blank_audit(config), config.budget.seconds
    tally, guard = Tally(blank), Guard(Limits(seconds))
    status, message, memory = "ok", None, config.budget.most_bytes
    is_each_call_timed = call_seconds < seconds
    limits = Limits(seconds, memory=memory)
    try:
        with watching(call_seconds, memory) if is_each_call_timed else holding_to(limits):
            config.validate()
            _audit_each_goal(config, guard, tally)
            if config.export:
                export(config, guard)
    except UserCodeError as error:
        return replace(blank, status="error", message=str(error))
    except (OutOfTime, SlowTableError):
        status, message = "time_limit", f"it ran for over {seconds:g} s"
        if is_each_call_timed and guard.has_time():
            message = f"one call of it took over {call_seconds:g} s"
    except MemoryError:
        status, message = "memory_limit", "it ran out of memory"
    if message and config.export:
        message += f", so {config.export} was not written"
    elapsed = perf_counter() - guard.began
    return replace(tally.result(), status=status, message=message, seconds=elapsed)


def blank_audit(config: AuditConfig) -> Audit:
    options = config.heuristic.options.items()
    return Audit(
        config.heuristic.label,
        title=described(config.heuristic),
        against=described(config.against) if config.against else None,
        instances=config.instance_set.kind,
        settings={f"heuristic.{key}": value for key, value in options if key != "kind"},
        is_only_sampled=config.method == "sampled",
    )


def _audit_each_goal(config: AuditConfig, guard: Guard, tally: Tally) -> None:
    tally.goals, (domain, goal) = len(config.goals), next(iter(config.goals))
    tally.audit.goal = domain.write_goal(goal) if tally.goals == 1 else f"{tally.goals:,} goals"
    with progress("goals", tally.goals, " goals", is_wanted=tally.goals > 1) as bar:
        for survey in surveys(config, guard):
            guard.check()
            if _may_stop_before_h_star(survey):
                BeamSearch(survey, tally).run(config.samples)
            if whole := survey.whole_space():
                _audit_every_state(survey, whole, tally)
            else:
                _audit_large_space(survey, tally)
            bar.update()
    if set(tally.methods.values()) == {"exhaustive"}:
        for setting in config.sampling_settings:
            log.warning("%s has no effect: every state of this space is checked", setting)


def _may_stop_before_h_star(survey: Survey) -> bool:
    """If the limit can come while the exact distances are built, a short search goes first."""
    domain, config = survey.domain, survey.config
    is_large = domain.shape.numbered_states is None and (domain.size or 0) > domain.quick_size
    is_at_risk = config.budget.seconds < inf and config.method in ("auto", "exhaustive")
    return is_large and is_at_risk and starts_from_the_goal(survey)


def _audit_every_state(survey: Survey, whole: Sample, tally: Tally) -> None:
    tally.methods[survey.domain, survey.goal] = "exhaustive"
    _check(survey, whole, tally)
    tally.proved.update(PROPERTIES)  # A counterexample outweighs this.
    if survey.config.is_one_table:
        tally.audit.nodes, tally.audit.violated_arcs = table_findings(survey, whole)


def _audit_large_space(survey: Survey, tally: Tally) -> None:
    """The search usually goes first, because it finds most faults sooner than the solver does."""
    method = survey.config.method
    tally.methods[survey.domain, survey.goal] = "proof" if method == "proof" else "sampled"
    if method != "proof":
        _search(survey, tally)
    if method != "sampled" and has_proofs(survey.domain):
        _prove(survey, tally)
    if method == "proof" and tally.is_undecided():
        _search(survey, tally)


def _search(survey: Survey, tally: Tally) -> None:
    leads = []
    if starts_from_the_goal(survey):
        search = BeamSearch(survey, tally)
        search.run(_most_searched(survey))
        leads = list(search.paths.values())
    rough, optimal = ways_home(survey, [tuple(path[0].tolist()) for path in leads])
    _check(survey, choose_sample(survey, survey.config.samples, [*leads, *rough], optimal), tally)


def _most_searched(survey: Survey) -> int:
    is_slow = survey.estimator.calls_python or survey.estimator.is_costly
    return survey.config.samples * (_SEARCHED_IN_PYTHON if is_slow else _SEARCHED_COMPILED)


def _prove(survey: Survey, tally: Tally) -> None:
    """Give the solver whatever is not refuted yet."""
    from harness.audit.proof import Prover

    config, prover, unrefuted = survey.config, Prover(survey), {}
    questions = {"consistent": partial(prover.consistent, config.heuristic)}
    if config.against:
        questions["dominates"] = partial(prover.dominates, config.heuristic, config.against)
    for name, ask in questions.items():
        if tally.refutes(name):
            continue
        attempt = ask()
        if attempt.is_proved:
            tally.proved.update([name, "admissible"] if name == "consistent" else [name])
        _follow_up(survey, tally, attempt.leads)
        is_refuted = tally.refutes(name)
        if name == "consistent":
            is_settled = attempt.is_proved or (is_refuted and config.method == "proof")
            tally.methods[survey.domain, survey.goal] = "proof" if is_settled else "sampled"
        if not is_refuted:
            unrefuted[name] = attempt
            tally.audit.proof = prover.summary(unrefuted)
        if not attempt.is_proved and not is_refuted:
            survey.guard.check()


def _follow_up(survey: Survey, tally: Tally, leads: Sequence[State]) -> None:
    """Check the states in which the solver saw a fault, and look there for an overestimate too."""
    if not leads:
        return
    rough, optimal = ways_home(survey, leads)
    found = Tally(tally.audit, tally.goals)
    _check(survey, as_graph(survey, [np.array(leads), *rough, *optimal], optimal), found)
    tally.take_examples(found)
    tally.audit.hint = tally.audit.hint or found.audit.hint
    if "inconsistent" in found.examples and not tally.refutes("admissible"):
        BeamSearch(survey, tally).pursue(
            found.examples["inconsistent"], _most_searched(survey) // 4
        )


def _check(survey: Survey, sample: Sample, tally: Tally) -> None:
    before = tally.counts["inadmissible"]
    on_sample = scan(survey, sample, tally)
    if tally.counts["inadmissible"] > before and tally.goals == 1:
        tally.audit.hint = known_mistake(survey, sample, on_sample)
