"""The limits of one submission, and of loading it."""

from collections.abc import Callable, Mapping
from math import inf
from typing import Any

from harness.audit.grading.processes import Stopped
from harness.config.validation import checked
from harness.engine.limits import Limits, OutOfTime
from harness.errors import InputError
from harness.machine import MB, usable_memory
from harness.usercode.watchdog import holding_to, loading_limits


def limits_of_each(given: Mapping[str, Any], default_seconds: float, workers: int) -> Limits:
    """From a config's `limits`. By default the workers share the memory equally."""
    seconds, megabytes = (checked(f"limits.{key}", given[key]) for key in ("seconds", "memory_mb"))
    return Limits(
        {"auto": default_seconds, None: inf}.get(seconds, seconds),
        memory=megabytes * MB if megabytes else usable_memory() / workers,
    )


def failure_to_load(load: Callable[[], object], limits: Limits) -> Stopped | None:
    """Load a submission, which may take a sixth of its time, and 5 seconds in any case."""
    held = loading_limits(limits.seconds / 6, limits.memory)
    try:
        with holding_to(held):
            load()
    except InputError as error:
        return Stopped("error", str(error))
    except OutOfTime:
        return Stopped("time_limit", f"it was still loading after {held.seconds:g} s")
    except MemoryError:
        return Stopped("memory_limit", "it ran out of memory while loading")
    return None
