"""The table of h that a textbook gives with its graph."""

from harness.compiler import Array
from harness.declarations.heuristic import Heuristic
from harness.domains.graph.domain import GraphDomain
from harness.engine.estimators import Estimator
from harness.engine.limits import Budget
from harness.engine.protocols import Evaluator, Goal, State
from harness.errors import NotApplicableError
from harness.exact.properties import is_consistent_everywhere


class OwnTable(Heuristic[GraphDomain]):
    """Looks up the table of h that comes with the graph."""

    kind = "own"

    def build(self, domain: GraphDomain, goal: Goal, budget: Budget) -> Estimator:
        if not (own := domain.own_h_toward(goal)):
            raise NotApplicableError("this graph has no heuristic of its own toward this goal")
        return tabulated(domain, goal, own.values)


class ByNode(Evaluator):
    values: Array

    def estimate(self, state: State) -> float:
        return self.values[state[0]]


def tabulated(domain: GraphDomain, goal: Goal, values: Array) -> Estimator:
    """A table is declared admissible and consistent if one pass over the arcs proves it so."""
    is_sound = is_consistent_everywhere(domain.space(goal), ByNode(values), domain.size)
    return Estimator(ByNode(values), 1, admissible=is_sound, consistent=is_sound)
