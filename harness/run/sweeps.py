"""Runs the cells of a grid, after checking all of them."""

import logging
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from harness.config.usage import Usage, refuse_unused
from harness.declarations.algorithm import algorithm_from
from harness.declarations.heuristic import as_settings
from harness.errors import InputError, NotApplicableError
from harness.progress import progress
from harness.results.store import Store
from harness.run.cells import Cell, Inputs, as_json, is_plain
from harness.run.execution import CellResult, run_cell

log = logging.getLogger(__name__)


def plan_cells(configs: Iterable[Mapping[str, Any]], is_sweep: bool) -> list[Cell]:
    """The cells, without repeats. A sweep skips those that make no sense."""
    inputs, skipped, usages = Inputs(), [], []
    cells: dict[str, Cell] = {}
    for config in configs:
        try:
            cell = Cell(config, inputs)
        except NotApplicableError as error:
            if not is_sweep:
                raise
            skipped.append(f"skipped {_name(config)}: {error}")
            usages.append(Usage.of_skipped(config))
            continue
        usages.append(cell.usage)
        picking = [cell.instance_set.options.get(key) for key in ("only", "count")]
        sharing = [cell.settings[key] for key in ("shards", "shard", "results_dir", "workers")]
        # Two graphs or problems that are given as objects may print alike.
        objects = [id(each) for each in cell.instance_set.options.values() if not is_plain(each)]
        cells.setdefault(as_json([cell.key, picking, sharing, cell.asked_limits, objects]), cell)
    refuse_unused(usages)
    for line in skipped:
        log.warning("%s", line)
    if not cells:
        raise InputError("no cell of this sweep can be run")
    pairs = {(cell.key, cell.settings["workers"]) for cell in cells.values()}
    workers = Counter(key for key, _ in pairs)
    for cell in cells.values():
        cell.compares_workers = workers[cell.key] > 1
    for folder in {cell.results_dir for cell in cells.values()}:
        Store(folder)  # refuses a newer format
    return list(cells.values())


def run_cells(
    cells: list[Cell], is_sweep: bool, run: Callable[[Cell], CellResult] = run_cell
) -> list[CellResult]:
    results = []
    with progress("sweep", len(cells), " cells", is_wanted=len(cells) > 1) as bar:
        for cell in cells:
            try:
                results.append(run(cell))
            except NotApplicableError as error:  # found only by building a table, or exploring
                if not is_sweep:
                    raise
                log.warning("skipped %s: %s", _name(cell.given), error)
            bar.update()
    return results


def _name(config: Mapping[str, Any]) -> str:
    kinds = {
        group: as_settings(config[group])["kind"] for group in ("algo", "heuristic", "instances")
    }
    if kinds["heuristic"] == "auto" or not algorithm_from(config["algo"]).is_informed:
        del kinds["heuristic"]
    return " ".join(f"{group}={kind}" for group, kind in kinds.items())
