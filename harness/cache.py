"""The user's cache folder, which holds machine code and tables. It is always safe to delete.

Each file ends with a checksum. A section that outgrows its size loses the files that have gone
unused for longest, so what older versions left behind does not pile up.
"""

import hashlib
import logging
import mmap
import os
import re
import zlib
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from harness.atomic import written_whole
from harness.errors import InputError
from harness.paths import located
from harness.system import prefer_huge_pages

log = logging.getLogger(__name__)

MOST_BYTES = {"code": 300 << 20, "tables": 4 << 30, "answers": 100 << 20}
"""The size of each section."""

_CHECKSUM_BYTES = 4
# A name ends in a digest. Other files are left alone, in case the folder is shared with the user's.
_OUR_NAMES = re.compile(r".*[-_][0-9a-f]{16}(\.table|-\d+\.py\d+(\.\d+)?\.nb[ci])?")


def cache_folder() -> Path:
    chosen = os.environ.get("HARNESS_CACHE_DIR")
    return located(chosen).absolute() if chosen else user_cache_path("search-harness")


def digest(*contents: object) -> str:
    """A short name for the contents. Bytes count as they are, and other values by their `repr`."""
    hasher = hashlib.sha256()
    for content in contents:
        data = content if isinstance(content, bytes | memoryview) else repr(content).encode()
        hasher.update(b"%d:" % len(data))
        hasher.update(data)
    return hasher.hexdigest()[:16]


def load(section: str, name: str) -> memoryview | None:
    """A file's content, mapped into memory, or None if the file is missing or damaged."""
    path = cache_folder() / section / name
    try:
        with path.open("rb") as file:
            mapped = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        prefer_huge_pages(mapped)
        content = memoryview(mapped)[:-_CHECKSUM_BYTES]
        if mapped[-_CHECKSUM_BYTES:] == _checksum(name, content):
            with suppress(OSError):
                os.utime(path)  # this marks the file as used
            return content
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, ValueError):
        pass
    log.warning("%s is damaged: building it again", path)
    return None


def save(section: str, name: str, content: bytes | memoryview) -> None:
    """Keep the content under a name that covers all that it depends on."""
    folder = cache_folder() / section
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(
            f"cannot use the cache folder {folder} ({error.strerror}): set HARNESS_CACHE_DIR"
        ) from None
    try:
        with written_whole(folder / name) as file:
            file.write(content)
            file.write(_checksum(name, content))
        _prune(section)
    except OSError as error:
        if not (folder / name).exists():  # Windows cannot replace one that another process uses.
            log.warning("could not keep files in %s for later runs: %s", folder, error.strerror)


def files_in(section: str) -> list[Path]:
    files = (cache_folder() / section).rglob("*")
    return [path for path in files if _OUR_NAMES.fullmatch(path.name)]


def _checksum(name: str, content: bytes | memoryview) -> bytes:
    return zlib.crc32(content, zlib.crc32(name.encode())).to_bytes(_CHECKSUM_BYTES)


def _prune(section: str) -> None:
    """Delete the least recently used files until the rest fit. The newest always stays."""
    files = []
    for path in files_in(section):
        with suppress(OSError):  # Another process may be pruning too.
            files.append((path.stat().st_mtime, path.stat().st_size, path))
    excess = sum(size for _, size, _ in files) - MOST_BYTES[section]
    for _, size, path in sorted(files)[:-1]:
        if excess <= 0:
            return
        with suppress(OSError):
            path.unlink()
        excess -= size
