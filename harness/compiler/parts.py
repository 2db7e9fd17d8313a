"""Lets compiled code call ordinary functions, and ordinary methods of named tuples."""

import inspect
from collections import namedtuple
from collections.abc import Callable
from types import FunctionType
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypeVar, dataclass_transform

from numba import types
from numba.core.typing import templates
from numba.extending import overload

from harness.compiler.hints import never_inline
from harness.compiler.linking import HelperCompiler

_Function = TypeVar("_Function", bound=Callable[..., Any])

# Without Numba's runtime there is no reference counting in the loops.
OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_INLINED = {
    **OPTIONS,
    "forceinline": True,
    "no_cpython_wrapper": True,
    "pipeline_class": HelperCompiler,
}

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


@dataclass_transform(frozen_default=True)
class _PartClass(type):
    """Turns a class with annotated fields into a named tuple, and registers its methods."""

    def __new__(cls, name: str, bases: tuple[type, ...], members: dict[str, Any]) -> "_PartClass":
        written: Any = type(name, (), members)
        fields = list(inspect.get_annotations(written))
        defaults = [members.pop(field) for field in fields if field in members]
        if fields:
            bases = (namedtuple(name, fields, defaults=defaults), *bases)
        elif bases and not any(issubclass(base, tuple) for base in bases):
            bases = (*bases, _NoFields) if bases != (Part,) else (_NoFields, Part)
        made = super().__new__(cls, name, bases, {**members, "__slots__": ()})
        for method_name, method in compiled_methods(made).items():
            _register_method(method_name, method)
        return made


class _NoFields(NamedTuple):
    nothing: None = None  # Numba needs a named tuple to have a field.


def compiled_methods(cls: type) -> dict[str, FunctionType]:
    """The methods that compiled code may call: the public ones that are not static."""
    members = {name: each for base in cls.__mro__[::-1] for name, each in vars(base).items()}
    return {
        name: member
        for name, member in members.items()
        if isinstance(member, FunctionType) and not name.startswith("_")
    }


class _MethodOfPart(templates._OverloadMethodTemplate):
    """Numba's `overload_method` would hide a field of that name in all of a user's named tuples."""

    def _resolve(self, kind: types.BaseNamedTuple, name: str) -> types.Type | None:
        is_method = issubclass(kind.instance_class, Part) and name not in kind.fields
        return super()._resolve(kind, name) if is_method else None


def _register_method(name: str, method: FunctionType) -> None:
    arity = method.__code__.co_argcount
    if name in _arity_of_method:
        if _arity_of_method[name] != arity:
            raise TypeError(f"another part's {name}() takes a different number of arguments")
        return
    _arity_of_method[name] = arity

    def choose(owner: Any, *_args: Any) -> Any:
        return getattr(owner.instance_class, name, None)

    choose.__signature__ = inspect.signature(method)  # type: ignore[attr-defined]
    templates.infer_getattr(
        templates.make_overload_attribute_template(
            types.BaseNamedTuple, name, choose, base=_MethodOfPart
        )
    )
    overload(choose, strict=False, jit_options=_INLINED)(choose)


class Part(metaclass=_PartClass):
    """A named tuple whose methods compiled code can call. Subclasses inherit its methods.

    Methods of one name take the same number of arguments in every part. Methods whose names begin
    with an underscore, and static ones, are for Python alone.
    """

    if TYPE_CHECKING:

        def _replace(self, **fields: object) -> Self: ...

        def __getitem__(self, fields: slice) -> tuple[Any, ...]: ...
