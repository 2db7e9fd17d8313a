"""The Python API: the commands' own code, for notebooks and test suites."""

from collections.abc import Callable, Mapping, Sequence
from itertools import product
from math import prod
from pathlib import Path
from typing import TYPE_CHECKING, Any

from harness.audit.auditor import audit
from harness.audit.config import AuditConfig
from harness.audit.export import value_blocks
from harness.audit.verdict import Audit
from harness.config.arguments import (
    Settings,
    config_from,
    given_settings,
    merged,
    option_settings,
    problem_settings,
    values_swept,
)
from harness.config.usage import Usage, refuse_unused
from harness.config.validation import check_grid, check_size
from harness.errors import InputError, UserCodeError
from harness.notebook.solution import Solution
from harness.paths import located, start_folder_fixed
from harness.run.cells import Cell, Inputs, is_plain
from harness.run.execution import run_cell, run_unstored
from harness.run.single import solve_one
from harness.run.sweeps import plan_cells, run_cells

if TYPE_CHECKING:
    import pandas as pd

OptionLike = str | Callable[..., Any] | Mapping[str, Any]
"""An algorithm or a heuristic: a name, `"FILE.py:NAME"`, a function, or settings with a "kind"."""

_PRINTING = ("format", "grids")
_STORING = ("results_dir", "reuse")
_NOT_FOR_AUDITS = (*_PRINTING, *_STORING, "export", "require", "algo", "graphs", "feedback")


@start_folder_fixed()
def solve(
    problem: Any,
    start: Any = None,
    goal: Any = None,
    *,
    algo: OptionLike | None = None,
    heuristic: OptionLike | None = None,
    depth_bound: int | None = None,
    check: str | None = None,
    settings: Settings | None = None,
) -> Solution:
    """Solve one problem, and check the result. Nothing is stored.

    `problem` is a board, a problem object, a NetworkX graph (see `prepare_graph`), or the name of
    an instance set. By default the algorithm is A*, with the domain's usual heuristic.
    `settings` are further overrides, such as `{"algo.weight": 3, "limits.seconds": 10}`.

    >>> solve("283/164/705", goal="spiral").moves
    'UULDR'
    >>> solve("romania").path
    ['Arad', 'Sibiu', 'Rimnicu', 'Pitesti', 'Bucharest']
    """
    given = given_settings(algo=algo, heuristic=heuristic, depth_bound=depth_bound, check=check)
    unused = (*_PRINTING, *_STORING, "shard", "shards")
    config = config_from(
        "config", problem_settings(problem, start, goal), given, settings or {}, unused=unused
    )
    cell = Cell(config, Inputs())
    refuse_unused([cell.usage])
    if len(cell.instances) != 1:
        raise InputError(
            f"solve takes one instance, but this set has {len(cell.instances)}: give a start "
            'and a goal, or pick one with settings={"instances.only": ID}'
        )
    row, path = solve_one(cell)
    if row.status == "error":
        raise UserCodeError(row.message)
    return Solution.of(row, path, cell, cell.instances[0])


@start_folder_fixed()
def sweep(
    algo: OptionLike | Sequence[OptionLike] | None = None,
    heuristic: OptionLike | Sequence[OptionLike] | None = None,
    instances: Any = None,
    depth_bound: int | Sequence[int | None] | None = None,
    settings: Settings | None = None,
) -> "pd.DataFrame":
    """Run every combination, and return a row for each instance of each cell.

    An argument is one value or a list, and so is a value in `settings`. `instances` takes what
    `solve` takes as a problem. Rows are stored only if `settings` has a `results_dir`.

    >>> rows = sweep(heuristic=["misplaced", "manhattan"], settings={"instances.count": 3})
    >>> rows.groupby("heuristic")["cost"].sum().to_dict()
    {'manhattan': 6.0, 'misplaced': 6.0}
    """
    from harness.run.frames import results_frame

    given = given_settings(
        algo=algo, heuristic=heuristic, instances=instances, depth_bound=depth_bound
    )
    axes = {key: values_swept(key, value) for key, value in merged(given, settings or {}).items()}
    check_size(prod(map(len, axes.values())))
    is_stored = "results_dir" in axes
    if not is_stored and "reuse" in axes:
        raise InputError("a sweep stores and reuses rows only if its settings have a results_dir")
    configs = [
        config_from("config", dict(zip(axes, values, strict=True)), unused=_PRINTING)
        for values in product(*axes.values())
    ]
    check_grid(configs)
    for config in configs:
        if is_stored and not is_plain(config):
            # Nothing tells whether a function or an object is the same as in an earlier run.
            if config["reuse"] is True:
                raise InputError("reuse=true needs your code in a file: give it as FILE.py:NAME")
            config["reuse"] = False
    is_sweep = len(configs) > 1
    results = run_cells(
        plan_cells(configs, is_sweep), is_sweep, run_cell if is_stored else run_unstored
    )
    return results_frame(results)


@start_folder_fixed()
def audit_heuristic(
    heuristic: OptionLike,
    problem: Any = "puzzle8",
    goal: Any = None,
    *,
    against: OptionLike | None = None,
    settings: Settings | None = None,
) -> Audit:
    """Audit a heuristic on a problem's whole space, or on a sample if that is too large.

    >>> found = audit_heuristic("misplaced_with_blank", against="misplaced")
    >>> found.admissible, found.inadmissible_states, found.dominates
    (False, 78, True)
    """
    given = given_settings(heuristic=heuristic, against=against)
    result = audit(_audit_config(problem, goal, given, settings, _NOT_FOR_AUDITS))
    if result.status == "error":
        raise UserCodeError(result.message)
    return result


@start_folder_fixed()
def heuristic_values(
    heuristic: OptionLike,
    problem: Any = "puzzle8",
    goal: Any = None,
    *,
    settings: Settings | None = None,
) -> "pd.DataFrame":
    """Each state of an audit with its `h` and `h_star`: what `export` writes."""
    import pandas as pd

    unused = (*_NOT_FOR_AUDITS, "against")
    subject = _audit_config(problem, goal, {"heuristic": heuristic}, settings, unused)
    return pd.concat(map(pd.DataFrame, value_blocks(subject)), ignore_index=True)


def load_results(results_dir: str | Path = "results", all_versions: bool = False) -> "pd.DataFrame":
    """The stored rows, one for each instance of each cell.

    Where a heuristic, an input or the harness has changed, only the version that ran last is
    given, unless `all_versions` is set. `cell` and `heuristic_version` tell versions apart.
    """
    from harness.results.frames import stored_frame

    folder = located(results_dir)
    if not folder.is_dir():
        raise InputError(f"{folder}: no such folder")
    return stored_frame(folder, all_versions)


def _audit_config(
    problem: Any, goal: Any, given: Settings, settings: Settings | None, unused: Sequence[str]
) -> AuditConfig:
    sources = problem_settings(problem, None, goal), given, settings or {}
    config = config_from("audit", *sources, unused=unused)
    if config["against"] is not None:
        config["against"] = option_settings("heuristic", config["against"])
    made = AuditConfig(config, Inputs())
    declarations = {
        "heuristic": made.heuristic,
        "against": made.against,
        "instances": made.instance_set,
    }
    refuse_unused([Usage.of(config, declarations)])
    return made
