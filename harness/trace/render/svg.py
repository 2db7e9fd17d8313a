"""A picture as SVG, in which all text stays text."""

from html import escape

from harness.trace.render.shapes import MONO, PAPER, Box, Group, Line, Picture, Shape

_MONO = f"{MONO}, Menlo, Consolas, monospace"


def svg(picture: Picture, title: str) -> str:
    width, height = round(picture.width), round(picture.height)
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" font-family="{_MONO}" xml:space="preserve">',
            f"<title>{escape(title)}</title>",
            _element("rect", width=width, height=height, fill=PAPER),
            *map(_group, picture.groups),
            "</svg>\n",
        ]
    )


def _group(group: Group) -> str:
    shapes = "".join(map(_shape, group.shapes))
    return _element("g", shapes, data_node=group.node and group.node.id, data_key=group.key or None)


def _shape(shape: Shape) -> str:
    role = shape.role or None
    if isinstance(shape, Box):
        place = {"x": shape.x, "y": shape.y, "width": shape.width, "height": shape.height}
        line = {"stroke": shape.stroke, "stroke_width": shape.line_width}
        dashes = "4 3" if shape.is_dashed else None
        return _element(
            "rect", "", **place, **line, fill=shape.fill, stroke_dasharray=dashes, data_role=role
        )
    if isinstance(shape, Line):
        ends = dict(zip(("x1", "x2", "y1", "y2"), shape.xs + shape.ys, strict=True))
        return _element(
            "line", "", **ends, stroke=shape.stroke, stroke_width=shape.line_width, data_role=role
        )
    return _element(
        "text",
        escape(shape.text),
        x=shape.x,
        y=shape.y,
        fill=shape.fill,
        font_size=shape.size,
        font_family=None if shape.font == MONO else f"{shape.font}, sans-serif",
        font_weight="bold" if shape.is_bold else None,
        text_anchor="middle" if shape.is_centred else None,
        data_role=role,
    )


def _element(tag: str, content: str = "", /, **attributes: object) -> str:
    written = "".join(
        f' {name.replace("_", "-")}="{round(value, 1) if isinstance(value, float) else value}"'
        for name, value in attributes.items()
        if value is not None
    )
    return f"<{tag}{written}>{content}</{tag}>"
