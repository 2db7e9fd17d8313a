"""Pathmax for a depth-first search: what one node's h shows about the h of its neighbours."""

from harness.compiler import Part
from harness.engine.depth_first.stack import Stack, move_of, parent_of
from harness.engine.protocols import Space


class NoPathmax(Part):
    def is_on(self) -> bool:
        return False

    def propagate(self, space: Space, stack: Stack, depth: int, first: int, count: int) -> None:
        """Raise h along the path, and in the listed successors, which stand from `first` on."""
        return

    def raised_h(self, stack: Stack, place: int) -> float:
        """The h of a waiting node, given what has been learned of its parent since."""
        return stack.h[place]


class WithPathmax(NoPathmax):
    """A child's h is at least its parent's less the cost of the move, and maybe the reverse too."""

    both_ways: bool

    def is_on(self) -> bool:
        return True

    def propagate(self, space: Space, stack: Stack, depth: int, first: int, count: int) -> None:
        node = stack.levels[depth].block
        state, h = stack.states[node], stack.h[node]
        for index in range(count * self.both_ways):
            h = max(h, stack.h[first + index] - space.cost(state, move_of(stack.listed[index])))
        for index in range(count):
            least = h - space.cost(state, move_of(stack.listed[index]))
            stack.h[first + index] = max(stack.h[first + index], least)
        # The rise goes up the path, less the cost of each move, for as long as it matters.
        while h > stack.h[node]:
            stack.h[node] = h
            if depth:
                h -= self.cost_into(stack, node)
                node, depth = parent_of(stack.arcs[node]), depth - 1

    def raised_h(self, stack: Stack, place: int) -> float:
        from_parent = stack.h[parent_of(stack.arcs[place])] - self.cost_into(stack, place)
        return max(stack.h[place], from_parent)

    def cost_into(self, stack: Stack, place: int) -> float:
        return stack.g[place] - stack.g[parent_of(stack.arcs[place])]
