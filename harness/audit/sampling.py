"""Picks the states to check, where a space is too large to enumerate.

The sample and its successors become an explicit graph. A path within it is a real path, so an h
that exceeds the path's cost is a proved overestimate, whether or not the path is the cheapest.
"""

from collections.abc import Iterator, Sequence
from time import perf_counter

import numpy as np

from harness.algorithms.astar import AStar
from harness.algorithms.greedy import Greedy
from harness.algorithms.idastar import IdaStar
from harness.algorithms.ucs import UniformCost
from harness.algorithms.weighted_astar import WeightedAStar
from harness.audit.sample import Sample, are_goals
from harness.audit.survey import Survey
from harness.compiler import Array
from harness.declarations.algorithm import Algorithm
from harness.declarations.domain import Domain
from harness.declarations.heuristic import heuristic_from
from harness.domains.graph.domain import GraphDomain
from harness.domains.graph.edges import EdgeList
from harness.domains.problems.space import OutgrownError
from harness.engine.driver import Query, Setup
from harness.engine.estimators import Estimator, zero
from harness.engine.limits import Limits
from harness.engine.protocols import Space, State
from harness.errors import NotApplicableError
from harness.exact.arcs import arcs_out_of
from harness.exact.distances import CostSweeper
from harness.exact.walks import sample_states, walk

_SCRAMBLES = (*range(16, 64), *range(64, 512, 32))  # moves from the goal
_MOST_STARTS = 50
_EXPANSIONS_PER_PATH = 100_000
_BYTES_PER_STATE = 300


def starts_from_the_goal(survey: Survey) -> bool:
    """Whether the goal is a state from which the moves can be followed backward."""
    try:
        survey.domain.reversed()
    except NotApplicableError:
        return False
    return len(survey.goal) == 1


def choose_sample(
    survey: Survey, count: int, known: Sequence[Array] = (), optimal: Sequence[Array] = ()
) -> Sample:
    """About `count` states. On a puzzle, the `known` and `optimal` paths are among them."""
    survey.config.budget.require_memory(f"samples={count}", count * _BYTES_PER_STATE)
    if starts_from_the_goal(survey):
        sampled, exact = _around_the_goal(survey, count)
        return as_graph(survey, [*sampled, *known, *optimal], [*exact, *optimal])
    while True:
        try:
            return as_graph(survey, _around_the_start(survey, count), [])
        except OutgrownError:
            continue


def strong_estimator(survey: Survey) -> Estimator | None:
    """The domain's own admissible heuristic, to find cheapest paths with."""
    domain, goal = survey.domain, survey.goal
    if not domain.strong_heuristic:
        return None
    heuristic = heuristic_from(domain.strong_heuristic, domain, goal, {})
    estimator = heuristic.build(domain, goal, survey.config.budget)
    return estimator if estimator.admissible else None


def ways_home(survey: Survey, starts: Sequence[State]) -> tuple[list[Array], list[Array]]:
    """The paths to the goal that are quick to find: any paths, and cheapest paths."""
    if not (guide := strong_estimator(survey)):
        return [], []
    rough = list(paths(survey, WeightedAStar(weight=3), guide, starts))
    return rough, list(paths(survey, IdaStar(), guide, starts))


def _for_branching_factor(states: int, domain: Domain) -> int:
    """Fewer states where each has many successors, so that the work stays about the same."""
    if domain.shape.calls_python:
        return states
    return max(states * 4 // max(domain.shape.branching_factor, 4), 4)


def _around_the_goal(survey: Survey, count: int) -> tuple[list[Array], list[Array]]:
    """For a puzzle: the sampled states, and those of them whose distance will be exact."""
    domain, (goal,), seed = survey.domain, survey.goal, survey.config.seed
    backward, count = domain.reversed(), _for_branching_factor(count, domain)
    space, shape, random = backward.space(survey.goal), backward.shape, np.random.default_rng(seed)
    near = nearest(survey, space, goal, count // 3)
    far = sample_states(space, shape, goal, count // 8, seed)
    scrambles = [walk(space, shape, goal, moves, random) for moves in _SCRAMBLES]
    starts = [tuple(path[-1].tolist()) for path in scrambles]
    starts += [each.start for each in survey.instances[:_MOST_STARTS] if not each.unsolvable_reason]
    rough, optimal = ways_home(survey, starts)
    exact = [near, *optimal] if shape.unit_costs else optimal
    return [near, far, *scrambles, *optimal, *rough], exact


def _around_the_start(survey: Survey, count: int) -> list[Array]:
    """For a problem whose goals can only be found by searching forward."""
    domain, start = survey.domain, survey.instances[0].start
    space, share = domain.space(survey.goal), _for_branching_factor(count // 4, domain)
    states = [nearest(survey, space, start, share)]
    states.append(sample_states(space, domain.shape, start, share, survey.config.seed))
    for algorithm in (AStar(), Greedy(), UniformCost()):
        guide = survey.estimator if algorithm.is_informed else zero(domain.shape.words)
        for path in paths(survey, algorithm, guide, [start]):
            states += [path, nearest(survey, space, tuple(path[-1].tolist()), share)]
    return states


def nearest(survey: Survey, space: Space, centre: State, count: int) -> Array:
    """The states that are the fewest moves from one, in that order."""
    found, seen, expanded = [centre], {centre}, 0
    while expanded < len(found) < count:
        survey.guard.check()
        block = found[expanded : expanded + 1024]
        expanded += len(block)
        for child in map(tuple, arcs_out_of(space, np.array(block)).children.tolist()):
            if child not in seen:
                seen.add(child)
                found.append(child)
    return np.array(found[: max(count, 1)])


def paths(
    survey: Survey,
    algorithm: Algorithm,
    guide: Estimator,
    starts: Sequence[State],
    expansions: int = _EXPANSIONS_PER_PATH,
) -> Iterator[Array]:
    """The paths that an algorithm finds within so many expansions each."""
    domain, guard = survey.domain, survey.guard
    searcher = algorithm.searcher(domain, Setup(domain.shape, guide))
    most, memory = _for_branching_factor(expansions, domain), survey.config.budget.most_bytes
    for start in starts:
        query = Query(domain.space(survey.goal), guide, np.array([start]))
        path = searcher.solve(query, Limits(guard.deadline - perf_counter(), most, memory)).path
        guard.check()
        if path is not None:
            yield path


def as_graph(survey: Survey, sampled: list[Array], exact: list[Array]) -> Sample:
    space = survey.domain.space(survey.goal)
    sources = _unique(np.concatenate(sampled))[0]
    arcs = arcs_out_of(space, sources)
    states, numbers = _unique(np.concatenate([sources, arcs.children, *exact]))
    of_sources, of_children, of_exact = np.split(
        numbers, np.cumsum([len(sources), len(arcs.costs)])
    )
    graph = GraphDomain(
        EdgeList(range(len(states)), of_sources[arcs.sources], of_children, arcs.costs, True)
    )
    goals, backward = np.argwhere(are_goals(space, states)).copy(), graph.reversed()
    distances = CostSweeper(backward.shape).sweep(backward.space(()), goals)
    is_exact = distances.values == 0
    is_exact[of_exact] = True
    return Sample(graph, tuple(map(tuple, goals.tolist())), distances, states, is_exact)


def _unique(states: Array) -> tuple[Array, Array]:
    """The distinct states, and each given state's place among them."""
    order = np.lexsort(states.T)
    is_first = np.concatenate([[True], (np.diff(states[order], axis=0) != 0).any(axis=1)])
    places = np.empty(len(states), np.int64)
    places[order] = np.cumsum(is_first) - 1
    return states[order[is_first]], places
