"""Describes all that goes into a kernel's machine code, so that cached code is never stale.

Numba compiles a function's bytecode, and freezes the values of the globals that it reads. So the
description follows both: from the kernel to its helpers, and from each part to its methods. It
leaves out comments, line numbers and the code that only Python runs.
"""

from collections.abc import Iterator
from types import CodeType, FunctionType, ModuleType

import numpy as np
from numba import types
from numba.core.dispatcher import Dispatcher
from numba.core.extending import _Intrinsic

from harness.cache import digest
from harness.compiler.parts import compiled_methods

_LIBRARIES = {"builtins", "collections", "llvmlite", "math", "numba", "numpy", "operator", "typing"}


def fingerprint(*roots: object) -> str:
    """A digest of these functions and Numba types, and of all that they lead to."""
    numbers: dict[object, int] = {}
    waiting: list[FunctionType | type] = []

    def describe(value: object) -> object:
        if isinstance(value, Dispatcher):
            return describe(value.py_func), sorted(value.targetoptions.items())
        if isinstance(value, _Intrinsic):
            return describe(value._defn)
        if isinstance(value, FunctionType | type) and not _is_library(value.__module__):
            if value not in numbers:
                numbers[value] = len(numbers)
                waiting.append(value)
            return value.__module__, value.__qualname__, numbers[value]
        if isinstance(value, types.BaseNamedTuple):
            return describe((value.instance_class, *value.types))
        if isinstance(value, types.CPointer):
            return "pointer", describe(value.dtype)
        if isinstance(value, tuple | list):
            return describe(type(value)), [describe(item) for item in value]
        if isinstance(value, np.ndarray):
            return value.dtype, value.shape, digest(value.tobytes())
        if isinstance(value, CodeType):
            return value.co_code, value.co_names, describe(value.co_consts)
        if isinstance(value, frozenset):
            return sorted(map(repr, value))
        return getattr(value, "__name__", None) or repr(value)

    descriptions = [describe(roots)]
    for each in waiting:  # the list grows as it is read
        descriptions.append([describe(value) for value in _used_by(each)])
    return digest(descriptions)


def _used_by(owner: FunctionType | type) -> Iterator[object]:
    if isinstance(owner, type):
        yield getattr(owner, "_fields", ())
        yield list(getattr(owner, "_field_defaults", {}).items())
        yield list(getattr(owner, "__members__", {}).values())
        yield list(compiled_methods(owner).items())
        return
    yield owner.__code__
    yield owner.__defaults__
    names = list(dict.fromkeys(_names_in(owner.__code__)))
    values = [cell.cell_contents for cell in owner.__closure__ or ()]
    values += [owner.__globals__[name] for name in names if name in owner.__globals__]
    for value in values:  # the list grows as it is read
        yield value
        if isinstance(value, ModuleType) and not _is_library(value.__name__):
            members = [vars(value)[name] for name in names if name in vars(value)]
            values += [each for each in members if not any(each is seen for seen in values)]


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)


def _is_library(module: str) -> bool:
    return module.partition(".")[0] in _LIBRARIES
