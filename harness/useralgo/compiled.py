"""A compiled space and heuristic, as Python functions of the states that users see."""

from collections.abc import Callable, Collection
from functools import partial
from itertools import chain
from typing import Any

import numpy as np

from harness.compiler import Array
from harness.declarations.domain import Domain
from harness.domains.grid.domain import GridDomain
from harness.engine.driver import Query
from harness.engine.estimators import Zero
from harness.engine.memory import state_array
from harness.useralgo import exchange
from harness.useralgo.actions import ActionNames
from harness.useralgo.exchange import REFUSED, Exchange
from harness.useralgo.problem import Arc, Table, not_a_state, table_of


class CompiledSpace:
    """The functions that it makes are the inner loop of a user's search."""

    def __init__(self, domain: Domain, query: Query) -> None:
        self._domain, self._query, words = domain, query, domain.shape.words
        map_width = domain.width if isinstance(domain, GridDomain) else 0
        is_plain = (type(domain).pack, type(domain).unpack) == (Domain.pack, Domain.unpack)
        layout = domain.layout if is_plain or map_width else None
        offsets, width = layout or (range(0, 64 * words, 64), 0)
        self._has_layout = layout is not None
        self._exchange = Exchange(
            *(np.zeros(len(offsets), np.int64), np.array(offsets, np.int64), width, (0,) * words),
            *(map_width, domain.size or 0, np.zeros(1, np.int64)),
        )
        if layout:
            ends = np.array([*query.starts.tolist(), *query.goal], np.int64)
            exchange.note_ends(self._exchange, ends)

    def arcs(self, names: ActionNames) -> Callable[[Any], list[Arc]]:
        write_numbered = self._writer(None, by_name=False)
        write = write_numbered if names.between else self._writer(names.known, by_name=False)
        pack, unpack, between = self._domain.pack, self._domain.unpack, names.between

        def arcs(state: Any) -> list[Arc]:
            found: list[Arc] = []
            count = write(id(state), id(found))
            if count >= 0:
                return found
            if count == REFUSED:
                raise not_a_state(state)
            found.clear()
            write_numbered(id(state), id(found))
            words = pack if self._has_layout else tuple
            for move, child, _ in found:
                names.learn(words(state), move, words(child))
            return arcs(state)

        def unpacked(state: Any) -> list[Arc]:
            return [(action, unpack(child), cost) for action, child, cost in arcs(pack(state))]

        seen = arcs if self._has_layout else unpacked
        if between is None:
            return seen
        return lambda state: [(between(state, to), to, cost) for _, to, cost in seen(state)]

    def table(self, names: ActionNames) -> Callable[[Any], Table] | None:
        """None unless compiled code can make the whole table."""
        if names.between or not self._has_layout:
            return None
        write, arcs = self._writer(names.known, by_name=True), self.arcs(names)

        def table(state: Any) -> Table:
            found: dict[Any, Arc] = {}
            if write(id(state), id(found)) == len(found):
                return [*found], found
            return table_of(arcs(state))

        return table

    def _writer(self, names: dict[int, Any] | None, by_name: bool) -> Callable[[int, int], int]:
        """The caller must keep `names` alive."""
        arguments = self._query.space, self._exchange, 0 if names is None else id(names), by_name
        return partial(exchange.write_arcs.bind(*arguments, 0, 0), *arguments)

    def h(self) -> Callable[[Any], float]:
        estimator, pack = self._query.estimator, self._domain.pack
        if isinstance(estimator.part, Zero):
            return lambda state: 0
        arguments = self._query.space, self._exchange, estimator.called
        estimate = partial(exchange.estimate.bind(*arguments, 0), *arguments)

        def h(state: Any) -> float:
            value: float = estimate(id(state))
            if value == REFUSED:
                raise not_a_state(state)
            return int(value) if value.is_integer() else value

        return h if self._has_layout else lambda state: h(pack(state))

    def is_goal(self) -> Callable[[Any], bool]:
        domain, space, goal = self._domain, self._query.space, self._query.goal
        if goal and (self._has_layout or domain.shape.numbered_states):
            return frozenset(map(domain.unpack, goal)).__contains__
        test = exchange.test_goal.bind(space, self._exchange.empty)
        return lambda state: test(space, domain.pack(state))

    def packed(self, states: Collection[Any]) -> Array:
        """The words of states that are known to be states."""
        if not self._has_layout:
            return np.array([self._domain.pack(state) for state in states], np.int64)
        numbers = np.fromiter(chain.from_iterable(states), np.int64)
        words = state_array(self._domain.shape.words, len(states))
        exchange.pack_all(self._exchange, numbers, words)
        return words
