"""Each state with h and h*, as training data."""

import csv
from collections.abc import Iterator
from io import TextIOWrapper
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from harness.atomic import written_whole
from harness.audit.auditor import surveys
from harness.audit.config import AuditConfig
from harness.errors import InputError
from harness.formats.output import spreadsheet_cell


def value_blocks(config: AuditConfig) -> Iterator[dict[str, Any]]:
    """Columns: `state` as text, `h`, `h_star` (NaN if unknown), and `s0`, `s1`, ... of a tuple."""
    for survey in surveys(config):
        domain = survey.domain
        for states, ranks in survey.sample.blocks():
            block = {
                "state": [domain.write(state) for state in states.tolist()],
                "h": survey.estimator.estimate_all(states),
                "h_star": survey.sample.h_star(ranks),
            }
            if len(config.goals) > 1:
                block["goal"] = [domain.write_goal(survey.goal)] * len(states)
            if len({each.layout for each, _ in config.goals}) == 1 and domain.layout:
                block |= {f"s{at}": column for at, column in enumerate(domain.unpack_all(states).T)}
            yield block


def check_target(config: AuditConfig) -> None:
    path = config.export
    assert path
    if path.suffix.lower() not in (".csv", ".parquet"):
        raise InputError(f"export={path} should end in .csv or .parquet")
    inputs = [
        config.instance_set.options.get("path"),
        *(part.options.get("path") for part in config.heuristic.all_parts()),
    ]
    if any(
        isinstance(each, str) and Path(each).expanduser().resolve() == path.resolve()
        for each in inputs
    ):
        raise InputError(f"export={path} would overwrite an input")


def export(config: AuditConfig) -> None:
    path = config.export
    assert path
    write = _write_parquet if path.suffix.lower() == ".parquet" else _write_csv
    with written_whole(path) as file:
        write(value_blocks(config), file)


def _write_csv(blocks: Iterator[dict[str, Any]], target: BinaryIO) -> None:
    with TextIOWrapper(target, encoding="utf-8", newline="") as file:
        writer, first = csv.writer(file, lineterminator="\n"), next(blocks)
        writer.writerow(first)
        for block in chain([first], blocks):
            writer.writerows(zip(*map(_cells, block.values()), strict=True))


def _cells(column: Any) -> list[Any]:
    if isinstance(column, np.ndarray) and column.dtype == np.int64:
        return list(column.tolist())
    values = column.tolist() if isinstance(column, np.ndarray) else column
    return [spreadsheet_cell(value) if value == value else "" for value in values]


def _write_parquet(blocks: Iterator[dict[str, Any]], target: BinaryIO) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    tables = map(pa.table, blocks)
    first = next(tables)
    with pq.ParquetWriter(target, first.schema, compression="zstd") as writer:
        for table in chain([first], tables):
            writer.write_table(table)
