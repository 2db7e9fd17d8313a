"""The settings that only a trace has."""

import logging
from collections.abc import Mapping
from typing import Any, NamedTuple

from harness.config.checks import flag, whole
from harness.config.options import command_defaults
from harness.config.validation import check_keys

log = logging.getLogger("harness")
USUAL_STEPS, MAP_STEPS = 100, 3000  # what `auto` means, and what it means for a grid's page
MOST_STEPS = 1000  # Every step lists OPEN and CLOSED, so a trace grows with their square.


class TraceOptions(NamedTuple):
    steps: int | None  # None is `auto`.
    rejected: bool

    @staticmethod
    def of(config: Mapping[str, Any]) -> "TraceOptions":
        given = config.get("steps")
        steps = None if given == "auto" else whole(1, MOST_STEPS)("steps", given)
        return TraceOptions(steps, flag("rejected", config.get("rejected")))


def for_runner(config: Mapping[str, Any]) -> dict[str, Any]:
    """The same cell as the runner takes it, with no check that would need exact distances."""
    check_keys(config, command_defaults("trace"))
    if config["workers"] is not None:
        log.warning("workers has no effect: a trace runs one search on one thread")
    shared = {key: value for key, value in config.items() if key not in TraceOptions._fields}
    return shared | {"check": "path"}
