"""The base of the algorithms that run on the best-first loop."""

from typing import Annotated, Any, ClassVar, Literal

from harness.config.checks import one_of, whole
from harness.declarations.algorithm import Algorithm, Conditions, Guarantees, NameTies, Needs
from harness.declarations.base import Seed
from harness.declarations.domain import Domain
from harness.engine.best_first.searcher import BestFirstSearcher
from harness.engine.best_first.workspace import Workspace
from harness.engine.driver import Searcher, Setup
from harness.engine.protocols import UNBOUNDED, Shape
from harness.engine.rules import BY_F, PATHMAX, TIES, Order, Rules
from harness.text import figure

OrderedBy = Literal["f", "g", "h", "depth", "newest"]
Ties = Annotated[str, one_of(*TIES, "auto")]
Step = Annotated[int, whole(1)]


class BestFirstAlgorithm(Algorithm):
    """A subclass may fix any of these values, or make it a setting by giving it a checked type."""

    scheme: ClassVar[int] = BY_F
    order: str = "f"
    weight: float = 1  # of h
    ties: NameTies = "auto"
    duplicates: Annotated[str, one_of("drop", "keep", "drop_expanded")] = "drop"
    pathmax: str = "none"
    seed: int = 0
    reopen: bool = True
    goal_test: str = "selection"

    def needs(self) -> Needs:
        is_informed, undirected = self.order in ("f", "h"), self.pathmax == "both"
        return Needs(heuristic=is_informed, names=self.ties == "name", undirected=undirected)

    def searcher(self, domain: Domain, setup: Setup) -> Searcher:
        return BestFirstSearcher(setup, self.workspace(setup))

    def workspace(self, setup: Setup, drops_late: bool = False, **options: Any) -> Workspace:
        drops_late |= self.duplicates == "drop_expanded"
        return Workspace(setup, self.rules(setup), drops_late=drops_late, **options)

    def prefers_cheaper(self) -> bool:
        """Whether a cheaper way to a known state replaces the old one."""
        return self.order in ("f", "g")

    def prefers_shallower(self) -> bool:
        """Whether a shallower way does so, even when there is no depth bound."""
        return self.order == "depth"

    def tie_rule(self) -> str:
        if self.ties != "auto":
            return self.ties
        if self.order == "newest":
            return "newest"
        return "low_h" if self.is_informed else "oldest"

    def ordering(self, shape: Shape) -> Order:
        return Order(
            self.scheme,
            g_weight=float(self.order in ("f", "g")),
            h_weight=float(self.weight) if self.is_informed else 0.0,
            by_depth=self.order == "depth",
            ties=TIES.index(self.tie_rule()),
            seed=self.seed if self.tie_rule() == "random" else 0,
            cost_gap=1.0 if shape.whole_costs else shape.cost_gap,
        )

    def rules(self, setup: Setup) -> Rules:
        shape, by_cost = setup.shape, self.prefers_cheaper()
        is_bounded = setup.depth_bound != UNBOUNDED
        h_counts_moves = self.is_informed and shape.unit_costs and setup.estimator.admissible
        return Rules(
            self.ordering(shape),
            by_cost=by_cost,
            by_depth=not by_cost and (is_bounded or self.prefers_shallower()),
            keep_shallower=by_cost and is_bounded and not shape.unit_costs,
            reopen=self.reopen and (by_cost or self.duplicates != "drop_expanded"),
            goal_on_generation=self.goal_test == "generation",
            depth_bound=setup.depth_bound,
            h_bounds_depth=is_bounded and h_counts_moves,
            keeps_duplicates=self.duplicates == "keep",
            pathmax=PATHMAX.index(self.pathmax),
        )

    def may_miss_a_shallow_path(self, given: Conditions) -> bool:
        """Under a depth bound, a search must expand a state again when it is reached sooner."""
        never_again = self.duplicates == "drop_expanded" or (
            not self.reopen and self.duplicates == "drop"
        )
        return given.bounded and never_again

    def guarantees_of_its_order(self, given: Conditions) -> Guarantees:
        """What holds if every node in OPEN is ranked by `order`, and none is thrown away."""
        if self.may_miss_a_shallow_path(given):
            return Guarantees()
        if self.order == "depth":
            return Guarantees.shortest(given)
        is_sound = self.order == "g" or (
            self.order == "f" and given.admissible and (self.reopen or given.consistent)
        )
        if is_sound and self.goal_test == "selection":
            return Guarantees(True, max(self.weight, 1))
        return Guarantees.complete_and(optimal=False)

    def f(self, g: float, h: float) -> float:
        weighted = self.weight * h if self.weight else 0.0  # 0 times infinity is NaN.
        return weighted if self.order == "h" else g + weighted

    def explain_order(self) -> str:
        return f"OPEN is ordered by {self.order_in_words()}."

    def order_in_words(self) -> str:
        h = "h" if self.weight == 1 else f"{figure(self.weight)} h"
        words = {"f": f"f = g + {h}", "h": f"f = {h}", "newest": "age, the newest first"}
        return words.get(self.order, self.order)


class WithTies(BestFirstAlgorithm):
    """An algorithm whose ties the user may break."""

    ties: Ties = "low_h"
    seed: Seed = 0
