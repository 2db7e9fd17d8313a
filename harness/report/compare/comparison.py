"""Series on one set of instances, compared without favour.

Means, ratios and the choice of the best all rest on the instances that every series solved. A
search that reached a limit counts against its series' coverage, and is never averaged.
"""

from functools import cached_property
from typing import Any

import pandas as pd

from harness.engine.costs import noise_in, tolerance_of
from harness.report.compare.series import MEASURES, side_by_side
from harness.report.render.document import Table
from harness.report.render.palette import all_different
from harness.report.render.statistics import CONFIDENCE, Estimate, mean_of, ratio_of
from harness.report.render.text import as_text


class Comparison:
    """`rows` are `prepared`, and `baseline` is one of their series.

    Only the times from one CPU are kept: the one that ran the most series from start to end.
    """

    def __init__(self, rows: pd.DataFrame, baseline: str | None = None) -> None:
        cpus = rows[["series", "cpu"]].drop_duplicates()
        whole = cpus.drop_duplicates("series", keep=False)
        self.cpu: str = (whole if len(whole) else cpus)["cpu"].mode().iloc[-1]
        self.untimed = set(cpus.loc[cpus["cpu"] != self.cpu, "series"])
        self.rows = rows.assign(
            seconds=rows["seconds"].mask(rows["series"].isin(self.untimed)),
            cost_ratio=(rows["cost"] / rows["best_cost"].where(rows["best_cost"] > 0)).clip(1),
        )
        self.baseline = baseline
        wishes = dict(zip(rows["series"], rows["colour"], strict=True))
        self.names = list(wishes)
        # Of several series with one heuristic, the first with the fewest settings keeps its colour.
        plainest_first = sorted(wishes, key=lambda name: name.count("="))
        colours = all_different({name: wishes[name] for name in plainest_first})
        self.colours = {name: colours[name] for name in self.names}

    @cached_property
    def instances(self) -> pd.DataFrame:
        """A row for each series and instance: the mean over its seeds, solved if they all are."""
        rules = {"is_solved": "all"} | dict.fromkeys(("start", "colour", "best_cost"), "first")
        groups = self.rows.groupby(["series", "key"], sort=False)
        return groups.agg(rules | dict.fromkeys([*MEASURES, "cost_ratio"], "mean")).reset_index()

    @cached_property
    def paired(self) -> pd.DataFrame:
        """The instances that every series solved, but for a series that would leave none."""
        return _in_common(self.instances[self.instances["is_solved"]])

    @cached_property
    def shared(self) -> pd.DataFrame:
        """The instances that every series tried, but for a series that would leave none."""
        return _in_common(self.instances)

    @property
    def best_cost_name(self) -> str:
        is_known = self.rows.loc[self.rows["cost"].notna(), "optimal_cost"].notna().all()
        return "optimum" if is_known else "best known"

    @property
    def pairing(self) -> str:
        """A sentence for captions."""
        common, tried = (each["key"].nunique() for each in (self.paired, self.rows))
        if not common:
            return "No series solved an instance, so there are no means."
        left_out = len(self.names) - self.paired["series"].nunique()
        exception = f", leaving out {left_out} series that solved none of them" if left_out else ""
        covered = f"all {tried:,} instances" if tried > 1 else "one instance"
        if common < tried:
            covered = f"the {common:,} of {tried:,} instances that every series solved"
        return f"The comparison covers {covered}{exception}."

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
        return rows["is_solved"] & (rows["cost"] > most) & ~rows["is_optimal"].fillna(False)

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
        shown = name.removeprefix(self._shared_algorithm)
        return f"{shown} [{self.flaws[name]}]" if name in self.flaws else shown

    @cached_property
    def _shared_algorithm(self) -> str:
        algorithms = self.rows["algo"].unique()
        is_shared = len(algorithms) == 1 and (self.rows["heuristic"] != "").all()
        has_settings = any(name.startswith(f"{algorithms[0]} (") for name in self.names)
        return f"{algorithms[0]} " if is_shared and not has_settings else ""

    def mean(self, name: str, column: str) -> Estimate | None:
        return mean_of(self.paired.loc[self.paired["series"] == name, column].dropna())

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
                "Bold marks the best series: of those that are neither suboptimal nor "
                "inadmissible, it solves the most instances, and then expands the fewest nodes."
            )
        if self.baseline and frame["expanded ratio"].notna().any():
            sentences.append(f"A ratio is the mean divided by the mean of {self.baseline}.")
        if self.untimed:
            sentences.append(f"Seconds are shown only for {self.cpu or 'one CPU'}.")
        return Table(name, " ".join(sentences), frame, best)

    def _record(self, name: str) -> dict[str, Any]:
        rows, paired = (each[each["series"] == name] for each in (self.rows, self.paired))
        solved, tried = self.coverage(name)
        is_any_dear = self.is_suboptimal.any()
        record = {
            "series": name,
            "seeds": rows["cell"].groupby(rows["key"]).nunique().max(),
            "solved": solved,
            "tried": tried,
            "paired": len(paired),
            "cost": paired["cost"].mean(),
            **(
                {f"cost / {self.best_cost_name}": paired["cost_ratio"].mean()}
                if is_any_dear
                else {}
            ),
            "expanded": self.mean(name, "expanded"),
            "peak stored": paired["peak_stored"].mean(),
            "seconds": paired["seconds"].mean(),
        }
        if self.baseline:
            rivals = self.paired[self.paired["series"] == self.baseline]
            pairs = side_by_side(paired[paired["series"] != self.baseline], rivals)
            record["expanded ratio"] = ratio_of(pairs["expanded"], pairs["rival_expanded"])
        return record | {"notes": self._notes(name, rows)}

    def _notes(self, name: str, rows: pd.DataFrame) -> str:
        notes = ["baseline"] if name == self.baseline else []
        if suboptimal := self.is_suboptimal[rows.index].sum():
            notes.append(f"suboptimal on {suboptimal:,}")
        elif name in self.flaws:
            notes.append(self.flaws[name])
        if name in self.untimed:
            notes.append("timed on another CPU")
        unsolved = rows.loc[~rows["is_solved"], "status"].value_counts().sort_index()
        return "; ".join([*notes, *(f"{status} on {n:,}" for status, n in unsolved.items())])

    def _winners(self) -> list[str]:
        means = self.paired.groupby("series")["expanded"].mean()
        tried = _in_common(self.instances[self.instances["series"].isin(means.index)])
        solved = tried.groupby("series")["is_solved"].sum().drop(list(self.flaws), errors="ignore")
        means = means[solved.index[solved == solved.max()]]
        return list(means.index[means == means.min()]) if len(self.names) > 1 else []

    @property
    def conclusion(self) -> str:
        """A sentence or two that say which series is best, and by how much."""
        means = self.paired.groupby("series")["expanded"].mean().dropna().sort_values()
        if len(means) < 2:
            return ""
        if not (winners := self._winners()):
            return "No series is called best, because each is suboptimal or inadmissible."
        least, count = means[winners[0]], self.paired["key"].nunique()
        where = (
            f" on average over the {count:,} instances that every series solved"
            if count > 1
            else ""
        )
        verb = "are best. Each expands" if len(winners) > 1 else "is best. It expands"
        sentence = f"{' and '.join(winners)} {verb} {as_text(least)} nodes{where}"
        more = means[means > least]
        if len(more := more.sort_index(key=lambda names: names.isin(self.flaws), kind="stable")):
            ratio = f", which is {as_text(more.iloc[0] / least)} times as many" if least else ""
            sentence += f". The next best, {more.index[0]}, expands {as_text(more.iloc[0])}{ratio}"
        if len(fewer := means[means < least]):
            flaw = self.flaws.get(fewer.index[0])
            reason = f"it is {flaw}" if flaw else "it solves fewer instances"
            sentence += f". {fewer.index[0]} expands only {as_text(fewer.iloc[0])}, but {reason}"
        return f"{sentence}."


def _in_common(instances: pd.DataFrame) -> pd.DataFrame:
    """The instances that every series has. A series that would leave none is left out."""
    keys = {name: set(each) for name, each in instances.groupby("series", sort=False)["key"]}
    common, members = set(instances["key"]), []
    for name in sorted(keys, key=lambda name: -len(keys[name])):
        if common & keys[name]:
            common &= keys[name]
            members.append(name)
    return instances[instances["series"].isin(members) & instances["key"].isin(common)]


def _with_noise(cost: float) -> float:
    return cost + noise_in(cost, tolerance_of(4096))
