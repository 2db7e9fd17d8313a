"""python -m harness.audit: is a heuristic admissible and consistent?"""

import logging
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, TextIO

from harness.cli.command import run_command
from harness.errors import InputError, NotApplicableError

if TYPE_CHECKING:
    from harness.audit.config import AuditConfig
    from harness.audit.verdict import Audit
    from harness.config.grids import Invocation

log = logging.getLogger("harness")

PROVED, REFUTED, UNDECIDED = 0, 1, 3  # exit statuses


def help_text() -> str:
    from harness.cli.helptext import listed

    return f"""\
Prove a heuristic's properties or find a counterexample, or test an algorithm of your own.
A heuristic h is admissible if it never exceeds the true distance to the goal, h*. It is
consistent if it is 0 at the goal, and no move lowers it by more than the move costs.

  python -m harness.audit heuristic=manhattan against=misplaced instances=korf100
  python -m harness.audit heuristic=mine.py:h "require=[admissible]"
  python -m harness.audit "heuristic=submissions/*.py:h" format=csv
  python -m harness.audit algo=mine.py:astar

{listed("heuristic")}
{listed("instances")}
against=    another heuristic, as NAME or FILE.py:NAME; h dominates it if h is never lower
require=    a list of admissible, consistent, dominates and exhaustive; the exit status is 0
            if all are proved, 1 if one is refuted, and 3 if one is undecided
method=     auto, exhaustive (visit every state), proof (ask a solver) or sampled
export=     a .csv or .parquet file in which to write each state with its h and h*
feedback=   a folder in which to write a page for each graded file
options     samples=N  seed=N  graphs=N (for an algorithm)  format=table|csv|json
            limits.seconds|memory_mb=N  workers=N
flags       -m (sweep a,b)  --config-dir DIR  --cfg job (all settings)
"""


def run(invocation: "Invocation", out: TextIO) -> int:
    from harness.audit.auditor import audit
    from harness.config.checks import one_of
    from harness.config.composition import composer_for

    grid = composer_for(invocation).grid()
    if any(config.get("algo") for config in grid.configs):
        from harness.audit.algorithms import command

        return command.run(grid.configs, out)
    output_format = one_of("table", "csv", "json")("format", grid.configs[0].get("format"))
    results: list[tuple[AuditConfig, Audit]] = []
    for configs, is_grading in _plan(grid.configs, grid.is_sweep):
        if is_grading:
            from harness.audit.grading.heuristics import grade

            results += zip(configs, grade(configs), strict=True)
            continue
        results.append((configs[0], audit(configs[0])))
    _print([result for _, result in results], output_format, out)
    out.flush()
    statuses = {_exit_status(*pair) for pair in results}
    return REFUTED if REFUTED in statuses else max(statuses)


def _plan(
    settings: Sequence[Mapping[str, Any]], is_sweep: bool
) -> "list[tuple[list[AuditConfig], bool]]":
    """The audits that each config stands for, and whether they are submissions to grade."""
    from harness.audit.config import AuditConfig, refuse_changed, submissions
    from harness.audit.export import check_target
    from harness.config.usage import Usage, refuse_unused
    from harness.run.cells import Inputs

    inputs, planned, usages = Inputs(), [], []
    for given in settings:
        files = submissions(given)
        if not files:
            refuse_changed(given, ["feedback"], "it is for grading a pattern such as '*.py:h'")
        if len(settings) > 1:
            refuse_changed(given, ["feedback"], "the cells of a sweep would share their pages")
        try:
            configs = [AuditConfig(each, inputs) for each in files or [dict(given)]]
            if not configs[0].heuristic.is_users_code:
                configs[0].validate()
            planned.append((configs, bool(files)))
            usages.append(configs[0].usage())
        except NotApplicableError as error:
            if not is_sweep:
                raise
            log.warning("skipped: %s", error)
            usages.append(Usage.of_skipped(given))
    if not planned:
        raise InputError("no cell of this sweep can be audited")
    refuse_unused(usages)
    exporting = [each for configs, _ in planned for each in configs if each.export]
    if len({each.export.resolve() for each in exporting if each.export}) < len(exporting) or any(
        each[0].export and graded for each, graded in planned
    ):
        raise InputError("export writes one heuristic's values: audit that heuristic alone")
    for config in exporting:
        check_target(config)
    return planned


def _print(audits: "Sequence[Audit]", output_format: str, out: TextIO) -> None:
    from harness.audit.verdict import table, verdict
    from harness.formats.output import write_csv, write_json

    records = [audit.record() for audit in audits]
    if output_format == "json":
        write_json(records, out)
    elif output_format == "csv":
        write_csv(records, list({name: 0 for record in records for name in record}), out)
    elif len(audits) > 1:
        out.write(table(audits))
    elif audits[0].status != "error":
        out.write(verdict(audits[0]))


def _exit_status(config: "AuditConfig", audit: "Audit") -> int:
    from harness.text import printable

    title = printable(audit.title)
    if audit.status == "error":
        log.error("error: %s: %s", title, printable(audit.message or ""))
        return REFUTED
    refuted = [name for name in config.require if audit.meets(name) is False]
    undecided = [name for name in config.require if audit.meets(name) is None]
    if refuted:
        log.error("%s does not meet require=%s", title, ",".join(refuted))
    if undecided:
        log.error("%s: require=%s is neither proved nor refuted", title, ",".join(undecided))
    is_unfinished = undecided or (config.export and audit.status != "ok")
    return REFUTED if refuted else UNDECIDED if is_unfinished else PROVED


if __name__ == "__main__":
    run_command("audit", help_text, run)
