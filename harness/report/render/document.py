"""What a report is made of, whatever the format that it is written in."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import pandas as pd
from matplotlib.figure import Figure

from harness.report.render.verdicts import Judgement, Ruling

_MOST_ROWS_SHOWN = 12


@dataclass(frozen=True)
class Table:
    """Cells hold plain values, or an `Estimate`. A column of timings has "seconds" in its name."""

    name: str
    caption: str
    frame: pd.DataFrame
    best: frozenset[tuple[int, str]] = frozenset()  # the row and column of each cell in bold

    @property
    def is_long(self) -> bool:
        return len(self.frame) > _MOST_ROWS_SHOWN


@dataclass(frozen=True)
class Chart:
    name: str
    caption: str
    draw: Callable[[], Figure]  # called later, under the report's style
    is_narrow: bool = False  # It is as wide as a column, and not as a slide.


Exhibit = Table | Chart


@dataclass(frozen=True)
class Section:
    name: str
    title: str
    statement: str
    verdicts: Sequence[Judgement]
    exhibits: Sequence[Exhibit]
    command: str = ""  # A section of the study has the command that runs its cells.

    def wording(self, verdict: Judgement) -> str:
        """The study breaks a theorem's conditions on purpose, so it expects counterexamples."""
        if verdict.outcome != Ruling.FAILS:
            return verdict.outcome
        return "expected counterexample" if self.command else "counterexample"

    @property
    def tally(self) -> str:
        """Such as "3 statements hold, 1 expected counterexample"."""
        counts = Counter(verdict.outcome for verdict in self.verdicts)
        phrases = {
            Ruling.REFUTED: ("statement is REFUTED", "statements are REFUTED"),
            Ruling.HOLDS: ("statement holds", "statements hold"),
            Ruling.FAILS: ("expected counterexample", "expected counterexamples"),
            Ruling.UNTESTED: ("is untested", "are untested"),
        }
        return ", ".join(
            f"{count} {phrase[count > 1]}"
            for ruling, phrase in phrases.items()
            if (count := counts[ruling])
        )


@dataclass(frozen=True)
class Highlight:
    """A finding that opens a document. The caption of its chart is the sentence that states it."""

    title: str
    chart: Chart


@dataclass(frozen=True)
class Document:
    title: str
    introduction: str
    sections: Sequence[Section]
    highlights: Sequence[Highlight] = ()  # With these, the sections are a click away.
    is_for_papers: bool = False  # Each figure is also drawn at the width of a column.

    def exhibits(self) -> Iterator[Exhibit]:
        yield from (highlight.chart for highlight in self.highlights)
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

    def verdicts_in_words(self) -> Table:
        """The same verdicts as the pages word them, in few enough columns for a printed page."""
        records = [
            (each.sentence, section.wording(each), each.tally)
            for section in self.sections
            for each in section.verdicts
            if not each.is_timed
        ]
        columns = ["statement", "verdict", "cases"]
        return Table("verdicts", "The verdicts.", pd.DataFrame(records, columns=columns))
