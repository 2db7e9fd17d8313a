"""The study: every claim, tested on the rows of its sweep."""

from collections.abc import Mapping
from typing import Any

from harness.progress import progress
from harness.report.render.document import Document, Highlight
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
    pathmax,
    planning,
    published,
    two_sided,
    weights,
    worked_examples,
)
from harness.report.study.measuring import Sweep

CLAIMS = (
    admissibility.CLAIM,
    monotonicity.CLAIM,
    informedness.CLAIM,
    pathmax.CLAIM,
    heuristic_cost.CLAIM,
    ordered_search.CLAIM,
    completeness.CLAIM,
    path_costs.CLAIM,
    depth_bounds.CLAIM,
    blind_search.CLAIM,
    bidirectional.CLAIM,
    two_sided.CLAIM,
    weights.CLAIM,
    worked_examples.CLAIM,
    published.CLAIM,
)
_INTRODUCTION = (
    "A* expands the node with the least f = g + h, where g is the cost of the path so far and the "
    "heuristic h estimates the cost that remains. The true remaining cost is h*. "
    "Each section below tests a claim where its conditions are met, and then breaks a condition to "
    "look for the counterexample that the theory allows. A counterexample that the theory forbids "
    "would be marked as refuted. Every number comes from the searches that were run for this page."
)


def study(settings: Mapping[str, Any]) -> tuple[Document, int]:
    """Run the cells that are not stored. Gives the report, and how many rows are errors."""
    sections, highlights, errors = [], [], 0
    with progress("study", len(CLAIMS), " claims") as bar:
        for claim in CLAIMS:
            sweep = Sweep.run(claim.sweep, settings)
            errors += int((sweep.rows["status"] == "error").sum())
            evidence = claim.measure(sweep)
            sections.append(claim.section(evidence))
            if claim.highlight:
                highlights.append(Highlight(claim.title, claim.highlight(**evidence)))
            bar.update()
    sections.insert(len(highlights), planning.section())  # It follows the three properties.
    title = "State-space search: the theory, tested"
    return Document(title, _INTRODUCTION, sections, highlights), errors
