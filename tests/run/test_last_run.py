"""Each cell shows what its last run printed, and rows are reused only while they are true."""

import json
import shutil
from pathlib import Path

import pytest

import harness
from harness.paths import PACKAGE
from tests.support import ROOT, command, results, rows, write

GRAPH = "instances=graph", "instances.path=g.csv", "instances.start=S", "instances.goal=G"
TOWNS = "instances=romania", "instances.start=null"
READS_ON_LOADING = "BIAS = int(open('model.txt').read())\ndef h(state, goal): return BIAS"
READS_ON_FIRST_USE = """
import functools
@functools.cache
def bias(): return int(open('model.txt').read())
def h(state, goal): return bias()
"""


def shown(column, folder="results"):
    return harness.load_results(folder)[column].tolist()


def reused(*overrides):
    return sum(result.reused for result in results(*overrides))


def test_an_edit_that_was_undone_is_not_shown():
    for cost, was_stored in ((5, 0), (9, 0), (5, 1), (9, 1), (5, 1)):
        write("g.csv", f"S,G,{cost}\n")
        assert reused(*GRAPH) == was_stored
        assert shown("cost") == [cost]
    assert sorted(harness.load_results(all_versions=True)["cost"]) == [5, 9]
    assert len(list(Path("results/reused").iterdir())) == 2


def test_boards_that_were_edited_or_removed_are_not_shown():
    for text, costs in (("708 078", [1, 2]), ("780 078", [0, 2]), ("708", [1])):
        write("b.txt", "".join(f"123456{end}\n" for end in text.split()))
        rows("instances=tiles", "instances.path=b.txt")
        assert shown("cost") == costs


def test_heuristics_of_one_name_in_two_folders_are_both_shown():
    for folder, value in (("a", 1), ("b", 2)):
        write(f"{folder}/h.py", f"def h(state, goal): return {value}")
        rows("instances=romania", f"heuristic={folder}/h.py:h")
    assert set(zip(shown("heuristic"), shown("h_start"), strict=True)) == {
        ("a/h.py:h", 1),
        ("b/h.py:h", 2),
    }


@pytest.mark.parametrize("costs", [(5, 9), (5, 5)])
def test_graphs_of_one_name_in_two_working_folders_are_both_shown(costs, monkeypatch):
    project = Path.cwd()
    for folder, cost in zip("ab", costs, strict=True):
        monkeypatch.chdir(write(project / folder / "g.csv", f"S,G,{cost}\n").parent)
        rows(*GRAPH, "results_dir=../results")
    stored = harness.load_results(project / "results").sort_values("instances_settings")
    assert stored["cost"].tolist() == list(costs)
    assert [text.split()[0] for text in stored["instances_settings"]] == [
        "path=a/g.csv",
        "path=b/g.csv",
    ]


def test_one_file_is_one_cell_under_any_spelling_and_after_the_project_moves(monkeypatch, tmp_path):
    for spelling, cost in (("g.csv", 5), ("./g.csv", 6), (Path("g.csv").absolute(), 7)):
        write("g.csv", f"S,G,{cost}\n")
        rows(*GRAPH[:1], f"instances.path={spelling}", *GRAPH[2:])
        assert shown("cost") == [cost]
    monkeypatch.chdir(shutil.copytree(Path.cwd(), tmp_path / "moved"))
    write("g.csv", "S,G,8\n")
    rows(*GRAPH)
    assert shown("cost") == [8]


def test_a_few_instances_checked_in_another_way_hide_no_others():
    rows(*TOWNS, "instances.count=10")
    rows(*TOWNS, "instances.count=3", "check=path")
    stored = harness.load_results().sort_values("instance")
    assert stored["check"].tolist() == ["path"] * 3 + ["exact"] * 7


def test_limits_that_the_last_run_reached_are_shown():
    for limit in (1000, 2, 1000, 2):
        printed = rows(*TOWNS, "instances.count=10", f"limits.expansions={limit}")
        assert shown("status") == [each.status for each in printed]
        assert set(shown("limits.expansions")) == {limit}
        assert ("expansion_limit" in shown("status")) == (limit == 2)


@pytest.mark.parametrize("code", [READS_ON_LOADING, READS_ON_FIRST_USE])
def test_two_models_are_never_mixed_or_reused_for_each_other(code):
    write("mine.py", code)
    cell = *TOWNS, "heuristic=mine.py:h", "reuse=true"
    for bias, only, was_stored in ((1, [1, 2], 0), (2, [2, 3, 4], 0), (1, [1], 1)):
        write("model.txt", str(bias))
        assert reused(*cell, f"instances.only={only}") == was_stored
        assert set(shown("h_start")) == {bias}
    assert shown("instance") == [1, 2]


