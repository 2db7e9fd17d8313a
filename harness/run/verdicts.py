"""Compares a search's result with the optimum, and with what its algorithm guarantees."""

from math import inf
from typing import NamedTuple

from harness.declarations.algorithm import Guarantees
from harness.declarations.instances import Instance
from harness.engine.costs import cheaper
from harness.engine.outcome import Status


class Verdict(NamedTuple):
    optimal_cost: float | None = None
    is_optimal: bool | None = None
    status: Status | None = None  # if the search's own is overruled
    message: str | None = None


class Claim(NamedTuple):
    """What a search says of an instance, and what its algorithm guarantees there."""

    status: Status
    cost: float | None
    guarantees: Guarantees
    is_bounded: bool
    is_trusted: bool  # It is the engine's own, so finding no path proves that there is none.


def judge(claim: Claim, instance: Instance, exact: float | None, tolerance: float) -> Verdict:
    """A claim that contradicts `exact`, the true cost, is an error."""
    verdict, published = _compared(claim, instance, exact, tolerance), instance.published_cost
    if exact is None or published is None or verdict.message:
        return verdict
    if cheaper(min(exact, published) + instance.rounding, max(exact, published), tolerance):
        return verdict._replace(message="the published cost is not the true optimum")
    return verdict


def _compared(claim: Claim, instance: Instance, exact: float | None, tolerance: float) -> Verdict:
    optimum, slack = (instance.published_cost, instance.rounding) if exact is None else (exact, 0)
    if claim.status == Status.UNSOLVABLE and exact is None and not claim.is_trusted:
        note = "it found no path, which does not prove that there is none"
        return Verdict(optimum, status=Status.GAVE_UP, message=note)
    if optimum is None:
        return Verdict()
    verdict, cost = Verdict(optimum if optimum < inf else None), claim.cost
    if cost is None:
        return verdict if exact is None else _without_a_path(claim, verdict, exact)
    if cheaper(cost + slack, optimum, tolerance):
        if exact is None:
            note = f"the path costs less than the published optimum, {optimum:.15g}"
            return verdict._replace(message=note)
        return _refuted(verdict, f"the path costs less than the optimum, {optimum:.15g}")
    if not cheaper(optimum + slack, cost):
        return verdict._replace(is_optimal=True)
    if claim.is_bounded:  # The bound may have kept the search from the cheapest path.
        return verdict
    verdict, ratio = verdict._replace(is_optimal=False), claim.guarantees.cost_ratio
    is_guaranteed = exact is not None and claim.status == Status.SOLVED and ratio < inf
    if is_guaranteed and cheaper(ratio * optimum, cost, 16 * tolerance):
        times = "" if ratio == 1 else f"{ratio:g} times "
        return _refuted(verdict, f"the path costs more than {times}the optimum, {optimum:.15g}")
    return verdict


def _without_a_path(claim: Claim, verdict: Verdict, exact: float) -> Verdict:
    if claim.status == Status.UNSOLVABLE and exact < inf:
        return _refuted(verdict, f"no solution was found, but one costs {exact:.15g}")
    is_searched = claim.status == Status.GAVE_UP and claim.guarantees.complete
    if is_searched and exact == inf and not claim.is_bounded:
        return verdict._replace(status=Status.UNSOLVABLE)  # h was right about its dead ends.
    return verdict


def _refuted(verdict: Verdict, finding: str) -> Verdict:
    message = f"exact distances refute this search: {finding}"
    return verdict._replace(status=Status.ERROR, message=message)
