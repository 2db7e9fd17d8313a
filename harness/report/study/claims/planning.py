"""The three properties on a planning task. It needs audits only, and so has no sweep."""

from typing import Any

import pandas as pd

from harness.api import audit_heuristic
from harness.errors import InputError
from harness.paths import shipped
from harness.report.render.document import Section, Table
from harness.report.render.verdicts import Judgement
from harness.report.study.memo import remembered

_TASK = "pddl/blocks/six.pddl"
_COLUMNS = {
    "heuristic": "heuristic",
    "states": "states",
    "mean_h": "mean h",
    "mean_h_star": "mean h*",
    "inadmissible_states": "states with h > h*",
    "arcs": "arcs",
    "inconsistent_arcs": "inconsistent arcs",
    "less": "states with h < hmax",
}
# Each statement's heuristic, the audit's count of what breaks it, and whether theory promises it.
_STATEMENTS = {
    "hmax never exceeds h*": ("hmax", "inadmissible_states", True),
    "LM-cut never exceeds h*": ("lmcut", "inadmissible_states", True),
    "hFF never exceeds h*": ("hff", "inadmissible_states", False),
    "hadd never exceeds h*": ("hadd", "inadmissible_states", False),
    "hmax is consistent": ("hmax", "inconsistent_arcs", True),
    "LM-cut is consistent": ("lmcut", "inconsistent_arcs", False),
    "LM-cut is never smaller than hmax": ("lmcut", "less", True),
}
_STATEMENT = (
    "Of the heuristics that ignore what actions delete, hmax is admissible and consistent. LM-cut "
    "is admissible and better informed, but need not be consistent. hFF and hadd may overestimate."
)


def section() -> Section:
    title, task = "The three properties in planning", shipped("examples") / _TASK
    command = (
        "search-harness audit -m heuristic=hmax,lmcut,hff,hadd against=hmax "
        f"instances=pddl instances.path=examples/{_TASK}"
    )
    try:
        texts = [file.read_bytes() for file in sorted(task.parent.glob("*.pddl"))]
        audits = pd.DataFrame(_audits(str(task), texts))
    except InputError as error:  # The translator of PDDL is an optional extra.
        untested = Judgement("The properties hold as the theory says", True, "states", 0, 0)
        return Section("planning", title, f"This was not run. {error}", [untested], [], command)
    caption = "Every state that can be reached in a blocks world with six blocks."
    table = Table("planning", caption, audits.rename(columns=_COLUMNS))
    return Section("planning", title, _STATEMENT, judge(audits), [table], command)


@remembered
def _audits(task: str, _texts: list[bytes]) -> list[dict[str, Any]]:
    """The texts are given so that an edited task is audited again."""
    audits = (
        audit_heuristic(name, "pddl", against="hmax", settings={"instances.path": task})
        for name in ("hmax", "lmcut", "hff", "hadd")
    )
    return [{name: getattr(audit, name) for name in _COLUMNS} for audit in audits]


def judge(audits: pd.DataFrame) -> list[Judgement]:
    counts, verdicts = audits.set_index("heuristic"), []
    for statement, (name, column, is_promised) in _STATEMENTS.items():
        unit = "arcs" if column == "inconsistent_arcs" else "states"
        tried, broken = (int(counts.at[name, each]) for each in (unit, column))
        verdicts.append(Judgement(statement, is_promised, unit, tried, broken))
    return verdicts
