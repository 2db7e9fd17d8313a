"""The columns that say which cell a row belongs to, and what it ran on."""

import platform
import sys
from functools import cache
from typing import Any

import harness
from harness.results.rows import (
    FORMAT_VERSION,
)
from harness.run.cells import Cell, as_json

_LIBRARIES = ("numba", "numpy", "pyarrow", "hydra")


def constants_of(cell: Cell) -> dict[str, Any]:
    """The columns that are the same in all of a cell's rows."""
    heuristic = cell.heuristic
    return {
        "algo": cell.algorithm.label,
        "heuristic": heuristic and heuristic.label,
        "depth_bound": cell.depth_bound,
        "instances": cell.instance_set.kind,
        **{
            f"{group}_settings": cell.changed_settings(group)
            for group in ("algo", "heuristic", "instances")
        },
        "cell": cell.key,
        "heuristic_version": heuristic.stored_version() if heuristic else "",
        "instances_version": cell.loaded.version,
        "source_version": cell.source_version,
        "config": as_json(cell.resolved_config()),
        "provenance": _provenance(),
        "format_version": FORMAT_VERSION,
    }


@cache
def _provenance() -> str:
    libraries = {name: sys.modules[name].__version__ for name in _LIBRARIES if name in sys.modules}
    system = {"python": platform.python_version(), "system": f"{sys.platform} {platform.machine()}"}
    return as_json({"search-harness": harness.__version__, **libraries, **system})
