"""A statement tested on cases: how many are counterexamples, and the smallest of those."""

import re
from dataclasses import dataclass
from enum import StrEnum

import pandas as pd

from harness.engine.outcome import LIMITS
from harness.report.render.text import as_text


class Ruling(StrEnum):
    HOLDS = "holds"
    FAILS = "fails"  # where the theory promises nothing
    REFUTED = "refuted"  # where it does: the theory or the harness is wrong
    UNTESTED = "untested"


@dataclass(frozen=True)
class Judgement:
    statement: str
    is_promised: bool
    unit: str
    tried: int
    broken: int
    undecided: int = 0  # cases that could not be judged, such as searches that hit a limit
    smallest: str = ""
    is_timed: bool = False

    @property
    def outcome(self) -> Ruling:
        if self.broken:
            return Ruling.REFUTED if self.is_promised else Ruling.FAILS
        return Ruling.HOLDS if self.tried else Ruling.UNTESTED

    @property
    def sentence(self) -> str:
        """The statement, worded so that nobody can read a false one as a finding."""
        return f"Not always true: {self.statement}" if self.broken else self.statement

    @property
    def tally(self) -> str:
        if not self.tried:
            return f"0 of {self.undecided:,} could be judged" if self.undecided else "no cases"
        undecided = f"; {self.undecided:,} more could not be judged" if self.undecided else ""
        truth, count = ("false", self.broken) if self.broken else ("true", self.tried)
        return f"{truth} for {count:,} of {self.tried:,} {self.unit}{undecided}"


def verdict(
    statement: str,
    cases: pd.DataFrame,
    breaks: pd.Series,
    example: str,
    *,
    is_promised: bool = True,
    unit: str = "searches",
    size: str = "optimal_cost",
    weight: str | None = None,
) -> Judgement:
    """Judge `cases`, of which `breaks` tells each as True, False or unknown.

    `example` tells the smallest case by `size` that breaks it, with columns' names in braces.
    `weight` names a column that says how many cases each row stands for.
    """
    breaks = breaks.astype("boolean").loc[cases.index]
    counts = cases[weight] if weight else pd.Series(1, cases.index)
    is_broken, is_undecided = breaks.fillna(False), breaks.isna()
    smallest = ""
    if is_broken.any():
        case = cases[is_broken].sort_values(size, kind="stable").iloc[0]
        smallest = re.sub(r"{(.+?)}", lambda field: as_text(case[field[1]]), example)
    tried, broken, undecided = (
        int(counts[chosen].sum()) for chosen in (~is_undecided, is_broken, is_undecided)
    )
    return Judgement(statement, is_promised, unit, tried, broken, undecided, smallest)


def known(breaks: pd.Series, is_known: pd.Series) -> pd.Series:
    """`breaks`, with the other cases marked as undecided."""
    return breaks.astype("boolean").where(is_known)


def optimality(statement: str, rows: pd.DataFrame, is_promised: bool = True) -> Judgement:
    """The verdict on "these searches return an optimal path"."""
    example = "{series} on {start}: cost {cost}, optimum {optimal_cost}"
    return verdict(statement, rows, ~rows["is_optimal"], example, is_promised=is_promised)


def success(statement: str, rows: pd.DataFrame, is_promised: bool = True) -> Judgement:
    """The verdict on "these searches find a solution". One that reached a limit still might."""
    example = "{series} on {start}: {status} after {expanded} expansions"
    has_failed = known(~rows["is_solved"], ~rows["status"].isin(LIMITS))
    return verdict(statement, rows, has_failed, example, is_promised=is_promised)


def saving(statement: str, pairs: pd.DataFrame, is_promised: bool = False) -> Judgement:
    """The verdict on "a search expands no more nodes than its rival", from `side_by_side`."""
    return verdict(
        statement,
        pairs,
        known(pairs["expanded"] > pairs["rival_expanded"], pairs["are_both_solved"]),
        "{start}: {series} expands {expanded}, and {rival_series} expands {rival_expanded}",
        is_promised=is_promised,
        unit="pairs of searches",
    )
