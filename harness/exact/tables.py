"""Large tables, built once and then memory-mapped from the cache."""

import logging
import mmap
import threading
import uuid
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from weakref import WeakValueDictionary

import numpy as np

from harness.cache import cache_folder

log = logging.getLogger(__name__)

_CHECKSUM_BYTES = 4
_lock = threading.RLock()
_in_use: WeakValueDictionary[Path, np.ndarray] = WeakValueDictionary()


def cached_table(name: str, length: int, item: type, build: Callable[[], np.ndarray]) -> np.ndarray:
    """The table of that name, which must cover all that its contents depend on."""
    path = cache_folder() / "tables" / f"{name}.table"
    with _lock:
        table = _in_use.get(path)
        if table is None:
            table = _load(path, length, item)
        if table is None:
            table = build()
            _save(path, table)
        _in_use[path] = table
        return table


def _checksum(path: Path, table: np.ndarray) -> bytes:
    return zlib.crc32(table.data, zlib.crc32(path.name.encode())).to_bytes(_CHECKSUM_BYTES)


def _load(path: Path, length: int, item: type) -> np.ndarray | None:
    try:
        with path.open("rb") as file:
            mapped = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        with suppress(AttributeError, OSError):  # only some systems have huge pages
            mapped.madvise(mmap.MADV_HUGEPAGE)
        table: np.ndarray = np.frombuffer(mapped, item, length)
        if mapped[table.nbytes :] == _checksum(path, table):
            return table
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, ValueError):
        pass
    log.warning("%s is damaged: building it again", path)
    return None


def _save(path: Path, table: np.ndarray) -> None:
    unfinished = path.with_suffix(f".{uuid.uuid4().hex}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with unfinished.open("wb") as file:
            file.write(table.data)
            file.write(_checksum(path, table))
        unfinished.replace(path)
    except OSError as error:
        log.warning("could not keep %s for later runs: %s", path, error.strerror)
        with suppress(OSError):
            unfinished.unlink()
