"""Any domain and heuristic, as functions of the states that users see."""

from collections.abc import Callable, Collection
from typing import Any

import numpy as np

from harness.compiler import Array
from harness.declarations.domain import Domain
from harness.domains.problems.domain import ProblemDomain
from harness.engine.driver import Query
from harness.engine.estimators import Estimator, FromPython, Zero
from harness.useralgo.actions import ActionNames
from harness.useralgo.compiled import CompiledSpace
from harness.useralgo.problem import Arc, View, arc_to


def forward_view(domain: Domain, query: Query) -> View:
    if not isinstance(domain, ProblemDomain):
        return _compiled_view(domain, query, ActionNames(domain))
    h = _h(domain, query.estimator)
    return View(_roots(domain, query), domain.successors, h, domain.is_goal)


def backward_view(domain: Domain, backward: Domain, query: Query, forward: View) -> View:
    """`backward` is the reverse of the domain, and `query` leads from its goals to its start."""
    view = _compiled_view(backward, query, ActionNames(backward, forward.arcs))
    if not isinstance(domain, ProblemDomain):
        return view

    def arcs(state: Any) -> list[Arc]:
        # The reverse of a Python problem is a graph, which has lost the problem's actions.
        sources = dict.fromkeys(source for _, source, _ in view.arcs(state))
        found = ((source, arc_to(forward.arcs(source), state)) for source in sources)
        return [(arc[0], source, arc[2]) for source, arc in found if arc]

    return view._replace(arcs=arcs, table=None)


def packed(domain: Domain, query: Query, states: Collection[Any]) -> Array:
    """States that a view has given or accepted, as the engine holds them."""
    return CompiledSpace(domain, query).packed(states)


def _compiled_view(domain: Domain, query: Query, names: ActionNames) -> View:
    space = CompiledSpace(domain, query)
    roots = _roots(domain, query)
    return View(roots, space.arcs(names), space.h(), space.is_goal(), space.table(names))


def _roots(domain: Domain, query: Query) -> tuple[Any, ...]:
    return tuple(domain.unpack(tuple(start)) for start in query.starts.tolist())


def _h(domain: ProblemDomain, estimator: Estimator) -> Callable[[Any], float]:
    part, pack = estimator.part, domain.pack
    if isinstance(part, Zero):
        return lambda state: 0
    if isinstance(part, FromPython):
        return lambda state: part.function(*pack(state))
    return lambda state: float(estimator.estimate_all(np.array([pack(state)], np.int64))[0])
