"""Progress bars, on standard error, for work that turns out to be long."""

import logging
import sys
from typing import Any

from tqdm import tqdm


def progress(label: str, total: int | None, unit: str, is_wanted: bool = True) -> "tqdm[Any]":
    """A bar that appears after two seconds. It is silent unless the package logs its progress."""
    is_terminal = sys.stderr.isatty()
    return tqdm(
        desc=label,
        total=total,
        unit=unit,
        unit_scale=total is None or total >= 10_000,
        delay=2,
        miniters=0,
        mininterval=0.2 if is_terminal else 10,  # a log file keeps every update
        position=None if is_terminal else 0,
        leave=False,
        disable=not (is_wanted and logging.getLogger("harness").isEnabledFor(logging.INFO)),
    )
