"""Runs a search on one graph, and tells which properties it broke there."""

import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from itertools import islice
from math import inf
from typing import Any

from harness.audit.algorithms.graphs import SmallGraph
from harness.engine.limits import Limits, OutOfExpansions, OutOfTime
from harness.errors import UserCodeError
from harness.useralgo.answers import NotAPathError, Route, read_answer, route_of
from harness.useralgo.problem import RequestLog, SearchProblem
from harness.usercode.frames import call_around
from harness.usercode.loading import blame
from harness.usercode.unwinding import unwind
from harness.usercode.watchdog import calls_users_code, holding_to

PROPERTIES = ("valid", "complete", "optimal_if_consistent", "optimal_if_admissible", "efficient")
VALID, COMPLETE, OPTIMAL_IF_CONSISTENT, OPTIMAL_IF_ADMISSIBLE, EFFICIENT = PROPERTIES

HASTY = Limits(seconds=0.05, expansions=150)
"""Enough for nearly every search of a small graph. Passing it is only a reason to try again."""

_MOST_PATHS = 150


class Ending(Enum):
    PATH = auto()
    NO_PATH = auto()
    NOT_A_PATH = auto()
    RAISED = auto()
    ENDLESS = auto()  # It went on asking for arcs.
    STUCK = auto()  # It used up its time without asking for many.


@dataclass
class Trial:
    graph: SmallGraph
    ending: Ending = Ending.NO_PATH
    returned: Any = None
    steps: list[Any] | None = None  # the states or actions in what it returned
    route: Route | None = None
    complaint: str = ""  # what was wrong with the path, or what was raised
    requests: list[Any] = field(default_factory=list)
    goal_found_at: int | None = None  # how many requests came before a goal test first succeeded

    @property
    def has_ended(self) -> bool:
        return self.ending not in (Ending.ENDLESS, Ending.STUCK)

    @cached_property
    def expansions(self) -> list[str]:
        """Asking twice in a row is one expansion, and writing out the path is none."""
        requests, on_path = list(self.requests), self.route.states if self.route else ()
        while len(requests) > (self.goal_found_at or 0) and requests[-1] in on_path:
            if requests[-1] not in requests[:-1]:
                break
            requests.pop()
        states = [each for each in requests if isinstance(each, str)]
        return [state for at, state in enumerate(states) if not at or state != states[at - 1]]

    @cached_property
    def repeated(self) -> list[str]:
        return [state for state, times in Counter(self.expansions).items() if times > 1]

    @cached_property
    def surplus(self) -> list[str]:
        """The expanded states with g* + h above C*."""
        graph = self.graph
        distinct = dict.fromkeys(self.expansions)
        return [each for each in distinct if graph.g_star[each] + graph.h[each] > graph.optimum]

    @cached_property
    def broken(self) -> frozenset[str]:
        """A search that ends without a path, where there is one, has not found a cheapest one."""
        graph, ending = self.graph, self.ending
        has_answered = self.has_ended and ending is not Ending.RAISED
        is_dear = has_answered and (self.route.cost if self.route else inf) > graph.optimum
        breaks = {
            VALID: ending is Ending.NOT_A_PATH,
            COMPLETE: not has_answered or (is_dear and not self.route),
            OPTIMAL_IF_CONSISTENT: is_dear and graph.is_consistent,
            OPTIMAL_IF_ADMISSIBLE: is_dear,
            EFFICIENT: bool(self.repeated or self.surplus) and graph.is_consistent,
        }
        return frozenset(name for name, is_broken in breaks.items() if is_broken)


def patient_limits(graph: SmallGraph) -> Limits | None:
    """More than even IDA* needs, which may follow every path once for each of the others.

    It is None where there are so many paths that a long search shows nothing.
    """
    paths = len(list(islice(graph.simple_paths(), _MOST_PATHS)))
    return Limits(1.0, 2000 + 2 * paths**2) if paths < _MOST_PATHS else None


def run_trial(search: Callable[[SearchProblem], Any], graph: SmallGraph, limits: Limits) -> Trial:
    view = graph.view()
    log = RequestLog(
        limits.expansions, lambda: unwind(OutOfExpansions, call_around(sys._getframe()))
    )
    trial = Trial(graph, requests=log.requests)

    def is_goal(state: Any) -> bool:
        if view.is_goal(state) and trial.goal_found_at is None:
            trial.goal_found_at = len(trial.requests)
        return view.is_goal(state)

    @calls_users_code
    def call() -> None:
        forward = view._replace(is_goal=is_goal)
        trial.returned = search(SearchProblem(forward, lambda: graph.view(True), log))
        trial.steps = read_answer(trial.returned).steps
        trial.route = route_of(trial.steps, view)

    try:
        with holding_to(limits):
            call()
        trial.ending = Ending.PATH if trial.route else Ending.NO_PATH
    except NotAPathError as error:
        trial.ending, trial.complaint = Ending.NOT_A_PATH, str(error)
    except (OutOfExpansions, OutOfTime):
        is_busy = len(trial.requests) >= HASTY.expansions
        trial.ending = Ending.ENDLESS if is_busy else Ending.STUCK
    except (KeyboardInterrupt, MemoryError):
        raise
    except BaseException as error:
        is_too_deep = isinstance(error, RecursionError) and len(trial.requests) >= HASTY.expansions
        trial.ending = Ending.ENDLESS if is_too_deep else Ending.RAISED
        trial.complaint = _with_its_line(error)
    return trial


def _with_its_line(error: BaseException) -> str:
    message = str(blame(error, "")).removesuffix(", ")
    return message.replace(f"{UserCodeError.__name__}: ", "", 1)
