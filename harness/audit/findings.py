"""What an audit found."""

from dataclasses import dataclass, field, fields
from typing import Any

from harness.text import figure


@dataclass(frozen=True)
class Example:
    """A state that shows a property to be broken, or one heuristic to be above another."""

    state: Any  # as a user's heuristic gets it
    text: str
    drawing: str
    h: float
    distance: float  # the cost of `path`; infinite if no path to a goal is known
    is_exact: bool  # whether `distance` is h*. If not, h* is no more than it
    path: str | None  # the moves to a goal
    rival_h: float | None = None
    arc_cost: float | None = None  # for an inconsistent arc, with the state that it leads to
    successor: "Example | None" = None
    toward: str | None = None  # the goal, where the audit has several

    @property
    def distance_text(self) -> str:
        if not self.is_exact and self.path is None:
            return "h* unknown"
        return f"h* {'=' if self.is_exact else '<='} {figure(self.distance, 9)}"

    def __str__(self) -> str:
        text = (
            f"{self.text}{f' toward {self.toward}' if self.toward else ''}: h = {figure(self.h, 9)}"
        )
        if self.successor:
            onward = f"{self.successor.text}: h = {figure(self.successor.h, 9)}"
            return f"{text}, but a move of cost {figure(self.arc_cost, 9)} leads to {onward}"
        if self.rival_h is not None:
            return f"{text} against {figure(self.rival_h, 9)}"
        return f"{text}, {self.distance_text}" + (f" by {self.path}" if self.path else "")


@dataclass
class Audit:
    """The result of auditing one heuristic. What was not measured is None."""

    heuristic: str
    status: str = "ok"  # or error, time_limit, memory_limit
    method: str | None = None  # exhaustive or sampled
    states: int | None = None
    inadmissible_states: int | None = None
    max_overestimate: float | None = None
    arcs: int | None = None
    inconsistent_arcs: int | None = None
    mean_h: float | None = None
    mean_h_star: float | None = None
    goal_h: float | None = None
    dead_ends: int | None = None
    against: str | None = None
    greater: int | None = None
    equal: int | None = None
    less: int | None = None
    inadmissible_example: Example | None = None
    inconsistent_example: Example | None = None
    greater_example: Example | None = None
    less_example: Example | None = None
    instances: str | None = None
    goal: str | None = None
    seconds: float | None = None
    message: str | None = None
    title: str = ""  # the heuristic's label, with the settings that are not the defaults
    settings: dict[str, Any] = field(default_factory=dict)  # under their dotted names

    @property
    def admissible(self) -> bool | None:
        """True and False are proved. None: a sample showed no violation, or the audit failed."""
        return self._unless(self.inadmissible_states)

    @property
    def consistent(self) -> bool | None:
        """Whether no arc is inconsistent, and h is 0 at the goals."""
        return self._unless(self.inconsistent_arcs or self.goal_h)

    @property
    def dominates(self) -> bool | None:
        """Whether h is nowhere below the heuristic that it was held against."""
        return self._unless(self.less) if self.against else None

    def _unless(self, violations: float | None) -> bool | None:
        return False if violations else True if self.method == "exhaustive" else None

    def meets(self, required: str) -> bool:
        """For `require`: no violation was found. Require `exhaustive` too, to demand a proof."""
        if required == "exhaustive":
            return self.status == "ok" and self.method == "exhaustive"
        return self.status == "ok" and getattr(self, required) is not False

    def record(self) -> dict[str, Any]:
        """The row that `format=csv` and `format=json` print."""
        values = {each.name: getattr(self, each.name) for each in fields(self)[:-2]}
        shown = {
            key: str(value) if isinstance(value, Example) else value
            for key, value in values.items()
        }
        return shown | self.settings

    def __str__(self) -> str:
        from harness.audit.verdict import verdict

        return verdict(self)
