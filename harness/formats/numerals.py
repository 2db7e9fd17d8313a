"""Numbers written with a decimal point or a decimal comma, and with or without thousands marks."""

import re
from array import array
from collections.abc import Callable, Collection
from contextlib import suppress
from itertools import islice

import numpy as np

from harness.formats.files import quoted

_SWAP_POINT_AND_COMMA = str.maketrans(".,", ",.")
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([,'\u2019\s]\d{3})+(\.\d*)?")


class NumeralError(ValueError):
    """The text at `index` is not a number, or could be either of two."""

    def __init__(self, index: int, cause: str) -> None:
        super().__init__(cause)
        self.index = index


def is_number(text: str) -> bool:
    return _with_point(text) is not None or _with_comma(text) is not None


def parse_numbers(texts: Collection[str], delimiter: str) -> np.ndarray:
    """Numbers that share one decimal mark, which any of them or the file's delimiter may reveal.

    >>> parse_numbers(["1,250", "0,5"], delimiter="\\t").tolist()
    [1.25, 0.5]
    >>> parse_numbers(["1,250", "0.5"], delimiter="\\t").tolist()
    [1250.0, 0.5]
    """
    # Most columns have just one reading, which Python's own `float` finds quickly.
    with suppress(ValueError):
        if delimiter != ";" or not any("." in text for text in texts):
            return np.fromiter(map(float, texts), np.float64, len(texts))
    by_point = _read_until_failure(texts, _with_point)
    by_comma = _read_until_failure(texts, _with_comma)
    furthest = max(by_point, by_comma, key=len)
    if len(furthest) < len(texts):
        text = next(islice(texts, len(furthest), None))
        cause = "changes the column's decimal mark" if is_number(text) else "is not a number"
        raise NumeralError(len(furthest), f"{quoted(text)} {cause}")
    if len(by_point) != len(by_comma):
        return np.array(furthest)
    # Spreadsheets use semicolons in the countries where the comma is the decimal mark.
    expected, thousands_mark = (by_comma, ".") if delimiter == ";" else (by_point, ",")
    for index, text in enumerate(texts):
        if thousands_mark in text:
            readings = f"{by_point[index]:g} or {by_comma[index]:g}"
            cause = f"could be {readings}: drop the thousands mark, or write a fourth decimal"
            raise NumeralError(index, f"{quoted(text)} {cause}")
    return np.array(expected)


def _read_until_failure(
    texts: Collection[str], read: Callable[[str], float | None]
) -> "array[float]":
    values = array("d")
    for text in texts:
        if (value := read(text)) is None:
            break
        values.append(value)
    return values


def _with_point(text: str) -> float | None:
    try:
        return float(text)
    except ValueError:
        return float(re.sub(r"[^\d.-]", "", text)) if _GROUPED.fullmatch(text) else None


def _with_comma(text: str) -> float | None:
    return _with_point(text.translate(_SWAP_POINT_AND_COMMA))
