"""The few shapes that a picture is made of, in pixels from its top left, and their colours."""

from typing import NamedTuple

from harness.text import columns_in
from harness.trace.model import Fate, TracedNode

INK, FAINT, PAPER = "#1a1a1a", "#8a8a8a", "#ffffff"
BOLD_LINE = 3.2
MONO, SANS = "DejaVu Sans Mono", "DejaVu Sans"
_MONO_ADVANCE = 0.63  # of the font's size


class Look(NamedTuple):
    label: str
    fill: str
    is_dashed: bool = False


LOOKS = {
    Fate.EXPANDED: Look("expanded, in the order shown", "#cfe6f7"),
    Fate.WAITING: Look("in OPEN", PAPER),
    Fate.DROPPED: Look("dropped", "#ececec", is_dashed=True),
    Fate.GOAL: Look("goal", "#ffd97a"),
    Fate.PENDING: Look("pending", PAPER),
    Fate.ACHIEVED: Look("goal achieved", "#ffd97a"),
    Fate.APPLIED: Look("operator applied", "#cfe6f7"),
    Fate.FAILED: Look("given up", "#ececec", is_dashed=True),
}


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    fill: str
    stroke: str = INK
    line_width: float = 1.0
    is_dashed: bool = False
    role: str = ""  # by which the page finds it


class Line(NamedTuple):
    xs: tuple[float, float]
    ys: tuple[float, float]
    stroke: str = FAINT
    line_width: float = 1.0
    role: str = ""


class Text(NamedTuple):
    x: float
    y: float  # of its baseline
    text: str
    size: float
    is_centred: bool = False
    is_bold: bool = False
    font: str = MONO
    fill: str = INK
    role: str = ""


Shape = Box | Line | Text


class Group(NamedTuple):
    """Shapes that appear together: at a node's first step, or else always."""

    shapes: list[Shape]
    node: TracedNode | None = None
    key: str = ""  # by which the page finds a graph's vertex or edge


class Picture(NamedTuple):
    width: float
    height: float
    groups: list[Group]  # the lowest first


def text_width(text: str, size: float) -> float:
    return columns_in(text) * size * _MONO_ADVANCE
