"""Finds the task files that a path stands for, and the domain file of each."""

import glob
import re
from os.path import commonpath
from pathlib import Path

from harness.errors import InputError
from harness.formats.files import file_error, find_file, plain_name, read_bytes

_COMMENT = re.compile(rb";.*")
_DOMAIN_HEAD = re.compile(rb"\(\s*define\s*\(\s*domain\s+([^\s()]+)", re.IGNORECASE)
_DOMAIN_USED = re.compile(rb"\(\s*:domain\s+([^\s()]+)", re.IGNORECASE)


def is_sas(path: Path) -> bool:
    return plain_name(path).suffix == ".sas"


def task_files(path: Path) -> dict[str, Path]:
    """The tasks by name, with p2 before p10. A name is the path from the tasks' common folder."""
    if path.is_dir():
        found = _planning_files(path)
    elif not path.exists() and re.search(r"[*?[]", str(path)):
        matches = map(Path, glob.glob(str(path), recursive=True))  # noqa: PTH207
        found = [file for each in matches for file in _planning_files(each, or_itself=True)]
    elif _domain_defined(path):
        raise file_error(path, "this is a domain: instances.path should be a task, or its folder")
    else:
        found = [path]
    tasks = sorted({file for file in found if not _domain_defined(file)}, key=_natural_order)
    if not tasks:
        raise InputError(f"instances.path: there is no .pddl or .sas task in {path}")
    root = commonpath([file.absolute().parent for file in tasks])
    return {file.absolute().relative_to(root).as_posix(): file for file in tasks}


def domain_file(task: Path) -> Path:
    """The domain file beside a task: by the competitions' file names, or else by its content."""
    stem = plain_name(task).stem
    prefix = re.split("[-_]", stem)[0]
    names = f"{stem}-domain", f"domain_{stem}", f"domain-{stem}", f"{prefix}-domain", "domain"
    for usual in names:
        if found := find_file(task.parent, f"{usual}.pddl"):
            return found
    defined = {
        file: name for file in _planning_files(task.parent) if (name := _domain_defined(file))
    }
    used = _name_in(task, _DOMAIN_USED)
    candidates = [file for file, name in defined.items() if name == used] or list(defined)
    if len(candidates) != 1:
        how_many = "several domain files" if candidates else "no domain file"
        raise file_error(task, f"it has {how_many} beside it: name one with instances.domain")
    return candidates[0]


def _planning_files(path: Path, or_itself: bool = False) -> list[Path]:
    """The files in a folder. A glob may also match a file itself."""
    try:
        files = [path] if or_itself and not path.is_dir() else list(path.iterdir())
    except OSError as error:
        raise file_error(path, f"cannot be read: {error.strerror}") from None
    return [
        file
        for file in files
        if plain_name(file).suffix in (".pddl", ".sas")
        and file.is_file()
        and not file.name.startswith(".")
    ]


def _domain_defined(path: Path) -> bytes | None:
    return None if is_sas(path) else _name_in(path, _DOMAIN_HEAD)


def _name_in(path: Path, pattern: re.Pattern[bytes]) -> bytes | None:
    match = pattern.search(_COMMENT.sub(b"", read_bytes(path)))
    return match[1].lower() if match else None


def _natural_order(path: Path) -> tuple[list[str | int], Path]:
    parts = re.split(r"([0-9]+)", str(path))
    return [int(part) if at % 2 else part for at, part in enumerate(parts)], path
