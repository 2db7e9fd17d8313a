"""The heuristic that a problem class has as a method."""

from harness.declarations.heuristic import Heuristic
from harness.domains.problems.domain import ProblemDomain
from harness.engine.estimators import Estimator, FromPython
from harness.engine.limits import Budget
from harness.engine.protocols import Goal
from harness.errors import NotApplicableError
from harness.usercode.forms.nodes import node_maker, wants_node
from harness.usercode.frames import calls_users_code
from harness.usercode.loading import PASSED_ON, blame
from harness.usercode.values import usable


class OwnMethod(Heuristic[ProblemDomain]):
    """Calls the problem's own method `h` or `heuristic`."""

    kind = "own"

    def build(self, domain: ProblemDomain, goal: Goal, budget: Budget) -> Estimator:
        h, states, clip = domain.members.h, domain.states, self.clip
        if h is None:
            raise NotApplicableError(f"{domain.title} has no method h or heuristic")
        node = node_maker(h) if wants_node(h, states[0]) else None

        @calls_users_code
        def estimate(number: int) -> float:
            try:
                value = h(node(states[number]) if node else states[number])
            except PASSED_ON:
                raise
            except BaseException as error:
                raise blame(error, f"on the state {states[number]!r}") from error
            if type(value) is int and 0 <= value < 1e300:
                return value
            return usable(value, f"{domain.title}.{domain.members.h_name}", domain, (number,), clip)

        return Estimator(FromPython(estimate), 1, calls_python=True)
