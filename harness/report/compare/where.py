"""The `where` option: conditions on rows, which are parsed and never evaluated as code."""

import operator
import re
from collections.abc import Iterator, Mapping
from functools import reduce
from typing import Any

import pandas as pd

from harness.config.names import proper_name
from harness.config.options import GROUPS
from harness.errors import InputError, unknown

_ORDERINGS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_CONDITION = re.compile(
    r"`?(?P<column>[\w.]+)`?\s*(?P<sign>[=!<>]=|[=<>:]|\b(?:not\s+)?in\b)\s*(?P<values>\S.*)"
)
_ENCLOSED = r"""'[^']*'|"[^"]*"|\[[^\]]*\]|\([^)]*\)"""
_OR = r"\s+or\s+|\|\|?"
# A comma begins a new condition only if a column and a sign follow: `algo=astar,bfs` is one.
_AND = r"\s+and\s+|\s&&?\s|[,;&\s]\s*(?=[\w.]+\s*[=!<>])"
_NOTHING = ("null", "none", "")


def matching(rows: pd.DataFrame, where: Any, option: str = "where") -> pd.DataFrame:
    """The rows that meet `where`: text such as `algo == astar and cost > 9`, or a mapping."""
    if isinstance(where, Mapping):
        meets = pd.Series(True, rows.index)
        for column, values in _flattened(where):
            meets &= _compared(rows, column, "=", values)
    else:
        alternatives = (
            reduce(operator.and_, (_meeting(rows, each) for each in _split(conditions, _AND)))
            for conditions in _split(_unquoted(str(where)), _OR)
        )
        meets = reduce(operator.or_, alternatives)
    if not meets.any():
        raise InputError(f"{option}={where} matches none of the {len(rows):,} stored rows")
    return rows[meets]


def is_condition(text: str) -> bool:
    """Whether text begins as a condition does, and so is no name.

    >>> is_condition("depth_bound > 9"), is_condition("dls bound=9"), is_condition("mine.py:h")
    (True, False, False)
    """
    condition = _CONDITION.fullmatch(text)
    return condition is not None and condition["sign"] != ":"


def _flattened(where: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, list[str]]]:
    for key, value in where.items():
        if isinstance(value, Mapping):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", list(map(str, value if isinstance(value, list) else [value]))


def _meeting(rows: pd.DataFrame, text: str) -> pd.Series:
    condition = _CONDITION.fullmatch(_unwrapped(text, "()"))
    # Brackets that group conditions would otherwise be read as part of a value.
    if not condition or (text.startswith("(") and len(_split(text[1:-1], f"{_OR}|{_AND}")) > 1):
        raise InputError(
            f"cannot read '{text}': write conditions such as algo == astar or "
            "depth_bound > 10, joined by 'and' or 'or', without brackets round them"
        )
    values = [_unquoted(each) for each in _split(_unwrapped(condition["values"], "[]", "()"), ",")]
    return _compared(rows, condition["column"], condition["sign"], values)


def _compared(rows: pd.DataFrame, name: str, sign: str, values: list[str]) -> pd.Series:
    if name not in rows:
        raise unknown("column", name, rows.columns)
    column = rows[name]
    if sign in _ORDERINGS:
        if len(values) > 1 or pd.isna(limit := _numbers(values[0])):
            raise InputError(f"'{name} {sign}' needs a number, not {','.join(values)}")
        return _ORDERINGS[sign](_numbers(column), limit).fillna(False).astype(bool)
    if name in GROUPS:  # `a*` and `hamming` are stored under their proper names.
        values = [*values, *filter(None, (proper_name(name, value) for value in values))]
    is_equal = reduce(operator.or_, (_equal(column, value) for value in values))
    return ~is_equal if sign.startswith(("!", "not")) else is_equal


def _equal(column: pd.Series, value: str) -> pd.Series:
    texts = column.astype(str)
    is_equal = (texts == value) | (_numbers(column) == _numbers(value))
    if value.lower() in ("true", "false"):
        is_equal |= texts == value.title()
    if value.lower() in _NOTHING:
        is_equal |= column.isna() | (texts == "")
    return is_equal.fillna(False).astype(bool)


def _numbers(values: Any) -> Any:
    return pd.to_numeric(values, errors="coerce")


def _split(text: str, separator: str) -> list[str]:
    """Split at the separators that are outside quotes and brackets."""
    pieces, start = [], 0
    for found in re.finditer(f"{_ENCLOSED}|(?P<separator>{separator})", text):
        if found["separator"]:
            pieces.append(text[start : found.start()])
            start = found.end()
    return [piece.strip() for piece in (*pieces, text[start:])]


def _unquoted(text: str) -> str:
    return _unwrapped(text.strip(), "''", '""')


def _unwrapped(text: str, *pairs: str) -> str:
    return text[1:-1].strip() if len(text) > 1 and text[0] + text[-1] in pairs else text
