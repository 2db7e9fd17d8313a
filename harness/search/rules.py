"""The values that turn one best-first loop into many algorithms."""

from typing import NamedTuple

from harness.compiler import helper, part
from harness.compiler.bits import field, single_bits
from harness.search.costs import rounded
from harness.search.hashing import hash_of
from harness.search.protocols import Node, State

UNBOUNDED = 1 << 62
URGENT = 0.0  # a key that comes before any that an order by value gives
_ABOVE_URGENT = 1e-300

# How the frontier is ordered.
BY_VALUE = 0  # by g_weight * g + h_weight * h, or by depth
BY_FAMILY = 1  # the newest node's successors first, and by value among them
BY_LAYER = 2  # by depth, and by value within a layer
BY_BAND = 3  # by bands of `step` depths
BY_MIDDLE = 4  # by max(f, 2g), so that two searches meet in the middle

TIES = ("low_h", "newest", "oldest", "random")
LOW_H, NEWEST, OLDEST, RANDOM = range(len(TIES))


@part()
class Order(NamedTuple):
    """Nodes leave the frontier by `key`, then by `tie`, then by age."""

    scheme: int = BY_VALUE
    g_weight: float = 0.0
    h_weight: float = 0.0
    by_depth: bool = False
    ties: int = OLDEST
    step: int = 1
    seed: int = 0

    def value(self, node: Node) -> float:
        so_far = float(node.depth) if self.by_depth else self.g_weight * node.g
        return so_far + self.h_weight * node.h

    def key(self, node: Node, is_goal: bool) -> float:
        if self.scheme == BY_VALUE:
            return rounded(self.value(node)) + _ABOVE_URGENT
        if self.scheme == BY_FAMILY:
            return 1 / (2 + node.parent)
        if self.scheme == BY_LAYER:
            return float(node.depth)
        if self.scheme == BY_BAND:
            # A node at a band's end is held for the next band, unless it is a goal.
            return float(max(node.depth - is_goal, 0) // self.step)
        return rounded(max(node.g + node.h, 2 * node.g))

    def tie(self, node: Node, is_goal: bool) -> int:
        """A number below 2**31."""
        if self.scheme == BY_FAMILY or self.scheme == BY_LAYER:
            return 0 if is_goal else _coarse(self.value(node))
        if self.ties == LOW_H:
            return 0 if is_goal else _coarse(node.h)
        return _lot(node.state, self.seed) if self.ties == RANDOM else 0

    def favours_goals(self) -> bool:
        return self.ties == LOW_H or self.scheme != BY_VALUE

    def newest_first(self) -> bool:
        return self.ties == LOW_H or self.ties == NEWEST


@part()
class Rules(NamedTuple):
    """Which nodes a best-first search keeps, and when it stops."""

    order: Order
    # A second way to a state is kept only if it is better by `merit`: cheaper, or shallower.
    by_cost: bool = True
    by_depth: bool = False
    # Under a depth bound a costlier way is worth keeping too, if it is shallower.
    keep_shallower: bool = False
    reopen: bool = True
    goal_on_generation: bool = False
    depth_bound: int = UNBOUNDED
    h_bounds_depth: bool = False  # every move costs 1, and h is admissible
    meets: bool = False  # another search looks states up in this one

    def merit(self, g: float, depth: int) -> float:
        return g if self.by_cost else float(depth * self.by_depth)

    def needs_labels(self) -> bool:
        return self.keep_shallower or self.meets


@helper
def _coarse(number: float) -> int:
    """A positive 31-bit number that sorts as `number` does, to single precision."""
    return single_bits(number) + 1


@helper
def _lot(state: State, seed: int) -> int:
    return field(hash_of((hash_of(state) + seed,)), 33, 31)
