"""Compiles helpers only as far as a kernel needs them.

Numba would optimise every helper and make machine code of it, only for the kernel to inline the
helper and do both again. Leaving that out takes about a third off the time to compile.
"""

from typing import Any

from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler


class HelperCompiler(Compiler):
    """Its functions can be linked into other compiled code, but cannot be called from Python."""

    def __init__(self, typing: Any, target: Any, library: Any, *rest: Any) -> None:
        super().__init__(typing, target, _UnfinishedLibrary(target.codegen(), "helper"), *rest)


class _UnfinishedLibrary(JITCodeLibrary):
    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        return 0

    @property
    def codegen(self) -> "_WithoutMachineCode":
        return _WithoutMachineCode(self._codegen)


class _WithoutMachineCode:
    def __init__(self, codegen: Any) -> None:
        self._codegen = codegen

    def __getattr__(self, name: str) -> Any:
        return getattr(self._codegen, name)

    def set_env(self, name: str, environment: Any) -> None:
        """Numba would write the function's Python environment into its machine code."""
