"""Adds up what the methods find toward each goal, so that an audit can stop at any moment."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from harness.audit.findings import PROPERTIES, Example
from harness.audit.verdict import Audit

KINDS = ("inadmissible", "inconsistent", "greater", "less")
"""The kinds of state or arc that are counted, and of which the one nearest a goal is shown."""

SUMS = ("states", "live_states", "arcs", "h", "h_star")
MAXIMA = ("max_overestimate", "goal_h")


class Tally:
    """The counts and examples so far. Whatever is simply a column is set on `audit` directly."""

    def __init__(self, blank: Audit, goals: int = 1) -> None:
        self.audit = replace(blank)
        self.goals = goals
        self.methods: dict[object, str] = {}  # by goal
        self.proved: Counter[str] = Counter()  # toward how many goals each property is proved
        self.counts: Counter[str] = Counter()
        self.examples: dict[str, Example] = {}
        self._totals = dict.fromkeys((*SUMS, *MAXIMA), 0.0)

    def add(self, totals: Mapping[str, float]) -> None:
        for name, value in totals.items():
            known = self._totals[name]
            self._totals[name] = max(known, value) if name in MAXIMA else known + value

    def offer(self, kind: str, example: Example) -> None:
        """Keep an example if it is the nearest to a goal so far."""
        kept = self.examples.setdefault(kind, example)
        if (example.distance, kept.is_exact) < (kept.distance, example.is_exact):
            self.examples[kind] = example
        if kind == "inadmissible":
            self.add({"max_overestimate": example.h - example.distance})

    def take_examples(self, other: "Tally") -> None:
        """Take what another pass found, but not its counts, since the states may be the same."""
        self.add({name: other._totals[name] for name in MAXIMA})
        for kind, example in other.examples.items():
            self.offer(kind, example)

    def refutes(self, name: str) -> bool:
        """A heuristic that overestimates is not consistent, even if no arc shows it."""
        if name == "dominates":
            return "less" in self.examples
        is_inconsistent = "inconsistent" in self.examples or self._totals["goal_h"] > 0
        return "inadmissible" in self.examples or (name == "consistent" and is_inconsistent)

    def is_undecided(self) -> bool:
        """Whether a property is neither refuted nor proved toward every goal so far."""
        return any(
            self.proved[name] < len(self.methods) and not self.refutes(name)
            for name in self._properties()
        )

    def _properties(self) -> tuple[str, ...]:
        return PROPERTIES if self.audit.against else PROPERTIES[:2]

    def result(self) -> Audit:
        audit = replace(self.audit)
        weakest_first = ("sampled", "proof", "exhaustive")
        audit.method = next((each for each in weakest_first if each in self.methods.values()), None)
        for name in self._properties():
            is_proved = self.proved[name] == self.goals
            setattr(audit, name, False if self.refutes(name) else is_proved or None)
        for kind, example in self.examples.items():
            setattr(audit, f"{kind}_example", example)
        if self._totals["states"] or self.examples or audit.consistent:
            self._fill_in_violations(audit)
        if self._totals["states"]:
            self._fill_in_coverage(audit)
        return audit

    def _count(self, kind: str) -> int:
        """An example from outside the scanned states counts as one."""
        return max(self.counts[kind], int(kind in self.examples))

    def _fill_in_violations(self, audit: Audit) -> None:
        audit.inadmissible_states = self._count("inadmissible")
        audit.inconsistent_arcs = self._count("inconsistent")
        audit.max_overestimate = self._totals["max_overestimate"]
        if self._totals["live_states"] or self._totals["goal_h"] or audit.consistent:
            audit.goal_h = self._totals["goal_h"]
        if audit.against and (self._totals["states"] or audit.dominates is not None):
            audit.less = self._count("less")

    def _fill_in_coverage(self, audit: Audit) -> None:
        totals, live = self._totals, self._totals["live_states"]
        audit.states, audit.arcs = int(totals["states"]), int(totals["arcs"])
        audit.mean_h = totals["h"] / live if live else None
        if audit.method == "exhaustive":
            audit.mean_h_star = totals["h_star"] / live if live else None
            audit.dead_ends = audit.states - int(live)
        if audit.against:
            audit.greater = self._count("greater")
            audit.equal = audit.states - self.counts["greater"] - self.counts["less"]
