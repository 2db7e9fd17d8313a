"""Puts a failed trial into words."""

from collections.abc import Iterator

from harness.audit.algorithms.findings import Counterexample
from harness.audit.algorithms.trials import EFFICIENT, Ending, Trial
from harness.text import figure, printable
from harness.useralgo.problem import brief

_MOST_SHOWN = 12  # expansions


def counterexample_of(broken: str, trial: Trial, cause: str | None) -> Counterexample:
    graph, expansions = trial.graph, trial.expansions
    path = graph.cheapest_path()
    shown = " ".join(expansions[:_MOST_SHOWN]) + " ..." * (len(expansions) > _MOST_SHOWN)
    return Counterexample(
        graph,
        cause,
        expanded=shown or "nothing",
        returned=printable(_returned(trial)),
        right=_priced(path, graph.optimum) if path else "None, because no path leads to a goal",
        fault=printable(_waste(trial) if broken == EFFICIENT else _fault(trial)),
    )


def _priced(path: list[str], cost: float) -> str:
    return f"{' -> '.join(path)}, which costs {figure(cost)}"


def _returned(trial: Trial) -> str:
    if trial.route:
        return _priced(*trial.route)
    if trial.ending in (Ending.NO_PATH, Ending.NOT_A_PATH):
        is_used_up = isinstance(trial.returned, Iterator)
        return brief(trial.steps if is_used_up else trial.returned)
    return "nothing"


def _fault(trial: Trial) -> str:
    if trial.ending is Ending.ENDLESS:
        return f"it had not ended after {len(trial.requests):,} expansions"
    if trial.ending is Ending.STUCK:
        return "it had not ended after a second"
    return trial.complaint


def _waste(trial: Trial) -> str:
    if trial.repeated:
        return f"it expanded {trial.repeated[0]} more than once"
    graph, node = trial.graph, trial.surplus[0]
    g, h, optimum = map(figure, (graph.g_star[node], graph.h[node], graph.optimum))
    return f"it expanded {node}, whose g* + h = {g} + {h} is above the optimal cost, {optimum}"
