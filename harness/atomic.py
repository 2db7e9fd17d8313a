"""Writes a file so that readers see all of it or none of it."""

import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from harness.system import replace_file


@contextmanager
def written_whole(path: Path, durably: bool = False) -> Iterator[BinaryIO]:
    """A file that takes this name once it is complete. A durable one also outlasts a power cut."""
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        with unfinished.open("wb") as file:
            yield file
            if durably:
                file.flush()
                os.fsync(file.fileno())
        replace_file(unfinished, path)
    except OSError as error:
        if error.filename == str(unfinished):  # A message should name the file that was asked for.
            error.filename = str(path)
        raise
    finally:
        unfinished.unlink(missing_ok=True)
