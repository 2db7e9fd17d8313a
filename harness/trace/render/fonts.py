"""Makes Matplotlib draw any name as it is written."""

import logging
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import matplotlib as mpl
from matplotlib import font_manager

from harness.trace.render.shapes import SANS

log = logging.getLogger(__name__)

_CJK_FAMILIES = (  # how their names begin, the best first
    "Noto Sans CJK SC",
    "Noto Sans CJK",
    "Noto Sans SC",
    "Source Han Sans SC",
    "Source Han Sans",
    "WenQuanYi",
    "PingFang SC",
    "Hiragino Sans GB",
    "Hiragino Sans",
    "Microsoft YaHei",
    "SimHei",
    "Arial Unicode MS",
)
_MISSING_GLYPH = "Glyph .* missing"


@cache
def with_fallback(font: str) -> list[str]:
    """The font, and after it one for Chinese, Japanese and Korean if any is installed."""
    installed = sorted(font_manager.get_font_names())
    found = [name for family in _CJK_FAMILIES for name in installed if name.startswith(family)]
    return [font, *found[:1]]


@contextmanager
def literal_text() -> Iterator[None]:
    """No `$` starts a formula, and all the characters that no font has cost one warning."""
    settings = {"text.parse_math": False, "text.usetex": False, "font.family": with_fallback(SANS)}
    with mpl.rc_context(settings), warnings.catch_warnings(record=True) as caught:  # type: ignore[arg-type]
        warnings.filterwarnings("always", _MISSING_GLYPH)
        yield
    if any(re.match(_MISSING_GLYPH, str(each.message)) for each in caught):
        log.warning("no installed font has some of the names' characters: read the SVG or the page")
