"""A user's paths start from the folder where the command began, even if their code leaves it."""

import os
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path

_start_folders: list[Path] = []


@contextmanager
def start_folder_fixed() -> Iterator[None]:
    """Surround a command, or a call of the API. At the end it returns to the current folder."""
    folder = Path.cwd()
    _start_folders.append(folder)
    try:
        with chdir(folder):
            yield
    finally:
        _start_folders.remove(folder)


def located(path: str | os.PathLike[str]) -> Path:
    """A path that the user gave, for use now. It stays as typed unless the folder has changed.

    A path that is kept while the user's code runs must be made absolute.
    """
    typed = Path(os.path.expanduser(path))  # noqa: PTH111 (Path's method raises on `~name`)
    has_moved = _start_folders and _start_folders[-1] != Path.cwd()
    return _start_folders[-1] / typed if has_moved else typed
