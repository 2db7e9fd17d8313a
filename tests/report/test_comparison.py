import numpy as np
import pytest

from harness.report.compare import profiles
from harness.report.compare.comparison import Comparison
from harness.report.compare.series import prepared
from harness.report.render.palette import COLOURS
from harness.report.render.statistics import branching_factor, mean_of, ratio_of
from harness.report.render.style import styled


def summary(rows, baseline=None):
    table = Comparison(rows, baseline).table("t", "")
    best = [table.frame["series"][at] for at, _ in table.best]
    return table.frame.set_index("series"), best


def test_a_timed_out_baseline_leaves_the_other_aggregates_standing(cell, rows_of):
    others = cell("manhattan", expanded=[10, 30]), cell("misplaced", expanded=[100, 300])
    timed_out = cell(algo="bfs", status="time_limit", expanded=[1, 1])
    frame, best = summary(rows_of(timed_out, *others), "bfs")
    assert frame.loc["astar manhattan", "expanded"].value == 20
    assert frame.loc["astar misplaced", "expanded"].value == 200
    assert frame.loc["bfs", ["solved", "tried", "paired"]].tolist() == [0, 2, 0]
    assert frame.loc["bfs", "expanded"] is None
    assert "time_limit on 2" in frame.loc["bfs", "notes"]
    assert frame["expanded ratio"].isna().all()
    assert best == ["astar manhattan"]


@pytest.mark.parametrize(
    ("cheating", "note"),
    [
        ({"cost": [10, 13]}, "suboptimal on 1"),
        ({"admissibility_violations": [0, 4]}, "inadmissible"),
        ({"cost": [10, 13], "optimal_cost": None, "is_optimal": None}, "suboptimal on 1"),
    ],
)
def test_a_winner_that_cheats_is_marked_and_never_best(cell, rows_of, cheating, note):
    rows = rows_of(cell("manhattan", expanded=[50, 60]), cell("nilsson", expanded=1, **cheating))
    frame, best = summary(rows)
    assert frame.loc["astar nilsson", "notes"] == note
    assert best == ["astar manhattan"]
    assert Comparison(rows).label("astar nilsson") == f"nilsson [{note.split()[0]}]"


def test_a_rounded_published_cost_makes_no_path_suboptimal(cell, rows_of):
    rows = rows_of(cell("octile", optimal_cost=1.41, cost=2**0.5, is_optimal=True))
    assert Comparison(rows).flaws == {}


@pytest.mark.parametrize(("costs", "flaws"), [((0.3, 0.1 + 0.2), 0), ((1e12, 1e12 + 1), 1)])
def test_costs_differ_by_the_search_s_own_tolerance(cell, rows_of, costs, flaws):
    unknown = {"optimal_cost": None, "is_optimal": None}
    rows = rows_of(cell("a", cost=costs[0], **unknown), cell("b", cost=costs[1], **unknown))
    assert len(Comparison(rows).flaws) == flaws


def test_means_are_paired_and_a_limit_is_never_averaged(cell, rows_of):
    partial = cell("zero", status=["solved", "expansion_limit"], expanded=[5, 999])
    frame, best = summary(rows_of(partial, cell("manhattan", expanded=[10, 90])), "astar zero")
    assert [mean.value for mean in frame["expanded"]] == [5, 10]
    assert frame["solved"].tolist() == [1, 2]
    assert frame.loc["astar manhattan", "expanded ratio"].value == 2
    assert best == ["astar manhattan"]


def test_instances_pair_by_content_and_not_by_id_alone(cell, rows_of):
    rows = rows_of(cell("zero", content=[1, 2]), cell("manhattan", content=[1, 3]))
    assert summary(rows)[0]["paired"].tolist() == [1, 1]


def test_seeds_are_one_series_that_solves_what_all_of_them_solve(cell, rows_of):
    frame, _ = summary(
        rows_of(
            cell("patchy", expanded=[10, 10]),
            cell("patchy", heuristic_settings="seed=1", expanded=30, status=["solved", "error"]),
        )
    )
    assert frame.loc["astar patchy", ["seeds", "solved", "tried"]].tolist() == [2, 1, 2]
    assert frame.loc["astar patchy", "expanded"].value == 20


def test_a_heuristic_keeps_its_colour_and_a_users_takes_another(cell, rows_of):
    rows = rows_of(cell("manhattan"), cell("manhattan", algo="idastar"), cell("a"), cell("b"))
    assert rows["colour"].tolist()[:2] == [COLOURS["manhattan"]] * 2
    assert rows["colour"].nunique() == 3


def test_a_blind_algorithm_gives_up_its_colour_to_a_heuristic(cell, stored):
    own, dls = prepared(stored(cell("own"), cell(algo="dls")), {"dls": COLOURS["own"]})["colour"]
    assert own == COLOURS["own"] != dls


