"""Says which cell a run is of, whatever has been edited, and which version of that cell."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from harness.cache import digest
from harness.config.options import changed
from harness.declarations.base import Declaration
from harness.paths import located
from harness.run.cells import Cell, as_json
from harness.usercode.opened import data_read, file_digest

WORKING_FOLDER = "."  # Its entry in `data_of` says where the user's relative paths led.
_NOT_IDENTIFYING = ("only", "count")


class Identity(NamedTuple):
    """Runs with one `identity` are of one cell, and those with one `version` can be pooled."""

    identity: str
    version: str
    files: str  # JSON: for each option, where the files that its settings name are


def identity_of(cell: Cell) -> Identity:
    """Limits, checks, workers and the choice among the instances make no other cell."""
    settings: list[Any] = []
    files: dict[str, list[str]] = {}
    versions = [cell.source_version]
    for declaration, version in _versioned(cell):
        named: list[Path] = []
        chosen = changed(declaration.group, declaration.options)
        chosen = {key: value for key, value in chosen.items() if key not in _NOT_IDENTIFYING}
        settings += [declaration.kind, _located(chosen, cell.results_dir, named)]
        # A notebook's function has no file. Each time that it is defined, it is a new version.
        versions += [repr(value) for value in chosen.values() if callable(value)]
        versions.append(version or digest(*map(file_digest, named)))
        if named:
            places = [location(file, cell.results_dir) for file in named]
            files.setdefault(declaration.group, []).extend(places)
    return Identity(digest(as_json([settings, cell.depth_bound])), digest(versions), as_json(files))


def data_of(cell: Cell) -> dict[str, str]:
    """The digest of each file that the user's code has read so far, such as a model."""
    read = data_read(declaration for declaration, _ in _versioned(cell))
    data = {location(file, cell.results_dir): version for file, version in read.items()}
    return data and data | {WORKING_FOLDER: location(WORKING_FOLDER, cell.results_dir)}


def location(file: Path | str, results_dir: Path) -> str:
    """A path from the folder that holds the store, so that a project can be moved as a whole."""
    file, project = located(file).resolve(), results_dir.resolve().parent
    return (file.relative_to(project) if file.is_relative_to(project) else file).as_posix()


def _versioned(cell: Cell) -> list[tuple[Declaration, str]]:
    heuristics = cell.heuristic.all_parts() if cell.heuristic else ()
    return [
        (cell.algorithm, cell.algorithm.version),
        *((part, part.version) for part in heuristics),
        (cell.instance_set, cell.loaded.version),
    ]


def _located(value: Any, results_dir: Path, named: list[Path], key: str = "") -> Any:
    """Settings with a `location` in place of each path. The files are added to `named`."""
    if isinstance(value, Mapping):
        return {name: _located(each, results_dir, named, name) for name, each in value.items()}
    if isinstance(value, list | tuple):
        return [_located(each, results_dir, named, key) for each in value]
    if callable(value):  # Lambdas and closures share their names, so their addresses are needed.
        name = getattr(value, "__qualname__", "<unnamed>")
        return repr(value) if "<" in name else name
    if not isinstance(value, str | Path) or key in ("kind", "name"):
        return value
    module, is_code, name = str(value).rpartition(".py:")
    file = Path(f"{module}.py" if is_code else value)
    if key != "path" and not (file.suffix and os.path.isfile(located(file))):  # noqa: PTH113
        return value
    named.append(located(file))
    return location(file, results_dir) + (f":{name}" if is_code else "")
