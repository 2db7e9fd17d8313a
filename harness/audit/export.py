"""Each state with h and h*, as training data."""

import csv
import uuid
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from harness.audit.auditor import surveys
from harness.audit.subject import Subject
from harness.errors import InputError
from harness.runner.output import spreadsheet_cell


def value_blocks(subject: Subject) -> Iterator[dict[str, Any]]:
    """Columns: `state` as text, `h`, `h_star` (NaN if unknown), and `s0`, `s1`, ... of a tuple."""
    for survey in surveys(subject):
        domain = survey.domain
        for states, ranks in survey.territory.blocks():
            block = {
                "state": [domain.write(state) for state in states.tolist()],
                "h": survey.estimator.estimate_all(states),
                "h_star": survey.territory.h_star(ranks),
            }
            if len(subject.goals) > 1:
                block["goal"] = [domain.write_goal(survey.goal)] * len(states)
            if len({each.layout for each, _ in subject.goals}) == 1 and domain.layout:
                block |= {f"s{at}": column for at, column in enumerate(domain.unpack_all(states).T)}
            yield block


def check_target(subject: Subject) -> None:
    path = subject.export
    assert path
    if path.suffix.lower() not in (".csv", ".parquet"):
        raise InputError(f"export={path} should end in .csv or .parquet")
    inputs = [
        subject.set_options.get("path"),
        *(part.options.get("path") for part in subject.heuristic.all_parts()),
    ]
    if any(
        isinstance(each, str) and Path(each).expanduser().resolve() == path.resolve()
        for each in inputs
    ):
        raise InputError(f"export={path} would overwrite an input")


def export(subject: Subject) -> None:
    path = subject.export
    assert path
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        (_write_parquet if path.suffix.lower() == ".parquet" else _write_csv)(
            value_blocks(subject), unfinished
        )
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)


def _write_csv(blocks: Iterator[dict[str, Any]], path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer, first = csv.writer(file, lineterminator="\n"), next(blocks)
        writer.writerow(first)
        for block in chain([first], blocks):
            writer.writerows(zip(*map(_cells, block.values()), strict=True))


def _cells(column: Any) -> list[Any]:
    if isinstance(column, np.ndarray) and column.dtype == np.int64:
        return list(column.tolist())
    values = column.tolist() if isinstance(column, np.ndarray) else column
    return [spreadsheet_cell(value) if value == value else "" for value in values]


def _write_parquet(blocks: Iterator[dict[str, Any]], path: Path) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    tables = map(pa.table, blocks)
    first = next(tables)
    with pq.ParquetWriter(path, first.schema, compression="zstd") as writer:
        for table in chain([first], tables):
            writer.write_table(table)
