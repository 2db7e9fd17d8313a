"""`python -m harness.audit algo=...`: audits one search, a sweep of them, or a class's files."""

import logging
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, TextIO

from harness.audit.algorithms.auditor import DEFAULT_SECONDS, audit
from harness.audit.algorithms.findings import AlgorithmAudit
from harness.audit.algorithms.trials import PROPERTIES
from harness.audit.config import refuse_changed
from harness.audit.grading.limits import limits_of_each
from harness.audit.grading.pages import page_paths, write_pages
from harness.audit.grading.processes import Stopped, in_own_processes
from harness.audit.grading.submissions import Submission, matching
from harness.config.checks import list_of, one_of, whole
from harness.config.options import command_defaults
from harness.config.usage import Usage, refuse_unused
from harness.config.validation import check_keys, checked
from harness.declarations.algorithm import algorithm_from
from harness.errors import InputError
from harness.formats.output import write_csv, write_json
from harness.machine import usable_cores
from harness.run.cells import as_text
from harness.text import aligned, figure, printable, with_settings
from harness.useralgo.function import SearchFunction
from harness.usercode.loading import Reference

log = logging.getLogger(__name__)

_FOR_HEURISTICS = (
    *("heuristic", "instances", "against", "method", "samples", "export"),
    *("results_dir", "limits.expansions"),
)
_PASSED, _FAILED, _UNDECIDED = 0, 1, 3  # exit statuses


def run(configs: Sequence[Mapping[str, Any]], out: TextIO) -> int:
    output_format = one_of("table", "csv", "json")("format", configs[0]["format"])
    plans = [_Plan(given, is_alone=len(configs) == 1) for given in configs]
    refuse_unused(Usage.of(given, {"algo": algorithm_from(given["algo"])}) for given in configs)
    results = [(plan, found) for plan in plans for found in plan.audits()]
    audits = [found for _, found in results]
    records = [found.record() for found in audits]
    if output_format == "json":
        write_json(records, out)
    elif output_format == "csv":
        write_csv(records, list(records[0]), out)
    elif len(audits) > 1 or plans[0].is_grading:
        out.write(_gradebook(audits))
    elif audits[0].graphs or audits[0].status != "error":
        out.write(str(audits[0]))
    out.flush()
    statuses = {_exit_status(found, plan.require) for plan, found in results}
    return _FAILED if _FAILED in statuses else max(statuses)


class _Plan:
    """One config, checked. Raises InputError if it cannot be audited."""

    def __init__(self, given: Mapping[str, Any], is_alone: bool) -> None:
        check_keys(given, command_defaults("audit"))
        refuse_changed(given, _FOR_HEURISTICS, "an algorithm is audited on graphs of its own")
        if not is_alone:
            refuse_changed(given, ["feedback"], "the cells of a sweep would share their pages")
        options = algorithm_from(given["algo"]).options if given["algo"] else {}
        if not isinstance(function := options.get("function"), str):
            raise InputError("the audit is for an algorithm of your own: give algo=FILE.py:NAME")
        self.require: list[str] = list_of(one_of(*PROPERTIES))("require", given["require"] or [])
        self._counts = whole(1, 10**7)("graphs", given["graphs"]), whole(0)("seed", given["seed"])
        self._args = options["args"] or {}
        found = matching(function)
        self.is_grading = found is not None
        if not found:
            Reference.parse(function).version()  # A missing file is an error, and not a row.
        self._submissions = found or [Submission(function, function)]
        workers = checked("workers", given["workers"]) or usable_cores()
        self._workers = min(workers, len(self._submissions))
        self._limits = limits_of_each(given["limits"], DEFAULT_SECONDS, self._workers)
        self._references = [Reference.parse(each.function) for each in self._submissions]
        self._pages = page_paths(given["feedback"], [each.path for each in self._references])
        if not found and is_alone:
            self._submissions = [Submission(function, str(self._references[0]))]

    def audits(self) -> list[AlgorithmAudit]:
        functions = (SearchFunction(each, self._args) for each in self._references)
        jobs = [partial(audit, each, *self._counts, self._limits) for each in functions]
        audits = [
            AlgorithmAudit("", found.status, message=found.message)
            if isinstance(found, Stopped)
            else found
            for found in in_own_processes(jobs, self._limits, self._workers)
        ]
        settings = " ".join(f"{key}={as_text(value)}" for key, value in self._args.items())
        for found, submission in zip(audits, self._submissions, strict=True):
            found.algo = with_settings(submission.label, settings)
        write_pages(self._pages, (found.page() for found in audits))
        return audits


def _gradebook(audits: Sequence[AlgorithmAudit]) -> str:
    rows, words = [], {True: "-", False: "FAILS", None: "?"}
    for found in audits:
        verdicts = [words[getattr(found, name)] for name in PROPERTIES]
        rows.append([printable(found.algo), found.status, *verdicts, figure(found.graphs)])
    header = "algo", "status", *PROPERTIES, "graphs"
    key = "A dash means no counterexample was found, which is not a proof. A ? means undecided."
    notes = [printable(f"{found.algo}: {note}") for found in audits if (note := _note_on(found))]
    lines = [*aligned(header, rows, text_columns=len(header) - 1), "", key, "", *notes]
    return "\n".join(lines).rstrip() + "\n"


def _note_on(found: AlgorithmAudit) -> str:
    fault = f"it {found.cause}" if found.cause else found.example
    return "; ".join(map(str, filter(None, (fault, found.message))))


def _exit_status(found: AlgorithmAudit, require: Sequence[str]) -> int:
    label = printable(found.algo)
    if found.status == "error":
        log.error("error: %s: %s", label, printable(found.message or ""))
        return _FAILED
    if unmet := [name for name in require if getattr(found, name) is False]:
        log.error("%s does not meet require=%s", label, ",".join(unmet))
        return _FAILED
    if undecided := [name for name in require if getattr(found, name) is None]:
        log.error("%s: require=%s was not decided", label, ",".join(undecided))
    return _UNDECIDED if undecided else _PASSED
