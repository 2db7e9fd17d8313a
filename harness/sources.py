"""Digests of the package's own source, so that a result is reused until its code changes."""

import re
from functools import cache
from pathlib import Path

from harness.cache import digest
from harness.paths import PACKAGE

_IMPORT = re.compile(rb"^ *from (harness[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)


@cache
def source_digest(*modules: str) -> str:
    """A digest of these modules, of those that they import in turn, and of the data beside them.

    Modules from outside the package are left out.
    """
    files = list(dict.fromkeys(filter(None, map(_file_of, modules))))
    for file in files:  # the list grows as it is read
        files += [found for found in _read(file)[1] if found not in files]
    folders = {file.parent for file in files}
    data = [path for folder in folders for path in _data_in(folder)]
    return digest(*(_read(file)[0] for file in sorted([*files, *data], key=str)))


@cache
def _read(file: Path) -> tuple[str, set[Path]]:
    """The digest of a file, and the files of the package that it imports."""
    content, modules = file.read_bytes(), []
    for module, names in _IMPORT.findall(content):
        modules += [module, *(module + b"." + name for name in re.findall(rb"\b[a-z]\w*", names))]
    files = {_file_of(module.decode()) for module in modules if module != b"harness"}
    return digest(content), {file for file in files if file}


@cache
def _file_of(module: str) -> Path | None:
    top, *names = module.split(".")
    path = PACKAGE.joinpath(*names)
    candidates = (path.with_suffix(".py"), path / "__init__.py") if top == "harness" else ()
    return next((file for file in candidates if file.is_file()), None)


@cache
def _data_in(folder: Path) -> list[Path]:
    return [*folder.glob("*.yaml"), *folder.glob("data/*.csv")]
