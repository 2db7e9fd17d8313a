"""Names and attributes. Whatever existed before the call can be read, and never written."""

import inspect
from collections import namedtuple
from dataclasses import dataclass, field
from functools import partial
from types import (
    FunctionType,
    MemberDescriptorType,
    MethodType,
    ModuleType,
    SimpleNamespace,
)

import numpy as np

from harness.translation.symbolic.arrays import item_type
from harness.translation.symbolic.library import Library
from harness.translation.symbolic.natives import is_named_tuple
from harness.translation.symbolic.values import (
    Either,
    Location,
    Routine,
    SymbolicArray,
    clock,
    is_symbolic,
    kind_of,
)
from harness.translation.tables import Lookup, Symbolic, Value, tabulate, values_of
from harness.translation.work import RefusalError

_BUILT_IN = (tuple, list, dict, set, frozenset, str, int, bool, float, range, np.ndarray)
_FIELDS = (MemberDescriptorType, type(vars(namedtuple("Any", "field"))["field"]))
_ORDINARY = [kind.__getattribute__ for kind in (object, tuple, SimpleNamespace, ModuleType, type)]
_ABSENT = object()


@dataclass
class Scope:
    """The variables of one call or comprehension. `function` is the real one that it is within."""

    function: FunctionType
    variables: dict[str, Location]
    outer: "Scope | None" = None
    global_names: frozenset[str] = frozenset()

    def variable(self, name: str) -> Location | None:
        if name in self.variables or name in self.global_names or self.outer is None:
            return self.variables.get(name)
        return self.outer.variable(name)

    def is_global(self, name: str) -> bool:
        return name in self.global_names or bool(self.outer and self.outer.is_global(name))


@dataclass(eq=False)
class Made(Symbolic):
    """An object of a user's class that the translated code made, and so may change."""

    cls: type
    attributes: dict[str, Location] = field(default_factory=dict)
    born: int = field(default_factory=lambda: next(clock))


class Objects(Library):
    def read_name(self, name: str, scope: Scope) -> Value:
        if variable := scope.variable(name):
            return self.load(variable, name)
        _require_public(name)
        function = scope.function
        cells = dict(zip(function.__code__.co_freevars, function.__closure__ or (), strict=True))
        if name in cells and not scope.is_global(name):
            try:
                return cells[name].cell_contents
            except ValueError:
                self.fail(f"{name} has no value")
        for names in (function.__globals__, getattr(function, "__builtins__", {})):
            if name in names:
                return names[name]
        return self.fail(f"it raises NameError: {name} is not defined")

    def write_name(self, name: str, value: Value, scope: Scope) -> None:
        variable = scope.variable(name)
        if variable is None:
            raise RefusalError(f"it changes {name}, which outlives the call")
        self.store(variable, value)

    def attribute(self, owner: Value, name: str) -> Value:
        _require_public(name)
        if isinstance(owner, Either):
            return self.split(owner, lambda each: self.attribute(each, name))
        if isinstance(owner, Made):
            if name in owner.attributes:
                return self.load(owner.attributes[name], name)
            return self._bound(inspect.getattr_static(owner.cls, name, _ABSENT), owner, owner.cls)
        if isinstance(owner, SymbolicArray) and name in ("shape", "size", "ndim"):
            return getattr(owner.items, name)
        if isinstance(owner, SymbolicArray) and name in ("T", "dtype"):
            return SymbolicArray(owner.items.T) if name == "T" else np.dtype(item_type(owner))
        kinds = {kind_of(each) for each in values_of(owner)}
        if kinds == {np.ndarray} and name in ("shape", "size", "ndim", "T", "dtype"):
            return self.native(getattr, owner, name)
        if all(kind in _BUILT_IN or issubclass(kind, np.generic | Symbolic) for kind in kinds):
            like = [np.ndarray if kind is SymbolicArray else kind for kind in kinds]
            if not all(callable(getattr(kind, name, None)) for kind in like):
                raise RefusalError(f"the attribute {name} is not translated here")
            return Routine(partial(self.method, owner, name))
        if isinstance(owner, Lookup):
            return self.cases(owner, lambda each: self.attribute(each, name))
        return self._real_attribute(owner, name)

    def _real_attribute(self, owner: Value, name: str) -> Value:
        kind = type(owner)
        if is_named_tuple(kind) and name not in vars(kind) and name in ("index", "count"):
            return Routine(partial(self.method, owner, name))
        if not any(kind.__getattribute__ is each for each in _ORDINARY):
            raise RefusalError(f"reading the attributes of a {kind.__name__} is not translated")
        found = inspect.getattr_static(owner, name, _ABSENT)
        if isinstance(owner, type):
            if hasattr(kind, name):
                raise RefusalError(f"the attribute {name} of a class is not translated")
            return self._bound(found, _ABSENT, owner)
        is_own = getattr(owner, "__dict__", {}).get(name, _ABSENT) is found is not _ABSENT
        return found if is_own else self._bound(found, owner, kind)

    def _bound(self, found: Value, owner: Value, cls: type) -> Value:
        """What an attribute of a class gives, when it is read through an object or the class."""
        kind = type(found)
        if kind is FunctionType:
            return found if owner is _ABSENT else MethodType(found, owner)
        if kind in (staticmethod, classmethod):
            return found.__func__ if kind is staticmethod else MethodType(found.__func__, cls)
        if kind is property and owner is not _ABSENT:
            return self.call(found.fget, owner)
        if kind in _FIELDS and owner is not _ABSENT and not is_symbolic(owner):
            return self.checked(tabulate(found.__get__, owner))
        if found is _ABSENT or hasattr(kind, "__get__"):
            raise RefusalError("this attribute is missing, or is not translated")
        return found

    def write_attribute(self, owner: Value, name: str, value: Value) -> None:
        _require_public(name)
        if not isinstance(owner, Made):
            raise RefusalError(
                f"it changes the attribute {name} of an object that outlives the call"
            )
        if any(name in vars(cls) for cls in owner.cls.__mro__):
            raise RefusalError(f"hiding the class's own attribute {name} is not translated")
        self.store(owner.attributes.setdefault(name, Location(born=owner.born)), value)

    def make(self, cls: type, /, *arguments: Value, **named: Value) -> Made:
        """Call a user's class."""
        special = ("__new__", "__setattr__", "__getattribute__", "__getattr__", "__del__")
        if any(name in vars(base) for base in cls.__mro__[:-1] for name in (*special, "__slots__")):
            raise RefusalError(f"making a {cls.__name__} is not translated")
        made, initialise = Made(cls), inspect.getattr_static(cls, "__init__")
        if self.call(self._bound(initialise, made, cls), *arguments, **named) is not None:
            self.fail("it raises TypeError")
        return made


def _require_public(name: str) -> None:
    if name.startswith("__"):  # Within a class, Python renames these.
        raise RefusalError(f"the name {name} is not translated")
