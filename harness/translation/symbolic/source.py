"""Finds a function's syntax tree, and makes sure that it is the code that Python would run."""

import __future__

import ast
import linecache
import sysconfig
import warnings
from collections.abc import Iterator
from functools import lru_cache
from inspect import Parameter, Signature
from types import CodeType, FunctionType
from typing import NamedTuple, TypeAlias

from harness.translation.tables import Value
from harness.translation.work import RefusalError

Definition: TypeAlias = ast.FunctionDef | ast.Lambda
_STANDARD_LIBRARY = sysconfig.get_path("stdlib")


class Outline(NamedTuple):
    local_names: frozenset[str]
    global_names: frozenset[str]
    is_generator: bool


def is_users_code(function: object) -> bool:
    """Whether it is a Python function from outside the standard library, NumPy and Numba."""
    if type(function) is not FunctionType:
        return False
    file, module = function.__code__.co_filename, str(function.__globals__.get("__name__"))
    is_standard = file.startswith((_STANDARD_LIBRARY, "<frozen")) and "-packages" not in file
    return not is_standard and module.partition(".")[0] not in ("numpy", "numba")


def definition_of(function: FunctionType) -> Definition:
    code = function.__code__
    linecache.checkcache(code.co_filename)
    return _find(code, "".join(linecache.getlines(code.co_filename, function.__globals__)))


@lru_cache(256)
def _find(code: CodeType, text: str) -> Definition:
    """The source is compiled again and compared, since the file may have changed or lie."""
    flags = code.co_flags & __future__.annotations.compiler_flag
    for tree in _trees(text, code.co_firstlineno):
        if code in _codes(_compiled(tree, flags)):
            found: list[Value] = [node for node in ast.walk(tree) if _could_be(node, code)]
            if found:  # Of nested lambdas, the innermost one that holds all the code.
                return found[-1]
    raise RefusalError(f"the source of {code.co_name} is missing, or is not what Python loaded")


def _trees(text: str, line: int) -> Iterator[ast.Module]:
    """The whole file, and then one statement alone, which is how a notebook compiles it."""
    tree = _parsed(text)
    yield tree
    yield ast.Module([each for each in tree.body if line <= (each.end_lineno or 0)][:1], [])


@lru_cache(16)
def _parsed(text: str) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text)
    except (SyntaxError, ValueError):
        return ast.Module([], [])


@lru_cache(16)
def _compiled(tree: ast.Module, flags: int) -> CodeType | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            code: CodeType = compile(tree, "", "exec", flags, dont_inherit=True)
    except SyntaxError:
        return None
    return code


def _codes(code: object) -> Iterator[CodeType]:
    if isinstance(code, CodeType):
        yield code
        for constant in code.co_consts:
            yield from _codes(constant)


def _could_be(node: ast.AST, code: CodeType) -> bool:
    if isinstance(node, ast.FunctionDef):
        first_line = min([node.lineno, *(each.lineno for each in node.decorator_list)])
        return (node.name, first_line) == (code.co_name, code.co_firstlineno)
    if not isinstance(node, ast.Lambda) or code.co_name != "<lambda>":
        return False
    body = node.body
    start, end = (body.lineno, body.col_offset), (body.end_lineno, body.end_col_offset)
    spans = [((a, c), (b, d)) for a, b, c, d in code.co_positions() if d]
    spans = [span for span in spans if span[0] != (node.lineno, node.col_offset)]
    return bool(spans) and all(start <= first and last <= end for first, last in spans)


@lru_cache(256)
def outline(definition: Definition) -> Outline:
    """Which names are the function's own, by Python's rules of scope."""
    bound = {each.arg for each in ast.iter_child_nodes(definition.args) if type(each) is ast.arg}
    outer, declared, is_generator = set[str](), set[str](), False
    waiting: list[ast.AST] = [
        *(definition.body if type(definition.body) is list else [definition.body])
    ]
    while waiting:
        node = waiting.pop()
        children = list(ast.iter_child_nodes(node))
        match node:
            case ast.Name(ctx=ast.Store() | ast.Del()):
                bound.add(node.id)
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.Lambda():
                bound.add(getattr(node, "name", ""))
                children = [node.args, *getattr(node, "decorator_list", [])]
            case ast.alias():
                bound.add(node.asname or node.name.partition(".")[0])
            case ast.comprehension():
                children = [node.iter, *node.ifs]
            case ast.Global() | ast.Nonlocal():
                (declared if isinstance(node, ast.Global) else outer).update(node.names)
            case ast.Yield() | ast.YieldFrom():
                is_generator = True
            case ast.ClassDef() | ast.Match():
                raise RefusalError("a function with a class or a match in it is not translated")
            case ast.ExceptHandler(name=str(name)):
                bound.add(name)
        waiting += children
    return Outline(frozenset(bound - outer - declared), frozenset(declared), is_generator)


def signature(arguments: ast.arguments, defaults: Value, named: dict[str, Value]) -> Signature:
    positional: Value = [(each, Parameter.POSITIONAL_ONLY) for each in arguments.posonlyargs]
    positional += [(each, Parameter.POSITIONAL_OR_KEYWORD) for each in arguments.args]
    names = [each.arg for each, _ in reversed(positional)]
    given = dict(zip(names, reversed(defaults), strict=False)) | named
    kinds: list[tuple[ast.arg | None, Value]] = [
        *positional,
        (arguments.vararg, Parameter.VAR_POSITIONAL),
        *((each, Parameter.KEYWORD_ONLY) for each in arguments.kwonlyargs),
        (arguments.kwarg, Parameter.VAR_KEYWORD),
    ]
    return Signature(
        [
            Parameter(a.arg, kind, default=given.get(a.arg, Parameter.empty))
            for a, kind in kinds
            if a
        ]
    )
