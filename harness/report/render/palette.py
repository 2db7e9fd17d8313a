"""The colour of each heuristic, from Okabe and Ito's and Tol's palettes."""

from collections.abc import Iterable, Mapping
from itertools import cycle

BLUE, ORANGE, GREEN, PINK = "#0072B2", "#E69F00", "#009E73", "#CC79A7"
SKY, RED, INDIGO, WINE = "#56B4E9", "#D55E00", "#332288", "#882255"
OLIVE, TEAL, PURPLE = "#999933", "#44AA99", "#AA4499"
_SPARE = (RED, INDIGO, PINK, GREEN, SKY, OLIVE, WINE, ORANGE, BLUE, TEAL, PURPLE)

INK, GREY, FAINT, ALARM, HIGHLIGHT = "#222222", "#808080", "#E3E3E3", RED, "#F0E442"

# Names share a colour only if they seldom share a figure, as those of different domains do.
COLOURS = {
    "zero": GREY,
    "perfect": "#000000",
    "misplaced": ORANGE,
    "gaschnig": PINK,
    "manhattan": BLUE,
    "linear_conflict": GREEN,
    "pdb": INDIGO,
    "patchy": WINE,
    "misplaced_with_blank": OLIVE,
    "manhattan_with_blank": SKY,
    "nilsson": PURPLE,
    "chebyshev": ORANGE,
    "euclidean": PINK,
    "octile": SKY,
    "landmarks": GREEN,
    "gap": TEAL,
    "own": RED,
}


def colours_for(
    heuristics: Iterable[str], blind_algorithms: Iterable[str], preferred: Mapping[str, str]
) -> dict[str, str]:
    """A blind algorithm has its `preferred` colour, unless one of the heuristics has that."""
    wishes = {name: COLOURS.get(name) for name in sorted(heuristics)}
    known = {name: colour for name, colour in wishes.items() if colour}
    wishes |= {name: preferred.get(name) for name in sorted(blind_algorithms)}
    return all_different(wishes) | known


def all_different(wishes: Mapping[str, str | None]) -> dict[str, str]:
    """The first name that wishes for a colour gets it, and the others take those that are left."""
    colours: dict[str, str] = {}
    for name, colour in wishes.items():
        if colour and colour not in colours.values():
            colours[name] = colour
    spare = cycle(sorted(_SPARE, key=lambda colour: colour in colours.values()))
    return {name: colours.get(name) or next(spare) for name in wishes}
