"""Values as text, and text made safe for Markdown and LaTeX."""

import re
import unicodedata
from math import floor, isfinite, log10
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from harness.report.render.statistics import Estimate
from harness.text import printable

_MARKDOWN_SYNTAX = re.compile(r"[\\`*\[\]|$~#]|(?<![^\W_])_|_(?![^\W_])")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
_LATEX = {
    **{symbol: f"\\{symbol}" for symbol in "&%$#_{}"},
    # After a row's end, these would be read as its options.
    **{symbol: f"{{{symbol}}}" for symbol in "[]*"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "≤": r"$\leq$",
    "≥": r"$\geq$",
}
_LATEX_ACCENTS = "\u0300\u0301\u0302\u0303\u0308"  # that every font encoding has


def as_text(value: Any) -> str:
    """A table's cell for people: whole numbers in full, and others to three or four figures.

    >>> as_text(181440), as_text(21.9724), as_text(0.000123456)
    ('181,440', '21.97', '0.000123')
    >>> as_text(Estimate(5.5, 4, 7)), as_text(Estimate(232.1, 72.7, 422))
    ('5.50 (4.00 to 7.00)', '232 (73 to 422)')
    >>> as_text(Estimate(5, 5, 5))
    '5'
    """
    if isinstance(value, Estimate):
        if value.low == value.high:
            return as_text(value.value)
        form = f",.{_decimals(value.value or value.high)}f"
        return f"{value.value:{form}} ({value.low:{form}} to {value.high:{form}})"
    if pd.isna(value):
        return ""
    if isinstance(value, bool | np.bool_):
        return "yes" if value else "no"
    if not isinstance(value, Real) or not isfinite(value):
        return printable(" ".join(str(value).split()))
    number = float(value)
    return f"{number:,.{0 if number.is_integer() else _decimals(number)}f}"


def _decimals(number: float) -> int:
    return max(2, 2 - floor(log10(abs(number)))) if 0 < abs(number) < 100 else 0


def as_markdown(text: str) -> str:
    r"""
    >>> print(as_markdown("<b>a_b&c</b> $x% | h*"))
    &lt;b&gt;a_b&amp;c&lt;/b&gt; \$x% \| h\*
    """
    return _MARKDOWN_SYNTAX.sub(r"\\\g<0>", printable(text)).translate(_ENTITIES)


def as_latex(text: str) -> str:
    """Text that compiles under any engine, with no package."""
    return "".join(map(_latex_character, text))


def code_point(character: str) -> str:
    """What stands for a character that cannot be shown."""
    return f"(U+{ord(character):04X})"


def _latex_character(character: str) -> str:
    if character in _LATEX:
        return _LATEX[character]
    if not character.isprintable():
        return code_point(character)
    is_accented = character <= "ÿ" and unicodedata.normalize("NFD", character)[-1] in _LATEX_ACCENTS
    if character.isascii() or is_accented:
        return character
    # pdfLaTeX stops at a character that it does not know; XeLaTeX and LuaLaTeX take any.
    return rf"\ifdefined\Umathchar {character}\else{code_point(character)}\fi{{}}"
