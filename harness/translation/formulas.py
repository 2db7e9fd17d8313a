"""The built-in heuristics in plain Python, so that they can be proved like anyone else's."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from harness.translation.shapes import Numbers, StateShape


def misplaced(state: Numbers, goal: Numbers, with_blank: bool = False) -> int:
    return sum(tile != own for tile, own in zip(state, goal, strict=True) if tile or with_blank)


def manhattan(state: Numbers, goal: Numbers, width: int, with_blank: bool = False) -> int:
    total = 0
    for cell, tile in enumerate(state):
        if tile or with_blank:
            home = goal.index(tile)
            total += abs(cell // width - home // width) + abs(cell % width - home % width)
    return total


def linear_conflict(state: Numbers, goal: Numbers, width: int) -> int:
    lines: list[slice] = [slice(first, first + width) for first in range(0, len(state), width)]
    lines += [slice(first, None, width) for first in range(width)]
    leavers = sum(_leavers(state[line], goal[line]) for line in lines)
    return manhattan(state, goal, width) + 2 * leavers


def _leavers(tiles: Numbers, homes: Numbers) -> int:
    """How many of a line's own tiles are outside the longest run of them that is in order."""
    places = [homes.index(tile) if tile and tile in homes else -1 for tile in tiles]
    runs: list[int] = []  # the longest that ends at each tile
    for place in places:
        before = [run if at < place else 0 for at, run in zip(places, runs, strict=False)]
        runs.append(1 + max(before, default=0) if place >= 0 else 0)
    return sum(place >= 0 for place in places) - max(runs)


def gap(state: Numbers, goal: Numbers, k: int = 0) -> int:
    """GAP-k leaves out the gaps next to the k pancakes that are on top in the goal."""
    places = [*(goal.index(pancake) for pancake in state), len(goal)]
    return sum(abs(a - b) != 1 for a, b in pairwise(places) if a >= k and b >= k)


def formula(name: str, shape: StateShape) -> Callable[..., int] | None:
    """The built-in heuristic of this name as `function(state, goal)`, if it has a formula."""
    tiles: dict[str, Callable[..., int]] = {
        "misplaced": misplaced,
        "misplaced_with_blank": partial(misplaced, with_blank=True),
        "manhattan": partial(manhattan, width=shape.width),
        "manhattan_with_blank": partial(manhattan, width=shape.width, with_blank=True),
        "linear_conflict": partial(linear_conflict, width=shape.width),
    }
    return {"tiles": tiles, "pancakes": {"gap": gap}}.get(shape.puzzle, {}).get(name)
