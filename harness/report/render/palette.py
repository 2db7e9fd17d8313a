"""The colour of each heuristic and blind algorithm, from Okabe and Ito's and Tol's palettes."""

from collections.abc import Iterable
from itertools import cycle

_BLUE, _ORANGE, _GREEN, _PINK = "#0072B2", "#E69F00", "#009E73", "#CC79A7"
_SKY, _RED, _INDIGO, _WINE = "#56B4E9", "#D55E00", "#332288", "#882255"
_OLIVE, _TEAL, _PURPLE = "#999933", "#44AA99", "#AA4499"
_SPARE = (_RED, _GREEN, _PINK, _SKY, _INDIGO, _OLIVE, _WINE, _ORANGE, _BLUE, _TEAL, _PURPLE)

INK, GREY, FAINT, ALARM, HIGHLIGHT = "#222222", "#808080", "#E3E3E3", _RED, "#F0E442"

# Names share a colour only if they seldom share a figure, as those of different domains do.
COLOURS = {
    "zero": GREY,
    "perfect": "#000000",
    "misplaced": _ORANGE,
    "gaschnig": _PINK,
    "manhattan": _BLUE,
    "linear_conflict": _GREEN,
    "pdb": _INDIGO,
    "patchy": _WINE,
    "misplaced_with_blank": _OLIVE,
    "manhattan_with_blank": _SKY,
    "nilsson": _PURPLE,
    "chebyshev": _ORANGE,
    "euclidean": _PINK,
    "octile": _SKY,
    "landmarks": _GREEN,
    "gap": _TEAL,
    "own": _RED,
    "bfs": GREY,
    "ucs": _OLIVE,
    "dfs": _PURPLE,
    "dls": _RED,
    "iddfs": _SKY,
    "bidirectional_bfs": _TEAL,
}


def colours_for(heuristics: Iterable[str], blind_algorithms: Iterable[str]) -> dict[str, str]:
    """Known names keep their colours, and the others take those that are left.

    A blind algorithm gives up its colour to a heuristic that has the same.
    """
    heuristics, blind_algorithms = sorted(heuristics), sorted(blind_algorithms)
    colours = {name: COLOURS[name] for name in heuristics if name in COLOURS}
    for name in blind_algorithms:
        if name in COLOURS and COLOURS[name] not in colours.values():
            colours[name] = COLOURS[name]
    names = *heuristics, *blind_algorithms
    spare = cycle(sorted(_SPARE, key=lambda colour: colour in colours.values()))
    return colours | {name: next(spare) for name in names if name not in colours}
