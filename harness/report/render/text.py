"""Values as text."""

from math import floor, isfinite, log10
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from harness.report.render.statistics import Estimate
from harness.text import printable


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
