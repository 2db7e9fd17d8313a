"""Means-ends analysis: the General Problem Solver of Newell, Shaw and Simon.

Until the state matches the goal: choose a difference between them, hardest first; choose an
operator that reduces it; achieve the operator's preconditions in the same way; apply it.

Each step is a generator of the situations that it can lead to, so to backtrack is to ask for the
next one. Only subgoals nest. The steps under one goal are kept in a list, however many they are.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Literal, NamedTuple

from harness.engine.means_ends.goal_tree import GoalNode, GoalStatus
from harness.errors import InputError

# Each pending goal takes three of Python's thousand frames.
MAX_PENDING_GOALS = 200
_LONGEST_HISTORY = 10_000  # No trace shows as many steps.


class Operator(NamedTuple):
    name: str
    needs: frozenset[str]
    adds: frozenset[str]
    deletes: frozenset[str]
    cost: float = 1

    def apply(self, state: frozenset[str]) -> frozenset[str]:
        return (state - self.deletes) | self.adds


class Difference(NamedTuple):
    """A row of the difference table: how hard a condition is, and what to try for it, in order."""

    rank: int
    operators: tuple[Operator, ...]


class Task(NamedTuple):
    start: frozenset[str]
    goal: frozenset[str]
    operators: tuple[Operator, ...]
    differences: Mapping[str, Difference]


class _Situation(NamedTuple):
    """A state and the plan that led to it, linked backward so that alternatives share it."""

    state: frozenset[str]
    length: int = 0
    last_step: "tuple[_Situation, Operator] | None" = None

    def after(self, operator: Operator) -> "_Situation":
        return _Situation(operator.apply(self.state), self.length + 1, (self, operator))

    def plan(self) -> list[Operator]:
        operators, situation = [], self
        while situation.last_step:
            situation, operator = situation.last_step
            operators.append(operator)
        return operators[::-1]


class _PendingGoal(NamedTuple):
    conditions: frozenset[str]
    hardness: int


_Pending = tuple[_PendingGoal, ...]  # from the top goal down
_Steps = Iterator[tuple[_Situation, GoalNode]]


class MeansEnds:
    """One run on a task. `on_step` is called before each expansion, and may raise to stop it."""

    def __init__(
        self,
        task: Task,
        depth_bound: int | None = None,
        on_step: Callable[[], None] = lambda: None,
        record: bool = False,
    ) -> None:
        self._task = task
        self._depth_bound = depth_bound
        self._on_step = on_step
        self._record = record
        self._table_order = {condition: row for row, condition in enumerate(task.differences)}
        self.expanded = 0  # times a goal was compared with a state that did not meet it
        self.generated = 0  # operators tried
        self.peak_stored = 0  # most pending goals and planned moves at once
        self.cut_off = False  # whether the depth bound refused anything
        self.tree: GoalNode | None = None
        # Each change of a node's status, in order, with the situation after it.
        self.history: list[tuple[GoalNode, GoalStatus, _Situation]] = []

    def solve(self) -> list[Operator] | None:
        """The first plan found. None proves nothing, as the guards may have refused a good one."""
        root = GoalNode(_describe(self._task.goal), "goal")
        self.tree = root if self._record else None
        solved = next(self._achieve(self._task.goal, _Situation(self._task.start), (), root), None)
        return None if solved is None else solved.plan()

    def _achieve(
        self, goal: frozenset[str], start: _Situation, pending: _Pending, node: GoalNode
    ) -> Iterator[_Situation]:
        """Every situation that meets the goal and that reducing differences can reach."""
        self._note(node, GoalStatus.PENDING, start)
        if goal <= start.state:
            self._note(node, GoalStatus.ACHIEVED, start)
            yield start
            return
        fewest_moves = {start.state: start.length}
        choices = [self._reduce(goal, start, pending, node)]
        while choices:
            step = next(choices[-1], None)
            if step is None:
                choices.pop()
                continue
            now, operator_node = step
            if self._recurs(now, fewest_moves):
                assert now.last_step
                self._note(operator_node, GoalStatus.STATE_RECURS, now.last_step[0])
                continue
            fewest_moves[now.state] = now.length
            if goal <= now.state:
                self._note(node, GoalStatus.ACHIEVED, now)
                yield now
                self._note(node, GoalStatus.PENDING, now)
            else:
                choices.append(self._reduce(goal, now, pending, node))
        self._note(node, GoalStatus.FAILED, start)

    def _reduce(
        self, goal: frozenset[str], now: _Situation, pending: _Pending, node: GoalNode
    ) -> _Steps:
        """The two backtrack points: which difference to reduce, and with which operator."""
        self._on_step()
        self.expanded += 1
        if len(pending) == MAX_PENDING_GOALS:
            raise InputError(f"the task's subgoals nest deeper than the limit of {len(pending)}")
        differences = self._differences(goal, now.state)
        # An operator that reduces two differences would only do the same again for the second.
        for operator in dict.fromkeys(each for row in differences for each in row.operators):
            self.generated += 1
            this_goal = _PendingGoal(goal, differences[0].rank)
            yield from self._apply(operator, now, (*pending, this_goal), node)

    def _apply(
        self, operator: Operator, now: _Situation, pending: _Pending, parent: GoalNode
    ) -> _Steps:
        """The operator applied after each way of achieving its preconditions."""
        node = self._child(parent, operator.name, "operator")
        if not self._within_bound(now, pending, node):
            return
        self._note(node, GoalStatus.PENDING, now)
        ways: Iterator[_Situation] = iter([now])
        if not operator.needs <= now.state:
            subgoal = self._child(node, _describe(operator.needs), "goal")
            if refusal := self._guard(operator.needs, now.state, pending):
                self._note(subgoal, refusal, now)
                ways = iter([])
            else:
                ways = self._achieve(operator.needs, now, pending, subgoal)
        for ready in ways:
            self.peak_stored = max(self.peak_stored, len(pending) + ready.length + 1)
            after = ready.after(operator)
            self._note(node, GoalStatus.ACHIEVED, after)
            yield after, node
            if node.outcome is GoalStatus.ACHIEVED:
                self._note(node, GoalStatus.PENDING, ready)
        if node.outcome is GoalStatus.PENDING:
            self._note(node, GoalStatus.FAILED, now)

    def _differences(self, goal: frozenset[str], state: frozenset[str]) -> list[Difference]:
        """The table's rows for the unmet conditions: hardest first, then in the table's order."""
        unmet = sorted((goal - state) & self._table_order.keys(), key=self._table_order.__getitem__)
        rows = (self._task.differences[condition] for condition in unmet)
        return sorted(rows, key=lambda row: -row.rank)

    def _guard(
        self, subgoal: frozenset[str], state: frozenset[str], pending: _Pending
    ) -> GoalStatus | None:
        """Why the subgoal is not worth taking up, if it is not."""
        if any(subgoal == goal.conditions for goal in pending):
            return GoalStatus.ALREADY_PENDING
        differences = self._differences(subgoal, state)
        if not differences:
            return GoalStatus.FAILED
        if differences[0].rank > pending[0].hardness:
            return GoalStatus.HARDER_THAN_TOP
        if differences[0].rank >= pending[-1].hardness:
            return GoalStatus.NOT_EASIER
        return None

    def _within_bound(self, now: _Situation, pending: _Pending, node: GoalNode) -> bool:
        # Every pending goal has chosen an operator that is yet to be applied.
        if self._depth_bound is None or now.length + len(pending) <= self._depth_bound:
            return True
        self.cut_off = True
        self._note(node, GoalStatus.PAST_BOUND, now)
        return False

    def _recurs(self, now: _Situation, fewest_moves: Mapping[frozenset[str], int]) -> bool:
        """Whether the goal has met this state before. Under a bound, a shorter way to it is new."""
        if now.state not in fewest_moves:
            return False
        return self._depth_bound is None or fewest_moves[now.state] <= now.length

    def _note(self, node: GoalNode, status: GoalStatus, now: _Situation) -> None:
        node.outcome = status
        if self._record and len(self.history) < _LONGEST_HISTORY:
            self.history.append((node, status, now))

    def _child(self, parent: GoalNode, text: str, kind: Literal["goal", "operator"]) -> GoalNode:
        node = GoalNode(text, kind)
        if self._record:
            parent.children.append(node)
        return node


def _describe(conditions: frozenset[str]) -> str:
    return ", ".join(sorted(conditions))
