"""The Hamming distance of a board."""

from harness.compiler import Array
from harness.domains.tiles.sums import SumOverTiles


class Misplaced(SumOverTiles):
    """Counts the tiles that are not in their goal cells."""

    kind = "misplaced"
    aliases = ("hamming",)

    def term(self, rows: Array, columns: Array) -> Array:
        return rows + columns > 0
