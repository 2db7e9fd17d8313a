"""Searches for counterexamples outward from the goal, in beams of growing width.

Each state in a beam comes with a path to the goal, and h must not exceed that path's cost. A beam
keeps the states in which h comes nearest to doing so, since a small error shows only there.
"""

from dataclasses import replace
from math import inf
from typing import NamedTuple

import numpy as np

from harness.audit.findings import Example
from harness.audit.sample import keys_of
from harness.audit.scan import exceeds
from harness.audit.survey import Survey
from harness.audit.tally import Tally
from harness.compiler import Array
from harness.domains.tiles.domain import TileDomain
from harness.exact.arcs import arcs_out_of
from harness.progress import progress

_FIRST_WIDTH, _GROWTH = 16, 4
_PATIENCE = 10  # layers in which h reaches no new height, after which a beam ends
_MOST_LAYERS = 1000
_TIE_BREAK = 0.01
_PULLS = (0.05, 0.5, 2.5)  # A weak one only breaks ties. A strong one lets the bounds go slack.
_STATES_PER_WIDTH = 120  # about how many states a beam on tiles tries, for each unit of width
_SHUFFLES = 40  # that must each mend an arc before a tile is blamed for it


class Layer(NamedTuple):
    """States that a beam reached in the same number of moves."""

    states: Array
    h: Array
    costs: Array  # of each state's path to the goal
    parents: Array  # the place of that path's next state in the layer before

    def at(self, places: Array) -> "Layer":
        return Layer(*(column[places] for column in self))


