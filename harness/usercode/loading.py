"""Loads `FILE.py:NAME` from a user's folder, and says where in it an exception came from."""

import logging
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import chdir
from difflib import get_close_matches
from functools import wraps
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from harness.cache import digest
from harness.engine.limits import OutOfExpansions, OutOfTime
from harness.errors import InputError, UserCodeError
from harness.paths import located
from harness.usercode.frames import is_library
from harness.usercode.modules import (
    claim_package,
    files_named_in,
    roots_of,
    sources_of,
    use_folders,
)
from harness.usercode.opened import follow, read_by
from harness.usercode.scripts import run_file

log = logging.getLogger(__name__)

PASSED_ON = (KeyboardInterrupt, MemoryError, OutOfTime, OutOfExpansions, UserCodeError)
"""What is not the user's code failing, though it is raised there."""

_sources: dict[Path, list[Path]] = {}  # of each file that has been loaded
_moved_to: dict[Path, Path] = {}  # the working folder that a file chose while it loaded


class Reference(NamedTuple):
    path: Path
    name: str

    @staticmethod
    def parse(text: str) -> "Reference":
        file, _, name = text.rpartition(":")
        if not file.lower().endswith(".py") or not name:
            raise InputError(f"'{text}' should be FILE.py:NAME")
        return Reference(located(file), name)

    def __str__(self) -> str:
        return f"{self.path.name}:{self.name}"

    def version(self) -> str:
        """A digest of the file, and of the modules near it that it imports."""
        return digest(*(file.read_bytes() for file in sources_of(self._existing())))

    def data_read(self) -> dict[str, str]:
        """The digest, by path, of each other file that its code has read, such as a model."""
        sources = _sources.get(located(self.path).resolve(), [])
        found = read_by(sources).items()
        return {path: known for path, known in found if Path(path) not in sources}

    def input_files(self) -> list[Path]:
        """Its source files, and the data that they name or have read."""
        sources = sources_of(self._existing())
        named = (file for source in sources for file in files_named_in(source))
        return [*sources, *named, *map(Path, self.data_read())]

    def data_version(self) -> str:
        digests = sorted(filter(None, self.data_read().values()))
        return digest(*digests) if digests else ""

    def load(self) -> Any:
        """Run the file afresh, with its folder on the import path, and return what it names."""
        return self.find_in(self.module())[-1]

    def module(self, arguments: Iterable[object] = ()) -> ModuleType:
        path = self._existing()
        roots, _sources[path] = roots_of(path), sources_of(path)
        use_folders(*roots)
        for source in _sources[path]:
            follow(source, files_named_in(source, arguments))
        # Python's own cache of bytecode misses an edit that is made within the same second.
        sys.dont_write_bytecode = True
        package = ".".join(path.parent.relative_to(roots[-1]).parts)
        claim_package(roots[-1], package)
        module = ModuleType(f"user_{path.stem}_{digest(path)}")
        module.__file__, module.__package__ = str(path), package
        sys.modules[module.__name__] = module
        try:
            with chdir(home := Path.cwd()):
                asked = run_file(path, vars(module))
                _moved_to[path] = Path.cwd()
        except PASSED_ON:
            raise
        except BaseException as error:
            raise blame(error, f"while loading {path.name}") from error
        if _moved_to[path] == home:
            del _moved_to[path]
        if asked:
            log.info("%s cannot run on from line %d: its definitions are used", path.name, asked)
        return module

    def find_in(self, module: ModuleType) -> list[Any]:
        """The module, and then what each part of the dotted name stands for."""
        values: list[Any] = [module]
        for attribute in self.name.split("."):
            if not hasattr(values[-1], attribute):
                known = [name for name in dir(values[-1]) if not name.startswith("_")]
                nearest = get_close_matches(attribute, known, n=3) or known[:10]
                hint = f" (it has {', '.join(map(repr, nearest))})" if nearest else ""
                raise UserCodeError(f"{self.path} has nothing called '{attribute}'{hint}")
            values.append(getattr(values[-1], attribute))
        return values

    def at_home(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """The function, run in the working folder that its file chose, if it chose one."""
        if (folder := _moved_to.get(located(self.path).resolve())) is None:
            return function

        @wraps(function)
        def moved(*args: Any, **keywords: Any) -> Any:
            with chdir(folder):
                result = function(*args, **keywords)
                return list(result) if isinstance(result, Iterator) else result

        return moved

    def _existing(self) -> Path:
        if not located(self.path).is_file():
            raise InputError(f"{self.path}: no such file")
        return located(self.path).resolve()


def blame(error: BaseException, when: str) -> UserCodeError:
    """The error with the user's own line: the deepest one that is not in a library."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not is_library(frame.filename)]
    file, line, code = (own[-1].filename, own[-1].lineno, own[-1].line) if own else ("", 0, "")
    cause = str(error)
    if isinstance(error, SyntaxError) and error.filename:
        file, line, code, cause = error.filename, error.lineno, error.text, error.msg
    quoted = f" (`{code.strip()}`)" if code else ""
    place = f"{Path(file).name}, line {line}{quoted}: " if file else ""
    summary = " ".join(f"{type(error).__name__}: {cause}".split()).rstrip(":")
    return UserCodeError(f"{place}{summary}, {when}")
