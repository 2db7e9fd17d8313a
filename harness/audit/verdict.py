"""An audit in plain words, with its counterexamples drawn."""

import textwrap
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from harness.audit.findings import Audit, Example
from harness.text import aligned, figure

_LONGEST_PATH = 400  # characters


def verdict(audit: Audit) -> str:
    if audit.status != "ok":
        return f"{audit.title}: {audit.status}: {audit.message}\n"
    states = (
        f"all {audit.states:,}" if audit.method == "exhaustive" else f"a sample of {audit.states:,}"
    )
    lines = [f"{audit.title} toward {audit.goal}: {states} states and {audit.arcs:,} arcs", ""]
    lines += [*_admissibility(audit), *_consistency(audit), *_dominance(audit), *_means(audit)]
    if audit.method == "sampled":
        lines.append(
            "The space was sampled: a violation shown here is proved, but finding none is no proof."
        )
    return "\n".join([*lines, ""])


def table(audits: Sequence[Audit]) -> str:
    """A line for each audit, and then what went wrong with each."""
    counts = (
        "states",
        "inadmissible_states",
        "max_overestimate",
        "inconsistent_arcs",
        "goal_h",
        "mean_h",
    )
    counts += ("greater", "equal", "less")  # type: ignore[assignment]
    sets_vary = len({audit.instances for audit in audits}) > 1
    rows = [
        [
            audit.title,
            (audit.instances or "") * sets_vary,
            audit.against or "",
            audit.status,
            audit.method or "",
        ]
        + [figure(getattr(audit, name)) for name in counts]
        for audit in audits
    ]
    lines = [
        *aligned(
            ("heuristic", "instances", "against", "status", "method", *counts), rows, text_columns=5
        ),
        "",
    ]
    for audit in audits:
        faults = {
            audit.status: audit.message,
            "overestimates": audit.inadmissible_example,
            "inconsistent": audit.inconsistent_example,
        }
        lines += [f"{audit.title}: {what}: {fault}" for what, fault in faults.items() if fault]
    if any(audit.method == "sampled" for audit in audits):
        lines.append("In a sampled audit, 0 means that no violation was found. That is no proof.")
    return "\n".join(lines).rstrip() + "\n"


def _admissibility(audit: Audit) -> Iterator[str]:
    example = audit.inadmissible_example
    if audit.admissible:
        yield "Admissible: h <= h* in every state."
    elif example is None:
        yield f"h <= h*: no violation found in {audit.states:,} states."
    else:
        states = "at least " * (audit.method == "sampled") + _count(
            audit.inadmissible_states, "state"
        )
        yield (
            f"NOT admissible: it overestimates in {states}, "
            f"by up to {figure(audit.max_overestimate, 9)}. Nearest the goal:"
        )
        path = textwrap.shorten(example.path or "", _LONGEST_PATH, placeholder=" ...")
        yield from _drawn(
            example,
            [
                f"h = {figure(example.h, 9)}",
                example.distance_text,
                f"path: {path}" if path else "it is a goal",
            ],
        )


def _consistency(audit: Audit) -> Iterator[str]:
    example = audit.inconsistent_example
    if audit.consistent:
        yield "Consistent: h(u) <= c(u,v) + h(v) on every arc, and h is 0 at the goal."
    elif audit.consistent is None:
        yield f"h(u) <= c(u,v) + h(v): no violation found on {audit.arcs:,} arcs."
    if audit.goal_h:
        yield f"NOT consistent: h is {figure(audit.goal_h, 9)} at a goal, where it must be 0."
    if example and example.successor:
        arcs = _count(audit.inconsistent_arcs, "arc")
        yield f"NOT consistent: h falls by more than the move costs on {arcs}. Nearest the goal:"
        move = f"a move of cost {figure(example.arc_cost, 9)} leads to"
        yield from _drawn(example, [f"h = {figure(example.h, 9)}", example.distance_text, move])
        yield from list(
            _drawn(
                example.successor,
                [f"h = {figure(example.successor.h, 9)}", example.successor.distance_text],
            )
        )[1:]


def _dominance(audit: Audit) -> Iterator[str]:
    if not audit.against:
        return
    one, other = audit.title, audit.against
    if audit.greater and audit.less:
        finding = f"Neither {one} nor {other} dominates"
    elif audit.greater or audit.less:
        higher, lower = (one, other) if audit.greater else (other, one)
        is_proved = audit.method == "exhaustive"
        finding = (
            f"{higher} dominates {lower}"
            if is_proved
            else f"In the sample, {higher} is never below {lower}"
        )
    else:
        finding = f"{one} and {other} do not differ here"
    others = f"equal in {audit.equal:,} and less in {audit.less:,}"
    yield f"{finding}: {one} is greater in {_count(audit.greater, 'state')}, {others}."
    for example in filter(None, (audit.greater_example, audit.less_example)):
        values = [
            f"{one} = {figure(example.h, 9)}",
            f"{other} = {figure(example.rival_h, 9)}",
            example.distance_text,
        ]
        yield from _drawn(example, values)


def _means(audit: Audit) -> Iterator[str]:
    if audit.mean_h_star is not None:
        dead_ends = (
            f", leaving out {_count(audit.dead_ends, 'dead end')}" if audit.dead_ends else ""
        )
        h, h_star = figure(audit.mean_h), figure(audit.mean_h_star)
        yield f"Mean h is {h} and mean h* is {h_star}{dead_ends}."


def _drawn(example: Example, notes: list[str]) -> Iterator[str]:
    drawing = example.drawing.splitlines() or [""]
    width, notes = (
        max(map(len, drawing)),
        notes + [f"toward {example.toward}"] * bool(example.toward),
    )
    yield ""
    yield from (
        f"    {left:{width}}    {note}".rstrip()
        for left, note in zip_longest(drawing, notes, fillvalue="")
    )
    yield ""


def _count(number: int | None, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
