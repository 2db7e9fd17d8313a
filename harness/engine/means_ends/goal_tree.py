"""The record of a means-ends analysis: what it tried, and what became of each attempt."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal, TypeVar

_Result = TypeVar("_Result")


class GoalStatus(StrEnum):
    ACHIEVED = "achieved"
    FAILED = "failed"
    ALREADY_PENDING = "already pending"
    HARDER_THAN_TOP = "harder than the top goal"
    NOT_EASIER = "no easier than its parent"
    STATE_RECURS = "state recurs"
    PAST_BOUND = "past the depth bound"


@dataclass
class GoalNode:
    """A goal over the operators tried for it, or an operator over the goal of its preconditions."""

    text: str
    kind: Literal["goal", "operator"]
    outcome: GoalStatus = GoalStatus.FAILED
    children: list["GoalNode"] = field(default_factory=list)

    def achieved_with(self, result: _Result) -> Iterator[_Result]:
        """Yield the result, and count as achieved unless the search comes back for another."""
        self.outcome = GoalStatus.ACHIEVED
        yield result
        if self.outcome is GoalStatus.ACHIEVED:
            self.outcome = GoalStatus.FAILED
