"""Each claim is fed evidence that keeps it, and then evidence that breaks it."""

import numpy as np
import pandas as pd
import pytest

from harness.errors import InputError
from harness.paths import shipped
from harness.report.study.assembly import CLAIMS
from harness.report.study.claims import planning
from harness.report.study.claims.worked_examples import ANSWERS
from harness.report.study.measuring import Sweep

JUDGES = {claim.sweep: claim.judge for claim in CLAIMS}
PLAIN = {"heuristic.scale": 1, "algo.reopen": True}


def judged(claim, statement, **evidence):
    return next(each for each in JUDGES[claim](**evidence) if statement in each.statement)


def assert_turns(claim, statement, evidence, kept, broken, outcome="refuted"):
    """`evidence` makes the claim's frames from one value."""
    assert judged(claim, statement, **evidence(kept)).outcome == "holds"
    verdict = judged(claim, statement, **evidence(broken))
    assert (verdict.outcome, verdict.broken > 0) == (outcome, True)
    return verdict


def test_every_sweep_has_a_claim():
    assert {path.stem for path in shipped("experiments").glob("*.yaml")} >= JUDGES.keys()


def values(h):
    return pd.DataFrame([{"heuristic": "pdb", "h": h, "h_star": 4, "states": 7, "example": "b"}])


def test_admissibility_of_paths_names_the_smallest_case(cell, rows_of):
    def evidence(costs):
        searches = cell("manhattan", optimal_cost=[30, 9, 5], cost=costs, **PLAIN)
        return {"rows": rows_of(searches), "values": values(4)}

    verdict = assert_turns("admissibility", "and reopening", evidence, [30, 9, 5], [32, 11, 5])
    assert (verdict.tried, verdict.broken) == (3, 2)
    assert verdict.smallest == "astar manhattan on board2: cost 11, optimum 9"


def test_admissibility_of_estimates_counts_states(cell, rows_of):
    rows = rows_of(cell("manhattan", **PLAIN))
    verdict = assert_turns(
        "admissibility", "six admissible", lambda h: {"rows": rows, "values": values(h)}, 4, 5
    )
    assert verdict.broken == 7


def test_a_search_that_hit_a_limit_is_counted_apart(cell, rows_of):
    rows = rows_of(cell("manhattan", status="time_limit", **PLAIN))
    verdict = judged("admissibility", "and reopening", rows=rows, values=values(4))
    assert (verdict.outcome, verdict.tried, verdict.undecided) == ("untested", 0, 1)


@pytest.mark.parametrize(("statement", "column"), [("falls", "f_decreases"), ("reop", "reopened")])
def test_monotonicity(cell, rows_of, statement, column):
    def evidence(count):
        return {"rows": rows_of(cell("manhattan", **{column: count})), "traces": None}

    assert assert_turns("monotonicity", statement, evidence, 0, 1).tried == 1


def test_martellis_growth(cell, rows_of):
    def evidence(counts):
        return {"rows": rows_of(cell("own", instances="martelli", reopened=counts)), "traces": None}

    assert assert_turns("monotonicity", "doubles", evidence, [1, 4, 11], [1, 4, 5]).tried == 2


@pytest.mark.parametrize(
    ("statement", "column", "outcome"),
    [("f < C*", "expanded_below_optimal", "refuted"), ("in total", "expanded", "fails")],
)
def test_informedness(cell, rows_of, statement, column, outcome):
    audits = pd.DataFrame(
        [("zero", "zero", 0), ("manhattan", "zero", 5)], columns=["heuristic", "against", "greater"]
    ).assign(set="puzzle8", less=0, consistent=True)

    def evidence(count):
        rows = rows_of(cell("zero", **{column: 50}), cell("manhattan", **{column: count}))
        return {"rows": rows, "audits": audits}

    assert assert_turns("informedness", statement, evidence, 50, 51, outcome).tried == 1


