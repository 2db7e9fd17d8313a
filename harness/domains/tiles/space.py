"""The sliding-tile puzzle as a compiled space.

A board is packed cell by cell: 4 bits a tile in one word up to 16 cells, 5 bits in two words above.
A move is one of the directed pairs of neighbouring cells that the blank can travel between.
"""

from harness.compiler import Array, helper
from harness.compiler.bits import count_ones, field, first_zero_field, toggled_at_each
from harness.engine.costs import cost_at
from harness.engine.protocols import Space, State

_TILES_IN_ORDER = 0xFEDCBA987654321


@helper
def tile_bits(state: State) -> int:
    return 4 if len(state) == 1 else 5


@helper
def tile_at(state: State, cell: int) -> int:
    return field(state, cell * tile_bits(state), tile_bits(state))


class Tiles(Space):
    goal: State
    cells: int
    lowest_bits: State  # a 1 in every cell
    first_move: Array  # by the blank's cell
    sources: Array  # by move: the bit offset of the tile that slides
    swaps: Array  # by move: a 1 in that tile's cell, and a 1 in the blank's
    onward: Array  # by move: what `moves_after` returns
    orders: int  # how many orders of the tiles are solvable with the blank in a given cell
    odd_cells: int  # a bit for each cell of the blank for which those orders are the odd ones
    weights: Array | None  # by tile: the cost of sliding it, or None if that is always 1

    def moves(self, state: State) -> range:
        blank = self.blank_cell(state)
        return range(self.first_move[blank], self.first_move[blank + 1])

    def moves_after(self, move: int) -> tuple[int, int, int, int]:
        return self.onward[move]

    def child(self, state: State, move: int) -> State:
        return toggled_at_each(state, self.swaps[move], self.tile_moved(state, move))

    def cost(self, state: State, move: int) -> float:
        return cost_at(self.weights, self.tile_moved(state, move))

    def tile_moved(self, state: State, move: int) -> int:
        return field(state, self.sources[move], tile_bits(state))

    def is_goal(self, state: State) -> bool:
        return state == self.goal

    def blank_cell(self, state: State) -> int:
        return first_zero_field(state, self.lowest_bits, tile_bits(state)) // tile_bits(state)

    def rank(self, state: State) -> int:
        """Cantor's rank of the tiles' order, halved, among the boards with this blank cell.

        Swapping the last two tiles changes the rank's lowest bit, and makes the board unsolvable.
        """
        blank = self.blank_cell(state)
        before_blank = (1 << 4 * blank) - 1
        tiles = (state[0] & before_blank) | (state[0] >> 4 & ~before_blank)
        rank = seen = 0
        for left in range(self.cells - 1, 2, -1):
            tile, tiles = tiles & 15, tiles >> 4
            rank = rank * left + tile - 1 - count_ones(seen & ((1 << tile) - 1))
            seen |= 1 << tile
        return blank * self.orders + rank

    def unrank(self, rank: int) -> State:
        blank, rank = divmod(rank, self.orders)
        digits = inversions = 0
        for left in range(3, self.cells):
            rank, digit = divmod(rank, left)
            digits, inversions = digits << 4 | digit, inversions + digit
        last_digit = (inversions ^ self.odd_cells >> blank) & 1
        digits |= last_digit << 4 * (self.cells - 3)
        unused, tiles = _TILES_IN_ORDER, 0
        for place in range(self.cells - 1):
            offset = 4 * field(digits, 4 * place, 4)
            tiles |= field(unused, offset, 4) << 4 * place
            unused = (unused & (1 << offset) - 1) | (unused >> 4 & -1 << offset)
        before_blank = (1 << 4 * blank) - 1
        return ((tiles & before_blank) | (tiles & ~before_blank) << 4,)
