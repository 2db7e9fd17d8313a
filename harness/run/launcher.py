"""Hands a sweep's cells to one of Hydra's launchers, such as submitit's for Slurm."""

import logging
import os
import pickle
import signal
import sys
import time
import uuid
from collections.abc import Mapping, Sequence
from contextlib import chdir
from copy import deepcopy
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from hydra._internal.callbacks import Callbacks
from hydra.core.config_loader import ConfigLoader
from hydra.core.override_parser.types import Quote, QuotedString
from hydra.core.plugins import Plugins
from hydra.types import HydraContext
from omegaconf import DictConfig, OmegaConf

from harness.atomic import written_whole
from harness.errors import InputError, NotApplicableError
from harness.paths import located, start_folder_fixed
from harness.results.recorder import save_all
from harness.run.cells import Cell, Inputs
from harness.run.execution import CellResult, run_cell
from harness.signals import exit_on_signals

log = logging.getLogger(__name__)

MOST_JOBS = 1000  # By default, Slurm refuses an array of more than 1,001.
_JOB_NAME = "search-harness"
_MEMORY_GB = 8
_MEMORY_SETTINGS = ("mem_gb", "mem_per_cpu", "mem_per_gpu")
_MEMORY_FLAGS = ("mem", "mem_per_cpu", "mem_per_gpu")


def launch(root: DictConfig, loader: ConfigLoader, cells: Sequence[Cell]) -> list[CellResult]:
    """Run the cells as jobs, and wait for all of them. The jobs store their own rows."""
    run_name = f"{time.strftime('%Y-%m-%d-%H%M%S')}-{uuid.uuid4().hex[:4]}"
    logs = cells[0].results_dir / "jobs" / run_name
    if "${" in str(logs):  # Hydra would resolve it, even if it were escaped.
        raise InputError("a launcher cannot use a results_dir with ${ in its path")
    config = _for_jobs(root, logs)
    job = _Job(
        configs=logs / "cells.pickle",
        jobs=min(len(cells), MOST_JOBS),
        folder=located(".").absolute(),
        submitted=time.time(),
    )
    logs.mkdir(parents=True)
    with written_whole(job.configs) as file:
        pickle.dump([(cell.given, cell.compares_workers) for cell in cells], file)
    folder = QuotedString(str(logs), Quote.single).with_quotes()
    chosen = list(root.hydra.overrides.task)
    overrides = [[*chosen, f"+_job={at}", f"hydra.sweep.dir={folder}"] for at in range(job.jobs)]
    context = HydraContext(config_loader=loader, callbacks=Callbacks(config))
    logging.getLogger("hydra_plugins").setLevel(logging.WARNING)
    log.info("submitting %d job%s; the logs go to %s", job.jobs, "s" * (job.jobs > 1), logs)
    try:
        with chdir(job.folder):
            launcher = Plugins.instance().instantiate_launcher(
                hydra_context=context, task_function=job, config=config
            )
            returns = [each.return_value for each in launcher.launch(overrides, initial_job_idx=0)]
    except InputError:
        raise
    except Exception as error:  # Each launcher has errors of its own.
        cause = (str(error).strip().splitlines() or [type(error).__name__])[0]
        if type(error).__name__ == "UncompletedJobError":
            cause = "it was killed, or reached hydra.launcher.timeout_min too often"
        is_reused = all(
            each.settings["reuse"] is True or not each.runs_users_code for each in cells
        )
        raise InputError(
            f"a job failed: {cause.rstrip(':.')}. See {logs}. Finished rows are stored, "
            f"and the same command{'' if is_reused else ' with reuse=true'} will run the rest"
        ) from None
    results = {at: result for returned in returns for at, result in returned.items()}
    for at in sorted(results):
        if isinstance(reason := results[at], str):
            log.warning("skipped: %s", reason)
    done = ((at, result) for at, result in sorted(results.items()) if not isinstance(result, str))
    return [replace(result, cell=cells[at]) for at, result in done]


def _for_jobs(root: DictConfig, logs: Path) -> DictConfig:
    """Hydra's config, with a folder and a name for the jobs, and one request for memory."""
    config = deepcopy(root)
    config.hydra.sweep.dir = str(logs)
    config.hydra.overrides.task = []
    if config.hydra.job.name == "UNKNOWN_NAME":
        config.hydra.job.name = _JOB_NAME
    launcher = config.hydra.launcher
    if all(key in launcher for key in _MEMORY_SETTINGS):
        flags = OmegaConf.select(launcher, "additional_parameters") or {}
        asked = [key for key in _MEMORY_SETTINGS if launcher[key] is not None]
        asked += [key for key in flags if key.replace("-", "_") in _MEMORY_FLAGS]
        if len(asked) > 1:
            raise InputError(f"Slurm takes one request for memory, not {' and '.join(asked)}")
        if not asked:
            launcher.mem_gb = _MEMORY_GB
    return config


@dataclass
class _Job:
    """Job i runs the cells i, i + jobs, and so on. It is sent to each node, so it is kept small."""

    configs: Path
    jobs: int
    folder: Path  # where the command began
    submitted: float

    def __call__(self, config: DictConfig) -> dict[int, CellResult | str]:
        """Each cell's result by its number, or why it was skipped."""
        if os.environ.get("SUBMITIT_EXECUTOR"):
            _requeue_on_signal()
        configs = pickle.loads(self.configs.read_bytes())
        numbers, inputs = range(config["_job"], len(configs), self.jobs), Inputs()
        with chdir(self.folder), start_folder_fixed():
            return {at: self._run(inputs, *configs[at]) for at in numbers}

    def _run(
        self, inputs: Inputs, config: Mapping[str, Any], compares_workers: bool
    ) -> CellResult | str:
        try:
            cell = Cell(config, inputs)
            cell.compares_workers, cell.resumes_from = compares_workers, self.submitted
            # A cell holds compiled code, so the parent puts its own in its place.
            return replace(run_cell(cell), cell=None)  # type: ignore[arg-type]
        except NotApplicableError as error:
            return str(error)


def _requeue_on_signal() -> None:
    """Before a timeout or a preemption, store the finished rows and let submitit requeue the job.

    Its handler would otherwise wait for compiled code, or raise SystemExit inside a user's code.
    """
    from submitit import JobEnvironment

    warning = signal.Signals[f"SIG{JobEnvironment.USR_SIG}"]
    requeue = signal.getsignal(warning)
    assert callable(requeue)

    def last_act(number: int) -> int:
        save_all()
        try:
            requeue(number, None)
        except SystemExit as stop:
            return int(stop.code or 0)
        except Exception as error:  # It has timed out too often.
            print(error, file=sys.stderr, flush=True)
        return 1

    exit_on_signals([warning], last_act)
