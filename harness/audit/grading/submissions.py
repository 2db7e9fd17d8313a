"""The files that a pattern such as `submissions/*.py:h` stands for."""

import glob
from pathlib import Path
from typing import NamedTuple

from harness.errors import InputError
from harness.paths import located
from harness.usercode.loading import Reference


class Submission(NamedTuple):
    function: str  # FILE.py:NAME
    label: str  # the same, without its folder unless two files have one name


def matching(function: str) -> list[Submission] | None:
    """None if `FILE.py:NAME` names one file, and is no pattern."""
    pattern, name = Reference.parse(function)
    pattern = located(pattern)
    if pattern.is_file() or not {*str(pattern)} & {*"*?["}:
        return None
    found = map(Path, glob.glob(str(pattern), recursive=True))  # noqa: PTH207
    if not (files := sorted({file for file in found if file.is_file()})):
        raise InputError(f"no file matches {pattern}")
    are_distinct = len({file.name for file in files}) == len(files)
    return [
        Submission(f"{file}:{name}", f"{file.name if are_distinct else file}:{name}")
        for file in files
    ]
