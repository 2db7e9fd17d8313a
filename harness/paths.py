"""Where files are. A user's paths start from the folder in which the command began."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

PACKAGE = Path(__file__).parent
_start_folders: list[str] = []


@contextmanager
def start_folder_fixed() -> Iterator[None]:
    """Surround a command, or a call of the API. At the end it returns to the current folder."""
    folder = os.getcwd()  # noqa: PTH109 (making a Path would take much of a short search's time)
    _start_folders.append(folder)
    try:
        yield
    finally:
        _start_folders.remove(folder)
        os.chdir(folder)


def shipped(folder: str) -> Path:
    """`conf`, `experiments` or `examples`: in the package in a wheel, beside it in a checkout."""
    return PACKAGE / folder if (PACKAGE / folder).is_dir() else PACKAGE.parent / folder


def located(path: str | os.PathLike[str]) -> Path:
    """A path that the user gave, for use now. It stays as typed unless the folder has changed.

    Where there is no folder `examples`, a path such as `examples/astar.py` is the shipped file.
    A path that is kept while the user's code runs must be made absolute.
    """
    typed = Path(os.path.expanduser(path))  # noqa: PTH111 (Path's method raises on `~name`)
    has_moved = _start_folders and Path(_start_folders[-1]) != Path.cwd()
    start = Path(_start_folders[-1]) if has_moved else Path()
    if typed.parts[:1] == ("examples",) and typed.name != "examples":
        example = shipped("examples").parent / typed
        if not (start / "examples").exists() and example.exists():
            return example
    return start / typed
