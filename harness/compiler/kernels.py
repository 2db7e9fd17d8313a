"""Specialises a generic function to its arguments, and keeps the machine code for later runs.

Numba's own cache watches only the compiled function's file, and checks nothing that it loads. Here
each specialisation has a file with a checksum. Its name covers the source and the processor.
"""

import logging
import pickle
import sys
from collections.abc import Callable
from functools import update_wrapper
from types import FunctionType
from typing import Any

import numba
from numba import types
from numba.core import serialize
from numba.core.compiler import CompileResult
from numba.core.compiler_lock import global_compiler_lock

from harness import cache
from harness.collector import collector_paused
from harness.compiler.calls import address_of
from harness.compiler.fingerprints import fingerprint
from harness.compiler.parts import OPTIONS
from harness.compiler.values import outline_of, type_of
from harness.sources import source_digest

log = logging.getLogger(__name__)


class Kernel:
    """A function that runs as machine code, without the GIL unless it is `brief`."""

    def __init__(self, function: Any, brief: bool = False, from_python: bool = True) -> None:
        self._function = function
        self._options = {**OPTIONS, "nogil": not brief, "no_cpython_wrapper": not from_python}
        self._specialisations: dict[tuple[types.Type, ...], Any] = {}
        self._entries: dict[tuple[Any, ...], Callable[..., Any]] = {}
        update_wrapper(self, function)

    def __call__(self, *args: Any) -> Any:
        return self.bind(*args)(*args)

    def bind(self, *args: Any) -> Callable[..., Any]:
        """The machine code for arguments like these. Its calls are quick, and check no types."""
        entry = self._entries.get(outline := outline_of(args))
        if entry is None:
            entry = self._entries[outline] = self.specialise(*map(type_of, args)).entry_point
        return entry

    def address(self, *args: Any) -> int:
        """Where the machine code for arguments like these starts, for other kernels to call."""
        return address_of(self.specialise(*map(type_of, args)))

    def specialise(self, *signature: types.Type) -> Any:
        """Numba's compile result for these argument types."""
        if signature not in self._specialisations:
            with global_compiler_lock:
                if signature not in self._specialisations:
                    self._specialisations[signature] = self._load_or_compile(signature)
        return self._specialisations[signature]

    def _load_or_compile(self, signature: tuple[types.Type, ...]) -> Any:
        original = self._function
        clone = FunctionType(original.__code__, original.__globals__, closure=original.__closure__)
        dispatcher = numba.njit(**self._options)(clone)
        version = cache.digest(
            fingerprint(original, *signature),
            source_digest(__name__),
            (self._options, numba.__version__, numba.config.BOUNDSCHECK, sys.version_info),
            dispatcher.targetctx.codegen().magic_tuple(),  # the processor and its features
        )
        name = clone.__qualname__ = f"{original.__name__}_{version}"
        if kept := cache.load("code", name):
            return CompileResult._rebuild(dispatcher.targetctx, *pickle.loads(kept))
        log.info("compiling (once; the machine code is kept for later runs)")
        with collector_paused():
            dispatcher.compile(signature)
        result = dispatcher.overloads[signature]
        if not result.library.has_dynamic_globals:  # such code holds addresses in this process
            cache.save("code", name, serialize.dumps(result._reduce()))
        return result


def kernel(function: Callable[..., Any]) -> Kernel:
    """Compile a function on first use, for the classes of its arguments."""
    return Kernel(function)


def brief_kernel(function: Callable[..., Any]) -> Kernel:
    """A kernel that keeps the GIL, because handing it over would take longer than the call."""
    return Kernel(function, brief=True)
