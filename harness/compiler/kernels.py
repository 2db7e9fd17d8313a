"""Specialises a generic function to its arguments, and caches the machine code safely.

Numba's cache, used plainly, runs stale code: it watches only the compiled function's own file,
tells classes apart by their bare names, and lets two processes mix up the entries of one index.
So the cache folder is named after all of the source, and each specialisation has its own index.
"""

import logging
import pickle
from collections.abc import Callable
from contextlib import suppress
from functools import update_wrapper
from types import FunctionType
from typing import Any

import numba
from numba import types
from numba.core.caching import FunctionCache
from numba.core.compiler_lock import global_compiler_lock

from harness.cache import cache_folder, digest, source_digest
from harness.collector import collector_paused
from harness.compiler.parts import OPTIONS
from harness.compiler.values import type_of
from harness.errors import InputError

log = logging.getLogger(__name__)


class Kernel:
    """A function that runs as machine code, without the GIL unless it is `brief`."""

    def __init__(self, function: Any, brief: bool = False, from_python: bool = True) -> None:
        self._function = function
        self._options = {**OPTIONS, "nogil": not brief, "no_cpython_wrapper": not from_python}
        self._specialisations: dict[tuple[types.Type, ...], Any] = {}
        update_wrapper(self, function)

    def __call__(self, *args: Any) -> Any:
        return self.bind(*args)(*args)

    def bind(self, *args: Any) -> Callable[..., Any]:
        """The machine code for arguments like these. Its calls are quick, and check no types."""
        entry: Callable[..., Any] = self.specialise(*map(type_of, args)).entry_point
        return entry

    def specialise(self, *signature: types.Type) -> Any:
        """Numba's compile result for these argument types."""
        if signature not in self._specialisations:
            with global_compiler_lock:
                if signature not in self._specialisations:
                    self._specialisations[signature] = self._load_or_compile(signature)
        return self._specialisations[signature]

    def _load_or_compile(self, signature: tuple[types.Type, ...]) -> Any:
        original = self._function
        clone = FunctionType(original.__code__, original.__globals__)
        clone.__qualname__ = f"{original.__name__}_{digest(*map(_full_name, signature))}"
        dispatcher = numba.njit(**self._options)(clone)
        cache = _open_cache(clone)
        try:
            # The public `load_overload` first imports all of the compiler, which takes 0.3 s.
            result = cache._load_overload(signature, dispatcher.targetctx)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            cache.flush()
            result = None
        if result is None:
            log.info("compiling (once; the machine code is kept for later runs)")
            with collector_paused():
                dispatcher.compile(signature)
            result = dispatcher.overloads[signature]
            with suppress(OSError):  # a full disk costs only a recompilation
                cache.save_overload(signature, result)
        return result


def kernel(function: Callable[..., Any]) -> Kernel:
    """Compile a function on first use, for the classes of its arguments."""
    return Kernel(function)


def brief_kernel(function: Callable[..., Any]) -> Kernel:
    """A kernel that keeps the GIL, because handing it over would take longer than the call."""
    return Kernel(function, brief=True)


def _open_cache(function: FunctionType) -> FunctionCache:
    version = digest(source_digest(), numba.__version__, numba.config.BOUNDSCHECK)
    folder = cache_folder() / "code" / version
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(
            f"cannot use the cache folder {folder} ({error.strerror}): set HARNESS_CACHE_DIR"
        ) from None
    # Numba reads its setting here and nowhere later, so users' own Numba code is not affected.
    theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        return FunctionCache(function)
    finally:
        numba.config.CACHE_DIR = theirs


def _full_name(kind: types.Type) -> object:
    if isinstance(kind, types.CPointer):
        return ["pointer", _full_name(kind.dtype)]
    if isinstance(kind, types.BaseNamedTuple):
        cls = kind.instance_class
        return [cls.__module__, cls.__qualname__, *map(_full_name, kind.types)]
    return str(kind)