def test_heuristic_cost(cell, rows_of):
    def evidence(seconds):
        return {"rows": rows_of(cell("zero", seconds=1), cell("pdb", expanded=1, seconds=seconds))}

    assert assert_turns("heuristic_cost", "less time", evidence, 0.5, 2, "fails").is_timed


@pytest.mark.parametrize(("order", "parting"), [([1, 3, 2], 2), ([1, 2], 3)])
def test_ordered_search(cell, rows_of, order, parting):
    def evidence(states):
        rows = rows_of(cell(algo="plain BFS"), cell(algo="best_first", algo_settings="order=depth"))
        orders = [np.array(each)[:, None] for each in ([1, 2, 3], states)]
        return {"rows": rows, "traces": rows.assign(states=orders)}

    verdict = assert_turns("ordered_search", "by depth", evidence, [1, 2, 3], order)
    assert verdict.smallest.endswith(f"expansion {parting}")


@pytest.mark.parametrize(("statement", "column"), [("g ≥ g*", "below"), ("consistent", "above")])
def test_path_costs(cell, rows_of, statement, column):
    rows = rows_of(cell("manhattan")).assign(below=0, above=0)

    def evidence(count):
        return {"rows": rows, "excesses": rows.assign(**{column: count})}

    assert assert_turns("path_costs", statement, evidence, 0, 1).tried == 1


@pytest.mark.parametrize(
    ("claim", "statement", "settings", "kept", "broken"),
    [
        ("completeness", "IDDFS", {"instances": "endless"}, {}, {"status": "gave_up"}),
        ("completeness", "best solution", {"algo": "bfs"}, {}, {"cost": 12}),
        ("depth_bounds", "nothing", {"depth_bound": 9}, {"status": "cutoff"}, {}),
        ("depth_bounds", "within that bound", {"depth_bound": 10}, {}, {"status": "cutoff"}),
        ("depth_bounds", "within that bound", {"depth_bound": 10}, {}, {"cost": 12}),
        ("blind_search", "are optimal", {"algo": "bfs"}, {}, {"cost": 12}),
        ("blind_search", "one path", {"algo": "iddfs"}, {}, {"peak_stored": 1000}),
        ("bidirectional", "are optimal", {"algo": "mm"}, {}, {"cost": 12}),
    ],
)
def test_claims_about_single_searches(cell, rows_of, claim, statement, settings, kept, broken):
    def evidence(values):
        return {"rows": rows_of(cell(**settings, **values))}

    assert assert_turns(claim, statement, evidence, kept, broken).tried == 1


def test_meeting_in_the_middle(cell, rows_of):
    def evidence(count):
        return {"rows": rows_of(cell(algo="bfs"), cell(algo="bidirectional_bfs", expanded=count))}

    assert assert_turns("bidirectional", "than BFS", evidence, 100, 101, "fails").tried == 1


def test_worked_examples():
    def evidence(error):
        answers = pd.DataFrame(ANSWERS, columns=["start", "series", "column", "answer"])
        rows = answers.pivot(index=["start", "series"], columns="column", values="answer")
        rows["expanded"] = rows["expanded"].fillna(rows["nodes taken"] - 1) + error
        return {"rows": rows.reset_index().assign(instances="tiles")}

    assert assert_turns("worked_examples", "answer", evidence, 0, 1).tried == len(ANSWERS)


@pytest.mark.parametrize(
    ("statement", "wrong", "outcome"),
    [
        ("Korf", "korf", "refuted"),
        ("OEIS", "states", "refuted"),
        ("Norvig", "aima", "fails"),
        ("Felner", "h", "fails"),
    ],
)
def test_published_figures(cell, rows_of, statement, wrong, outcome):
    right = {"korf": 546343, "states": 4, "aima": 80, "h": 37.2}

    def evidence(counts):
        rows = rows_of(
            cell(instances="korf100", instance=12, optimal_cost=45, generated=counts["korf"]),
            cell(algo="bfs", optimal_cost=6, expanded=49, generated=counts["aima"]),
        )
        distances = {"space": "3x3", "distance": 2, "published": 4, "ours": counts["states"]}
        felner = {"heuristic": "md", "published": 37, "ours": counts["h"], "standard error": 0.1}
        frames = {"distances": pd.DataFrame([distances]), "felner": pd.DataFrame([felner])}
        return {"rows": rows, **frames}

    verdict = assert_turns("published", statement, evidence, right, right | {wrong: 1000}, outcome)
    assert verdict.tried == 1


