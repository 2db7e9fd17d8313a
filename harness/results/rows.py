"""A row of results, and the one schema under which rows are stored."""

from dataclasses import dataclass, fields
from operator import attrgetter

import pyarrow as pa

FORMAT_VERSION = 2
"""A new column needs no new format: readers fill in missing columns and skip unknown ones.

The readers of format 1 took any other columns for damage. They refuse format 2 and leave it alone.
"""


@dataclass(slots=True)
class Row:
    """What one search of one instance gave. What was not measured is None."""

    instance: int
    status: str
    cost: float | None = None
    length: int | None = None
    optimal_cost: float | None = None
    is_optimal: bool | None = None
    expanded: int | None = None
    generated: int | None = None
    reopened: int | None = None
    peak_stored: int | None = None
    h_start: float | None = None
    expanded_below_optimal: int | None = None
    admissibility_violations: int | None = None
    consistency_violations: int | None = None
    f_decreases: int | None = None
    check: str | None = None
    states_checked: int | None = None
    seconds: float | None = None
    iterations: int | None = None
    h_calls: int | None = None
    h_seconds: float | None = None
    solutions: str | None = None
    message: str | None = None
    start: str | None = None
    goal: str | None = None
    moves: str | None = None
    cpu_seconds: float | None = None
    solution_seconds: str | None = None  # when each of `solutions` was found
    solution_expansions: str | None = None
    counted_by: str | None = None  # set if a user's program reported its own counts
    name: str | None = None  # the instance's, if it has one
    cpu: str | None = None
    workers: int | None = None
    content: int = 0  # a digest of the instance, which tells versions of one id apart
    limit: float | None = None  # the value of the limit that ended the search
    finished: float = 0.0  # seconds since 1970


ROW_FIELDS = tuple(field.name for field in fields(Row))
values_of = attrgetter(*ROW_FIELDS)

# These describe the run of a cell, and not one search.
CELL_COLUMNS = pa.schema(
    [
        *((name, pa.string()) for name in ("algo", "heuristic")),
        ("depth_bound", pa.int64()),
        ("instances", pa.string()),
        *((f"{group}_settings", pa.string()) for group in ("algo", "heuristic", "instances")),
        ("cell", pa.string()),
        *((f"{what}_version", pa.string()) for what in ("heuristic", "instances", "source")),
        *((name, pa.string()) for name in ("config", "provenance")),
        ("format_version", pa.int64()),
        *((name, pa.string()) for name in ("algo_version", "identity", "version", "files", "data")),
        *((name, pa.bool_()) for name in ("compares_workers", "is_study")),
        ("run_started", pa.float64()),
    ]
)

_ARROW_TYPES = {"int": pa.int64(), "float": pa.float64(), "str": pa.string(), "bool": pa.bool_()}
ROW_COLUMNS = pa.schema(
    (field.name, _ARROW_TYPES[getattr(field.type, "__args__", [field.type])[0].__name__])
    for field in fields(Row)
)
SCHEMA = pa.schema(
    [*list(CELL_COLUMNS)[:4], *ROW_COLUMNS, *list(CELL_COLUMNS)[4:]],
    metadata={"format_version": str(FORMAT_VERSION)},
)