def test_a_change_that_no_file_shows_is_not_mixed_either(monkeypatch):
    write("mine.py", "import os\ndef h(state, goal): return int(os.environ['BIAS'])")
    for bias, count, expected in ((1, 4, [1] * 4), (1, 2, [1] * 4), (2, 2, [2] * 2)):
        monkeypatch.setenv("BIAS", str(bias))
        rows(*TOWNS, "heuristic=mine.py:h", f"instances.count={count}")
        assert shown("h_start") == expected


def test_shards_add_up():
    for shard in (1, 0):
        rows(*TOWNS, "instances.count=6", "shards=2", f"shard={shard}")
    assert shown("instance") == [1, 2, 3, 4, 5, 6]


def test_a_sweep_over_workers_gives_a_measurement_for_each():
    cell = *TOWNS, "instances.count=2"
    rows(*cell, "workers=3")
    assert [reused("-m", *cell, "workers=1,2") for _ in range(2)] == [0, 4]
    stored = harness.load_results()
    assert sorted(stored["workers"]) == [1, 1, 2, 2]
    assert stored["cpu"].str.len().min() > 0
    rows(*cell, "workers=3", "reuse=false")
    assert shown("workers") == [3, 3]


def test_a_row_of_format_1_gives_way_only_to_a_new_run_of_its_cell():
    shutil.copytree(Path(__file__).with_name("store_format_1"), "results")
    rows("instances=romania")
    versions = dict(zip(shown("algo"), shown("format_version"), strict=True))
    assert (versions, len(shown("algo"))) == ({"astar": 2, "bfs": 1, "greedy": 1}, 3)
    assert len(harness.load_results(all_versions=True)) == 4


def test_a_damaged_record_of_reuse_is_set_aside(caplog):
    assert [reused("instances=romania") for _ in range(2)] == [0, 1]
    (record,) = Path("results/reused").iterdir()
    record.write_text(json.dumps({"run": {"run_started": "soon"}, "rows": []}))
    assert shown("cost") == [418]
    assert record.name in caplog.text


def test_a_new_algorithm_or_an_edit_to_the_report_leaves_rows_reusable(tmp_path):
    for folder in (PACKAGE, ROOT / "conf", ROOT / "experiments"):
        shutil.copytree(folder, tmp_path / folder.name)

    def is_reused():
        done = command("instances=romania", env={"PYTHONPATH": str(tmp_path)})
        return "1 reused" in done.stdout

    def edit(name):
        with (tmp_path / "harness" / name).open("a") as file:
            file.write("# A comment.\n")

    rows("instances=romania")
    for name in ("report/compare/plots.py", "cli/summary.py", "algorithms/newest.py"):
        edit(name)
    write(tmp_path / "conf/algo/newest.yaml", "kind: newest\n")
    assert is_reused()
    edit("algorithms/astar.py")
    assert not is_reused()


def test_users_algorithms_follow_the_rules_of_users_heuristics():
    code = "def search(problem): return open('{}').read().split()"
    write("g.csv", "S,G,5\nS,A,1\nA,G,1\n")
    for folder, path in (("a", "S G"), ("b", "S A G")):
        write(f"{folder}/mine.py", code.format(write(f"{folder}/path.txt", path).as_posix()))
        rows(*GRAPH, f"algo={folder}/mine.py:search")
    cell = *GRAPH, "algo=a/mine.py:search"
    assert (reused(*cell), reused(*cell, "reuse=true")) == (0, 1)
    for path, cost, was_stored in (("S A G", 2, 0), ("S G", 5, 1)):
        write("a/path.txt", path)
        assert reused(*cell, "reuse=true") == was_stored
        assert sorted(zip(shown("algo"), shown("cost"), strict=True)) == [
            ("a/mine.py:search", cost),
            ("b/mine.py:search", 2),
        ]


def test_a_retrained_model_that_now_reaches_limits_is_shown_so():
    write("mine.py", READS_ON_FIRST_USE.replace("return bias()", "return bias() * len(state)"))
    seen = []
    for bias in (0, 10_000):
        write("model.txt", str(bias))
        printed = rows(*TOWNS, "instances.count=16", "heuristic=mine.py:h", "limits.expansions=12")
        seen.append([each.status for each in printed])
        assert shown("status") == seen[-1]
    assert ("solved", "expansion_limit") in zip(*seen, strict=True)
