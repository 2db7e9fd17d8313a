"""Names the mistake behind a counterexample, where the search's behaviour shows it."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from math import inf
from typing import Any

from harness.audit.algorithms import generation
from harness.audit.algorithms.graphs import START, GraphArc, SmallGraph
from harness.audit.algorithms.orders import Ordering, mistaken_ordering
from harness.audit.algorithms.trials import EFFICIENT, Ending, Trial
from harness.useralgo.answers import NotAPathError, read_answer, route_of


class Diagnosis:
    """It runs the search on further graphs, each of which tells one mistake from the others."""

    def __init__(self, run: Callable[[SmallGraph], Trial]) -> None:
        self._run = run

    def cause_of(self, broken: str, trial: Trial) -> str | None:
        """Each method below yields the causes that fit, the most telling first."""
        if broken == EFFICIENT:
            causes = self._of_waste(trial)
        elif trial.ending is Ending.NOT_A_PATH:
            causes = _of_a_bad_path(trial)
        elif trial.ending is Ending.PATH:
            causes = self._of_a_dear_path(trial)
        else:
            causes = _of_no_path(trial)
        return next(causes, None)

    @cached_property
    def _ordering(self) -> Ordering | None:
        return mistaken_ordering(self._run)

    def _path_on(self, graph: SmallGraph) -> str:
        route = self._run(graph).route
        return "".join(route.states) if route else ""

    def _of_a_dear_path(self, trial: Trial) -> Iterator[str]:
        if self._ordering and self._ordering.spoils_paths:
            yield self._ordering.cause
        shortcut = self._run(generation.DEAR_SHORTCUT)
        if shortcut.route and shortcut.route.cost == 3 and "A" not in shortcut.expansions:
            yield "tests the goal at generation, and not when the node leaves OPEN"
        if self._path_on(generation.DEARER_WAY_TO_OPEN) == "SABG":
            yield "lets a more expensive way to a node replace a cheaper one"
        rival = self._path_on(generation.CHEAPER_WAY_WITH_A_RIVAL)
        if rival == "SCG":
            yield "never updates OPEN: a waiting node keeps its place when a cheaper way is found"
        if rival == "SBG" and self._path_on(generation.CHEAPER_WAY_TO_OPEN) == "SBG":
            yield "keeps a node's old parent when a cheaper way to it is found"
        if not trial.graph.is_consistent and not trial.repeated:
            reopening = self._run(generation.CHEAPER_WAY_TO_CLOSED)
            if not reopening.repeated:
                yield "never reopens a node in CLOSED when a cheaper way to it is found"
        has_fractions = any(arc.cost % 1 for arc in trial.graph.arcs)  # a likelier cause
        if _has_skipped_a_better_node(trial) and not has_fractions:
            yield "takes a node from OPEN that does not have the least f"

    def _of_waste(self, trial: Trial) -> Iterator[str]:
        expansions, graph = trial.expansions, trial.graph
        if trial.surplus and self._ordering:
            yield self._ordering.cause
        if trial.surplus and not {*trial.requests[: trial.goal_found_at]} & {*trial.surplus}:
            yield "goes on searching after it has found the goal"
        if trial.route and trial.route.cost > graph.optimum:
            yield from self._of_a_dear_path(trial)
        if not trial.repeated:
            return
        has_way_back = any(arc.target == START for arc in graph.arcs)
        if START in trial.repeated and not has_way_back:
            yield "begins again from the start, as iterative deepening does"
        if not self._run(SmallGraph.parse("SA1 AB1 BA1")).has_ended:
            yield "has no closed list, so it expands a state once for each path to it"
        if expansions.count(START) > 1:
            yield "does not record the start as reached"
        if self._run(SmallGraph.parse("SA1 SB3 AB1 BC0 CG9")).repeated:
            yield "expands stale entries of OPEN, which a cheaper way has replaced"
        if self._run(SmallGraph.parse("SA1 SB1 AC1 BC1 CD0 DE0 EG9")).repeated:
            yield "treats a way of equal cost as if it were cheaper"


def _has_skipped_a_better_node(trial: Trial) -> bool:
    """Whether a successor of the start that was never expanded promised less than the path cost."""
    graph, route = trial.graph, trial.route
    return route is not None and any(
        source == START and target not in trial.expansions and cost + graph.h[target] < route.cost
        for source, target, cost in graph.arcs
        if len(graph.goals) == 1 and target not in graph.goals
    )


def _of_no_path(trial: Trial) -> Iterator[str]:
    if trial.ending is Ending.RAISED and "not supported between instances" in trial.complaint:
        yield "has no tie-breaker, so OPEN compares nodes that have no order"
    if trial.ending is Ending.STUCK:
        if trial.goal_found_at is not None:
            yield "loops for ever after finding the goal, as it would on a cycle of parents"
        yield "loops for ever without expanding any node"
    if trial.ending is Ending.ENDLESS:
        if any(arc.cost == 0 for arc in trial.graph.arcs):
            yield "goes round a cycle of cost 0 for ever"
        if any(_is_on_cycle(trial.graph, arc) for arc in trial.graph.arcs):
            yield "has no closed list, so it goes round a cycle for ever"
        yield "does not stop when no node is left"


def _is_on_cycle(graph: SmallGraph, arc: GraphArc) -> bool:
    return SmallGraph(graph.arcs, graph.h, (arc.source,)).h_star[arc.target] < inf


def _of_a_bad_path(trial: Trial) -> Iterator[str]:
    graph, steps = trial.graph, trial.steps
    if not steps:
        if isinstance(trial.returned, int | float):
            yield "returns a number, and not a path"
        return
    if graph.optimum == inf:
        yield "returns a path when there is none"
    last_actions = [action for action, arc in graph.named_arcs() if arc.target in graph.goals]
    mendings: dict[str, list[Any]] = {
        "returns the path backward, from the goal to the start": [steps[::-1]],
        "leaves the start out of the path": [[START, *steps], [START, *steps[::-1]]],
        "leaves the last step out of the path": [
            [*steps, last] for last in (*graph.goals, *last_actions)
        ],
        "puts an extra item at the front of the path": [steps[1:]],
        "returns other values together with the path": [
            each for each in steps if not isinstance(each, str)
        ],
    }
    for cause, mended in mendings.items():
        if any(_is_a_path(each, graph) for each in mended):
            yield cause


def _is_a_path(returned: Any, graph: SmallGraph) -> bool:
    with suppress(NotAPathError):
        return route_of(read_answer(returned).steps, graph.view()) is not None
    return False


def suspects_in(graph: SmallGraph) -> Iterator[str]:
    """What is unusual about a graph. It counts as a cause only if every failure shares it."""
    ends = [arc[:2] for arc in graph.arcs]
    if graph.optimum == inf:
        yield "goes wrong when there is no path"
    if len(graph.goals) > 1:
        yield "goes wrong when there are several goals"
    if START in graph.goals:
        yield "goes wrong when the start is a goal"
    if any(arc.cost == 0 for arc in graph.arcs):
        yield "goes wrong when a move costs 0"
    if any(arc.cost % 1 for arc in graph.arcs):
        yield "goes wrong when a cost is not a whole number"
    if len(set(ends)) < len(ends):
        yield "goes wrong when two actions lead to the same state"
