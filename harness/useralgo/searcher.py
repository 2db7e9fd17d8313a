"""Runs a user's search function under the limits, as the driver runs any other search."""

import sys
from functools import cache
from typing import Any

import numpy as np

from harness.declarations.domain import Domain
from harness.engine.driver import Expansions, Query, Searcher, Setup
from harness.engine.limits import Budget, OutOfExpansions, OutOfTime
from harness.engine.outcome import EXHAUSTED, FOUND, Outcome, Status
from harness.errors import NotApplicableError, UserCodeError
from harness.useralgo.answers import Answer, Route, read_answer, route_of
from harness.useralgo.function import SearchFunction
from harness.useralgo.narration import Narrator
from harness.useralgo.problem import BackwardRequest, RequestLog, SearchProblem, View
from harness.useralgo.views import backward_view, forward_view, packed
from harness.usercode.frames import call_around
from harness.usercode.loading import PASSED_ON, blame
from harness.usercode.unwinding import unwind
from harness.usercode.watchdog import calls_users_code

_BATCH = 64  # expansions between two looks at the limits
_MOST_KEPT = 1_000_000  # expanded states, for the exact check


class FunctionSearcher(Searcher):
    calls_python = True

    def __init__(self, setup: Setup, domain: Domain, function: SearchFunction) -> None:
        super().__init__(setup)
        self._domain, self._function = domain, function
        # Without exact distances nothing is checked, and a depth-first search should stay small.
        self._keeps_states = domain.size is not None or domain.shape.calls_python

    def start(self, query: Query) -> None:
        self._query, self._search = query, self._function.search
        self._forward = forward_view(self._domain, query)
        self._backward = cache(self._reverse)
        self._log, self._counted = RequestLog(0, self._check_limits), 0
        self._kept: dict[Any, None] = {}
        self._narrators: dict[bool, Narrator] = {}
        self._answer = Answer(None, {})
        self._route: Route | None = None
        self.is_two_sided = False

    def advance(self, until: int) -> int:
        problem = SearchProblem(self._forward, self._backward, self._log)
        try:
            answer = self._call(problem)
            self._answer, self._route = answer, route_of(answer.steps, self._forward)
        except (UserCodeError, NotApplicableError) as error:
            raise UserCodeError(f"{self._function}: {error}") from error
        except PASSED_ON:
            raise
        except BaseException as error:
            raise blame(error, f"after {self.expanded():,} expansions") from error
        return FOUND if self._route else EXHAUSTED

    @calls_users_code
    def _call(self, problem: SearchProblem) -> Answer:
        return read_answer(self._search(problem))

    def expanded(self) -> int:
        return self._counted + len(self._log.requests)

    def outcome(self, status: Status | None) -> Outcome:
        self._take_requests()
        answer, route = self._answer, self._route
        status = status or (Status.GAVE_UP if answer.is_cut_off else Status.UNSOLVABLE)
        outcome = Outcome(status, self._counted, self._log.generated, peak_stored=None)
        if answer.counts:
            outcome.counted_by = "program"
            outcome.message = "the counts are the program's own"
            for name, count in ({"expanded": None, "generated": None} | answer.counts).items():
                setattr(outcome, name, count)
        if route:
            outcome.path, outcome.claimed_cost = (
                packed(self._domain, self._query, route.states),
                route.cost,
            )
        self._narrate_end(route)
        return outcome

    def expansions(self, is_backward: bool = False) -> Expansions | None:
        """The g that the function gave a state cannot be seen, so each is given as 0."""
        states = [each for each in self._kept if type(each) is not BackwardRequest]
        if is_backward or not states:
            return None
        return packed(self._domain, self._query, states), np.zeros(len(states))

    def _check_limits(self) -> None:
        self._take_requests()
        try:
            self.guard.check(self._counted)
        except (OutOfExpansions, OutOfTime, MemoryError) as limit:
            unwind(type(limit), call_around(sys._getframe()))
        self._log.batch_size = min(_BATCH, self.guard.limits.expansions - self._counted)

    def _take_requests(self) -> None:
        requests = self._log.requests
        self._counted += len(requests)
        if self.setup.listener:
            self._narrate(requests)
        if self._keeps_states and len(self._kept) < _MOST_KEPT:
            self._kept.update(dict.fromkeys(requests))
        requests.clear()

    def _reverse(self) -> View:
        query, limits = self._query, self.guard.limits
        domain, _ = self._domain.reversible(query.goal, Budget(limits.memory, limits.seconds))
        assert query.make_reverse
        return backward_view(self._domain, domain.reversed(), query.make_reverse(), self._forward)

    def _narrator(self, is_backward: bool) -> Narrator:
        assert self.setup.listener
        if is_backward not in self._narrators:
            view = self._backward() if is_backward else self._forward
            self._narrators[is_backward] = Narrator(
                self.setup.listener, view, self._domain.pack, is_backward
            )
        return self._narrators[is_backward]

    def _narrate(self, requests: list[Any]) -> None:
        if not self._narrators and any(type(each) is BackwardRequest for each in requests):
            self.is_two_sided = True
            self._narrator(False)
            self._narrator(True)
        for request in requests:
            is_backward = type(request) is BackwardRequest
            if (narrator := self._narrator(is_backward)).is_heard:
                narrator.expand(request.state if is_backward else request)

    def _narrate_end(self, route: Route | None) -> None:
        if self.setup.listener:
            narrator = self._narrator(False)
            if route:
                narrator.reach_goal(route)
