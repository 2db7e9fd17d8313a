"""A research harness for state-space search.

>>> import harness
>>> harness.solve("123/456/708").length
1
"""

from typing import TYPE_CHECKING, Any

from harness.errors import InputError

if TYPE_CHECKING:
    from harness.api import Audit, Solution, audit_heuristic, heuristic_values, load_results, solve

__version__ = "0.1.0"
__all__ = [
    "Audit",
    "InputError",
    "Solution",
    "audit_heuristic",
    "heuristic_values",
    "load_results",
    "solve",
]


def __getattr__(name: str) -> Any:
    # Imported on first use, so that `--help` and a mistyped command do not wait for Numba.
    if name not in __all__:
        raise AttributeError(f"module 'harness' has no attribute '{name}'")
    from harness import api

    return getattr(api, name)
