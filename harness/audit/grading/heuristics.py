"""Grades a class's heuristics."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from math import inf
from typing import Any, cast

from harness.audit.auditor import audit, blank_audit
from harness.audit.config import AuditConfig
from harness.audit.findings import Example
from harness.audit.grading.limits import failure_to_load, limits_of_each
from harness.audit.grading.pages import Page, Passage, page_paths, write_pages
from harness.audit.grading.processes import Stopped, in_own_processes
from harness.audit.verdict import Audit
from harness.engine.limits import Limits
from harness.errors import InputError
from harness.heuristics.python import UsersHeuristic
from harness.machine import MB
from harness.run.cells import Inputs
from harness.text import printable
from harness.usercode.loading import Reference

DEFAULT_SECONDS = 60
_DEFAULT_CALL_SECONDS = 5  # A function that loops need not use up the time of a whole audit.


def grade(configs: Sequence[AuditConfig]) -> list[Audit]:
    """The configs differ only in their heuristic's file."""
    first, workers = configs[0], min(configs[0].workers, len(configs))
    files = [Reference.parse(each.given["heuristic"]["function"]).path for each in configs]
    paths = page_paths(first.given["feedback"], files)
    limits = limits_of_each(first.given["limits"], DEFAULT_SECONDS, workers)
    call_seconds = _DEFAULT_CALL_SECONDS if first.limits["seconds"] == "auto" else inf
    _compile_ahead(first)
    job = partial(_audit_one, len(configs), limits, call_seconds)
    jobs = [partial(job, _within(each.given, limits)) for each in configs]
    audits = [
        replace(blank_audit(config), **result._asdict()) if isinstance(result, Stopped) else result
        for config, result in zip(configs, in_own_processes(jobs, limits, workers), strict=True)
    ]
    write_pages(paths, (Page(printable(each.title), [Passage(text=str(each))]) for each in audits))
    return audits


def _within(given: Mapping[str, Any], limits: Limits) -> dict[str, Any]:
    seconds = limits.seconds if limits.seconds < inf else None
    held = {**given["limits"], "seconds": seconds, "memory_mb": limits.memory / MB}
    return {**given, "limits": held, "workers": 1}


def _compile_ahead(config: AuditConfig) -> None:
    """Audit a stand-in that breaks every rule, so that no submission's time goes on compiling."""
    stand_in = {"kind": "python", "function": _far_too_high, "compile": False}
    given = {**config.given, "heuristic": stand_in, "limits": config.limits | {"seconds": None}}
    logging.disable(logging.WARNING)
    try:
        audit(AuditConfig(given, Inputs()))
    finally:
        logging.disable(logging.NOTSET)


def _far_too_high(state: Any, goal: Any) -> int:
    return hash(state) % 1000


def _audit_one(
    class_size: int, limits: Limits, call_seconds: float, given: Mapping[str, Any]
) -> Audit | Stopped:
    try:
        config = AuditConfig(given, Inputs(), class_size)
        submitted = cast(UsersHeuristic, config.heuristic).loaded
        if failure := failure_to_load(lambda: submitted.function, limits):
            return failure
        result = audit(config, call_seconds)
    except InputError as error:
        return Stopped("error", str(error))
    examples: dict[str, Any] = {
        key: _portable(value) for key, value in vars(result).items() if isinstance(value, Example)
    }
    return replace(result, **examples)


def _portable(example: Example) -> Example:
    """Without its state, which may be of a class that only this process has."""
    successor = example.successor and _portable(example.successor)
    return replace(example, state=None, successor=successor)
