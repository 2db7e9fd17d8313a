"""Runs the cells of a grid, after checking all of them."""

import logging
from collections.abc import Iterable, Mapping
from typing import Any

from harness.declarations.algorithm import algorithm_from
from harness.errors import InputError, NotApplicableError
from harness.progress import progress
from harness.results.store import Store
from harness.run.cells import Cell, Inputs, as_json
from harness.run.execution import CellResult, run_cell

log = logging.getLogger(__name__)


def plan_cells(configs: Iterable[Mapping[str, Any]], is_sweep: bool) -> list[Cell]:
    """The cells, without repeats. A sweep skips those that make no sense."""
    inputs, skipped = Inputs(), []
    cells: dict[str, Cell] = {}
    for config in configs:
        try:
            cell = Cell(config, inputs)
        except NotApplicableError as error:
            if not is_sweep:
                raise
            skipped.append(f"skipped {_name(config)}: {error}")
            continue
        picking = [cell.instance_set.options.get(key) for key in ("only", "count")]
        sharing = [cell.settings[key] for key in ("shards", "shard", "results_dir", "workers")]
        cells.setdefault(as_json([cell.key, picking, sharing, cell.asked_limits]), cell)
    for line in skipped:
        log.warning("%s", line)
    if not cells:
        raise InputError("no cell of this sweep can be run")
    compares_workers = len({cell.settings["workers"] for cell in cells.values()}) > 1
    for cell in cells.values():
        cell.compares_workers = compares_workers
    for folder in {cell.results_dir for cell in cells.values()}:
        Store(folder)  # refuses a newer format
    return list(cells.values())


def run_cells(cells: list[Cell], is_sweep: bool) -> list[CellResult]:
    results = []
    with progress("sweep", len(cells), " cells", is_wanted=len(cells) > 1) as bar:
        for cell in cells:
            try:
                results.append(run_cell(cell))
            except NotApplicableError as error:  # found only by building a table, or exploring
                if not is_sweep:
                    raise
                log.warning("skipped %s: %s", _name(cell.given), error)
            bar.update()
    return results


def _name(config: Mapping[str, Any]) -> str:
    kinds = {group: config[group]["kind"] for group in ("algo", "heuristic", "instances")}
    if kinds["heuristic"] == "auto" or not algorithm_from(config["algo"]).is_informed:
        del kinds["heuristic"]
    return " ".join(f"{group}={kind}" for group, kind in kinds.items())
