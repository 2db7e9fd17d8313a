"""Lets compiled code call ordinary functions, and ordinary methods of named tuples."""

import inspect
from collections.abc import Callable
from types import FunctionType
from typing import Any, TypeAlias, TypeVar

from numba import types
from numba.extending import overload, overload_method

from harness.compiler.hints import never_inline

Part: TypeAlias = Any
"""An instance of a `@part` class, as Python holds it."""

_Class = TypeVar("_Class", bound=type)
_Function = TypeVar("_Function", bound=Callable[..., Any])

# Without Numba's runtime there is no reference counting in the loops.
OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_INLINED = {**OPTIONS, "forceinline": True, "no_cpython_wrapper": True}

_arity_of_method: dict[str, int] = {}


def helper(function: _Function) -> _Function:
    """Let compiled code call the function. Python can still call it too."""
    return _register_function(function, _INLINED)


def outlined(function: Callable[..., Any]) -> Callable[..., Any]:
    """A helper that is not inlined, so that its loop has the processor's registers to itself."""
    body = helper(function)

    def call(*args: Any) -> Any:
        never_inline()
        return body(*args)

    call.__qualname__ = f"outlined_{function.__name__}"  # it names the machine code
    return _register_function(call, {**_INLINED, "forceinline": False})


def _register_function(function: _Function, options: dict[str, Any]) -> _Function:
    def choose(*_args: Any) -> Any:
        return function

    choose.__signature__ = inspect.signature(function)  # type: ignore[attr-defined]
    overload(function, strict=False, jit_options=options)(choose)
    return function


def part(protocol: type | None = None) -> Callable[[_Class], _Class]:
    """Let compiled code call a `NamedTuple`'s methods, and those it leaves to the protocol.

    Methods of one name take the same number of arguments in every part, and hide any field of that
    name in any named tuple. Numba needs a part to have a field, so one with no data has `nothing`.
    """

    def register(cls: _Class) -> _Class:
        if not getattr(cls, "_fields", None):
            raise TypeError(f"{cls.__name__} must be a NamedTuple with a field")
        for name, method in (_methods(protocol) | _methods(cls)).items():
            setattr(cls, name, method)
            _register_name(name, method)
        return cls

    return register


def _methods(cls: type | None) -> dict[str, FunctionType]:
    members = vars(cls).items() if cls else ()
    return {
        name: member
        for name, member in members
        if isinstance(member, FunctionType) and not name.startswith("_")
    }


def _register_name(name: str, method: FunctionType) -> None:
    arity = method.__code__.co_argcount
    if name in _arity_of_method:
        if _arity_of_method[name] != arity:
            raise TypeError(f"another part's {name}() takes a different number of arguments")
        return
    _arity_of_method[name] = arity

    def choose(owner: Any, *_args: Any) -> Any:
        return getattr(owner.instance_class, name, None)

    choose.__signature__ = inspect.signature(method)  # type: ignore[attr-defined]
    overload_method(types.BaseNamedTuple, name, strict=False, jit_options=_INLINED)(choose)
