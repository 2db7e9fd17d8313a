"""What an audit found."""

from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple

from harness.text import printable

PROPERTIES = ("admissible", "consistent", "dominates")


def in_full(value: float | None) -> str:
    """A value with enough digits to show any difference that is more than rounding.

    >>> in_full(1e9 + 1.4), in_full(0.1 + 0.2), in_full(1e-12)
    ('1,000,000,001.4', '0.3', '1e-12')
    """
    return "" if value is None else f"{value:,.{15 if value < 1e15 else 17}g}"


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
        return f"h* {'=' if self.is_exact else '<='} {in_full(self.distance)}"

    def __str__(self) -> str:
        text = (
            f"{self.text}{f' toward {self.toward}' if self.toward else ''}: h = {in_full(self.h)}"
        )
        if self.successor:
            onward = f"{self.successor.text}: h = {in_full(self.successor.h)}"
            return f"{text}, but a move of cost {in_full(self.arc_cost)} leads to {onward}"
        if self.rival_h is not None:
            return f"{text} against {in_full(self.rival_h)}"
        return f"{text}, {self.distance_text}" + (f" by {self.path}" if self.path else "")


class NodeRange(NamedTuple):
    """The values that one node of a table may have while the other nodes keep theirs."""

    node: str
    h: float
    h_star: float  # h is admissible from 0 up to this
    consistent_from: float  # If this is above `consistent_to`, no value suits all the node's arcs.
    consistent_to: float
    overestimates: bool
    is_on_inconsistent_arc: bool


class InconsistentArc(NamedTuple):
    source: str
    target: str
    cost: float
    h_source: float
    h_target: float


@dataclass
class Findings:
    """The result of auditing one heuristic. What was not measured is None."""

    heuristic: str
    status: str = "ok"  # or error, time_limit, memory_limit
    method: str | None = None  # exhaustive, proof or sampled
    admissible: bool | None = None  # True is proved, False is refuted, and None is undecided.
    consistent: bool | None = None  # No arc is inconsistent, and h is 0 at the goals.
    dominates: bool | None = None  # h is nowhere below the heuristic `against`.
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
    searched: int | None = None  # the states that the search for counterexamples tried
    tight_to: float | None = None  # the highest cost at which h equalled the cost of a found path
    proof: str | None = None  # what the solver covered, or why it could not decide
    hint: str | None = None  # the well-known mistake that h seems to make
    instances: str | None = None
    goal: str | None = None
    seconds: float | None = None
    message: str | None = None
    nodes: list[NodeRange] = field(default_factory=list)  # only for a table
    violated_arcs: list[InconsistentArc] = field(default_factory=list)  # only for a table
    title: str = ""  # the heuristic's label, with the settings that are not the defaults
    settings: dict[str, Any] = field(default_factory=dict)  # under their dotted names
    is_only_sampled: bool = False  # The user asked for method=sampled, and so for no proof.

    def meets(self, required: str) -> bool | None:
        """For `require`: whether a property holds, or None if that is undecided."""
        if required == "exhaustive":
            return self.method == "exhaustive" if self.status == "ok" else None
        holds: bool | None = getattr(self, required)
        return True if holds is None and self.is_only_sampled and self.status == "ok" else holds

    def record(self) -> dict[str, Any]:
        """The row that `format=csv` and `format=json` print."""
        names = [each.name for each in fields(self)]
        values = {name: getattr(self, name) for name in names[: names.index("nodes")]}
        row = {
            name: printable(str(value)) if isinstance(value, Example | str) else value
            for name, value in values.items()
        }
        if self.nodes:
            row["nodes"] = list(map(_as_object, self.nodes))
            row["violated_arcs"] = list(map(_as_object, self.violated_arcs))
        return row | self.settings


def _as_object(item: NodeRange | InconsistentArc) -> dict[str, Any]:
    """JSON has no infinity, so that is spelt out."""
    return {key: "inf" if value == float("inf") else value for key, value in item._asdict().items()}
