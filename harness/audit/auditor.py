"""Audits a heuristic toward each goal: state by state where it can, else by search and proof."""

import logging
from contextlib import nullcontext
from dataclasses import replace
from math import inf
from time import perf_counter

from harness.audit.beam import BeamSearch
from harness.audit.config import AuditConfig, described
from harness.audit.export import export
from harness.audit.findings import PROPERTIES, Audit
from harness.audit.mistakes import known_mistake
from harness.audit.sample import Sample
from harness.audit.sampling import choose_sample, starts_from_the_goal, ways_home
from harness.audit.scan import scan
from harness.audit.survey import Survey, surveys
from harness.audit.tables import table_findings
from harness.audit.tally import Tally
from harness.compiler import Array
from harness.engine.limits import Guard, Limits, OutOfTime, SlowTableError
from harness.errors import UserCodeError
from harness.progress import progress
from harness.usercode.watchdog import watching

log = logging.getLogger(__name__)

# The search for counterexamples tries so many states for each of the `samples`.
_SEARCHED_IN_PYTHON, _SEARCHED_COMPILED = 4, 40


def audit(config: AuditConfig) -> Audit:
    """A failure in the user's code is a result too. At a limit, so is what was found before it."""
    blank, seconds = blank_audit(config), config.budget.seconds
    tally, guard = Tally(blank), Guard(Limits(seconds))
    status, message = "ok", None
    try:
        with watching(seconds) if seconds < inf else nullcontext():
            config.validate()
            _audit_each_goal(config, guard, tally)
            if config.export:
                export(config, guard)
    except UserCodeError as error:
        return replace(blank, status="error", message=str(error))
    except (OutOfTime, SlowTableError):
        status, message = "time_limit", f"it ran for over {seconds:g} s"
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
            if whole := survey.whole_space():
                _audit_every_state(survey, whole, tally)
            else:
                _audit_large_space(survey, tally)
            bar.update()
    if tally.methods == {"exhaustive"}:
        for setting in config.sampling_settings:
            log.warning("%s has no effect: every state of this space is checked", setting)


def _audit_every_state(survey: Survey, whole: Sample, tally: Tally) -> None:
    tally.methods.add("exhaustive")
    _check(survey, whole, tally)
    tally.proved.update(PROPERTIES)  # A counterexample outweighs this.
    if survey.config.is_one_table:
        tally.audit.nodes, tally.audit.violated_arcs = table_findings(survey, whole)


def _audit_large_space(survey: Survey, tally: Tally) -> None:
    tally.methods.add("sampled")
    _search(survey, tally, [])


def _search(survey: Survey, tally: Tally, leads: list[Array]) -> None:
    count = survey.config.samples
    if starts_from_the_goal(survey):
        search = BeamSearch(survey, tally)
        is_slow = survey.estimator.calls_python
        search.run(count * (_SEARCHED_IN_PYTHON if is_slow else _SEARCHED_COMPILED))
        leads = [*leads, *search.paths.values()]
    rough, optimal = ways_home(survey, [tuple(path[0].tolist()) for path in leads])
    _check(survey, choose_sample(survey, count, [*leads, *rough], optimal), tally)


def _check(survey: Survey, sample: Sample, tally: Tally) -> None:
    before = tally.counts["inadmissible"]
    on_sample = scan(survey, sample, tally)
    if tally.counts["inadmissible"] > before and tally.goals == 1:
        tally.audit.hint = known_mistake(survey, sample, on_sample)
