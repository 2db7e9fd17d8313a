"""What a report is made of, whatever the format that it is written in."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import pandas as pd
from matplotlib.figure import Figure

from harness.report.render.verdicts import Verdict


@dataclass(frozen=True)
class Table:
    """Cells hold plain values, or an `Estimate`. A column of timings has "seconds" in its name."""

    name: str
    caption: str
    frame: pd.DataFrame
    best: frozenset[tuple[int, str]] = frozenset()  # the row and column of each cell in bold


@dataclass(frozen=True)
class Chart:
    name: str
    caption: str
    draw: Callable[[], Figure]  # called later, under the report's style


Exhibit = Table | Chart


@dataclass(frozen=True)
class Section:
    name: str
    title: str
    statement: str
    verdicts: Sequence[Verdict]
    exhibits: Sequence[Exhibit]
    command: str = ""  # that runs its cells


@dataclass(frozen=True)
class Report:
    title: str
    introduction: str
    sections: Sequence[Section]

    def exhibits(self) -> Iterator[Exhibit]:
        for section in self.sections:
            yield from section.exhibits

    def verdict_table(self) -> Table:
        """Every verdict that another run would repeat: those that rest on timings are left out."""
        records = [
            (section.title, each.statement, each.outcome, each.tried, each.broken, each.smallest)
            for section in self.sections
            for each in section.verdicts
            if not each.is_timed
        ]
        columns = ["section", "statement", "verdict", "tried", "broken", "smallest"]
        return Table("verdicts", "The verdicts.", pd.DataFrame(records, columns=columns))
