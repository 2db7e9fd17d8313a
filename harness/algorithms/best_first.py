"""Global best-first search, which the textbook also calls ordered search."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from harness.compiler import Array, Record, record
from harness.compiler.calls import call_python
from harness.declarations.algorithm import Conditions, GoalTest, Guarantees
from harness.declarations.base import Anything, Flag
from harness.declarations.best_first import OrderedBy, Ties, WithTies
from harness.declarations.domain import Domain
from harness.engine.best_first.loop import Variant
from harness.engine.best_first.searcher import BestFirstSearcher
from harness.engine.driver import Searcher, Setup
from harness.engine.protocols import Node, Shape
from harness.engine.rules import Order
from harness.errors import InputError
from harness.usercode.priorities import UsersPriority

_TABULATED = 256  # Priorities are remembered for whole g and h below this.


class BestFirst(WithTies):
    """Orders all of OPEN by f, g, h, depth or age, or by your own function of g and h."""

    kind = "best_first"

    order: OrderedBy = "f"
    priority: Anything = None
    reopen: Flag = True
    ties: Ties = "auto"
    goal_test: GoalTest = "selection"

    users: UsersPriority | None = None

    def load(self, shared: dict[str, Any]) -> None:
        if self.priority is None:
            return
        if self.order != "f":
            raise InputError("algo.priority takes the place of algo.order: give only one of them")
        self.users = UsersPriority(self.priority)
        self.version, self.reference = self.users.version, self.users.reference

    @property
    def is_users_code(self) -> bool:
        return self.users is not None

    def input_files(self) -> list[Path]:
        return self.users.files if self.users else []

    def guarantees(self, given: Conditions) -> Guarantees:
        usual = self.guarantees_of_its_order(given)
        return Guarantees(usual.complete) if self.users else usual

    def ordering(self, shape: Shape) -> Order:
        order = super().ordering(shape)
        return order._replace(cost_gap=0.0) if self.users else order

    def searcher(self, domain: Domain, setup: Setup) -> Searcher:
        drops_late = setup.shape.rare_duplicates and self.order == "f"
        workspace = self.workspace(setup, drops_late, has_own_keys=self.users is not None)
        if self.users is None:
            return BestFirstSearcher(setup, workspace)
        prioritised = Prioritised.new(self.users)
        searcher = BestFirstSearcher(setup, workspace, lambda _: prioritised)
        searcher.is_by_f, searcher.calls_python = False, True
        return searcher

    def f(self, g: float, h: float) -> float:
        return self.users(g, h) if self.users else super().f(g, h)

    def order_in_words(self) -> str:
        return f"f = {self.users}(g, h)" if self.users else super().order_in_words()


class Prioritised(Variant):
    """The user's function runs as Python, once for each pair of small whole numbers."""

    ask: Callable[[], float]
    question: Record
    answers: Array  # by g and h; NaN until asked

    @staticmethod
    def new(function: UsersPriority) -> "Prioritised":
        question = record([("g", float), ("h", float)])

        def ask() -> float:
            # OPEN takes no negative key, so all priorities are moved above 0 in the same order.
            priority = function(*question.item())
            return min(1 + priority, 1e300) if priority >= 0 else 1 / (1 - priority)

        return Prioritised(ask, question, np.full(_TABULATED**2, np.nan))

    def priority(self, order: Order, node: Node) -> float:
        g, h = self.question.g, self.question.h = node.g, node.h
        if max(g, h) >= _TABULATED or g != int(g) or h != int(h):
            return call_python(self.ask, ())
        place = int(g) * _TABULATED + int(h)
        if np.isnan(self.answers[place]):
            self.answers[place] = call_python(self.ask, ())
        return self.answers[place]
