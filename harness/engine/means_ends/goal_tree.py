"""The record of a means-ends analysis: what it tried, and what became of each attempt."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal


class GoalStatus(StrEnum):
    PENDING = "pending"
    ACHIEVED = "achieved"
    FAILED = "failed"
    ALREADY_PENDING = "already pending"
    HARDER_THAN_TOP = "harder than the top goal"
    NOT_EASIER = "no easier than its parent"
    STATE_RECURS = "state recurs"
    PAST_BOUND = "past the depth bound"


@dataclass(eq=False)
class GoalNode:
    """A goal over the operators tried for it, or an operator over the goal of its preconditions."""

    text: str
    kind: Literal["goal", "operator"]
    outcome: GoalStatus = GoalStatus.PENDING
    children: list["GoalNode"] = field(default_factory=list)
