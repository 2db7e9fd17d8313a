"""A map whose moves are jumps between jump points (Harabor and Grastien).

A state here has two words: the map's own, and the direction of the jump that led to it. A row of
cells is scanned 64 at a time, in a bitmap that is laid out along the direction of the jump.
"""

from math import sqrt
from typing import Any

import numpy as np

from harness.compiler import Array, helper
from harness.compiler.bits import field, lowest_one
from harness.compiler.kernels import brief_kernel
from harness.domains.grid.domain import X_BITS, Y_BITS, GridDomain
from harness.engine.protocols import NO_PARENT, NUMBER_MASK, Space, State
from harness.engine.tree import Tree

_STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1))  # in clockwise order
NO_DIRECTION = len(_STEPS)
_SQRT2 = sqrt(2)
# A direction's bitmap: the bit of the cell (0, 0), and what x, y and the next row add to a bit.
_LAYOUT = np.dtype([(name, np.int64) for name in ("origin", "x", "y", "row", "step")])
_JUMP = np.dtype([("cell", np.int64), ("direction", np.int64), ("cost", np.float64)])


class JumpSpace(Space):
    """`moves` writes a state's jumps to `found`, so each thread needs a space of its own."""

    goal: int
    bits: Array
    layouts: Array  # by direction
    found: Array

    @staticmethod
    def new(domain: GridDomain) -> "JumpSpace":
        bitmaps, layouts, first = [], [], 0
        for turns, (dx, dy) in enumerate(_STEPS):
            # Walls all round the map end every scan.
            cells = np.pad(np.rot90(domain.passable, turns), 1)
            row = cells.shape[1]
            along_x, along_y = dx - dy * row, dy + dx * row
            corner = (domain.width - 1) * min(along_x, 0) + (domain.height - 1) * min(along_y, 0)
            step = dy * domain.width + dx + (dx << X_BITS) + (dy << Y_BITS)
            layouts.append((first + row + 1 - corner, along_x, along_y, row, step))
            bitmaps.append(cells.reshape(-1))
            first += cells.size
        bits = np.packbits(
            np.concatenate([*bitmaps, np.zeros(192 - first % 64, bool)]), bitorder="little"
        )
        found = np.empty(most_jumps(domain), _JUMP)
        return JumpSpace(-1, bits.view(np.int64), np.array(layouts, _LAYOUT), found)

    def moves(self, state: State) -> range:
        cell, arrived, count = state[0], state[1], 0
        if arrived == NO_DIRECTION:
            for direction in range(4):
                count = self.jump_straight(cell, direction, 0.0, count)
                count = self.jump_diagonally(cell, direction, (direction + 1) & 3, count)
            return range(count)
        count = self.jump_straight(cell, arrived, 0.0, count)
        behind = cell - self.layouts[arrived].step
        for side in (arrived + 1) & 3, (arrived + 3) & 3:
            # A neighbour is forced if a wall kept the last cell from reaching it diagonally.
            if self.is_open_toward(cell, side) and not self.is_open_toward(behind, side):
                count = self.jump_straight(cell, side, 0.0, count)
                count = self.jump_diagonally(cell, arrived, side, count)
        return range(count)

    def child(self, state: State, move: int) -> State:
        return self.found[move].cell, self.found[move].direction

    def cost(self, state: State, move: int) -> float:
        return self.found[move].cost

    def is_goal(self, state: State) -> bool:
        return state[0] == self.goal

    def toward(self, goal: State) -> "JumpSpace":
        return JumpSpace(goal[0], self.bits, self.layouts, self.found)

    def rank(self, state: State) -> int:
        return state[0] & NUMBER_MASK

    def bit_of(self, cell: int, direction: int) -> int:
        layout = self.layouts[direction]
        return layout.origin + (cell >> X_BITS & 0xFFFF) * layout.x + (cell >> Y_BITS) * layout.y

    def cells_from(self, bit: int) -> int:
        """A bit for each of the next 64 cells, which is set if the cell is open."""
        return field((self.bits[bit >> 6], self.bits[(bit >> 6) + 1]), bit & 63, 64)

    def is_open_toward(self, cell: int, direction: int) -> bool:
        return self.cells_from(self.bit_of(cell, direction)) & 2 != 0

    def jump_straight(self, cell: int, direction: int, cost: float, count: int) -> int:
        """Note the next cell in that direction that is the goal or has a forced neighbour."""
        first, row = self.bit_of(cell, direction), self.layouts[direction].row
        bit = first
        while True:
            ahead = self.cells_from(bit)
            left, right = self.cells_from(bit - row), self.cells_from(bit + row)
            stops = ((left & ~(left << 1) | right & ~(right << 1)) & -2) | ~ahead
            if stops:
                break
            bit += 63
        steps, is_open = bit - first + lowest_one(stops), ahead & stops & -stops != 0
        to_goal = self.bit_of(self.goal, direction) - first
        if 0 < to_goal <= steps:
            steps, is_open = to_goal, True
        jump = self.found[count]
        jump.cell, jump.direction = cell + steps * self.layouts[direction].step, direction
        jump.cost = cost + steps
        return count + is_open

    def jump_diagonally(self, cell: int, one: int, other: int, count: int) -> int:
        """Note the jump points that straight jumps reach from the diagonal's cells."""
        step, steps = self.layouts[one].step, 0
        while (
            self.is_open_toward(cell, one)
            and self.is_open_toward(cell, other)
            and self.is_open_toward(cell + step, other)
        ):
            cell, steps = cell + step + self.layouts[other].step, steps + 1
            if cell == self.goal:
                jump = self.found[count]
                jump.cell, jump.direction, jump.cost = cell, NO_DIRECTION, steps * _SQRT2
                return count + 1
            count = self.jump_straight(cell, one, steps * _SQRT2, count)
            count = self.jump_straight(cell, other, steps * _SQRT2, count)
        return count


