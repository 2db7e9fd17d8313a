"""python -m harness.report: the study, or a comparison of the stored rows."""

import logging
from typing import TYPE_CHECKING, Any, TextIO

from harness.cli.command import run_command
from harness.errors import InputError, unknown
from harness.paths import located
from harness.text import printable

if TYPE_CHECKING:
    from harness.config.grids import Invocation
    from harness.report.render.document import Document

log = logging.getLogger("harness")
_FOR_STORED = ("where", "baseline", "labels", "study")


def help_text() -> str:
    return """\
Test the textbook's claims about search, or compare your own runs. Writes pages, figures and tables.

  python -m harness.report                  the study: runs the missing cells, and draws everything
  python -m harness.report stored=true      compares your own runs, and runs nothing
  python -m harness.report stored=true baseline=manhattan where=algo=astar
  python -m harness.report stored=true "where=algo in [astar,idastar] and depth_bound > 10"

where=      conditions on any column or setting: == != < <= > >= in, joined by and, or
baseline=   a heuristic, an algorithm, or a series as the tables name it
labels=     other names for them, such as "labels={manhattan:MD}"
study=true  with stored=true, adds the rows of the study to your own
options     results_dir=DIR  workers=N  reuse=false runs the study's cells again
output      RESULTS_DIR/report/index.html, or with stored=true RESULTS_DIR/report/stored/index.html
"""


def run(invocation: "Invocation", out: TextIO) -> int:
    from harness.report.render.folder import PAGES, refuse_others_files

    options = _options(invocation)
    results_dir = located(options["results_dir"])
    folder, errors = results_dir / ("report/stored" if options["stored"] else "report"), 0
    refuse_others_files(folder, PAGES)  # before any work is done
    if options["stored"]:
        from harness.report.compare.stored import stored_report

        report = stored_report(results_dir, **{key: options[key] for key in _FOR_STORED})
    else:
        from harness.report.study.assembly import study

        report, errors = study({key: options[key] for key in ("results_dir", "workers", "reuse")})
    from harness.report.render.publishing import publish

    page = publish(report, folder)
    _print_verdicts(report, out)
    print(page, file=out)
    if errors:
        log.error("error: %d searches ended in an error: the report's tables name them", errors)
    return int(errors > 0)


def _options(invocation: "Invocation") -> dict[str, Any]:
    from harness.config.checks import one_of
    from harness.config.composition import composer_for
    from harness.config.grids import Invocation
    from harness.config.overrides import Override
    from harness.config.validation import checked

    (known,) = composer_for(Invocation("report")).grid().configs
    for override in map(Override.parse, invocation.overrides):
        if override.key.partition(".")[0] not in known:
            raise unknown("option", override.key, known)
    options, *others = composer_for(invocation).grid().configs
    if others or options.keys() != known.keys():
        raise InputError("a report is not a sweep: use search-harness run, and then stored=true")
    for key in ("stored", "study"):
        options[key] = one_of(True, False)(key, options[key])
    for key in _FOR_STORED:
        if options[key] != known[key] and not options["stored"]:
            raise InputError(f"{key} applies to the stored rows: add stored=true")
    for key in ("workers", "reuse"):
        if options[key] != known[key] and options["stored"]:
            raise InputError(f"{key} applies to the study, and stored=true runs nothing")
    return {key: checked(key, value) for key, value in options.items()}


def _print_verdicts(report: "Document", out: TextIO) -> None:
    for section in report.sections:
        lines = [section.title, *([] if section.command else [f"  {section.statement}"])]
        width = max((len(section.wording(each)) for each in section.verdicts), default=0)
        for each in section.verdicts:
            lines.append(f"  {section.wording(each):{width}}  {each.sentence} ({each.tally})")
        print(*map(printable, lines), "", sep="\n", file=out)


if __name__ == "__main__":
    run_command("report", help_text, run)
