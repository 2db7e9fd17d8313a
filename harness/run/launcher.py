"""Hands a sweep's cells to one of Hydra's launchers, such as submitit's for Slurm."""

import logging
import time
import uuid
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from hydra._internal.callbacks import Callbacks
from hydra.core.plugins import Plugins
from hydra.types import HydraContext
from omegaconf import DictConfig

from harness.config.composition import Composer
from harness.errors import InputError, NotApplicableError
from harness.results.rows import Row
from harness.run.cells import Cell, Inputs
from harness.run.execution import CellResult, run_cell
from harness.run.provenance import constants_of

log = logging.getLogger(__name__)


def launch(composer: Composer, cells: Sequence[Cell]) -> list[CellResult]:
    """Run each cell as a job, and wait for all of them. The jobs store their own rows."""
    config = composer.root()
    run_name = f"{time.strftime('%Y-%m-%d-%H%M%S')}-{uuid.uuid4().hex[:4]}"
    logs = cells[0].results_dir.resolve() / "jobs" / run_name
    config.hydra.sweep.dir = str(logs).replace("${", r"\${")
    config.hydra.overrides.task = []
    job = partial(_job, [cell.given for cell in cells])
    context = HydraContext(config_loader=composer.loader, callbacks=Callbacks(config))
    logging.getLogger("hydra_plugins").setLevel(logging.WARNING)
    log.info("submitting %d jobs; their logs go to %s", len(cells), logs)
    try:
        launcher = Plugins.instance().instantiate_launcher(
            hydra_context=context, task_function=job, config=config
        )
        overrides = [
            [f"+_job={number}", f"hydra.sweep.dir='{logs}'"] for number in range(len(cells))
        ]
        returns = [each.return_value for each in launcher.launch(overrides, initial_job_idx=0)]
    except InputError:
        raise
    except Exception as error:  # each launcher has errors of its own
        cause = (str(error).strip().splitlines() or [type(error).__name__])[0]
        raise InputError(
            f"a job failed: {cause.rstrip(':.')}. See {logs}. Finished rows are stored, "
            "and the same command will run the rest"
        ) from None
    done = zip(cells, returns, strict=True)
    return [CellResult(cell, constants_of(cell), *returned) for cell, returned in done if returned]


def _job(configs: Sequence[Mapping[str, Any]], job: DictConfig) -> tuple[list[Row], int] | None:
    try:
        result = run_cell(Cell(configs[job["_job"]], Inputs()))
    except NotApplicableError as error:
        log.warning("skipped: %s", error)
        return None
    return result.rows, result.reused
