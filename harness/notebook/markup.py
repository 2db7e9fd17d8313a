"""The pieces of HTML from which displays are made.

Each function escapes the text that it is given. Styles are inline, since a notebook's viewer may
remove a style sheet, and they take their colours from the theme, which may be light or dark.
"""

import re
from collections.abc import Iterable, Sequence
from html import escape

from harness.text import printable

_BOARD = re.compile(r"[\d .]+(\n[\d .]+)+")  # rows of tiles, with a dot for the blank
_EDGE, _SHADE, _MARK = "1px solid #888", "rgba(128,128,128,.18)", "rgba(240,200,40,.6)"


def display(*parts: str) -> str:
    """The classes stop Jupyter from reading the dollar signs in a name as mathematics."""
    classes = "tex2jax_ignore mathjax_ignore"
    return f'<div class="{classes}" style="overflow-wrap:anywhere">{"".join(parts)}</div>'


def paragraph(text: str, lead: str = "") -> str:
    """A paragraph that begins with `lead` in bold."""
    return f'<p style="margin:.5em 0"><strong>{_safe(lead)}</strong>{_safe(text)}</p>'


def preformatted(lines: Iterable[str]) -> str:
    text = "\n".join(map(_safe, lines))
    style = "margin:.5em 0;padding:0;font-family:monospace;white-space:pre;overflow-x:auto"
    return f'<pre style="{style}">{text}</pre>'


def side_by_side(pieces: Iterable[str]) -> str:
    """Pieces of HTML in a row, which goes on in the next line where the page is narrow."""
    style = "display:flex;flex-wrap:wrap;align-items:flex-start;gap:.8em;margin:.6em 0"
    return f'<div style="{style}">{"".join(pieces)}</div>'


def between(text: str) -> str:
    """Words that stand between two states."""
    return f'<div style="align-self:center">{_safe(text)}</div>'


def state(drawing: str, notes: Sequence[str], before: str = "") -> str:
    """A state above its notes. On a board, the tile that has moved since `before` is marked."""
    if _BOARD.fullmatch(drawing):
        picture = _board(drawing, before if len(before) == len(drawing) else drawing)
    else:
        lines = "<br>".join(map(_safe, drawing.split("\n")))
        style = f"border:{_EDGE};border-radius:.3em;background:{_SHADE};padding:.3em .6em"
        picture = f'<div style="{style};display:inline-block;text-align:left">{lines}</div>'
    caption = "".join(f'<div style="font-size:.9em">{_safe(note)}</div>' for note in notes)
    return f'<div style="text-align:center;max-width:22em">{picture}{caption}</div>'


def _board(drawing: str, before: str) -> str:
    tiles = []
    for tile, earlier in zip(drawing.split(), before.split(), strict=False):
        fill = "none" if tile == "." else _SHADE if tile == earlier else _MARK
        tiles.append(f'<span style="background:{fill};line-height:1.8em">{tile.strip(".")}</span>')
    width = len(drawing.partition("\n")[0].split())
    layout = f"display:inline-grid;grid-template-columns:repeat({width},1.8em);gap:2px;padding:2px"
    return f'<div style="{layout};border:{_EDGE};vertical-align:top">{"".join(tiles)}</div>'


def _safe(text: str) -> str:
    return escape(printable(text))
