"""Each state with h and h*, as training data."""

import csv
import logging
from collections.abc import Iterator
from io import TextIOWrapper
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from harness import cache
from harness.algorithms.idastar import IdaStar
from harness.atomic import written_whole
from harness.audit.config import AuditConfig
from harness.audit.sample import Sample
from harness.audit.sampling import choose_sample, paths, starts_from_the_goal, strong_estimator
from harness.audit.survey import Survey, surveys
from harness.compiler import Array
from harness.declarations.heuristic import heuristic_from
from harness.domains.tiles.domain import TileDomain
from harness.engine.limits import Guard, Limits
from harness.errors import InputError
from harness.formats.output import spreadsheet_cell
from harness.progress import progress
from harness.usercode.opened import file_digest

log = logging.getLogger(__name__)

_MOST_CELLS_ALWAYS_SOLVED = 16
_EXPANSIONS_PER_START = 5_000_000  # on other puzzles


def value_blocks(config: AuditConfig, guard: Guard | None = None) -> Iterator[dict[str, Any]]:
    """Columns: `state` as text, `h`, `h_star` (NaN if unknown), and `s0`, `s1`, ... of a tuple."""
    config.validate()
    for survey in surveys(config, guard or Guard(Limits())):
        domain = survey.domain
        for states, h_star in _states_with_h_star(survey):
            survey.guard.check()
            block = {
                "state": [domain.write(state) for state in states.tolist()],
                "h": survey.estimator.estimate_all(states),
                "h_star": h_star,
            }
            if len(config.goals) > 1:
                block["goal"] = [domain.write_goal(survey.goal)] * len(states)
            if len({each.layout for each, _ in config.goals}) == 1 and domain.layout:
                block |= {f"s{at}": column for at, column in enumerate(domain.unpack_all(states).T)}
            yield block


def _states_with_h_star(survey: Survey) -> Iterator[tuple[Array, Array]]:
    """In a sample of a puzzle, the instances' own starts come first, in their order."""
    if whole := survey.whole_space():
        yield from ((states, whole.h_star(ranks)) for states, ranks in whole.blocks())
        return
    starts = [each.start for each in survey.instances if not each.unsolvable_reason]
    starts = list(dict.fromkeys(starts)) if starts_from_the_goal(survey) else []
    lone = [np.array([start]) for start in starts]
    sample = choose_sample(survey, survey.config.samples, known=lone, optimal=_solved(survey, lone))
    places = _places_in(sample, lone)
    if unsolved := np.isnan(sample.h_star(places)).sum():
        log.warning("%d of the %d instances are too hard: they have no h_star", unsolved, len(lone))
    if len(places):
        yield sample.original(places[:, None]), sample.h_star(places)
    for states, ranks in sample.blocks():
        if (is_other := ~np.isin(ranks, places)).any():
            yield states[is_other], sample.h_star(ranks[is_other])


def _places_in(sample: Sample, lone: list[Array]) -> Array:
    assert sample.originals is not None
    places = {state.tobytes(): place for place, state in enumerate(sample.originals)}
    return np.array([places[state.tobytes()] for state in lone], np.int64)


def _solved(survey: Survey, lone: list[Array]) -> list[Array]:
    """Cheapest paths from the states. With pattern databases, any 15-puzzle can be solved."""
    domain, goal = survey.domain, survey.goal
    guide, expansions = strong_estimator(survey) if lone else None, _EXPANSIONS_PER_START
    if guide is None:
        return []
    is_tiles = isinstance(domain, TileDomain) and domain.shape.unit_costs
    if is_tiles and len(domain.unpack(goal[0])) <= _MOST_CELLS_ALWAYS_SOLVED:
        guide = heuristic_from("pdb", domain, goal, {}).build(domain, goal, survey.config.budget)
        expansions = Limits().expansions
    starts = [tuple(states[0].tolist()) for states in lone]
    found = []
    with progress("solving", len(starts), " instances") as bar:
        for path in paths(survey, IdaStar(), guide, starts, expansions):
            found.append(path)
            bar.update()
    return found


def check_target(config: AuditConfig) -> None:
    """A file may be replaced only if it is an earlier export, unchanged, and no input."""
    path = config.export
    assert path
    if path.suffix.lower() not in (".csv", ".parquet"):
        raise InputError(f"export={path} should end in .csv or .parquet")
    if not path.exists():
        return
    if any(file.exists() and file.samefile(path) for file in config.input_files()):
        raise InputError(f"export={path} would overwrite an input")
    if not path.is_file() or cache.load("answers", _receipt(path)) is None:
        raise InputError(
            f"export={path} would overwrite an edited file, or one that is not an export: "
            "delete it, or choose another name"
        )


def export(config: AuditConfig, guard: Guard) -> None:
    path = config.export
    assert path
    check_target(config)  # The user's code has run by now, so the data that it reads is known.
    write = _write_parquet if path.suffix.lower() == ".parquet" else _write_csv
    with written_whole(path) as file:
        write(value_blocks(config, guard), file)
    cache.save("answers", _receipt(path), b"")


def _receipt(path: Path) -> str:
    """The name under which the cache remembers that a file with this content was exported."""
    return f"export-{cache.digest(file_digest(path))}"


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
