"""A map whose moves are jumps between jump points (Harabor and Grastien).

A state here has two words: the map's own, and the direction of the jump that led to it. A row of
cells is scanned a word at a time, in a bitmap that is laid out along the direction of the jump.
"""

from math import sqrt
from typing import Any, NamedTuple

import numpy as np

from harness.compiler import Array, helper
from harness.compiler.bits import lowest_one
from harness.compiler.kernels import brief_kernel
from harness.compiler.parts import outlined
from harness.compiler.values import word_at
from harness.domains.grid.domain import X_BITS, Y_BITS, GridDomain
from harness.engine.protocols import NO_PARENT, NUMBER_MASK, Space, State
from harness.engine.tree import Tree

_STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1))  # in clockwise order
NO_DIRECTION = len(_STEPS)
# Sets of turns, with a bit for each eighth of a turn clockwise.
_AHEAD, _TO_THE_RIGHT, _TO_THE_LEFT, _EVERY_TURN = 0b1, 0b110, 0b11000000, 0b11111111
_SQRT2 = sqrt(2)
# A direction's bitmap: the bit of the cell (0, 0); what a step across, down, and to the right of
# the direction add to a bit; and what a step in the direction adds to a state.
_LAYOUT = np.dtype([(name, np.int64) for name in ("origin", "x", "y", "row", "step")])
_JUMP = np.dtype([("cell", np.int64), ("direction", np.int64), ("cost", np.float64)])


class Ray(NamedTuple):
    """A direction, with all that a scan along it needs."""

    direction: int
    step: int
    row_bytes: int
    goal_bit: int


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
            # Walls all round the map end every scan, and fill each row up to a whole byte.
            cells = np.rot90(domain.passable, turns)
            cells = np.pad(cells, ((1, 1), (1, 1 + -(cells.shape[1] + 2) % 8)))
            row = cells.shape[1]
            along_x, along_y = dx - dy * row, dy + dx * row
            corner = (domain.width - 1) * min(along_x, 0) + (domain.height - 1) * min(along_y, 0)
            step = dy * domain.width + dx + (dx << X_BITS) + (dy << Y_BITS)
            layouts.append((first + row + 1 - corner, along_x, along_y, row, step))
            bitmaps.append(cells.reshape(-1))
            first += cells.size
        bits = np.packbits(np.concatenate([*bitmaps, np.zeros(64, bool)]), bitorder="little")
        found = np.empty(most_jumps(domain), _JUMP)
        return JumpSpace(-1, bits, np.array(layouts, _LAYOUT), found)

    def moves(self, state: State) -> range:
        return range(_find_jumps(self, state[0], state[1]))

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

    def ray(self, direction: int) -> Ray:
        layout = self.layouts[direction]
        return Ray(direction, layout.step, layout.row >> 3, self.bit_of(self.goal, direction))

    def is_open_at(self, bit: int) -> int:
        return self.bits[bit >> 3] >> (bit & 7) & 1

    def jump_straight(self, ray: Ray, cell: int, first: int, cost: float, count: int) -> int:
        """Note the next cell along the ray that is the goal or has a forced neighbour.

        `first` is the bit of the cell that the jump leaves.
        """
        byte, passed = first >> 3, -2 << (first & 7)
        while True:
            ahead = word_at(self.bits, byte)
            left = word_at(self.bits, byte - ray.row_bytes)
            right = word_at(self.bits, byte + ray.row_bytes)
            stops = (left & ~(left << 1) | right & ~(right << 1) | ~ahead) & passed
            if stops:
                break
            byte, passed = byte + 7, -256
        steps = 8 * byte + lowest_one(stops) - first
        is_goal = np.uint64(ray.goal_bit - first - 1) < np.uint64(steps)
        if not (is_goal | (ahead & stops & -stops != 0)):
            return count
        steps = ray.goal_bit - first if is_goal else steps
        jump = self.found[count]
        jump.cell, jump.direction, jump.cost = cell + steps * ray.step, ray.direction, cost + steps
        return count + 1

    def jump_diagonally(self, cell: int, direction: int, count: int) -> int:
        """Note the jump points that straight jumps reach from the cells of a diagonal.

        The diagonal lies between this direction and the next one clockwise.
        """
        one, other = self.ray(direction), self.ray((direction + 1) & 3)
        in_one, in_other = self.bit_of(cell, one.direction), self.bit_of(cell, other.direction)
        steps, right = 0, 8 * one.row_bytes
        while self.is_open_at(in_one + 1) & (
            word_at(self.bits, (in_one + right) >> 3) >> (in_one & 7) & 3 == 3
        ):
            cell, steps = cell + one.step + other.step, steps + 1
            in_one, in_other = in_one + 1 + right, in_other + 1 - 8 * other.row_bytes
            if cell == self.goal:
                jump = self.found[count]
                jump.cell, jump.direction, jump.cost = cell, NO_DIRECTION, steps * _SQRT2
                return count + 1
            count = self.jump_straight(one, cell, in_one, steps * _SQRT2, count)
            count = self.jump_straight(other, cell, in_other, steps * _SQRT2, count)
        return count


@outlined
def _find_jumps(space: JumpSpace, cell: int, arrived: int) -> int:
    """Write the jumps from a cell to `space.found`, and count them."""
    if arrived == NO_DIRECTION:
        turns, first = _EVERY_TURN, 0
    else:
        # A neighbour is forced if a wall kept the last cell from reaching it diagonally.
        behind, row = space.bit_of(cell, arrived) - 1, space.layouts[arrived].row
        left, right = (
            word_at(space.bits, (behind - row) >> 3) >> (behind & 7) & 3 == 2,
            word_at(space.bits, (behind + row) >> 3) >> (behind & 7) & 3 == 2,
        )
        turns, first = _AHEAD | _TO_THE_RIGHT * right | _TO_THE_LEFT * left, arrived
    count = 0
    while turns:
        turn, turns = lowest_one(turns), turns & turns - 1
        direction = (first + (turn >> 1)) & 3
        if turn & 1:
            count = space.jump_diagonally(cell, direction, count)
        else:
            bit = space.bit_of(cell, direction)
            count = space.jump_straight(space.ray(direction), cell, bit, 0.0, count)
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
