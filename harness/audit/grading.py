"""Audits each submitted file in a process of its own, which may loop, exit or crash.

This guards against mistakes. It is no sandbox: a submission runs with the grader's rights.
"""

import logging
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from math import inf
from time import perf_counter

import psutil

from harness.audit.auditor import audit, blank_audit
from harness.audit.config import AuditConfig
from harness.audit.findings import Audit, Example
from harness.errors import InputError
from harness.progress import progress
from harness.run.cells import Inputs

DEFAULT_SECONDS = 60
_POLL_SECONDS = 0.05
_READY = b"."


def grade(configs: Sequence[AuditConfig]) -> list[Audit]:
    workers = min(configs[0].workers, len(configs))
    with progress("grading", len(configs), " files") as bar, ThreadPoolExecutor(workers) as pool:
        _compile_ahead(configs[0])
        audits = []
        for result in pool.map(lambda config: _in_own_process(config, workers), configs):
            audits.append(result)
            bar.update()
        return audits


def _compile_ahead(config: AuditConfig) -> None:
    """Audit a stand-in that breaks every rule, so that no submission's time goes on compiling."""
    heuristic = {
        "kind": "python",
        "function": lambda state, goal: hash(state) % 1000,
        "compile": False,
    }
    logger = logging.getLogger("harness.usercode.functions")
    logger.disabled = True
    try:
        audit(
            AuditConfig(
                {
                    **config.given,
                    "heuristic": heuristic,
                    "limits": config.limits | {"seconds": None},
                },
                Inputs(),
            )
        )
    finally:
        logger.disabled = False


def _in_own_process(config: AuditConfig, sharing: int) -> Audit:
    seconds = {"auto": DEFAULT_SECONDS, None: inf}.get(
        config.limits["seconds"], config.limits["seconds"]
    )
    memory = config.budget.memory / (1 if config.limits["memory_mb"] else sharing)
    command = [sys.executable, "-m", __name__]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
    ) as child:
        assert child.stdin and child.stdout
        pickle.dump({**config.given, "workers": 1}, child.stdin)
        child.stdin.flush()
        child.stdout.read(len(_READY))
        with ThreadPoolExecutor(1) as reader:
            answer = reader.submit(pickle.load, child.stdout)
            limit = _wait(child, answer.done, seconds, memory)
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(child.pid, signal.SIGKILL)
    if not answer.exception():
        result: Audit = answer.result()
        return result
    if limit:
        return replace(blank_audit(config), status=limit[0], message=limit[1])
    return replace(
        blank_audit(config),
        status="error",
        message=f"its process exited with status {child.returncode}",
    )


def _wait(
    child: "subprocess.Popen[bytes]", is_answered: Callable[[], bool], seconds: float, memory: float
) -> tuple[str, str] | None:
    """Wait for an answer or an exit. Returns the status and message of a limit that came first."""
    deadline = perf_counter() + seconds
    with suppress(psutil.Error):
        process = psutil.Process(child.pid)
        idle = process.memory_info().rss
        while not is_answered() and child.poll() is None:
            if perf_counter() > deadline:
                return "time_limit", f"it ran for over {seconds:g} s (limits.seconds)"
            if process.memory_info().rss - idle > memory:
                return "memory_limit", f"it took over {memory / 2**20:,.0f} MB (limits.memory_mb)"
            time.sleep(_POLL_SECONDS)
    with suppress(subprocess.TimeoutExpired):  # so that the status is the process's own
        child.wait(1)
    return None


def _serve() -> None:
    """The other side: read a config, and write its audit."""
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    config = AuditConfig(pickle.load(requests), Inputs())
    # The pipe closes if the grader is killed, and a submission that loops must not outlive it.
    threading.Thread(target=lambda: (requests.read(), os._exit(1)), daemon=True).start()
    answers.write(_READY)
    answers.flush()
    try:
        result = audit(config)
    except InputError as error:
        result = replace(blank_audit(config), status="error", message=str(error))
    examples = {
        key: _portable(value) for key, value in vars(result).items() if isinstance(value, Example)
    }
    pickle.dump(replace(result, **examples), answers)  # type: ignore[arg-type]
    answers.flush()
    os._exit(0)


def _portable(example: Example) -> Example:
    """Without its state, which may be of a class that only this process has."""
    return replace(
        example, state=None, successor=example.successor and _portable(example.successor)
    )


if __name__ == "__main__":
    _serve()
