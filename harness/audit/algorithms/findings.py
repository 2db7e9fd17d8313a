"""What the audit of an algorithm found. It holds none of the user's objects."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from harness.audit.algorithms.drawing import svg_of
from harness.audit.algorithms.graphs import START, SmallGraph
from harness.audit.algorithms.trials import PROPERTIES
from harness.audit.grading.pages import Page, Passage
from harness.notebook import markup
from harness.text import aligned, figure, printable

_RULES = {
    "valid": "What it returns should be a path from the start to a goal.",
    "complete": "On a finite graph it should end, with a path if there is one.",
    "optimal_if_consistent": "Under a consistent h, its path should be a cheapest one.",
    "optimal_if_admissible": "Under an admissible h, its path should be a cheapest one.",
    "efficient": "Under a consistent h it should expand no state twice, and none with g* + h > C*.",
}


class Counterexample(NamedTuple):
    graph: SmallGraph
    cause: str | None
    expanded: str
    returned: str
    right: str
    fault: str  # what went wrong, unless the two answers show it

    def lines(self) -> list[str]:
        """The graph as a table, and what the search did on it."""
        graph, rows = self.graph, []
        for node in sorted(graph.h, key=lambda node: (node != START, node in graph.goals, node)):
            roles = ["start"] * (node == START) + ["goal"] * (node in graph.goals)
            arcs = [f"{to} ({figure(cost)})" for source, to, cost in graph.arcs if source == node]
            rows.append([node, ", ".join(roles), ", ".join(arcs), figure(graph.h[node])])
        facts = [[name, text] for name, text in self._facts() if text]
        table = aligned(["node", "", "arcs to (cost)", "h"], rows, text_columns=3)
        return [*table, "", *aligned(["", ""], facts, text_columns=2)[1:]]

    def __str__(self) -> str:
        graph = self.graph
        arcs = ", ".join(f"{source}->{to} {figure(cost)}" for source, to, cost in graph.arcs)
        h = ", ".join(f"{node}={figure(value)}" for node, value in graph.h.items())
        facts = "; ".join(f"{name}: {text}" for name, text in self._facts()[:-1] if text)
        return f"arcs: {arcs or 'none'}; h: {h}; goal: {' or '.join(graph.goals)}; {facts}"

    def _facts(self) -> list[tuple[str, str | None]]:
        return [
            ("expanded", self.expanded),
            ("returned", self.returned),
            ("right answer", self.right),
            ("fault", self.fault),
            ("cause", self.cause and f"it {self.cause}"),
        ]


@dataclass
class AlgorithmAudit:
    """A property is False if a counterexample was found. True means only that none was.

    It is None if the audit was cut short, or if the search never found a path to judge.
    """

    algo: str
    status: str = "ok"  # or error, time_limit, memory_limit
    graphs: int = 0
    valid: bool | None = None
    complete: bool | None = None
    optimal_if_consistent: bool | None = None
    optimal_if_admissible: bool | None = None
    efficient: bool | None = None
    counterexamples: dict[str, Counterexample] = field(default_factory=dict)  # by property
    seconds: float | None = None
    message: str | None = None

    @property
    def first_broken(self) -> str | None:
        return next((name for name in PROPERTIES if name in self.counterexamples), None)

    @property
    def example(self) -> Counterexample | None:
        """The counterexample to the first property that is broken."""
        return self.counterexamples.get(self.first_broken or "")

    @property
    def cause(self) -> str | None:
        return self.example.cause if self.example else None

    def record(self) -> dict[str, Any]:
        """The row that `format=csv` and `format=json` print."""
        names = ("algo", "status", "graphs", *PROPERTIES, "cause", "example", "seconds", "message")
        values = {name: getattr(self, name) for name in names}
        return {
            name: printable(str(value)) if isinstance(value, str | Counterexample) else value
            for name, value in values.items()
        }

    def page(self) -> Page:
        passages = [
            Passage(heading, _RULES[name], "\n".join(example.lines()), svg_of(example.graph))
            for name, heading, example in self._distinct_examples()
        ]
        return Page(printable(self.algo), [Passage(text="\n".join(self._summary())), *passages])

    def __str__(self) -> str:
        lines = [printable(self.algo), "", *(f"  {line}" for line in self._summary())]
        for name, heading, example in self._distinct_examples():
            lines += ["", heading, _RULES[name], "", *(f"  {line}" for line in example.lines())]
        return "".join(f"{line.rstrip()}\n" for line in lines)

    def _repr_html_(self) -> str:
        page = self.page()
        parts = [markup.paragraph("", lead=page.title)]
        for heading, rule, text, drawing in page.passages:
            parts += [markup.paragraph(rule, lead=f"{heading}. "), drawing] if heading else []
            parts.append(markup.preformatted(text.split("\n")))
        return markup.display(*parts)

    def _repr_pretty_(self, printer: Any, is_cycle: bool) -> None:
        printer.text(str(self))

    def _summary(self) -> list[str]:
        verdicts = {True: f"no counterexample in {self.graphs:,} graphs", None: "not decided"}
        rows = [[name, verdicts.get(getattr(self, name), "FAILS")] for name in PROPERTIES]
        rows = rows if self.graphs else []
        if self.status != "ok":
            rows.insert(0, [self.status, printable(self.message or "")])
        return aligned(["", ""], rows, text_columns=2)[1:]

    def _distinct_examples(self) -> Iterator[tuple[str, str, Counterexample]]:
        """One failure often breaks several properties, and is shown only under the first."""
        shown: list[object] = []
        for name in PROPERTIES:
            example = self.counterexamples.get(name)
            if example and (example.cause or example) not in shown:
                shown.append(example.cause or example)
                nodes = len(example.graph.h)
                yield name, f"{name} fails on a graph of {nodes} node{'s' * (nodes > 1)}", example