def most_jumps(domain: GridDomain) -> int:
    """Each cell of the four diagonals gives at most two."""
    return 8 * min(domain.width, domain.height) + 8


@helper
def write_cells(jumps: Any, tree: Tree, goal: int, cells: Array, first: int) -> int:
    """Write every cell of the path to a node of the tree, if there is room. Returns its end."""
    end, place = first + 1, goal
    while tree.links[place].parent != NO_PARENT:
        parent = tree.links[place].parent + 0
        across, down = _between(tree.states[place][0], tree.states[parent][0])
        end, place = end + max(abs(across), abs(down)), parent
    if end > len(cells):
        return end
    east, south, last, place = jumps.layouts[0].step, jumps.layouts[1].step, end - 1, goal
    while last > first:
        cell, place = tree.states[place][0], tree.links[place].parent + 0
        origin = tree.states[place][0]
        across, down = _between(origin, cell)
        length, diagonals = max(abs(across), abs(down)), min(abs(across), abs(down))
        diagonal = np.sign(across) * east + np.sign(down) * south
        straight = np.sign(across) * east if abs(across) > abs(down) else np.sign(down) * south
        last -= length
        for step in range(1, length + 1):  # A jump goes diagonally first, and then straight.
            slanted = min(step, diagonals)
            cells[last + step] = (origin + slanted * diagonal + (step - slanted) * straight,)
    cells[first] = (tree.states[place][0],)
    return end


@brief_kernel
def fill_in(jumps: JumpSpace, tree: Tree, goal: int, cells: Array) -> int:
    return write_cells(jumps, tree, goal, cells, 0)


@helper
def _between(cell: int, other: int) -> tuple[int, int]:
    """How far across and down the other cell is."""
    across = (other >> X_BITS & 0xFFFF) - (cell >> X_BITS & 0xFFFF)
    return across, (other >> Y_BITS) - (cell >> Y_BITS)
