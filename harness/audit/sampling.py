"""Picks the states in which to hunt, where a space is too large to enumerate.

The sample and its successors become an explicit graph. A path within it is a real path, so an h
that exceeds the path's cost is a proved overestimate, whether or not the path is the cheapest.
"""

from collections.abc import Iterator, Sequence
from typing import cast

import numpy as np

from harness.algorithms.astar import AStar
from harness.algorithms.bfs import BreadthFirst
from harness.algorithms.greedy import Greedy
from harness.algorithms.idastar import IdaStar
from harness.algorithms.ucs import UniformCost
from harness.algorithms.weighted_astar import WeightedAStar
from harness.audit.sample import Sample
from harness.compiler import Array
from harness.declarations.algorithm import Algorithm
from harness.declarations.domain import Domain
from harness.declarations.heuristic import heuristic_from
from harness.declarations.instances import Instance
from harness.domains.graph.domain import GraphDomain
from harness.domains.graph.edges import EdgeList
from harness.domains.problems.space import OutgrownError, ProblemSpace
from harness.engine.driver import Query, Setup
from harness.engine.estimators import Estimator, zero
from harness.engine.limits import UNLIMITED, Limits
from harness.engine.protocols import Goal
from harness.exact.arcs import arcs_out_of
from harness.exact.distances import CostSweeper
from harness.exact.walks import sample_states, walk

_SCRAMBLES = (*range(16, 64), *range(64, 512, 32))  # moves from the goal
_MOST_STARTS = 50
_EXPANSIONS_PER_PATH = 100_000


def choose_sample(
    instances: Sequence[Instance], estimator: Estimator, count: int, seed: int
) -> Sample:
    domain, goal = instances[0].domain, instances[0].goal
    count = _for_branching_factor(count, domain)
    while True:
        try:
            if domain.layout:
                return _as_graph(domain, goal, *_around_the_goal(instances, count, seed))
            return _as_graph(
                domain, goal, _around_the_start(instances[0], estimator, count, seed), []
            )
        except OutgrownError:
            continue


def _for_branching_factor(states: int, domain: Domain) -> int:
    """Fewer states where each has many successors, so that the work stays about the same."""
    return max(states * 4 // max(domain.shape.branching_factor, 4), 4) if domain.layout else states


def _around_the_goal(
    instances: Sequence[Instance], count: int, seed: int
) -> tuple[list[Array], list[Array]]:
    """For a puzzle: the sampled states, and those of them whose distance will be exact."""
    domain, goal = instances[0].domain, instances[0].goal
    space, shape, random = domain.space(goal), domain.shape, np.random.default_rng(seed)
    near = _nearest(domain, goal, goal[0], count // 2)
    scrambles = [walk(space, shape, goal[0], moves, random) for moves in _SCRAMBLES]
    starts = [tuple(path[-1].tolist()) for path in scrambles]
    starts += [each.start for each in instances[:_MOST_STARTS] if not each.unsolvable_reason]
    optimal: list[Array] = []
    rough: list[Array] = []
    if domain.strong_heuristic:
        guide = heuristic_from(domain.strong_heuristic, domain, goal, {}).build(
            domain, goal, UNLIMITED
        )
        optimal += _paths(domain, goal, IdaStar(), guide, starts)
        rough += _paths(domain, goal, WeightedAStar(weight=3), guide, starts)
    far = sample_states(space, shape, goal[0], count // 2, seed)
    return [near, far, *scrambles, *optimal, *rough], [near, *optimal]


def _around_the_start(
    instance: Instance, estimator: Estimator, count: int, seed: int
) -> list[Array]:
    """For a Python problem, whose goals can only be found by searching forward."""
    domain, start = instance.domain, instance.start
    states = [_nearest(domain, instance.goal, start, count // 4)]
    states.append(sample_states(domain.space(()), domain.shape, start, count // 4, seed))
    for algorithm in (AStar(), Greedy(), UniformCost()):
        guide = estimator if algorithm.is_informed else zero(1)
        for path in _paths(domain, (), algorithm, guide, [start]):
            states += [path, _nearest(domain, (), tuple(path[-1].tolist()), count // 4)]
    return states


def _nearest(domain: Domain, goal: Goal, centre: tuple[int, ...], count: int) -> Array:
    """The states that are the fewest moves from one."""
    blind, space = zero(domain.shape.words), domain.space(goal)
    if domain.layout:
        space = space._replace(goal=(-1,) * domain.shape.words)
    else:
        space = space._replace(goal_test=lambda _number: False)
    searcher = BreadthFirst().searcher(domain, Setup(domain.shape, blind))
    searcher.solve(Query(space, blind, np.array([centre])), Limits(expansions=count))
    expansions = searcher.expansions()
    assert expansions
    return expansions[0]


def _paths(
    domain: Domain,
    goal: Goal,
    algorithm: Algorithm,
    guide: Estimator,
    starts: Sequence[tuple[int, ...]],
) -> Iterator[Array]:
    searcher = algorithm.searcher(domain, Setup(domain.shape, guide))
    limits = Limits(expansions=_for_branching_factor(_EXPANSIONS_PER_PATH, domain))
    for start in starts:
        path = searcher.solve(Query(domain.space(goal), guide, np.array([start])), limits).path
        if path is not None:
            yield path


def _as_graph(domain: Domain, goal: Goal, sampled: list[Array], exact: list[Array]) -> Sample:
    sources = _unique(np.concatenate(sampled))[0]
    arcs = arcs_out_of(domain.space(goal), sources)
    states, numbers = _unique(np.concatenate([sources, arcs.children, *exact]))
    of_sources, of_children, of_exact = np.split(
        numbers, np.cumsum([len(sources), len(arcs.costs)])
    )
    graph = GraphDomain(
        EdgeList(range(len(states)), of_sources[arcs.sources], of_children, arcs.costs, True)
    )
    if domain.layout:
        goals = np.flatnonzero((states == goal[0]).all(axis=1)).tolist()
    else:
        is_goal = cast(ProblemSpace, domain.space(goal)).goal_test
        goals = [node for node, number in enumerate(states[:, 0].tolist()) if is_goal(number)]
    backward = graph.reversed()
    distances = CostSweeper(backward.shape).sweep(
        backward.space(()), np.array(goals, np.int64).reshape(-1, 1)
    )
    is_exact = distances.values == 0
    is_exact[of_exact] = True
    return Sample(graph, tuple((node,) for node in goals), distances, states, is_exact)


def _unique(states: Array) -> tuple[Array, Array]:
    """The distinct states, and each given state's place among them."""
    order = np.lexsort(states.T)
    is_first = np.concatenate([[True], (np.diff(states[order], axis=0) != 0).any(axis=1)])
    places = np.empty(len(states), np.int64)
    places[order] = np.cumsum(is_first) - 1
    return states[order[is_first]], places
