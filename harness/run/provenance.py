"""The columns that say which cell a row belongs to, and what it ran on."""

import platform
import re
import sys
import time
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from llvmlite.binding import get_host_cpu_name

import harness
from harness.cache import digest
from harness.results.rows import FORMAT_VERSION
from harness.run.cells import Cell, as_json
from harness.run.identity import identity_of
from harness.system import SYSTEM_NAME

_LIBRARIES = ("numba", "numpy", "pyarrow", "hydra")


def constants_of(cell: Cell) -> dict[str, Any]:
    """The columns that are the same in all the rows of a run that starts now."""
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
        **data_columns(cell, {}),
        "instances_version": cell.loaded.version,
        "source_version": cell.source_version,
        "config": as_json(cell.resolved_config()),
        "provenance": _provenance(),
        "format_version": FORMAT_VERSION,
        **identity_of(cell)._asdict(),
        "compares_workers": cell.compares_workers,
        "is_study": False,
        "run_started": time.time(),
    }


def data_columns(cell: Cell, data: Mapping[str, str]) -> dict[str, str]:
    """The columns that change during a run, if the user's code reads a file on its first use."""
    columns = {"data": as_json(dict(sorted(data.items())))}
    for group, declaration in (("algo", cell.algorithm), ("heuristic", cell.heuristic)):
        version = declaration.version if declaration else ""
        if data and declaration and declaration.is_users_code:
            version += f"-{digest(columns['data'])}"
        columns[f"{group}_version"] = version
    return columns


@cache
def cpu_name() -> str:
    """The processor's model. Where the system does not give one, it is the processor's family."""
    with suppress(OSError):
        if model := re.search(r"model name\s*: (.+)", Path("/proc/cpuinfo").read_text("utf-8")):
            return " ".join(model[1].split())
    return f"{platform.machine()} {get_host_cpu_name()}"


@cache
def _provenance() -> str:
    libraries = {name: sys.modules[name].__version__ for name in _LIBRARIES if name in sys.modules}
    system = {"python": platform.python_version(), "system": f"{SYSTEM_NAME} {platform.machine()}"}
    return as_json({"search-harness": harness.__version__, **libraries, **system})
