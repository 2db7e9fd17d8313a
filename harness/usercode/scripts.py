"""Runs a user's file for its definitions, even if it is a script that asks for input."""

import __future__

import ast
import builtins
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

from harness.usercode.frames import call_around, calls_users_code
from harness.usercode.unwinding import stop_tracing, unwind

_DEFINITIONS = (
    ast.FunctionDef,
    ast.ClassDef,
    ast.Import,
    ast.ImportFrom,
    ast.Assign,
    ast.AnnAssign,
)
_COMMAND_LINE = {"argv", "parse_args"}


class AsksForInput(BaseException):
    """The script reads from the keyboard."""


@calls_users_code
def run_file(path: Path, namespace: dict[str, Any]) -> int | None:
    """Returns the line at which the script first wanted input, or failed in a demonstration.

    From there on only definitions and assignments are run. A variable that the rest would have
    changed is removed, so that no function is judged with a goal or a table that is half made.
    """
    tree, asked, tracer = ast.parse(path.read_bytes(), path), None, sys.gettrace()
    flags = compile(tree, path, "exec", dont_inherit=True).co_flags
    flags &= __future__.annotations.compiler_flag
    functions = {each.name: each for each in ast.walk(tree) if isinstance(each, ast.FunctionDef)}
    # Python compiles calls on imported names differently, so each part gets the imports, unrun.
    imports = ast.If(ast.Constant(False), [ast.Pass(), *_imports(tree)], [])
    ast.fix_missing_locations(imports)
    with _without_input(path):
        for statement in tree.body:
            if not asked or isinstance(statement, _DEFINITIONS):
                part = ast.Module([statement, imports], [])
                code = compile(part, path, "exec", flags, dont_inherit=True)
                try:
                    exec(code, namespace)
                    continue
                except AsksForInput:
                    stop_tracing(tracer)
                except (Exception, SystemExit) as error:
                    wants_arguments = _names(_reached(statement, functions)) & _COMMAND_LINE
                    is_excused = asked or wants_arguments or _is_demonstration(statement, tree)
                    if not is_excused or isinstance(error, MemoryError):
                        raise
            asked = asked or statement.lineno
            if not _is_main_block(statement):
                for name in _changed_by(statement, functions):
                    value = namespace.get(name)
                    if not callable(value) and not isinstance(value, ModuleType):
                        namespace.pop(name, None)
    return asked


def _imports(tree: ast.AST) -> Iterator[ast.stmt]:
    for node in ast.iter_child_nodes(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            yield from [node] * (getattr(node, "module", "") != "__future__")
        elif not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield from _imports(node)


def _is_demonstration(statement: ast.stmt, tree: ast.Module) -> bool:
    """Whether it prints something after the script's last function."""
    later = tree.body[tree.body.index(statement) :]
    is_last = not any(isinstance(each, ast.FunctionDef | ast.ClassDef) for each in later)
    return is_last and "print" in _names([statement])


def _is_main_block(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.If) and "__name__" in _names([statement.test])


def _names(trees: list[Any]) -> set[str]:
    nodes = [node for tree in trees for node in ast.walk(tree)]
    return {getattr(node, "id", None) or getattr(node, "attr", "") for node in nodes}


def _reached(statement: ast.stmt, functions: dict[str, ast.FunctionDef]) -> list[ast.stmt]:
    """A statement, and the script's functions that it may call."""
    found = [statement]
    for each in found:
        called = [functions[name] for name in _names([each]) & functions.keys()]
        found += [function for function in called if function not in found]
    return found


def _changed_by(statement: ast.stmt, functions: dict[str, ast.FunctionDef]) -> Iterator[str]:
    """The global variables that a statement may assign to, or fill."""
    for tree in _reached(statement, functions):
        nodes = list(ast.walk(tree))
        stored = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
        declared = {name for n in nodes if isinstance(n, ast.Global) for name in n.names}
        local = set() if tree is statement else stored - declared
        local |= {node.arg for node in nodes if isinstance(node, ast.arg)}
        yield from stored - local
        for node in nodes:
            is_filled = getattr(node, "attr", "") in ("append", "extend", "insert", "update", "add")
            if is_filled or isinstance(getattr(node, "ctx", None), ast.Store):
                while isinstance(node, ast.Attribute | ast.Subscript):
                    node = node.value
                if isinstance(node, ast.Name) and node.id not in local:
                    yield node.id


def _ask(*arguments: Any) -> NoReturn:
    unwind(AsksForInput, call_around(sys._getframe()))


class _Keyboard(io.TextIOBase):
    read = readline = _ask

    @property
    def buffer(self) -> "_Keyboard":
        return self


@contextmanager
def _without_input(path: Path) -> Iterator[None]:
    """Give the script no keyboard and no arguments. A notebook has an `input` of its own."""
    before = sys.stdin, sys.argv, builtins.input
    sys.stdin, sys.argv, builtins.input = _Keyboard(), [str(path)], _ask
    try:
        yield
    finally:
        sys.stdin, sys.argv, builtins.input = before
