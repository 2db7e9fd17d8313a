"""Finds the modules that a user's file imports, and puts them within its reach."""

import ast
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib import invalidate_caches
from pathlib import Path
from types import ModuleType

from harness.usercode.frames import is_library

_LONGEST_PATH = 250
_HOME = "_users_folder"
_folders_added: set[str] = set()


def _root_of(file: Path) -> Path:
    """The folder from which the file's package is imported, or else the file's own folder."""
    folders, depth = file.parents, 0
    while depth + 1 < len(folders) and (folders[depth] / "__init__.py").is_file():
        depth += 1
    # A package needs no `__init__.py`, so the imports may show that it begins higher up.
    for level, name in _imported_names(file):
        top = name.partition(".")[0]
        depth = max(depth, level)
        if not level and "." in name and not (file.parent / f"{top}.py").is_file():
            above = (at for at, folder in enumerate(folders[:-1], 1) if folder.name == top)
            depth = max(depth, next(above, 0))
    return folders[min(depth, len(folders) - 1)]


def roots_of(file: Path) -> list[Path]:
    """The folders from which its imports may start: its own, and those up to its package's."""
    return list(file.parents[: file.parents.index(_root_of(file)) + 1])


def sources_of(file: Path) -> list[Path]:
    """The file, and the modules near it that its import statements lead to."""
    files, roots = [file], roots_of(file)
    for each in files:
        for level, name in _imported_names(each):
            for path in each.parents[level - 1 : level] if level else roots:
                for step in filter(None, name.split(".")):
                    path /= step
                    found = path.with_suffix(".py"), path / "__init__.py"
                    files += [new for new in found if new.is_file() and new not in files]
    return files


def files_named_in(file: Path, arguments: Iterable[object] = ()) -> set[Path]:
    """The data files whose names stand in a source file, or among its arguments."""
    texts = [*arguments, *(node.value for node in _nodes(file) if isinstance(node, ast.Constant))]
    names = [each for each in texts if isinstance(each, str) and len(each) < _LONGEST_PATH]
    found = set()
    for path in (folder / name for folder in (Path.cwd(), file.parent) for name in names):
        with suppress(OSError, ValueError):
            if path.suffix not in ("", ".py") and path.is_file():
                found.add(path.resolve())
    return found


def use_folders(*folders: Path) -> None:
    """Put a user's folders first on the path, and forget the modules that users' folders gave."""
    _folders_added.update(map(str, folders))
    for name in [name for name, module in list(sys.modules.items()) if _is_users(name, module)]:
        del sys.modules[name]
    for folder in map(str, reversed(folders)):
        with suppress(ValueError):
            sys.path.remove(folder)
        sys.path.insert(0, folder)
    invalidate_caches()


def claim_package(root: Path, package: str) -> None:
    """Make sure that a package without `__init__.py` is this one, and no namesake on the path."""
    name, folder = "", root
    for step in filter(None, package.split(".")):
        name, folder = f"{name}.{step}".lstrip("."), folder / step
        if (folder / "__init__.py").is_file() or name in sys.modules:
            return
        sys.modules[name] = module = ModuleType(name)
        vars(module).update({"__path__": [str(folder)], _HOME: str(folder)})


def _is_users(name: str, module: object) -> bool:
    if not isinstance(module, ModuleType) or name == "__main__":
        return False
    file = vars(module).get("__file__") or vars(module).get(_HOME)
    if not isinstance(file, str) or is_library(file):
        return False
    homes = [Path(folder, name.partition(".")[0]) for folder in _folders_added]
    return any(file == f"{home}.py" or Path(file).is_relative_to(home) for home in homes)


def _nodes(file: Path) -> Iterator[ast.AST]:
    with suppress(SyntaxError, ValueError, OSError):
        yield from ast.walk(ast.parse(file.read_bytes()))


def _imported_names(file: Path) -> Iterator[tuple[int, str]]:
    """Each dotted name that is imported anywhere in the file, after its number of leading dots."""
    for node in _nodes(file):
        if isinstance(node, ast.Import):
            yield from ((0, alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ((node.level, f"{node.module or ''}.{each.name}") for each in node.names)
