"""A picture as PNG, drawn by Matplotlib."""

from io import BytesIO

from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from matplotlib.text import Text as Label
from matplotlib.transforms import Affine2D

from harness.trace.render.fonts import with_fallback
from harness.trace.render.shapes import PAPER, Box, Line, Picture, Shape

_POINTS_PER_INCH = 72  # a picture's pixel is drawn as a point
_DOTS_PER_PIXEL = 1.5


def png(picture: Picture) -> bytes:
    figure = Figure((picture.width / _POINTS_PER_INCH, picture.height / _POINTS_PER_INCH))
    to_figure = Affine2D().scale(1 / picture.width, -1 / picture.height).translate(0, 1)
    for shape in (shape for group in picture.groups for shape in group.shapes):
        artist = _artist(shape)
        artist.set(transform=to_figure + figure.transFigure, zorder=0)
        figure.add_artist(artist)
    return saved(figure, _POINTS_PER_INCH * _DOTS_PER_PIXEL)


def saved(figure: Figure, dpi: float, trimmed: bool = False) -> bytes:
    file = BytesIO()
    figure.savefig(
        file, format="png", dpi=dpi, facecolor=PAPER, bbox_inches="tight" if trimmed else None
    )
    return file.getvalue()


def _artist(shape: Shape) -> Artist:
    if isinstance(shape, Box):
        return Rectangle(
            (shape.x, shape.y),
            shape.width,
            shape.height,
            facecolor=shape.fill,
            edgecolor=shape.stroke,
            linewidth=shape.line_width,
            linestyle="--" if shape.is_dashed else "-",
        )
    if isinstance(shape, Line):
        return Line2D(shape.xs, shape.ys, color=shape.stroke, linewidth=shape.line_width)
    return Label(
        shape.x,
        shape.y,
        shape.text,
        color=shape.fill,
        fontsize=shape.size,
        fontfamily=with_fallback(shape.font),
        fontweight="bold" if shape.is_bold else "normal",
        horizontalalignment="center" if shape.is_centred else "left",
    )
