"""How many cores and how much memory this process may use, under a cgroup or Slurm too."""

import os
from collections.abc import Iterator
from contextlib import suppress
from math import ceil
from pathlib import Path

import psutil

from harness.system import address_space_limit, allowed_cores

MB = 1 << 20
_CGROUPS = Path("/sys/fs/cgroup")
_OWN_CGROUPS = Path("/proc/self/cgroup")
_SHARE = 0.7
_IDLE_SIZE = 250 * MB
_RESERVED_PER_USED = 6  # searches reserve address space well ahead of what they use


def usable_cores() -> int:
    bounds = [allowed_cores(), *_environment("SLURM_CPUS_PER_TASK")]
    bounds += [ceil(quota / period) for quota, period in _cgroup_numbers("cpu.max")]
    return max(1, min(bounds))


def usable_memory() -> float:
    """The bytes that searches and tables may take together, with a margin left over."""
    bounds = [
        limit
        for name in ("memory.max", "memory.limit_in_bytes")
        for (limit,) in _cgroup_numbers(name)
    ]
    cpus = max(_environment("SLURM_CPUS_ON_NODE") or [usable_cores()])
    bounds += [size * MB for size in _environment("SLURM_MEM_PER_NODE")]
    bounds += [size * MB * cpus for size in _environment("SLURM_MEM_PER_CPU")]
    unreserved = address_space_limit() - psutil.Process().memory_info().vms
    spare = [psutil.virtual_memory().available, unreserved / _RESERVED_PER_USED]
    spare += [bound - _IDLE_SIZE for bound in bounds]
    return max(_SHARE * min(spare), 16 * MB)


def _environment(name: str) -> list[int]:
    value = os.environ.get(name, "")
    return [int(value)] if value.isdecimal() and int(value) else []


def _cgroup_numbers(name: str) -> Iterator[list[int]]:
    """The numbers in the file of that name, in each cgroup that holds this process."""
    with suppress(OSError):
        for line in _OWN_CGROUPS.read_text("utf-8").splitlines():
            _, controller, place = line.split(":", 2)
            own = Path(place.lstrip("/"))
            for group in (own, *own.parents):
                with suppress(OSError, ValueError):  # absent, or "max"
                    words = (_CGROUPS / controller / group / name).read_bytes().split()
                    yield [int(word) for word in words]
