"""The limits of one submission."""

from collections.abc import Mapping
from math import inf
from typing import Any

from harness.config.validation import checked
from harness.engine.limits import Limits
from harness.machine import MB, usable_memory


def limits_of_each(given: Mapping[str, Any], default_seconds: float, workers: int) -> Limits:
    """From a config's `limits`. By default the workers share the memory equally."""
    seconds, megabytes = (checked(f"limits.{key}", given[key]) for key in ("seconds", "memory_mb"))
    return Limits(
        {"auto": default_seconds, None: inf}.get(seconds, seconds),
        memory=megabytes * MB if megabytes else usable_memory() / workers,
    )