@pytest.mark.parametrize("status", ["time_limit", "expansion_limit", "memory_limit"])
def test_a_limit_refutes_no_claim_of_completeness(cell, rows_of, status):
    verdict = judged("completeness", "all succeed", rows=rows_of(cell(algo="bfs", status=status)))
    assert (verdict.outcome, verdict.undecided) == ("untested", 1)


def test_the_engine_s_ordered_search_expands_what_plain_programs_do():
    sweep = Sweep.run("ordered_search", {})
    (claim,) = (each for each in CLAIMS if each.sweep == "ordered_search")
    verdicts = claim.judge(**claim.measure(sweep))
    assert [(each.outcome, each.tried) for each in verdicts[:4]] == [("holds", 12)] * 4


@pytest.mark.parametrize(
    ("statement", "algo", "heuristic", "pathmax", "outcome"),
    [
        ("consistent h", "astar", "manhattan", "both", "refuted"),
        ("Pathmax alone", "idastar", "patchy", "forward", "refuted"),
        ("With BPMX, IDA*", "idastar", "patchy", "both", "fails"),
    ],
)
def test_pathmax(cell, rows_of, statement, algo, heuristic, pathmax, outcome):
    def evidence(count):
        plain = cell(heuristic, algo=algo, **{"algo.pathmax": "none"})
        raised = cell(heuristic, algo=algo, expanded=count, **{"algo.pathmax": pathmax})
        return {"rows": rows_of(plain, raised)}

    assert assert_turns("pathmax", statement, evidence, 100, 101, outcome).tried == 1


def test_two_sided_searches(cell, rows_of):
    def evidence(count):
        weak = {"heuristic.k": 2}
        return {
            "rows": rows_of(cell("gap", **weak), cell("gap", algo="nbs", expanded=count, **weak))
        }

    verdict = assert_turns("two_sided", "weakened", evidence, 99, 120, "fails")
    assert verdict.smallest == "GAP-2: NBS expands 120, and A* expands 100"


@pytest.mark.parametrize(
    ("statement", "wrong", "outcome"),
    [("at most w", {"cost": 21}, "refuted"), ("saves", {"expanded": 101}, "fails")],
)
def test_weights(cell, rows_of, statement, wrong, outcome):
    def evidence(values):
        plain, weighted = cell("pdb", **{"algo.weight": 1}), cell("pdb", **values)
        return {"rows": rows_of(plain, weighted)}

    right = {"algo.weight": 2, "cost": 20, "expanded": 99}
    assert assert_turns("weights", statement, evidence, right, right | wrong, outcome).tried == 1


def test_planning_tells_a_broken_promise_from_an_expected_counterexample():
    counts = {"states": 9, "arcs": 20, "inadmissible_states": 0, "inconsistent_arcs": 1, "less": 0}
    audits = pd.DataFrame(counts | {"heuristic": ["hmax", "lmcut", "hff", "hadd"]})
    outcomes = [each.outcome for each in planning.judge(audits)]
    assert outcomes == [*["holds"] * 4, "refuted", "fails", "holds"]


def test_the_study_says_why_it_could_not_audit_a_planning_task(monkeypatch):
    def refuse(*_):
        raise InputError("PDDL needs a translator")

    monkeypatch.setattr(planning, "_audits", refuse)
    section = planning.section()
    assert (section.tally, "needs a translator" in section.statement) == ("1 is untested", True)
