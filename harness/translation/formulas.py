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
    places = [homes.index(tile) for tile in tiles if tile and tile in homes]
    longest = [0] * len(homes)  # by the goal place at which a run ends
    for place in places:
        longest[place] = 1 + max(longest[end] if end < place else 0 for end in range(len(homes)))
    return len(places) - max(longest)


def gaschnig(state: Numbers, goal: Numbers) -> int:
    """A jump for each misplaced tile, and one more for each cycle that the blank is not in."""
    homes = [goal.index(tile) for tile in state]
    cycles = 0
    for first in range(len(state)):
        # A cycle is counted at its lowest cell. The blank's cycle passes through the blank's home.
        cell, is_counted = first, homes[first] != first
        for _ in state:
            is_counted = is_counted and cell >= first and goal[cell] != 0
            cell = homes[cell]
        cycles += is_counted
    return misplaced(state, goal) + cycles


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
        "gaschnig": gaschnig,
    }
    return {"tiles": tiles, "pancakes": {"gap": gap}}.get(shape.puzzle, {}).get(name)
