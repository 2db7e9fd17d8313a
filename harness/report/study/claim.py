"""A claim of the study. Measuring gives plain DataFrames: judging and drawing see only those."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import pandas as pd

from harness.report.render.document import Chart, Exhibit, Section
from harness.report.render.verdicts import Judgement
from harness.report.study.measuring import Sweep

Evidence = Mapping[str, pd.DataFrame]


@dataclass(frozen=True)
class TextbookClaim:
    """`judge` and `present` take the sweep's `rows`, and what each probe found, by name."""

    sweep: str
    title: str
    statement: str
    judge: Callable[..., Sequence[Judgement]]
    present: Callable[..., Iterable[Exhibit]]
    probes: Mapping[str, Callable[[Sweep], pd.DataFrame]] = field(default_factory=dict)
    highlight: Callable[..., Chart] | None = None  # It opens the study, and takes the same.

    def measure(self, sweep: Sweep) -> Evidence:
        return {"rows": sweep.rows} | {name: probe(sweep) for name, probe in self.probes.items()}

    def section(self, evidence: Evidence) -> Section:
        verdicts, exhibits = self.judge(**evidence), list(self.present(**evidence))
        command = f"search-harness run -cn {self.sweep}"
        return Section(self.sweep, self.title, self.statement, verdicts, exhibits, command)
