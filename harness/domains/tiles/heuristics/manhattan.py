"""The Manhattan distance of a board."""

from harness.compiler import Array
from harness.domains.tiles.sums import SumOverTiles


class Manhattan(SumOverTiles):
    """Adds up the rows and columns that each tile has to go."""

    kind = "manhattan"

    def term(self, rows: Array, columns: Array) -> Array:
        return rows + columns
