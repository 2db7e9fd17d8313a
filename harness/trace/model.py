"""What a trace holds. The recorder writes it, and the tables and pictures read nothing else."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

from harness.engine.events import Reason
from harness.results.rows import Row


class Action(StrEnum):
    START = "start"  # of the search, or of an iteration
    EXPAND = "expand"
    REOPEN = "reopen"  # expand a state that was expanded before, by a better way
    CONTINUE = "continue"  # expand a node that a partial expansion put back
    REVISE = "revise"  # pass a saving down, which is no expansion
    GOAL = "goal"
    MEET = "meet"
    END = "end"  # no node is left
    SUBGOAL = "subgoal"
    OPERATOR = "operator"

    @property
    def is_expansion(self) -> bool:
        return self in (Action.EXPAND, Action.REOPEN, Action.CONTINUE)


class Fate(StrEnum):
    """What has become of a node so far. The last three are for goal trees."""

    WAITING = "waiting"
    EXPANDED = "expanded"
    DROPPED = "dropped"
    GOAL = "goal"
    SUBGOAL = "subgoal"
    OPERATOR = "operator"
    FAILED = "failed"


class TracedTree(NamedTuple):
    """A search has a tree for each direction or iteration."""

    title: str = ""
    is_backward: bool = False
    bound: float | None = None  # an iteration's threshold or depth bound


class Face(NamedTuple):
    """How a node is drawn: lines of text or rows of tiles, over some small print."""

    lines: list[str]
    captions: list[str]
    board: list[list[int]] | None = None


@dataclass(eq=False)
class TracedNode:
    id: int
    tree: TracedTree
    parent: "TracedNode | None" = field(repr=False)
    name: str
    face: Face
    value: Any = None  # the state as users see it
    g: float | None = None
    h: float | None = None
    depth: int = 0
    move: int = 0  # its place among its parent's successors
    is_on_solution: bool = False
    fates: dict[int, Fate] = field(default_factory=dict)  # by the step that brought each
    marks: dict[int, str] = field(default_factory=dict)  # by step: the expansion's number

    @property
    def first_step(self) -> int:
        return next(iter(self.fates))

    def fate_at(self, step: int) -> Fate:
        return self.fates[max(each for each in self.fates if each <= step)]

    def marks_at(self, step: int) -> str:
        marks = [mark for each, mark in self.marks.items() if each <= step]
        return ",".join(marks if len(marks) <= 2 else [marks[0], "…", marks[-1]])


class Entry(NamedTuple):
    """A node in a list. Its h there may be above its own, after a partial expansion."""

    node: TracedNode
    h: float | None = None
    f: float | None = None

    @property
    def values(self) -> tuple[float | None, ...]:
        return self.node.g, self.h, self.f


class ListsAtStep(NamedTuple):
    """One tree's OPEN, the next node first, and its CLOSED, the newest first."""

    tree: TracedTree
    open: list[Entry]
    closed: list[Entry]


@dataclass
class Step:
    number: int
    action: Action = Action.START
    selected: Entry | None = None
    expanded: int = 0  # expansions so far
    added: list[Entry] = field(default_factory=list)
    dropped: list[tuple[Entry, Reason]] = field(default_factory=list)
    lists: list[ListsAtStep] = field(default_factory=list, repr=False)  # as the step leaves them
    note: str = ""
    meeting: Any = None  # the state at which a bidirectional search's sides meet
    is_last: bool = False  # of the search


@dataclass
class Trace:
    title: str
    facts: list[str]  # the problem, and how to read the lists
    keeps_only_its_path: bool
    nodes: list[TracedNode] = field(repr=False)  # parents before their children
    steps: list[Step] = field(repr=False)  # from step 0, the start
    most_steps: int  # a trace that is cut sooner was stopped by a limit
    row: Row  # the result of the whole search
    is_goal_tree: bool = False

    @property
    def list_names(self) -> tuple[str, str]:
        if self.is_goal_tree:
            return "Pending goals", "Pending operators"
        return "OPEN", "PATH" if self.keeps_only_its_path else "CLOSED"

    @property
    def last_step(self) -> int:
        return self.steps[-1].number

    @property
    def value_names(self) -> list[str]:
        """Those of g, h and f that the search has."""
        if self.is_goal_tree:
            return []
        return ["g"] if self.nodes[0].h is None else ["g", "h", "f"]

    @property
    def is_cut(self) -> bool:
        return not self.steps[-1].is_last
