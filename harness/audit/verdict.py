"""An audit in plain words, with its counterexamples drawn."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, zip_longest
from typing import Any, NamedTuple

from harness.audit.findings import PROPERTIES, Example, Findings, NodeRange, in_full
from harness.notebook import markup
from harness.text import aligned, figure, printable

_LONGEST_PATH = 400  # characters
_MOST_NODES_LISTED = 200  # Of a larger table, only the nodes in a violation are listed.
_COUNTS = (
    *("states", "inadmissible_states", "max_overestimate", "inconsistent_arcs"),
    *("goal_h", "mean_h", "greater", "equal", "less"),
)
_IN_BOLD = ("Admissible", "Consistent", "NOT admissible", "NOT consistent")


class Pictured(NamedTuple):
    """A state with its notes. If it has a `move`, that leads to the state that follows it."""

    example: Example
    notes: list[str]
    move: str = ""

    def lines(self) -> list[str]:
        drawing = [*map(printable, self.example.drawing.split("\n"))]
        width = max(map(len, drawing))
        notes = [*self.notes, *filter(None, [self.move]), *self._toward()]
        pairs = zip_longest(drawing, notes, fillvalue="")
        return [f"    {left:{width}}    {note}".rstrip() for left, note in pairs]

    def html(self) -> str:
        drawn = markup.state(self.example.drawing, [*self.notes, *self._toward()])
        return drawn + (markup.between(self.move) if self.move else "")

    def _toward(self) -> list[str]:
        return [f"toward {self.example.toward}"] * bool(self.example.toward)


VerdictPart = str | list[Pictured]
"""A line of text, or states that belong together."""


class Audit(Findings):
    """What an audit of one heuristic toward one goal found. It prints as its verdict."""

    def __str__(self) -> str:
        return verdict(self)

    def __repr__(self) -> str:
        names = ("heuristic", "status", "method", *PROPERTIES[: 3 if self.against else 2])
        return f"Audit({', '.join(f'{name}={getattr(self, name)!r}' for name in names)})"

    def _repr_pretty_(self, printer: Any, is_cycle: bool) -> None:
        printer.text(str(self))

    def _repr_html_(self) -> str:
        pieces: list[str] = []
        for is_table, group in groupby(filter(None, _parts(self)), _is_indented):
            parts = list(group)
            pieces += [markup.preformatted(map(str, parts))] if is_table else map(_html, parts)
        return markup.display(*pieces)


def verdict(audit: Findings) -> str:
    lines = []
    for part in _parts(audit):
        if isinstance(part, str):
            lines.append(part)
        else:
            lines += ["", *(line for each in part for line in (*each.lines(), ""))]
    return _text(lines)


def _parts(audit: Findings) -> list[VerdictPart]:
    stopped = f"{audit.title}: {audit.status}: {audit.message}"
    if audit.inadmissible_states is None and audit.status != "ok":
        return [stopped]
    parts: list[VerdictPart] = [f"{audit.title} toward {audit.goal}{_coverage(audit)}", ""]
    if audit.status != "ok":
        parts[:0] = [f"{stopped}. This is what the audit had found by then."]
    parts += [*_admissibility(audit), *_consistency(audit), *_dominance(audit)]
    return [*parts, *filter(None, [audit.hint]), *_listing(audit), *_closing(audit)]


def _is_indented(part: VerdictPart) -> bool:
    return isinstance(part, str) and part.startswith(" ")


def _html(part: VerdictPart) -> str:
    if not isinstance(part, str):
        return markup.side_by_side(each.html() for each in part)
    lead = next(filter(part.startswith, _IN_BOLD), "")
    return markup.paragraph(part.removeprefix(lead), lead)


def table(audits: Sequence[Findings]) -> str:
    """A line for each audit, and then what went wrong with each."""
    sets_vary = len({audit.instances for audit in audits}) > 1
    header = ("heuristic", "instances", "against", "status", "method", *PROPERTIES)
    words = {True: "yes", False: "NO", None: "undecided"}
    rows = []
    for audit in audits:
        row = [audit.title, audit.instances if sets_vary else None, audit.against]
        row += [audit.status, audit.method, words[audit.admissible], words[audit.consistent]]
        row.append(audit.against and words[audit.dominates])
        row += [figure(getattr(audit, name)) for name in _COUNTS]
        rows.append([printable(cell or "") for cell in row])
    lines = [*aligned((*header, *_COUNTS), rows, text_columns=len(header)), ""]
    for audit in audits:
        faults = {
            audit.status: audit.message,
            "overestimates": audit.inadmissible_example,
            "inconsistent": audit.inconsistent_example,
            "hint": audit.hint,
            "proof": audit.proof,
        }
        lines += [f"{audit.title}: {what}: {fault}" for what, fault in faults.items() if fault]
    if any(audit.method == "sampled" for audit in audits):
        lines.append(
            "In a sampled audit, 0 means that no violation was found, which is not a proof."
        )
    return _text(lines)


def _text(lines: Iterable[str]) -> str:
    """Names come from users, so their control characters must not reach the terminal."""
    return "\n".join(map(printable, lines)).rstrip() + "\n"


def _is_complete(audit: Findings) -> bool:
    """Whether the counts are those of the whole space."""
    return audit.method == "exhaustive" and audit.status == "ok"


def _coverage(audit: Findings) -> str:
    if audit.states is None or (audit.method == "proof" and audit.consistent):
        return ""
    which = "all " if _is_complete(audit) else "a sample of " * (audit.method != "exhaustive")
    return f": {which}{audit.states:,} states and {audit.arcs:,} arcs"


def _admissibility(audit: Findings) -> Iterator[VerdictPart]:
    example = audit.inadmissible_example
    if audit.admissible:
        yield "Admissible: h <= h* in every state."
    elif example is None:
        yield "Admissibility is undecided, with no violation found."
    else:
        states = _violations(audit, audit.inadmissible_states, "state")
        excess = audit.max_overestimate or 0
        most = figure(excess, 6) if excess >= 1e-3 else f"{excess:.3g}"
        yield f"NOT admissible: it overestimates in {states}, by up to {most}. Nearest the goal:"
        path = textwrap.shorten(example.path or "", _LONGEST_PATH, placeholder=" ...")
        way = f"path: {path}" if example.distance or path else "it is a goal"
        yield [Pictured(example, [*_values(example), way])]


def _consistency(audit: Findings) -> Iterator[VerdictPart]:
    example = audit.inconsistent_example
    if audit.consistent:
        yield "Consistent: h(u) <= c(u,v) + h(v) on every arc, and h is 0 at the goal."
    elif audit.consistent is None:
        yield "Consistency is undecided, with no violation found."
    elif audit.goal_h:
        yield f"NOT consistent: h is {in_full(audit.goal_h)} at a goal, where it must be 0."
    elif example is None:
        yield "NOT consistent, because a consistent h would never overestimate."
    if example and (after := example.successor):
        arcs = _violations(audit, audit.inconsistent_arcs, "arc")
        yield f"NOT consistent: h falls by more than the move costs on {arcs}. Nearest the goal:"
        move = f"a move of cost {in_full(example.arc_cost)} leads to"
        yield [Pictured(example, _values(example), move), Pictured(after, _values(after))]


def _dominance(audit: Findings) -> Iterator[VerdictPart]:
    if not audit.against:
        return
    one, other = audit.title, audit.against
    if audit.greater and audit.less:
        finding = f"Neither {one} nor {other} dominates"
    elif audit.dominates and (audit.greater or not _is_complete(audit)):
        finding = f"{one} dominates {other}"
    elif audit.less:
        is_proved = _is_complete(audit)
        finding = f"{other} dominates {one}" if is_proved else f"{one} does not dominate {other}"
    elif audit.greater:
        finding = f"In the states checked, {one} is never below {other}"
    else:
        finding = f"{one} and {other} do not differ here"
    if audit.equal is None or (audit.dominates and not _is_complete(audit)):
        yield f"{finding}{': it is never below it' if audit.dominates else ''}."
    else:
        others = f"equal in {audit.equal:,} and less in {audit.less:,}"
        yield f"{finding}: {one} is greater in {_count(audit.greater, 'state')}, {others}."
    for example in filter(None, (audit.greater_example, audit.less_example)):
        values = [f"{one} = {in_full(example.h)}", f"{other} = {in_full(example.rival_h)}"]
        yield [Pictured(example, [*values, example.distance_text])]


def _listing(audit: Findings) -> Iterator[str]:
    """Every violation of a table, and the values that each node may take."""
    if overestimated := [node for node in audit.nodes if node.overestimates]:
        yield from ("", "Every overestimate:")
        for node in overestimated:
            yield f"    h({node.node}) = {in_full(node.h)} > h* = {in_full(node.h_star)}"
    if audit.violated_arcs:
        yield from ("", "Every inconsistent arc:")
        for source, target, cost, h, h_target in audit.violated_arcs:
            bound = f"c + h({target}) = {in_full(cost)} + {in_full(h_target)}"
            yield f"    {source} -> {target}: h({source}) = {in_full(h)} > {bound}"
    nodes, which = audit.nodes, "each node's h"
    if len(nodes) > _MOST_NODES_LISTED:
        nodes = [node for node in nodes if node.overestimates or node.is_on_inconsistent_arc]
        which = "the h of each node in a violation"
    if nodes:
        yield from ("", f"The values that {which} could have, if the others stay the same:")
        header = ("node", "h", "admissible", "consistent")
        yield from (f"    {line}" for line in aligned(header, [*map(_ranges, nodes)], 4))
        yield ""


def _ranges(node: NodeRange) -> list[str]:
    def between(least: float, most: float) -> str:
        low, high = in_full(least), in_full(most)
        if least > most:
            return f"none: it would have to be >= {low} and <= {high}"
        return low if low == high else f"{low} to {high}"

    consistent = between(node.consistent_from, node.consistent_to)
    return [node.node, in_full(node.h), between(0, node.h_star), consistent]


def _closing(audit: Findings) -> Iterator[str]:
    if audit.mean_h_star is not None and _is_complete(audit):
        dead = f", leaving out {_count(audit.dead_ends, 'dead end')}" if audit.dead_ends else ""
        yield f"Mean h is {figure(audit.mean_h)} and mean h* is {figure(audit.mean_h_star)}{dead}."
    if audit.proof:
        yield audit.proof
    if audit.searched and audit.admissible is None:
        yield (
            f"A search for counterexamples tried {audit.searched:,} states. At more than "
            f"{in_full(audit.tight_to)} from the goal, every path that it found cost more than h. "
            "Those paths may not be the cheapest, so a small overestimate could hide there."
        )
    if audit.method != "exhaustive" and None in (audit.admissible, audit.consistent):
        yield "Any violation shown here is certain, but the states not checked may hold others."


def _values(example: Example) -> list[str]:
    return [f"h = {in_full(example.h)}", example.distance_text]


def _violations(audit: Findings, number: int | None, noun: str) -> str:
    return ("" if _is_complete(audit) else "at least ") + _count(number, noun)


def _count(number: int | None, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
