"""The heuristic that a problem class has as a method."""

import inspect

from harness.declarations.heuristic import Heuristic
from harness.domains.problems.conventions import StateNode
from harness.domains.problems.domain import ProblemDomain
from harness.engine.estimators import Estimator, FromPython
from harness.engine.limits import Budget
from harness.engine.protocols import Goal
from harness.errors import NotApplicableError
from harness.usercode.frames import calls_users_code
from harness.usercode.functions import usable
from harness.usercode.loading import PASSED_ON, blame


class OwnMethod(Heuristic[ProblemDomain]):
    """Calls the problem's own method `h`."""

    kind = "own"

    def build(self, domain: ProblemDomain, goal: Goal, budget: Budget) -> Estimator:
        h, states, clip = domain.own_h(), domain.states, self.clip
        if h is None:
            raise NotApplicableError(f"{domain.title} has no method h")
        parameter = next(iter(inspect.signature(h).parameters), "")
        takes_state, node = parameter in ("s", "state"), StateNode(None)

        @calls_users_code
        def estimate(number: int) -> float:
            node.state = states[number]
            try:
                value = h(node.state if takes_state else node)
            except PASSED_ON:
                raise
            except BaseException as error:
                raise blame(error, f"on the state {states[number]!r}") from error
            if type(value) is int and 0 <= value < 1e300:
                return value
            return usable(value, f"{domain.title}.h", domain, (number,), clip)

        return Estimator(FromPython(estimate), 1, calls_python=True)
