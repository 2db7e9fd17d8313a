"""The study: every claim, held to the rows of its sweep."""

from collections.abc import Mapping
from typing import Any

from harness.progress import progress
from harness.report.render.document import Report
from harness.report.study.claims import (
    admissibility,
    bidirectional,
    blind_search,
    completeness,
    depth_bounds,
    heuristic_cost,
    informedness,
    monotonicity,
    ordered_search,
    path_costs,
    published,
    worked_examples,
)
from harness.report.study.measuring import Sweep

CLAIMS = (
    admissibility.CLAIM,
    monotonicity.CLAIM,
    informedness.CLAIM,
    heuristic_cost.CLAIM,
    ordered_search.CLAIM,
    completeness.CLAIM,
    path_costs.CLAIM,
    depth_bounds.CLAIM,
    blind_search.CLAIM,
    bidirectional.CLAIM,
    worked_examples.CLAIM,
    published.CLAIM,
)
_INTRODUCTION = (
    "Each section takes a claim from the textbook, and tests it where its conditions are met and "
    "where they are not. A statement holds if no case broke it. It fails if one did and the theory "
    "allows that, and it is refuted if the theory forbids it. Every verdict is computed from the "
    "searches of the run that wrote this page, and only the timings differ from run to run."
)


def study(settings: Mapping[str, Any]) -> tuple[Report, int]:
    """Run the cells that are not stored. Gives the report, and how many rows are errors."""
    sections, errors = [], 0
    with progress("study", len(CLAIMS), " claims") as bar:
        for claim in CLAIMS:
            sweep = Sweep.run(claim.sweep, settings)
            errors += int((sweep.rows["status"] == "error").sum())
            sections.append(claim.section(claim.measure(sweep)))
            bar.update()
    return Report("State-space search: the theory, tested", _INTRODUCTION, sections), errors
