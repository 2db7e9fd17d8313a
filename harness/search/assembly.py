"""Turns an algorithm's name and settings into a loop, its rules and its driver."""

from harness.search.algorithms import Algorithm
from harness.search.crew import Crew
from harness.search.deepening import DepthFirstSearcher, IdaStarSearcher
from harness.search.driver import Query, Searcher, Shape
from harness.search.estimators import Estimator
from harness.search.rules import (
    BY_BAND,
    BY_FAMILY,
    BY_LAYER,
    BY_MIDDLE,
    BY_VALUE,
    NEWEST,
    TIES,
    UNBOUNDED,
    Order,
    Rules,
)
from harness.search.searchers import (
    BackwardSearcher,
    BestFirstSearcher,
    BidirectionalSearcher,
    BoundingSearcher,
)
from harness.search.variants import Batching, Beam, Partial, Redirecting

_SCHEMES = {"local_best_first": BY_FAMILY, "beam": BY_LAYER, "mm": BY_MIDDLE}


def assemble(
    algorithm: Algorithm,
    shape: Shape,
    estimator: Estimator,
    depth_bound: int | None,
    crew: Crew | None = None,
) -> Searcher:
    """A searcher for queries on spaces of this shape, with estimators like this one."""
    rules = _rules(algorithm, shape, estimator, depth_bound)

    def batching(query: Query) -> Batching:
        return Batching.new(
            algorithm.batch_size, shape.words, shape.fanout, query.estimator.estimate_all
        )

    match algorithm.kind:
        case "dls" | "iddfs":
            deepens = algorithm.kind == "iddfs"
            return DepthFirstSearcher(shape, rules.depth_bound, deepens, rules.goal_on_generation)
        case "idastar":
            return IdaStarSearcher(shape, rules.depth_bound, crew)
        case "bidirectional_bfs" | "bidirectional_ucs" | "mm":
            return BidirectionalSearcher(shape, rules, algorithm.is_informed)
        case "backward_ucs":
            return BackwardSearcher(shape, rules)
        case "branch_and_bound":
            return BoundingSearcher(shape, rules)
        case "graph_search":
            return BestFirstSearcher(shape, rules, lambda _: Redirecting())
        case "partial_astar":
            return BestFirstSearcher(shape, rules, lambda _: Partial.new())
        case "beam":
            return BestFirstSearcher(shape, rules, lambda _: Beam.new(algorithm.width))
    return BestFirstSearcher(shape, rules, batching if algorithm.batch_size > 1 else None)


def _order(algorithm: Algorithm) -> Order:
    if algorithm.kind in ("resuming_dfs", "branch_and_bound"):
        return Order(BY_BAND, ties=NEWEST, step=algorithm.step)
    by, scheme = algorithm.ordered_by, _SCHEMES.get(algorithm.kind, BY_VALUE)
    return Order(
        scheme,
        g_weight=float(by in ("f", "g")),
        h_weight=float(algorithm.weight) if algorithm.is_informed else 0.0,
        by_depth=by == "depth",
        ties=TIES.index(algorithm.tie_rule),
        seed=algorithm.seed if algorithm.tie_rule == "random" else 0,
    )


def _rules(algorithm: Algorithm, shape: Shape, estimator: Estimator, bound: int | None) -> Rules:
    kind, is_bounded = algorithm.kind, bound is not None
    # A second way to a state matters to the searches that mind cost if it is cheaper. To the rest
    # it matters only if it is shallower, and only if depth can keep them from a goal.
    minds_cost = kind == "graph_search" or (
        algorithm.ordered_by in ("f", "g") and kind != "local_best_first"
    )
    minds_depth = is_bounded or algorithm.ordered_by == "depth" or kind == "resuming_dfs"
    return Rules(
        _order(algorithm),
        by_cost=minds_cost,
        by_depth=minds_depth and not minds_cost,
        keep_shallower=minds_cost and is_bounded and not shape.unit_costs,
        reopen=algorithm.reopen and kind != "beam",
        goal_on_generation=algorithm.goal_test == "generation",
        meets=algorithm.is_bidirectional,
        depth_bound=UNBOUNDED if bound is None else bound,
        h_bounds_depth=(
            is_bounded and algorithm.is_informed and shape.unit_costs and estimator.admissible
        ),
    )
