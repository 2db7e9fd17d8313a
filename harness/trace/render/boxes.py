"""Draws one node: its board or its name, its values, and the number of its expansion."""

from harness.text import clipped, wrapped
from harness.trace.model import Face, TracedNode
from harness.trace.render.shapes import (
    BOLD_LINE,
    FAINT,
    INK,
    LOOKS,
    PAPER,
    Box,
    Shape,
    Text,
    text_width,
)

_NAME, _CAPTION, _MARK = 13, 10.5, 11  # font sizes
_LINE, _CAPTION_LINE, _TILE, _PADDING = 16, 13, 17, 6
_MOST_COLUMNS, _MOST_LINES = 22, 8


def lines_of(face: Face) -> list[str]:
    # Each line is clipped first, so that a huge state is not wrapped only to be thrown away.
    longest = _MOST_COLUMNS * _MOST_LINES
    lines = [part for line in face.lines for part in wrapped(clipped(line, longest), _MOST_COLUMNS)]
    return lines if len(lines) <= _MOST_LINES else [*lines[: _MOST_LINES - 1], "…"]


def size_of(node: TracedNode) -> tuple[float, float]:
    width, height = _content_size(node.face)
    captions = [*node.face.captions, *node.captions.values()]
    width = max(width, 20, *(text_width(caption, _CAPTION) for caption in captions))
    return width + 2 * _PADDING, height + len(node.face.captions) * _CAPTION_LINE + 2 * _PADDING


def node_shapes(node: TracedNode, middle: float, top: float, step: int) -> list[Shape]:
    """The node as it is after a step."""
    face, look = node.face, LOOKS[node.fate_at(step)]
    (width, height), (inner_width, inner_height) = size_of(node), _content_size(face)
    left, line_width = middle - width / 2, BOLD_LINE if node.is_on_solution else 1.0
    shapes: list[Shape] = [
        Box(left, top, width, height, look.fill, INK, line_width, look.is_dashed, role="frame")
    ]
    inner_left, y = middle - inner_width / 2, top + _PADDING
    if face.board:
        shapes += _board(face.board, inner_left, y)
    else:
        is_centred = len(face.lines) == 1  # a drawing's lines must stay aligned
        for row, line in enumerate(lines_of(face)):
            x = middle if is_centred else inner_left
            shapes.append(Text(x, y + row * _LINE + 12, line, _NAME, is_centred))
    for row, caption in enumerate(node.captions_at(step), 1):
        text = Text(middle, y + inner_height + row * _CAPTION_LINE, caption, _CAPTION, True)
        shapes.append(text._replace(role="caption") if row == len(face.captions) else text)
    if marks := node.marks_at(step):
        badge = text_width(marks, _MARK) + 8
        shapes.append(Box(left - 5, top - 11, badge, 15, INK, role="mark"))
        centre = left - 5 + badge / 2
        shapes.append(Text(centre, top + 0.5, marks, _MARK, True, True, fill=PAPER, role="mark"))
    return shapes


def _content_size(face: Face) -> tuple[float, float]:
    if face.board:
        return len(face.board[0]) * _TILE, len(face.board) * _TILE
    lines = lines_of(face)
    return max(text_width(line, _NAME) for line in lines), len(lines) * _LINE


def _board(board: list[list[int]], left: float, top: float) -> list[Shape]:
    shapes: list[Shape] = []
    for row, tiles in enumerate(board):
        for column, tile in enumerate(tiles):
            x, y = left + column * _TILE, top + row * _TILE
            shapes.append(Box(x, y, _TILE, _TILE, PAPER if tile else FAINT, FAINT, 0.6))
            if tile:
                size = _NAME - 1 if tile < 10 else _CAPTION
                shapes.append(Text(x + _TILE / 2, y + 13, str(tile), size, is_centred=True))
    return shapes
