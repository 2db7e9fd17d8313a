"""The main command, as people type it."""

import csv
import io
from pathlib import Path

import pytest

from harness import InputError
from tests.support import command, json_rows, results, row, rows, write


def test_the_default_command_writes_only_its_results_folder():
    done = command("algo=astar", "heuristic=manhattan")
    assert done.returncode == 0
    assert "100 solved" in done.stdout and "100 of 100 paths" in done.stdout
    assert [path.name for path in Path().iterdir()] == ["results"]
    assert "100 reused" in command().stdout


def test_one_instance_is_shown_with_its_board_goal_and_moves():
    out = command("instances=tiles", "instances.start=283_14765", "instances.goal=spiral").stdout
    assert "2 8 3    1 2 3" in out
    assert "moves" in out and "(optimal)" in out and "search-harness audit" in out


def test_a_sweep_runs_a_repeated_cell_once_and_skips_a_senseless_one():
    done = command(
        "algo=astar,dls",
        "-m",
        "heuristic=misplaced,octile",
        "depth_bound=null,4",
        "instances.count=6",
        "format=csv",
    )
    table = list(csv.DictReader(io.StringIO(done.stdout)))
    assert [(each["algo"], each["heuristic"], each["depth_bound"]) for each in table[::6]] == [
        ("astar", "misplaced", ""),
        ("astar", "misplaced", "4"),
        ("dls", "", "4"),
    ]
    assert [each["status"] for each in table[12:]] == ["solved"] * 4 + ["cutoff"] * 2
    assert {
        each["reopened"] + each["h_start"] + each["admissibility_violations"] for each in table[12:]
    } == {""}
    assert (done.returncode, done.stderr.count("skipped")) == (0, 2)


def test_json_has_the_settings_and_no_zero_for_what_was_not_measured():
    (found,) = json_rows(
        "algo=weighted_astar", "algo.weight=3", "instances=korf100", "instances.only=12"
    )
    assert (found["algo.weight"], found["optimal_cost"], found["check"], found["depth_bound"]) == (
        3,
        45,
        "path",
        None,
    )


@pytest.mark.parametrize(
    "argument", ["algo=astra", "depth_bound=-1", "--frobnicate", "instances.start=112/345/678"]
)
def test_bad_input_gets_one_line(argument):
    done = command("instances=tiles", "instances.start=123/456/708", argument)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)


