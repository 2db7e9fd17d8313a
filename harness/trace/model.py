"""What a trace holds. The recorder writes it, and the tables and pictures read nothing else."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, NamedTuple

from harness.engine.events import Reason
from harness.engine.protocols import State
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
    SUBGOAL = "subgoal"  # This and the rest are the steps of a means-ends analysis.
    OPERATOR = "operator"
    APPLY = "apply"
    ACHIEVE = "achieve"
    UNDO = "undo"
    FAIL = "fail"

    @property
    def is_expansion(self) -> bool:
        return self in (Action.EXPAND, Action.REOPEN, Action.CONTINUE)


class Fate(StrEnum):
    """What has become of a node so far. The last four are for goal trees."""

    WAITING = "waiting"
    EXPANDED = "expanded"
    DROPPED = "dropped"
    GOAL = "goal"
    PENDING = "pending"
    ACHIEVED = "achieved"
    APPLIED = "applied"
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
    state: State = ()
    value: Any = None  # the state as users see it
    g: float | None = None
    h: float | None = None
    depth: int = 0
    move: int = 0  # its place among its parent's successors
    edge_label: str = ""  # the move from its parent, or the cost, or both
    is_on_solution: bool = False
    fates: dict[int, Fate] = field(default_factory=dict)  # by the step that brought each
    marks: dict[int, str] = field(default_factory=dict)  # by step: the expansion's number
    captions: dict[int, str] = field(default_factory=dict)  # by step: its face's new last caption

    @property
    def first_step(self) -> int:
        return next(iter(self.fates))

    def fate_at(self, step: int) -> Fate:
        return self.fates[max(each for each in self.fates if each <= step)]

    def captions_at(self, step: int) -> list[str]:
        changes = [caption for each, caption in self.captions.items() if each <= step]
        return [*self.face.captions[:-1], changes[-1]] if changes else self.face.captions

    def marks_at(self, step: int) -> str:
        marks = [mark for each, mark in self.marks.items() if each <= step]
        return ",".join(marks if len(marks) <= 2 else [marks[0], "…", marks[-1]])


class Entry(NamedTuple):
    """A node in a list. Its h or its f there may have been raised above its own."""

    node: TracedNode
    h: float | None = None
    f: float | None = None

    @property
    def values(self) -> tuple[float | None, ...]:
        return self.node.g, self.h, self.f


class ListsAtStep(NamedTuple):
    """One tree's OPEN, in the trace's `open_order`, and its CLOSED, the newest first."""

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
    state: str = ""  # the one that a means-ends analysis has reached
    plan: list[str] = field(default_factory=list)  # and the operators that led there
    meeting: Any = None  # the state at which a bidirectional search's sides meet
    is_last: bool = False  # of the search


class Vertex(NamedTuple):
    name: str
    h: float | None
    role: str  # "start", "goal", both or neither


class DrawnGraph(NamedTuple):
    """An explicit graph, or the part of a large one that the trace reaches."""

    vertices: dict[State, Vertex]
    costs: dict[tuple[State, State], list[float]]  # of the arcs from one vertex to another
    is_directed: bool
    is_whole: bool
    coordinates: list[list[float]] | None  # of each vertex, if the graph's file has them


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
    open_order: str = ""
    graph: DrawnGraph | None = None
    longer: "Trace | None" = None  # the same search with more steps, for the page's map

    def cut_after(self, step: int) -> "Trace":
        if self.last_step <= step:
            return self
        nodes = [node for node in self.nodes if node.first_step <= step]
        return replace(
            self, nodes=nodes, steps=self.steps[: step + 1], most_steps=step, longer=self
        )

    @property
    def list_orders(self) -> tuple[str, str]:
        return "newest first" if self.is_goal_tree else self.open_order, "newest first"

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
