"""A permutation puzzle as a domain. A state has a byte for each place, which holds its token."""

from collections.abc import Hashable, Sequence
from copy import copy
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from harness.compiler import Array
from harness.compiler.bits import shuffled_bytes, to_words
from harness.declarations.domain import Domain, Layout
from harness.domains.permutation.moves import Move, inverse, onward_moves
from harness.engine.costs import cost_at
from harness.engine.depth_first.pruning import AfterLastMove, AfterLastMoveWithCosts, Pruning
from harness.engine.limits import Budget
from harness.engine.protocols import Goal, Shape, Space, State
from harness.errors import InputError
from harness.exact.distances import Distances
from harness.exact.listing import Listing, list_states

MOST_PLACES = 64
MOST_MOVES = 200
MOST_LISTED = 20_000_000  # states
LAST_TOKEN = 254  # The one higher byte stands for a token that a pattern leaves out.


class Permutations(Space):
    goal: State
    sources: Array  # by move: for each place, the place whose token moves to it
    costs: Array | None  # by move, or None if each costs 1

    def moves(self, state: State) -> range:
        return range(len(self.sources))

    def child(self, state: State, move: int) -> State:
        return shuffled_bytes(state, self.sources[move])

    def cost(self, state: State, move: int) -> float:
        return cost_at(self.costs, move)

    def is_goal(self, state: State) -> bool:
        return state == self.goal


class PermutationDomain(Domain):
    """Tokens that are small whole numbers are stored as they are, and others by their order."""

    name = "permutation puzzles"
    strong_heuristic = "pdb"
    quick_size = 200_000  # low, because the size is not known until the listing has been tried
    size: int | None = None

    def __init__(
        self,
        tokens: Sequence[Hashable],
        moves: Sequence[Move],
        usual_patterns: list[list[Any]] | None = None,
        least_size: int = 0,
    ) -> None:
        self.tokens, self.moves, self.usual_patterns = tuple(tokens), tuple(moves), usual_patterns
        self._least_size = least_size  # The puzzle is known to have at least so many states.
        self._listing: Listing | None = None
        are_bytes = all(type(token) is int and 0 <= token <= LAST_TOKEN for token in tokens)
        distinct = list(dict.fromkeys(tokens))
        self.byte_of: dict[Any, Any] = {
            token: token if are_bytes else at for at, token in enumerate(distinct)
        }
        self._token_of = None if are_bytes else distinct
        self.layout = Layout(tuple(range(0, 8 * len(tokens), 8)), 8)
        costs = [move.cost for move in moves]
        cheapest = {
            move.sources: min(each.cost for each in moves if each.sources == move.sources)
            for move in moves
        }
        self.shape = Shape(
            next(words for words in (2, 4, 8) if len(tokens) <= 8 * words),
            len(moves),
            unit_costs=set(costs) == {1},
            whole_costs=all(cost % 1 == 0 for cost in costs),
            mean_cost=sum(costs) / len(costs),
            least_cost=float(min(costs)),
            is_undirected=all(
                cheapest.get(inverse(each)) == cost for each, cost in cheapest.items()
            ),
        )

    def space(self, goal: Goal) -> Space:
        if self._listing:
            return self._listing.space
        return Permutations(goal[0], self._sources, None if self.shape.unit_costs else self._costs)

    @cached_property
    def _sources(self) -> Array:
        padding = range(len(self.tokens), 8 * self.shape.words)
        rows = np.array([[*move.sources, *padding] for move in self.moves], np.uint8)
        return rows.view(np.int64)

    @cached_property
    def _costs(self) -> Array:
        return np.array([move.cost for move in self.moves], float)

    def reversed(self) -> "PermutationDomain":
        return self._backward

    @cached_property
    def _backward(self) -> "PermutationDomain":
        moves = [move._replace(sources=inverse(move.sources)) for move in self.moves]
        return PermutationDomain(self.tokens, moves, self.usual_patterns, self._least_size)

    def pruning(self) -> Pruning:
        pruning = AfterLastMove if self.shape.unit_costs else AfterLastMoveWithCosts
        return pruning(*self._onward)

    @cached_property
    def _onward(self) -> tuple[Array, Array]:
        rows = onward_moves(self.moves)
        padded = [[*row, *[0] * (len(self.moves) - len(row))] for row in rows]
        return np.array(padded, np.int64).reshape(-1), np.array([len(row) for row in rows])

    def enumerable(self, goal: Goal, quickly: bool, budget: Budget) -> tuple[Domain, Goal] | None:
        """Repeating a move undoes it, so the goal reaches just the states that reach it."""
        if self._listing:
            return self, goal
        most = self.quick_size if quickly else MOST_LISTED
        listed = self._least_size <= most and _listed(self, goal, most, budget)
        return (listed, goal) if listed else None

    def distances(self, goal: Goal, budget: Budget) -> Distances:
        assert self._listing, "only the domain that `enumerable` gives has ranks"
        return self._listing.distances

    def default_heuristic(self, goal: Goal) -> str:
        return "pdb"

    def name_moves(self, path: Array, moves: Array) -> str:
        return " ".join([self.moves[move].name for move in moves.tolist()])

    def pack(self, value: Any) -> State:
        if sorted(map(str, value)) != sorted(map(str, self.tokens)):
            goal = " ".join(map(str, self.tokens))
            raise InputError(f"a state must have the goal's tokens, {goal}, in some order")
        byte_of = {str(token): byte for token, byte in self.byte_of.items()}
        number = int.from_bytes(bytes(byte_of[str(token)] for token in value), "little")
        return to_words(number, self.shape.words)

    def unpack(self, state: State) -> Any:
        numbers = super().unpack(state)
        return tuple(self._token_of[each] for each in numbers) if self._token_of else numbers

    def write(self, state: State) -> str:
        return " ".join(map(str, self.unpack(state)))


@lru_cache(maxsize=2)
def _listed(
    domain: PermutationDomain, goal: Goal, most: int, budget: Budget
) -> PermutationDomain | None:
    listing = list_states(domain.space(goal), domain.shape, goal[0], most, budget)
    if listing is None:
        return None
    listed = copy(domain)
    listed._listing, listed.size = listing, listing.size
    return listed