@pytest.mark.parametrize(
    ("overrides", "cause"),
    [
        ("+algoo=astar", "did you mean 'algo'"),
        ("algo.wieght=2", "did you mean 'algo.weight'"),
        ("+limits.second=2", "did you mean 'limits.seconds'"),
        ("algo=bfs algo.weight=2", "belongs to .*weighted_astar"),
        ("algo=astar,bfs", "add -m"),
        ("algo", "KEY=VALUE"),
        ("algo=dls", "needs a depth_bound"),
        ("algo=gps", "operators"),
        ("heuristic=octile", "no heuristic for tiles"),
        ("heuristic=nilsson", "spiral"),
        ("heuristic=max", "heuristic.of"),
        ("heuristic=python", "heuristic.function"),
        ("heuristic=gone.py:h", "no such file"),
        ("heuristic.scale=-1", "heuristic.scale"),
        ("heuristic.scale=nan", "heuristic.scale"),
        ("heuristic=pdb heuristic.partition=7-8", "8 tiles"),
        ("heuristic=pdb heuristic.partition=[[1,2],[2]]", "twice"),
        (
            "heuristic=pdb heuristic.partition=8-8-8 instances=korf_felner24 limits.memory_mb=900",
            "over the limit",
        ),
        ("heuristic=perfect instances=korf100", "too many states"),
        ("check=exact instances=korf100", "too large"),
        ("depth_bound=1.5", "whole number"),
        ("depth_bound=[", "cannot read"),
        ("depth_bound=${nothing}", "interpolation"),
        ("instances.only=[101]", "no instance 101"),
        ("instances.goal=sprial", "spiral"),
        ("instances=random_tiles instances.width=6", "2 to 5"),
        ("instances=pancake instances.size=65", "at most 64"),
        ("instances=mazes instances.width=99999", "limit"),
        ("instances=grid", "instances.path"),
        ("limits=3", "limits.seconds"),
        ("shards=2 shard=2", "below shards"),
        ("-m algo=astar algo.ties=low_h,lowest", "algo.ties"),
    ],
)
def test_a_bad_config_is_refused_before_anything_runs(overrides, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        rows(*overrides.split())
    assert "\n" not in str(refusal.value)
    assert not list(Path().rglob("*.parquet"))


@pytest.mark.parametrize("flags", [(), ("-m",)])
@pytest.mark.parametrize(
    "board",
    ["283_14765", "2,8,3,0,1,4,7,6,5", "2,8,3/0,1,4/7,6,5", "[2,8,3,0,1,4,7,6,5]", "'283 014 765'"],
)
def test_a_board_is_one_board_however_it_is_typed(board, flags):
    assert row(*flags, "instances=tiles", f"instances.start={board}").start == "283/014/765"


def test_boards_and_awkward_paths_can_be_swept():
    boards = ["012345678", "123/456/708"]
    assert [
        each.length for each in rows("-m", "instances=tiles", f"instances.start={','.join(boards)}")
    ] == [22, 1]
    names = ["板 é (1).txt", "a=b,c~.txt"]
    for name, board in zip(names, boards, strict=True):
        write(name, board)
    assert [
        each.length for each in rows("-m", "instances=tiles", f"instances.path={','.join(names)}")
    ] == [22, 1]
    assert row("instances=tiles", f"instances.path={names[1]}").length == 1


def test_a_setting_applies_to_the_cells_of_a_sweep_that_have_it():
    found = results("-m", "algo=bfs,weighted_astar", "algo.weight=2,3", "instances.count=2")
    assert [(each.constants["algo"], each.constants["algo_settings"]) for each in found] == [
        ("bfs", ""),
        ("weighted_astar", ""),
        ("weighted_astar", "weight=3"),
    ]


def test_users_own_options_and_sweeps():
    write("mine/algo/hasty.yaml", "defaults: [weighted_astar]\nweight: 5\n")
    write(
        "mine/night.yaml",
        "defaults: [config, _self_]\ninstances: {count: 2}\n"
        "hydra:\n  sweeper:\n    params: {algo: 'hasty,bfs'}\n",
    )
    found = json_rows("--config-dir", "mine", "-cn", "night")
    assert [(each["algo"], each.get("algo.weight")) for each in found] == [
        ("weighted_astar", 5)
    ] * 2 + [("bfs", None)] * 2
    write(
        "mine/octal.yaml",
        "defaults: [config, override instances: tiles, _self_]\ninstances: {start: 012345670}\n",
    )
    assert "quotes" in command("--config-dir", "mine", "-cn", "octal").stderr


@pytest.mark.parametrize("module", ["harness", "harness.audit", "harness.trace", "harness.report"])
def test_help_fits_a_screen(module):
    lines = command("--help", module=module).stdout.splitlines()
    assert len(lines) <= 24 and max(map(len, lines)) <= 100
    assert any(f"python -m {module}" in line for line in lines)


def test_text_stays_text_in_a_spreadsheet():
    out = command("instances=romania", "heuristic.name==1+1", "format=csv").stdout
    assert next(csv.DictReader(io.StringIO(out)))["heuristic"] == "'=1+1"


def test_scale_round_max_and_patchy():
    board = "instances=tiles", "instances.start=780/654/123"
    settings = [
        "heuristic.scale=1.5",
        "heuristic.scale=0.51 heuristic.round=up",
        "heuristic.scale=0.51 heuristic.round=down",
        "heuristic=max heuristic.of=[misplaced,linear_conflict]",
    ]
    assert [row(*board, *each.split()).h_start for each in settings] == [21, 8, 7, 24]
    patchy, without_reopening = (
        rows("heuristic=patchy", f"algo.reopen={flag}") for flag in (True, False)
    )
    assert all(each.is_optimal and not each.admissibility_violations for each in patchy)
    assert sum(each.reopened for each in patchy) > 0
    assert not all(each.is_optimal for each in without_reopening)
