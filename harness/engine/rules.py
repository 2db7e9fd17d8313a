"""The values that turn one best-first loop into many algorithms."""

from harness.compiler import Part, helper
from harness.compiler.bits import field, single_bits
from harness.engine.costs import SUM_TOLERANCE, rounded
from harness.engine.hashing import hash_of
from harness.engine.protocols import UNBOUNDED, Node, State

URGENT = 0.0  # This key comes before any that an order by f gives.
_ABOVE_URGENT = 1e-300
_MOST_NAMED = 1 << 31  # nodes
_MOST_FAMILIES = 1 << 22  # A float has room for this many, beside the 31 bits of a tie.

# The ways to order OPEN.
BY_F = 0
BY_FAMILY = 1  # the newest node's successors first, and by f among them
BY_LAYER = 2  # by depth, and by f within a layer
BY_BAND = 3  # by bands of `step` depths
BY_MIDDLE = 4  # by max(f, 2g + the least cost), so that two searches meet in the middle

TIES = ("low_h", "newest", "oldest", "random", "name")
LOW_H, NEWEST, OLDEST, RANDOM, NAME = range(len(TIES))

PATHMAX = ("none", "forward", "both")
NO_PATHMAX, FORWARD, BOTH_WAYS = range(len(PATHMAX))


class Order(Part):
    """Nodes leave OPEN by `key`, then by `tie`, then by age."""

    scheme: int = BY_F
    g_weight: float = 0.0
    h_weight: float = 0.0
    by_depth: bool = False  # The depth takes the place of g.
    ties: int = OLDEST
    step: int = 1
    seed: int = 0
    cost_gap: float = 0.0  # see `Shape`
    least_cost: float = 0.0

    def key(self, node: Node, f: float, is_goal: bool) -> float:
        if self.scheme == BY_F:
            return rounded(f, self.cost_gap) + _ABOVE_URGENT
        if self.scheme == BY_FAMILY:
            return 1 / (2 + node.parent)
        if self.scheme == BY_LAYER:
            return float(node.depth)
        if self.scheme == BY_BAND:
            # A node at a band's end is held for the next band, unless it is a goal.
            return float(max(node.depth - is_goal, 0) // self.step)
        return rounded(max(f, 2 * node.g + self.least_cost), self.cost_gap)

    def tie(self, node: Node, f: float, is_goal: bool) -> int:
        """A number below 2**31."""
        if self.scheme == BY_FAMILY or self.scheme == BY_LAYER:
            return 0 if is_goal else tie_by(f)
        if self.ties == LOW_H:
            return 0 if is_goal else tie_by(node.h)
        return _random_tie(node.state, self.seed) if self.ties == RANDOM else 0

    def key_before_names(self, node: Node, key: float, tie: int) -> float:
        """One key that ranks nodes as the algorithm does, which leaves the tie to their names."""
        newest_family_first = float(_MOST_NAMED - 1 - node.parent)
        if self.scheme == BY_FAMILY:
            return (_MOST_FAMILIES - 2 - node.parent) % _MOST_FAMILIES + tie / 2**31
        if self.scheme == BY_LAYER:
            return key + tie / 2**31
        if self.scheme == BY_BAND or not (self.g_weight or self.h_weight or self.by_depth):
            return key * 2 * _MOST_NAMED + newest_family_first  # OPEN is a stack.
        return key

    def favours_goals(self) -> bool:
        return self.ties == LOW_H or self.scheme != BY_F

    def newest_first(self) -> bool:
        return self.ties == LOW_H or self.ties == NEWEST


class Rules(Part):
    """Which nodes a best-first search keeps, and when it stops."""

    order: Order
    # A second way to a state is kept if it is cheaper, or if it is shallower, or else never.
    by_cost: bool = True
    by_depth: bool = False
    keep_shallower: bool = (
        False  # Under a depth bound, a dearer way is kept too if it is shallower.
    )
    reopen: bool = True
    goal_on_generation: bool = False
    depth_bound: int = UNBOUNDED
    h_bounds_depth: bool = False  # Every move costs 1, and h is admissible.
    meets: bool = False  # Another search looks states up in this one.
    g_tolerance: float = SUM_TOLERANCE
    keeps_duplicates: bool = False  # It is a tree search, which recognises no state.
    pathmax: int = NO_PATHMAX

    def compared_g(self, node: Node) -> float:
        """The number by which two ways to a state are compared: g, the depth, or always 0."""
        return node.g if self.by_cost else float(node.depth * self.by_depth)

    def needs_best_ways(self) -> bool:
        """Whether the closed list must keep more of the best way to a state than its g."""
        return self.keep_shallower or self.meets


@helper
def tie_by(number: float) -> int:
    """A positive 31-bit number that sorts as `number` does, to single precision."""
    return single_bits(number) + 1


@helper
def _random_tie(state: State, seed: int) -> int:
    return field(hash_of((hash_of(state) + seed,)), 33, 31)
