"""Makes users' text safe for Markdown and LaTeX."""

import re
import unicodedata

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