@pytest.mark.parametrize("count", [400, 50_000])
def test_the_interval_is_repeatable_and_as_wide_as_theory_says(count):
    values = np.random.default_rng(1).normal(size=count)
    mean = mean_of(values)
    assert mean == mean_of(values)
    assert mean.high - mean.low == pytest.approx(2 * 1.96 / count**0.5, rel=0.15)


def test_a_ratio_is_resampled_in_pairs():
    ratio = ratio_of([2, 20, 2000], [1, 10, 1000])
    assert (ratio.low, ratio.high) == pytest.approx((2, 2))
    assert ratio_of([1], [0]) is None


def test_the_branching_factor_inverts_the_size_of_a_tree():
    assert branching_factor([14, 5, 3], [3, 5, 1]) == pytest.approx([2, 1, 3], abs=1e-5)


def test_a_series_that_tried_fewer_instances_can_be_best(cell, rows_of):
    rows = rows_of(cell("manhattan", expanded=[30, 50, 1]), cell("pdb", expanded=[10, 30]))
    assert summary(rows)[1] == ["astar pdb"]
    assert Comparison(rows).conclusion == (
        "astar pdb is best. It expands 20 nodes on average over the 2 instances that every series "
        "solved. The next best, astar manhattan, expands 40, which is 2 times as many."
    )


def test_ratios_agree_with_the_means_beside_them(cell, rows_of):
    stopped = cell(algo="iddfs", expanded=[40, 1], status=["solved", "time_limit"])
    rows = rows_of(
        cell(algo="bfs", expanded=[20, 900]), cell(algo="dfs", expanded=[30, 5]), stopped
    )
    frame, _ = summary(rows, "bfs")
    assert [mean.value for mean in frame["expanded"]] == [20, 30, 40]
    assert [ratio.value for ratio in frame["expanded ratio"][1:]] == [1.5, 2]


def test_times_from_different_cpus_are_not_compared(cell, rows_of):
    cpus = {
        "a": ["slow", "slow"],
        "b": ["slow", "slow"],
        "c": ["fast", "fast"],
        "d": ["slow", "fast"],
    }
    frame, _ = summary(rows_of(*(cell(name, cpu=each) for name, each in cpus.items())))
    assert frame["seconds"].notna().tolist() == [True, True, False, False]
    assert frame["notes"].tolist() == ["", "", "timed on another CPU", "timed on another CPU"]


def test_a_sweep_over_workers_is_not_averaged_into_one_series(cell, rows_of):
    cells = (cell("pdb", workers=n, compares_workers=True, seconds=1 / n) for n in (1, 2))
    assert summary(rows_of(*cells))[0]["seconds"].to_dict() == {
        "astar pdb workers=1": 1,
        "astar pdb workers=2": 0.5,
    }


def test_series_with_one_heuristic_differ_in_colour_and_show_their_weight(cell, rows_of):
    cells = (cell("manhattan", algo=name, **{"algo.weight": 2}) for name in "abcdef")
    comparison = Comparison(rows_of(*cells))
    assert len(set(comparison.colours.values())) == 6
    assert comparison.names[0] == "a (weight=2) manhattan"


def lines_of(draw, rows):
    with styled():
        panel = draw(Comparison(rows)).axes[0]
    return {line.get_label(): line.get_xydata().tolist() for line in panel.lines}


def test_a_cactus_plot_counts_the_instances_that_all_tried(cell, rows_of):
    rows = rows_of(
        cell("a", expanded=[30, 10, 5]),
        cell("b", expanded=[20, 9], status=["solved", "time_limit"]),
    )
    assert lines_of(profiles.cactus, rows) == {
        "a": [[10, 0], [10, 1], [30, 2], [30, 2]],
        "b": [[20, 0], [20, 1], [30, 1]],
    }


def test_an_anytime_plot_follows_each_better_path(cell, rows_of):
    found = {"solutions": "10 20", "solution_expansions": "100 4", "solution_seconds": "0.2 0.1"}
    (points,) = lines_of(profiles.anytime, rows_of(cell("a", **found))).values()
    assert all(quality == (0 if at < 4 else 0.5 if at < 100 else 1) for at, quality in points)
    assert {quality for _, quality in points} == {0, 0.5, 1}


def test_cost_over_optimum_gives_the_share_within_each_factor(cell, rows_of):
    rows = rows_of(cell("a", optimal_cost=[10, 10], cost=[10, 15]))
    (points,) = lines_of(profiles.cost_over_optimum, rows).values()
    assert all(share == (50 if ratio < 1.5 else 100) for ratio, share in points)
    assert (points[0], points[-1]) == ([1, 50], [1.5, 100])
