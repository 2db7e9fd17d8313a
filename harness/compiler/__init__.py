"""Compiles generic Python with Numba. Nothing here knows about search.

Compiled code is built from three things:

- a `Part` is a named tuple of arrays and numbers, with ordinary methods;
- a `@helper` is a function that compiled code calls. It is inlined, unless it is `@outlined`;
- a `@kernel` is a function that Python calls. It is specialised to the classes of the parts that
  it is given, so their methods are inlined, and its machine code is cached on disk.

Compiled code allocates nothing: Python hands it every array.
"""

from harness.compiler.kernels import Kernel, kernel
from harness.compiler.parts import Part, helper
from harness.compiler.values import Array, Held, Record, record

__all__ = ["Array", "Held", "Kernel", "Part", "Record", "helper", "kernel", "record"]
