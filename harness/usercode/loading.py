"""Loads `FILE.py:NAME` from a user's folder, and says where in it an exception came from."""

import ast
import sys
import sysconfig
import traceback
from collections.abc import Iterator
from contextlib import suppress
from importlib import invalidate_caches
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from harness.cache import digest
from harness.engine.limits import OutOfTime
from harness.errors import InputError, UserCodeError, unknown
from harness.sources import PACKAGE
from harness.usercode.opened import file_digest, files_opened

PASSED_ON = (KeyboardInterrupt, MemoryError, OutOfTime, UserCodeError)
"""What is not the user's code failing, though it is raised there."""

_LIBRARIES = {
    PACKAGE,
    *(Path(sysconfig.get_path(name)) for name in ("stdlib", "purelib", "platlib")),
}
_folders_added: set[str] = set()
_data_read: dict[Path, list[Path]] = {}


class Reference(NamedTuple):
    path: Path
    name: str

    @staticmethod
    def parse(text: str) -> "Reference":
        file, _, name = text.rpartition(":")
        if not file.lower().endswith(".py") or not name:
            raise InputError(f"'{text}' should be FILE.py:NAME")
        return Reference(Path(file).expanduser(), name)

    def __str__(self) -> str:
        return f"{self.path.name}:{self.name}"

    def version(self) -> str:
        """A digest of the file, and of the modules beside it that it imports."""
        files = [self._existing()]
        for file in files:
            files += [found for found in _imports(file, files[0].parent) if found not in files]
        return digest(*(file.read_bytes() for file in files))

    def data_version(self) -> str:
        """A digest of the other files that loading it read, such as a model."""
        files = {file for file in _data_read.get(self._existing(), ()) if file.is_file()}
        data = sorted(file for file in files if file.suffix not in (".py", ".pyc"))
        return digest(*map(file_digest, data)) if data else ""

    def load(self) -> Any:
        """Run the file afresh, with its folder on the import path, and return what it names."""
        path = self._existing()
        _use_folder(path.parent)
        # Python's own cache of bytecode misses an edit that is made within the same second.
        sys.dont_write_bytecode = True
        module = ModuleType(f"user_{path.stem}_{digest(path)}")
        module.__file__ = str(path)
        sys.modules[module.__name__] = module
        try:
            code = compile(path.read_bytes(), path, "exec", dont_inherit=True)
            with files_opened() as opened:
                exec(code, vars(module))
            _data_read[path] = [file for file in opened if not _is_library(str(file))]
        except PASSED_ON:
            raise
        except BaseException as error:
            raise blame(error, f"while loading {path.name}") from error
        value: Any = module
        for attribute in self.name.split("."):
            if not hasattr(value, attribute):
                known = [name for name in dir(value) if not name.startswith("_")]
                raise UserCodeError(f"{self.path}: {unknown('name', attribute, known or ['none'])}")
            value = getattr(value, attribute)
        return value

    def _existing(self) -> Path:
        if not self.path.is_file():
            raise InputError(f"{self.path}: no such file")
        return self.path.resolve()


def blame(error: BaseException, when: str) -> UserCodeError:
    """The error with the user's own line: the deepest one that is not in a library."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not _is_library(frame.filename)]
    file, line, code = (own[-1].filename, own[-1].lineno, own[-1].line) if own else ("", 0, "")
    cause = str(error)
    if isinstance(error, SyntaxError) and error.filename:
        file, line, code, cause = error.filename, error.lineno, error.text, error.msg
    quoted = f" (`{code.strip()}`)" if code else ""
    place = f"{Path(file).name}, line {line}{quoted}: " if file else ""
    summary = " ".join(f"{type(error).__name__}: {cause}".split()).rstrip(":")
    return UserCodeError(f"{place}{summary}, {when}")


def _is_library(file: str) -> bool:
    return file.startswith("<frozen") or any(map(Path(file).is_relative_to, _LIBRARIES))


def _use_folder(folder: Path) -> None:
    """Put a user's folder first on the path, and forget the modules that users' folders gave."""
    _folders_added.add(str(folder))
    for name, module in list(sys.modules.items()):
        file = vars(module).get("__file__") if isinstance(module, ModuleType) else None
        if not file or name == "__main__" or name.startswith("user_"):
            continue
        if _is_from_added_folder(name, file) and not _is_library(file):
            del sys.modules[name]
    with suppress(ValueError):
        sys.path.remove(str(folder))
    sys.path.insert(0, str(folder))
    invalidate_caches()


def _is_from_added_folder(module: str, file: str) -> bool:
    top = module.partition(".")[0]
    homes = [str(Path(folder, top)) for folder in _folders_added if file.startswith(folder)]
    return any(file == f"{home}.py" or Path(file).is_relative_to(home) for home in homes)


def _imports(file: Path, root: Path) -> Iterator[Path]:
    """The files under `root` that a file's import statements name, wherever those stand."""
    try:
        statements = ast.walk(ast.parse(file.read_bytes()))
    except (SyntaxError, ValueError):
        return
    for statement in statements:
        if isinstance(statement, ast.Import):
            base, names = root, [alias.name for alias in statement.names]
        elif isinstance(statement, ast.ImportFrom):
            base = file.parents[statement.level - 1] if statement.level else root
            names = [f"{statement.module or ''}.{alias.name}" for alias in statement.names]
        else:
            continue
        for name in names:
            path = base
            for step in filter(None, name.split(".")):
                path /= step
                yield from filter(Path.is_file, (path.with_suffix(".py"), path / "__init__.py"))
