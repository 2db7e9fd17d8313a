"""Series on one set of instances, compared without favour.

Means are taken over the instances that all the series solved. A search that hit a limit counts
against its series' coverage, and is never averaged.
"""

from functools import cached_property
from typing import Any

import pandas as pd

from harness.engine.costs import noise_in, tolerance_of
from harness.report.compare.series import MEASURES, side_by_side
from harness.report.render.document import Table
from harness.report.render.statistics import CONFIDENCE, Estimate, mean_of, ratio_of


class Comparison:
    """`rows` are `prepared`, and `baseline` is one of their series."""

    def __init__(self, rows: pd.DataFrame, baseline: str | None = None) -> None:
        self.rows, self.baseline = rows, baseline
        self.colours: dict[str, str] = dict(zip(rows["series"], rows["colour"], strict=True))
        self.names = list(self.colours)

    @cached_property
    def instances(self) -> pd.DataFrame:
        """A row for each series and instance: the mean over its seeds, solved if they all are."""
        rules = {"is_solved": "all"} | dict.fromkeys(("start", "colour", "best_cost"), "first")
        groups = self.rows.groupby(["series", "key"], sort=False)
        return groups.agg(rules | dict.fromkeys(MEASURES, "mean")).reset_index()

    @cached_property
    def paired(self) -> pd.DataFrame:
        """The instances that every series solved, but for a series that would leave none."""
        solved = self.instances[self.instances["is_solved"]]
        keys = {name: set(each) for name, each in solved.groupby("series", sort=False)["key"]}
        common, members = set(solved["key"]), []
        for name in sorted(keys, key=lambda name: -len(keys[name])):
            if common & keys[name]:
                common &= keys[name]
                members.append(name)
        return solved[solved["series"].isin(members) & solved["key"].isin(common)]

    @property
    def pairing(self) -> str:
        """A sentence for captions."""
        common, tried = (each["key"].nunique() for each in (self.paired, self.rows))
        if not common:
            return "No series solved an instance, so there are no means."
        left_out = len(self.names) - self.paired["series"].nunique()
        exception = f", leaving out {left_out} series that solved none of them" if left_out else ""
        if common == tried:
            return f"Paired on every instance ({tried:,}){exception}."
        return f"Paired on the {common:,} of {tried:,} instances that all solved{exception}."

    @cached_property
    def against_baseline(self) -> pd.DataFrame:
        """Each other series' instances, beside the baseline's."""
        is_baseline = self.instances["series"] == self.baseline
        return side_by_side(self.instances[~is_baseline], self.instances[is_baseline])

    @cached_property
    def is_suboptimal(self) -> pd.Series:
        """For each row, whether a cheaper path is known, if only from another series."""
        rows = self.rows
        most = rows["best_cost"].map(
            {best: _with_noise(best) for best in rows["best_cost"].unique()}
        )
        return (rows["cost"] > most) & ~rows["is_optimal"].fillna(False)

    @cached_property
    def flaws(self) -> dict[str, str]:
        """The series that may owe their speed to a worse answer, and why."""
        series = self.rows["series"]
        overestimating = series[self.rows["admissibility_violations"].fillna(0) > 0]
        suboptimal = series[self.is_suboptimal]
        flaws = dict.fromkeys(overestimating, "inadmissible")
        return flaws | dict.fromkeys(suboptimal, "suboptimal")

    def label(self, name: str) -> str:
        """A series' name for a figure, with its flaw. An algorithm that all share is left out."""
        shown = name
        if self._shared_algorithm and (rest := name.removeprefix(self._shared_algorithm))[0] != "(":
            shown = rest
        return f"{shown} [{self.flaws[name]}]" if name in self.flaws else shown

    @cached_property
    def _shared_algorithm(self) -> str:
        algorithms = self.rows["algo"].unique()
        is_shared = len(algorithms) == 1 and (self.rows["heuristic"] != "").all()
        return f"{algorithms[0]} " if is_shared else ""

    def mean(self, name: str, column: str) -> Estimate | None:
        return mean_of(self.paired.loc[self.paired["series"] == name, column])

    def coverage(self, name: str) -> tuple[int, int]:
        """How many instances it solved, and how many it tried."""
        is_solved = self.instances.loc[self.instances["series"] == name, "is_solved"]
        return int(is_solved.sum()), len(is_solved)

    def table(self, name: str, caption: str) -> Table:
        frame = pd.DataFrame([self._record(each) for each in self.names])
        if frame["seeds"].max() == 1:
            del frame["seeds"]
        best = frozenset((self.names.index(each), "expanded") for each in self._winners())
        sentences = [caption, self.pairing]
        if frame["solved"].max() > 1:
            sentences.append(f"Brackets hold {CONFIDENCE}% bootstrap intervals.")
        if best:
            sentences.append(
                "Bold marks the fewest expansions among the series with the best coverage, but "
                "never one that is suboptimal or inadmissible."
            )
        if len(self.against_baseline):
            sentences.append(f"Ratios are to {self.baseline}, over the instances that both solved.")
        return Table(name, " ".join(sentences), frame, best)

    def _record(self, name: str) -> dict[str, Any]:
        rows, paired = (each[each["series"] == name] for each in (self.rows, self.paired))
        solved, tried = self.coverage(name)
        record = {
            "series": name,
            "seeds": rows["cell"].groupby(rows["key"]).nunique().max(),
            "solved": solved,
            "tried": tried,
            "paired": len(paired),
            "cost": paired["cost"].mean(),
            "expanded": self.mean(name, "expanded"),
            "peak stored": paired["peak_stored"].mean(),
            "seconds": paired["seconds"].mean(),
        }
        if self.baseline:
            pairs = self.against_baseline
            pairs = pairs[(pairs["series"] == name) & pairs["are_both_solved"]]
            record["expanded ratio"] = ratio_of(pairs["expanded"], pairs["rival_expanded"])
        return record | {"notes": self._notes(name, rows)}

    def _notes(self, name: str, rows: pd.DataFrame) -> str:
        notes = ["baseline"] if name == self.baseline else []
        if suboptimal := self.is_suboptimal[rows.index].sum():
            notes.append(f"suboptimal on {suboptimal:,}")
        elif name in self.flaws:
            notes.append(self.flaws[name])
        unsolved = rows.loc[~rows["is_solved"], "status"].value_counts().sort_index()
        return "; ".join([*notes, *(f"{status} on {n:,}" for status, n in unsolved.items())])

    def _winners(self) -> list[str]:
        means = self.paired.groupby("series")["expanded"].mean()
        sound = {name: self.coverage(name)[0] for name in means.index if name not in self.flaws}
        means = means[[name for name, solved in sound.items() if solved == max(sound.values())]]
        return list(means.index[means == means.min()]) if len(self.names) > 1 else []


def _with_noise(cost: float) -> float:
    return cost + noise_in(cost, tolerance_of(4096))
