"""The Python API: the commands' own code, for notebooks and test suites."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from harness.audit.auditor import audit
from harness.audit.config import AuditConfig
from harness.audit.export import value_blocks
from harness.audit.findings import Audit
from harness.config.options import GROUPS, command_defaults, refuse_unused, set_value, settings_of
from harness.declarations.heuristic import as_settings
from harness.errors import InputError, UserCodeError
from harness.results.rows import Row, values_of
from harness.run.cells import Cell, Inputs
from harness.run.execution import solve_all

if TYPE_CHECKING:
    import pandas as pd

HeuristicLike = str | Callable[..., Any] | Mapping[str, Any]
"""A name, `"FILE.py:NAME"`, a function `h(state, goal)`, or settings with a `"kind"`."""


@dataclass(slots=True)
class Solution(Row):
    """A row of results, with the states of its path from the start to the goal."""

    path: list[Any] | None = None


def solve(
    problem: Any,
    start: Any = None,
    goal: Any = None,
    *,
    algo: HeuristicLike = "astar",
    heuristic: HeuristicLike = "auto",
    depth_bound: int | None = None,
    check: str = "auto",
    settings: Mapping[str, Any] | None = None,
) -> Solution:
    """Solve one problem, and check the result. Nothing is stored.

    `problem` is a board, a problem object, a NetworkX graph, or the name of an instance set.
    `settings` are further overrides, such as `{"algo.weight": 3, "limits.seconds": 10}`.

    >>> solve("283/164/705", goal="spiral").moves
    'UULDR'
    >>> solve("romania").path
    ['Arad', 'Sibiu', 'Rimnicu', 'Pitesti', 'Bucharest']
    """
    options = {"algo": as_settings(algo), "depth_bound": depth_bound, "check": check}
    cell = Cell(_config("config", problem, start, goal, heuristic, options, settings), Inputs())
    if len(cell.instances) != 1:
        raise InputError(
            f"solve takes one problem, and this is {len(cell.instances)}: give a start and a goal, "
            'or pick one with settings={"instances.only": ID}'
        )
    rows: list[Row] = []
    path: list[Hashable] = []
    solve_all(cell, cell.instances, rows.append, on_path=path.extend)
    if rows[0].status == "error":
        raise UserCodeError(rows[0].message)
    return Solution(*values_of(rows[0]), path=path or None)  # type: ignore[misc]


def audit_heuristic(
    heuristic: HeuristicLike,
    problem: Any = "puzzle8",
    goal: Any = None,
    *,
    against: HeuristicLike | None = None,
    settings: Mapping[str, Any] | None = None,
) -> Audit:
    """Audit a heuristic on a problem's whole space, or on a sample if that is too large.

    >>> found = audit_heuristic("misplaced_with_blank", against="misplaced")
    >>> found.admissible, found.inadmissible_states, found.dominates
    (False, 78, True)
    """
    config = _config("audit", problem, None, goal, heuristic, {"against": against}, settings)
    result = audit(AuditConfig(config, Inputs()))
    if result.status == "error":
        raise UserCodeError(result.message)
    return result


def heuristic_values(
    heuristic: HeuristicLike,
    problem: Any = "puzzle8",
    goal: Any = None,
    *,
    settings: Mapping[str, Any] | None = None,
) -> "pd.DataFrame":
    """Each state of an audit with its `h` and `h_star`: what `export` writes."""
    import pandas as pd

    subject = AuditConfig(_config("audit", problem, None, goal, heuristic, {}, settings), Inputs())
    return pd.concat(map(pd.DataFrame, value_blocks(subject)), ignore_index=True)


def load_results(results_dir: str | Path = "results", all_versions: bool = False) -> "pd.DataFrame":
    """The stored rows, one for each instance of each cell.

    Where a heuristic, an input or the harness has changed, only the version that ran last is
    given, unless `all_versions` is set. `cell` and `heuristic_version` tell versions apart.
    """
    from harness.results.frames import stored_frame

    folder = Path(results_dir).expanduser()
    if not folder.is_dir():
        raise InputError(f"{folder}: no such folder")
    return stored_frame(folder, all_versions)


def _config(
    command: str,
    problem: Any,
    start: Any,
    goal: Any,
    heuristic: HeuristicLike,
    options: Mapping[str, Any],
    settings: Mapping[str, Any] | None,
) -> dict[str, Any]:
    config = command_defaults(command) | dict(options)
    config |= {"heuristic": as_settings(heuristic), "instances": _instances(problem)}
    ends = {
        f"instances.{key}": end
        for key, end in (("start", start), ("goal", goal))
        if end is not None
    }
    for key, value in {**ends, **(settings or {})}.items():
        set_value(config, key, value)
        group, _, setting = key.partition(".")
        if group in GROUPS and group in config and setting in settings_of(group):
            refuse_unused(group, setting, {config[group].get("kind")})
    return config


def _instances(problem: Any) -> dict[str, Any]:
    if hasattr(problem, "is_directed"):
        return {"kind": "graph", "path": problem}
    if isinstance(problem, str) and problem[:2].isalpha():
        return {"kind": problem}
    if isinstance(problem, str) and ".py:" in problem:
        return {"kind": "python", "problem": problem}
    if not hasattr(problem, "actions") and (
        isinstance(problem, str | list | tuple) or hasattr(problem, "shape")
    ):
        return {"kind": "tiles", "start": problem}
    return {"kind": "python", "problem": problem}
