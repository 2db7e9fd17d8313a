"""Tries a search on one graph after another, and keeps the smallest failure of each property."""

import os
from collections.abc import Callable, Mapping
from contextlib import redirect_stderr, redirect_stdout
from itertools import islice
from math import inf
from pathlib import Path
from time import perf_counter
from typing import Any

from harness.audit.algorithms.causes import Diagnosis, suspects_in
from harness.audit.algorithms.findings import AlgorithmAudit, Counterexample
from harness.audit.algorithms.generation import ONE_MOVE, graphs
from harness.audit.algorithms.graphs import SmallGraph
from harness.audit.algorithms.shrinking import bulk_of, shrink
from harness.audit.algorithms.trials import (
    COMPLETE,
    HASTY,
    PROPERTIES,
    VALID,
    Ending,
    Trial,
    patient_limits,
    run_trial,
)
from harness.audit.algorithms.wording import counterexample_of
from harness.audit.grading.limits import failure_to_load
from harness.config.checks import number, whole
from harness.engine.limits import Guard, Limits, OutOfTime
from harness.errors import UserCodeError
from harness.useralgo.function import SearchFunction
from harness.useralgo.problem import SearchProblem
from harness.usercode.loading import Reference
from harness.usercode.watchdog import holding_to

DEFAULT_GRAPHS, DEFAULT_SECONDS = 2000, 60
_MOST_SHRUNK = 4  # failures of one property
_SMALL_ENOUGH = 4  # nodes
_REMEMBERS = "keeps data from one call to the next, as a global or a mutable default argument does"


def audit_algorithm(
    function: str | Callable[..., Any],
    *,
    args: Mapping[str, Any] | None = None,
    graphs: int = DEFAULT_GRAPHS,
    seed: int = 0,
    seconds: float = DEFAULT_SECONDS,
) -> AlgorithmAudit:
    """Look for a small graph on which a search, or `"FILE.py:NAME"`, goes wrong.

    >>> found = audit_algorithm(lambda problem: None, graphs=50)
    >>> found.valid, found.complete
    (True, False)
    """
    source = function if callable(function) else Reference.parse(str(function))
    limits = Limits(number(0, inf)("seconds", seconds))
    counts = whole(1)("graphs", graphs), whole(0)("seed", seed)
    result = audit(SearchFunction(source, args or {}), *counts, limits)
    if result.status == "error" and not result.graphs:
        raise UserCodeError(result.message)
    return result


def audit(function: SearchFunction, count: int, seed: int, limits: Limits) -> AlgorithmAudit:
    """What the function prints is discarded, because it is called thousands of times."""
    began, result = perf_counter(), AlgorithmAudit(str(function))
    with (
        Path(os.devnull).open("w", encoding="utf-8") as nowhere,
        redirect_stdout(nowhere),
        redirect_stderr(nowhere),
    ):
        if failure := failure_to_load(lambda: function.search, limits):
            result.status, result.message = failure
        else:
            _Hunt(function.search, Guard(limits), result).run(count, seed)
    result.seconds = perf_counter() - began
    return result


class _Hunt:
    def __init__(
        self, search: Callable[[SearchProblem], Any], guard: Guard, result: AlgorithmAudit
    ) -> None:
        self._search, self._guard, self._result = search, guard, result
        self._failures: dict[str, list[Trial]] = {}  # by property, each of them shrunk
        self._suspects: dict[str, list[str]] = {}  # what all of a property's failures share
        self._has_solved = False

    def run(self, count: int, seed: int) -> None:
        result, limits = self._result, self._guard.limits
        try:
            with holding_to(limits):
                self._try_graphs(count, seed)
                self._explain()
        except OutOfTime:
            result.status = "time_limit"
            result.message = f"it ran for over {limits.seconds:g} s (limits.seconds)"
        except MemoryError:
            result.status, result.message = "memory_limit", "it ran out of memory"
        is_finished = result.status in ("ok", "error")
        for name in PROPERTIES:
            if name in self._failures:
                setattr(result, name, False)
                result.counterexamples.setdefault(name, self._example(name, None))
            elif is_finished and (self._has_solved or (name == VALID and result.status == "ok")):
                setattr(result, name, True)

    def _try_graphs(self, count: int, seed: int) -> None:
        result = self._result
        self._first = self._patiently(ONE_MOVE)  # The first call may have libraries to import.
        for graph in islice(graphs(seed), count):
            trial = self._first if self._first.ending is Ending.STUCK else self._hastily(graph)
            if trial.ending is Ending.STUCK or not (trial.has_ended or COMPLETE in self._failures):
                trial = self._patiently(graph)
            is_endless = trial.ending is Ending.ENDLESS
            if is_endless and (COMPLETE in self._failures or not patient_limits(graph)):
                continue  # It was stopped early, so this graph shows nothing.
            result.graphs += 1
            self._has_solved |= trial.route is not None and len(trial.route.states) > 1
            for name in trial.broken:
                self._keep(name, trial)
            if trial.ending is Ending.RAISED and result.status == "ok":
                result.status, result.message = "error", trial.complaint
            if trial.ending is Ending.STUCK:
                result.status = "time_limit"
                result.message = f"it ran for over a second on a graph of {len(graph.h)} nodes"
                return

    def _hastily(self, graph: SmallGraph) -> Trial:
        self._guard.check()
        return run_trial(self._search, graph, HASTY)

    def _patiently(self, graph: SmallGraph) -> Trial:
        self._guard.check()
        limits = patient_limits(graph) or Limits(1.0, HASTY.expansions)
        return run_trial(self._search, graph, limits)

    def _surely(self, graph: SmallGraph) -> Trial:
        """A busy machine may have been the reason for a trial that was stuck."""
        trial = self._hastily(graph)
        return self._patiently(graph) if trial.ending is Ending.STUCK else trial

    def _keep(self, name: str, trial: Trial) -> None:
        kept = self._failures.setdefault(name, [])
        self._narrow_suspects(name, trial.graph)
        if len(kept) == _MOST_SHRUNK or any(len(each.graph.h) <= _SMALL_ENOUGH for each in kept):
            return

        def failure_on(graph: SmallGraph) -> Trial | None:
            again = self._hastily(graph)
            return again if name in again.broken and again.ending is trial.ending else None

        kept.append(trial)
        smallest = shrink(trial, failure_on)
        if not smallest.has_ended:
            smallest = trial if smallest.graph == trial.graph else self._patiently(smallest.graph)
        if name in smallest.broken:
            kept[-1] = smallest
            self._narrow_suspects(name, smallest.graph)

    def _narrow_suspects(self, name: str, graph: SmallGraph) -> None:
        here = list(suspects_in(graph))
        self._suspects[name] = [each for each in self._suspects.get(name, here) if each in here]

    def _explain(self) -> None:
        diagnosis = Diagnosis(
            self._hastily if self._result.status == "time_limit" else self._surely
        )
        remembers = self._first.route and self._surely(ONE_MOVE).route != self._first.route
        for name in self._failures:
            cause = _REMEMBERS if remembers else diagnosis.cause_of(name, self._smallest(name))
            cause = cause or next(iter(self._suspects[name]), None)
            self._result.counterexamples[name] = self._example(name, cause)

    def _smallest(self, name: str) -> Trial:
        return min(self._failures[name], key=lambda trial: bulk_of(trial.graph))

    def _example(self, name: str, cause: str | None) -> Counterexample:
        return counterexample_of(name, self._smallest(name), cause)