class BeamSearch:
    def __init__(self, survey: Survey, tally: Tally) -> None:
        self._survey, self._tally = survey, tally
        self._space = survey.domain.reversed().space(survey.goal)
        self._random = np.random.default_rng(survey.config.seed)
        self._tried = 0
        self._pull: Array | None = None  # by cell and tile: what a state loses in merit
        self.paths: dict[str, Array] = {}  # from the counterexample of each kind to the goal

    def run(self, most_states: int) -> None:
        """Widen the beam until h overestimates, or until it has tried about so many states."""
        width, is_pursued = _FIRST_WIDTH, False
        with progress("searching", most_states, " states") as bar:
            while "inadmissible" not in self.paths:
                before = self._tried
                if not self._beam(width, most_states):
                    return
                states_per_width = (self._tried - before) / width
                if "inconsistent" in self.paths and not is_pursued:
                    self.pursue(self._tally.examples["inconsistent"], most_states // 4)
                    is_pursued = True
                bar.update(self._tried - before)
                affordable = int((most_states - self._tried) / states_per_width)
                if affordable < width:
                    return
                # The last beam takes all that is left, since one wide beam beats two narrow ones.
                is_last = affordable < _GROWTH * (_GROWTH - 1) * width
                width = affordable if is_last else _GROWTH * width

    def pursue(self, arc: Example, most_states: int) -> None:
        """Steer beams toward the tiles that make an arc inconsistent, where h may be too high."""
        domain = self._survey.domain
        if "inadmissible" in self.paths or not isinstance(domain, TileDomain):
            return
        distances = _distances_to_culprits(self._survey, domain, arc, self._random)
        width = max(most_states // (len(_PULLS) * _STATES_PER_WIDTH), _FIRST_WIDTH)
        for weight in _PULLS:
            if "inadmissible" not in self.paths:
                self._pull = weight * distances
                self._beam(width, self._tried + most_states // len(_PULLS))
        self._pull = None

    def _beam(self, width: int, most_states: int) -> bool:
        """Returns whether any state was left out, so that a wider beam could see more."""
        goals = np.array(self._survey.goal)
        nowhere = np.zeros(len(goals), np.int64)
        layers = [Layer(goals, self._estimate(goals), nowhere.astype(float), nowhere)]
        recent = [keys_of(goals)]
        highest, highest_at, was_cut = -inf, 0, False
        while not self._finds_overestimate(layers) and len(layers[-1].h):
            if len(layers[-1].h) > width:
                layers[-1], was_cut = self._most_promising(layers[-1], width), True
            if (top := layers[-1].h.max()) > highest:
                highest, highest_at = top, len(layers)
            if len(layers) > min(highest_at + _PATIENCE, _MOST_LAYERS):
                break
            if self._tried > 1.25 * most_states:
                break
            layers.append(self._next_layer(layers, recent))
        return was_cut

    def _most_promising(self, layer: Layer, width: int) -> Layer:
        """Very many states tie. Those with pieces in unusual places keep the beam varied."""
        merit, rarity = layer.h - layer.costs, self._random.random(len(layer.h)) * 1e-6
        if self._survey.domain.layout:
            for place, pieces in enumerate(self._survey.domain.unpack_all(layer.states).T):
                rarity += np.maximum(np.bincount(pieces), 1)[pieces] ** -0.5
                merit -= 0 if self._pull is None else self._pull[place, pieces]
        merit += _TIE_BREAK * rarity / rarity.max()
        return layer.at(np.argpartition(-merit, width)[:width])

    def _next_layer(self, layers: list[Layer], recent: list[Array]) -> Layer:
        last = layers[-1]
        arcs = arcs_out_of(self._space, last.states)
        costs = last.costs[arcs.sources] + arcs.costs
        cheapest_first = np.argsort(costs, kind="stable")
        keys, firsts = np.unique(keys_of(arcs.children)[cheapest_first], return_index=True)
        is_new = ~np.isin(keys, np.concatenate(recent), assume_unique=True)
        recent[:] = recent[-1], keys[is_new]
        chosen = cheapest_first[firsts[is_new]]
        states = arcs.children[chosen]
        layer = Layer(states, self._estimate(states), costs[chosen], arcs.sources[chosen])
        if "inconsistent" not in self.paths:
            self._check_arcs([*layers, layer], arcs.costs[chosen])
        return layer

    def _estimate(self, states: Array) -> Array:
        self._survey.guard.check()
        h = self._survey.estimator.estimate_all(states) if len(states) else np.empty(0)
        self._tried += len(states)
        self._tally.audit.searched = (self._tally.audit.searched or 0) + len(states)
        return h

    def _finds_overestimate(self, layers: list[Layer]) -> bool:
        last, audit = layers[-1], self._tally.audit
        is_tight = ~exceeds(self._space, last.costs, last.h)
        audit.tight_to = float(last.costs[is_tight].max(initial=audit.tight_to or 0))
        for place in np.flatnonzero(exceeds(self._space, last.h, last.costs))[:1]:
            self.paths["inadmissible"] = _path(layers, place)
            self._tally.offer("inadmissible", self._example(layers, place))
        return "inadmissible" in self.paths

    def _check_arcs(self, layers: list[Layer], arc_costs: Array) -> None:
        """Look for an inconsistent arc between the last two layers."""
        last, h_parents = layers[-1], layers[-2].h[layers[-1].parents]
        inward = exceeds(self._space, last.h, arc_costs + h_parents)
        outward = exceeds(self._space, h_parents, arc_costs + last.h)
        outward &= self._survey.domain.shape.is_undirected
        for place in np.flatnonzero(inward | outward)[:1]:
            self.paths["inconsistent"] = _path(layers, place)
            ends = self._example(layers, place), self._example(layers[:-1], last.parents[place])
            high, low = ends if inward[place] else ends[::-1]
            arc = replace(high, arc_cost=float(arc_costs[place]), successor=low)
            self._tally.offer("inconsistent", arc)

    def _example(self, layers: list[Layer], place: int) -> Example:
        last, path = layers[-1], _path(layers, place)
        return self._survey.example(path[0], last.h[place], path, last.costs[place])


def _distances_to_culprits(
    survey: Survey, domain: TileDomain, arc: Example, random: np.random.Generator
) -> Array:
    """By cell and tile: how far the tile is from its cell in the arc, if the fault depends on it.

    It does if the arc is mended whenever the tile trades places with two others. A cycle of three
    tiles keeps a board solvable.
    """
    assert arc.successor and arc.arc_cost is not None
    ends, cells = np.array([arc.state, arc.successor.state]), np.arange(domain.cells)
    still = cells[ends[0] == ends[1]]
    rows, columns = np.divmod(cells, domain.width)
    distances = np.zeros((domain.cells, domain.cells))
    for cell in cells[ends[0] != 0]:
        if cell in still and len(still) >= 3:
            boards = np.repeat(ends[None], _SHUFFLES, axis=0)
            for pair in boards:
                cycle = [cell, *random.choice(still[still != cell], 2, replace=False)]
                pair[:, cycle] = pair[:, np.roll(cycle, 1)]
            states = np.array([*map(domain.pack, boards.reshape(-1, domain.cells).tolist())])
            h = survey.estimator.estimate_all(states)
            if exceeds(domain.space(survey.goal), h[::2], arc.arc_cost + h[1::2]).any():
                continue
        distances[:, ends[0, cell]] = abs(rows - rows[cell]) + abs(columns - columns[cell])
    return distances


def _path(layers: list[Layer], place: int) -> Array:
    states = []
    for layer in reversed(layers):
        states.append(layer.states[place])
        place = layer.parents[place]
    return np.array(states)
