"""One goal of an audit, with the heuristics toward it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import inf

from harness.audit.config import AuditConfig
from harness.audit.findings import Example
from harness.audit.sample import Sample
from harness.compiler import Array
from harness.declarations.domain import Domain
from harness.declarations.instances import Instance
from harness.engine.estimators import Estimator, zero
from harness.engine.limits import Guard
from harness.engine.protocols import Goal
from harness.errors import NotApplicableError
from harness.exact.paths import PathChecker
from harness.text import printable

_MOST_TABULATED = 5_000_000  # states; a Python function is called on more only if asked to


@dataclass(frozen=True)
class Survey:
    config: AuditConfig
    guard: Guard
    domain: Domain
    goal: Goal
    instances: Sequence[Instance]
    estimator: Estimator
    rival: Estimator | None

    @property
    def calls_python(self) -> bool:
        return self.estimator.calls_python or bool(self.rival and self.rival.calls_python)

    def whole_space(self) -> Sample | None:
        """Every state with its h*, if the audit is to be exhaustive."""
        method, budget = self.config.method, self.config.budget
        is_listed = self.domain.shape.numbered_states is not None  # a map or a graph
        if method in ("sampled", "proof") and not is_listed:
            return None
        # A problem may turn out to be too large, so half of the time is kept for a sample.
        listing = budget._replace(seconds=budget.seconds / 2) if method == "auto" else budget
        whole = self.domain.enumerable(self.goal, quickly=False, budget=listing)
        if whole is None:
            if method == "exhaustive":
                self.guard.check()
                raise NotApplicableError("this space is too large for method=exhaustive")
            return None
        domain, goal = whole
        is_slow = self.calls_python and not is_listed and (domain.size or 0) > _MOST_TABULATED
        if method == "auto" and is_slow:
            return None
        return Sample(domain, goal, domain.distances(goal, budget))

    def example(
        self,
        state: Array,
        h: float,
        path: Array | None = None,
        distance: float = inf,
        is_exact: bool = False,
    ) -> Example:
        """A state as users see it. `path` leads from it to a goal, and costs `distance`."""
        domain, words, moves = self.domain, tuple(state.tolist()), None
        if path is not None:
            blind = zero(len(words)).called
            replay = PathChecker().replay(domain.space(self.goal), blind, words, path)
            moves = domain.name_moves(path, replay.moves)
        text, drawing = domain.write(words), domain.draw(words)
        return Example(
            domain.unpack(words),
            text,
            printable(text) if drawing == text else drawing,
            float(h),
            float(distance),
            is_exact,
            moves,
            toward=domain.write_goal(self.goal) if len(self.config.goals) > 1 else None,
        )


def surveys(config: AuditConfig, guard: Guard) -> Iterator[Survey]:
    for (domain, goal), instances in config.goals.items():
        if domain.stand_in_reason:
            raise NotApplicableError(domain.stand_in_reason)
        estimator = config.heuristic.estimator(domain, goal, config.budget)
        rival = config.against.estimator(domain, goal, config.budget) if config.against else None
        yield Survey(config, guard, domain, goal, instances, estimator, rival)
        domain.release()
