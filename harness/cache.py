"""Where compiled code and tables are kept, and the digests that keep them from going stale."""

import hashlib
import os
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

PACKAGE = Path(__file__).parent
# These only draw results: editing them changes neither machine code nor rows.
_DRAWING = ("report", "trace")


def cache_folder() -> Path:
    """The user's cache folder. It is always safe to delete."""
    return Path(os.environ.get("HARNESS_CACHE_DIR") or user_cache_path("search-harness"))


def digest(*contents: object) -> str:
    """A short name for the contents: bytes and arrays as they are, the rest by `repr`."""
    hasher = hashlib.sha256()
    for content in contents:
        data = content if isinstance(content, bytes | memoryview) else repr(content).encode()
        hasher.update(b"%d:" % len(data))
        hasher.update(data)
    return hasher.hexdigest()[:16]


@cache
def source_digest() -> str:
    """A digest of all the package's files that can affect a result."""
    files = sorted(
        path
        for path in PACKAGE.rglob("*.*")
        if path.suffix in (".py", ".csv", ".yaml")
        and path.relative_to(PACKAGE).parts[0] not in (*_DRAWING, "conf", "experiments")
    )
    return digest(*(path.read_bytes() for path in files))
