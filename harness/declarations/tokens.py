"""Pattern databases for puzzles whose states have a byte for each token, in any arrangement."""

from collections.abc import Mapping
from math import log
from typing import Any

import numpy as np

from harness.compiler import Array
from harness.compiler.bits import field, lowest_one, places_of_byte, to_words
from harness.declarations.domain import Domain
from harness.declarations.heuristic import D
from harness.declarations.patterns import Abstraction, Pattern, PatternDatabases, Projection
from harness.declarations.puzzle import Puzzle
from harness.engine.limits import Budget
from harness.engine.protocols import Goal, Space, State
from harness.errors import InputError
from harness.exact.distances import Distances

_LEFT_OUT = 255
_USUAL_ENTRIES = 1 << 23


class TokenPatternDatabases(PatternDatabases[D]):
    """A pattern is some tokens. Its table has an entry for each choice of their places."""

    def byte_of(self, domain: D) -> Mapping[Any, int]:
        """How each token is stored."""
        raise NotImplementedError

    def why_no_lookup(self, domain: D, goal: Goal, lookup: str) -> str | None:
        if lookup != "dual":
            return None if lookup == "regular" else "only boards of tiles are reflected"
        if len(self.byte_of(domain)) < len(domain.unpack(goal[0])):
            return "a state has a dual only if no token is repeated"
        return None if domain.shape.is_undirected else "some move has no inverse of the same cost"

    def chosen_patterns(self, domain: D, goal: Goal, budget: Budget) -> list[Pattern]:
        tokens = domain.unpack(goal[0])
        if self.patterns:
            by_name = {str(token): token for token in tokens}
            if strange := {str(each) for pattern in self.patterns for each in pattern} - {*by_name}:
                raise InputError(f"heuristic.patterns: the goal has no token {min(strange)}")
            patterns = [[by_name[str(each)] for each in pattern] for pattern in self.patterns]
            for pattern in patterns:
                entries = len(tokens) ** sum(token in pattern for token in tokens)
                budget.require_memory(f"the pattern database of {pattern}", entries)
            return patterns
        # A fifth of the tokens are left out of a small puzzle, or the table would be h* itself.
        entries = _USUAL_ENTRIES if domain.shape.unit_costs else _USUAL_ENTRIES // 8
        room, pattern = min(int(log(entries, max(len(tokens), 2))), -(-4 * len(tokens) // 5)), []
        for token in dict.fromkeys(reversed(tokens)):
            if tokens.count(token) <= room:
                pattern.append(token)
                room -= tokens.count(token)
        return [pattern]

    def abstraction(
        self, domain: D, goal: Goal, pattern: Pattern, lookup: str, budget: Budget
    ) -> Abstraction:
        byte_of, tokens = self.byte_of(domain), domain.unpack(goal[0])
        kept = [byte_of[token] if token in pattern else _LEFT_OUT for token in tokens]
        abstract_goal = to_words(int.from_bytes(bytes(kept), "little"), domain.shape.words)
        chosen = np.array(sorted(set(kept) - {_LEFT_OUT}), np.int64)
        places = TokenPlaces(
            chosen, np.array([kept.count(each) for each in chosen], np.int64), len(tokens)
        )
        size = len(tokens) ** int(places.repeats.sum())
        smaller = AbstractPuzzle(domain, domain.reversed().space(goal), places, size)
        if lookup == "regular":
            return Abstraction(places, smaller, (abstract_goal,))
        homes = np.zeros(_LEFT_OUT, np.int64)
        homes[[byte_of[token] for token in tokens]] = range(len(tokens))
        return Abstraction(DualPlaces(homes[chosen], homes, len(tokens)), smaller, (abstract_goal,))


class TokenPlaces(Projection):
    """The tokens' places, as the digits of one number."""

    tokens: Array
    repeats: Array  # how often each occurs
    places: int

    def abstract_rank(self, state: State) -> int:
        rank = 0
        for index in range(len(self.tokens)):
            found = places_of_byte(state, self.tokens[index])
            rank = rank * self.places + lowest_one(found)
            for _ in range(1, self.repeats[index]):
                found &= found - 1
                rank = rank * self.places + lowest_one(found)
        return rank


class DualPlaces(Projection):
    """The same, in the state that is as far from the goal as the goal is from this one."""

    own_homes: Array  # the goal places of the pattern's tokens
    homes: Array  # by token
    places: int

    def abstract_rank(self, state: State) -> int:
        rank = 0
        for index in range(len(self.own_homes)):
            rank = rank * self.places + self.homes[field(state, 8 * self.own_homes[index], 8)]
        return rank


class Projected(Space):
    """A puzzle's moves, on states in which the tokens outside the pattern all look alike."""

    goal: State
    space: Space
    projection: Projection

    def moves(self, state: State) -> range:
        return self.space.moves(state)

    def child(self, state: State, move: int) -> State:
        return self.space.child(state, move)

    def cost(self, state: State, move: int) -> float:
        return self.space.cost(state, move)

    def is_goal(self, state: State) -> bool:
        return state == self.goal

    def rank(self, state: State) -> int:
        return self.projection.abstract_rank(state)


class AbstractPuzzle(Puzzle):
    """It is only ever swept from its goal, so its moves are the real puzzle's, turned round."""

    name = "patterns"

    def __init__(self, real: Domain, backward: Space, projection: Projection, size: int) -> None:
        self.shape, self.size = real.shape, size
        self._backward, self._projection = backward, projection

    def space(self, goal: Goal) -> Space:
        return Projected(goal[0], self._backward, self._projection)

    def distances(self, goal: Goal, budget: Budget) -> Distances:
        try:
            return super().distances(goal, budget)
        except OverflowError:  # Some arrangement is over 254 moves from the goal.
            self.distance_type = np.uint16
            return super().distances(goal, budget)

    def default_heuristic(self, goal: Goal) -> str:
        return "zero"

    def name_moves(self, path: Array, moves: Array) -> str:
        return ""
