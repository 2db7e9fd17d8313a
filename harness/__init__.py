"""A research harness for state-space search.

>>> import harness
>>> harness.solve("123/456/708").length
1
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from harness.errors import InputError

if TYPE_CHECKING:
    from harness.api import Solution, audit_heuristic, heuristic_values, load_results, solve, sweep
    from harness.audit.algorithms.auditor import audit_algorithm
    from harness.audit.algorithms.findings import AlgorithmAudit
    from harness.audit.verdict import Audit
    from harness.domains.estimates import builtin_heuristic
    from harness.domains.graph.prepared import prepare_graph
    from harness.notebook.names import names
    from harness.report.compare.notebook import compare
    from harness.trace.notebook import TracedSearch, trace_search

__version__ = "0.1.0"
__all__ = [
    "AlgorithmAudit",
    "Audit",
    "InputError",
    "Solution",
    "TracedSearch",
    "audit_algorithm",
    "audit_heuristic",
    "builtin_heuristic",
    "compare",
    "heuristic_values",
    "load_results",
    "names",
    "prepare_graph",
    "solve",
    "sweep",
    "trace_search",
]

# The public names that are not in `harness.api`, with their modules.
_HOMES = {
    "AlgorithmAudit": "harness.audit.algorithms.findings",
    "Audit": "harness.audit.verdict",
    "TracedSearch": "harness.trace.notebook",
    "audit_algorithm": "harness.audit.algorithms.auditor",
    "builtin_heuristic": "harness.domains.estimates",
    "compare": "harness.report.compare.notebook",
    "names": "harness.notebook.names",
    "prepare_graph": "harness.domains.graph.prepared",
    "trace_search": "harness.trace.notebook",
}


def __getattr__(name: str) -> Any:
    # A name is imported on first use, so that `--help` and a mistyped command do not load Numba.
    if name not in __all__:
        raise AttributeError(f"module 'harness' has no attribute '{name}'")
    found = globals()[name] = getattr(import_module(_HOMES.get(name, "harness.api")), name)
    return found


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
