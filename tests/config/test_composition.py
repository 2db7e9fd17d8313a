"""Hydra's grammar and files mean what Hydra's manual says, or are refused."""

import json
import os
import re
from pathlib import Path

import pytest

from harness import InputError
from harness.config import overrides as typing_rules
from harness.config.composition import composer_for
from harness.config.grids import Invocation
from harness.config.with_hydra import HydraComposer
from tests.support import write

NAMED = "defaults: [config, _self_]\n"
EXPERIMENT = "# @package _global_\n"


def composer(*overrides, name="config", folder=None):
    typed = [each for each in overrides if each != "-m"]
    return composer_for(Invocation(name, typed, "-m" in overrides, folder and Path(folder)))


def values(key, *overrides, **options):
    found = composer(*overrides, **options).grid(may_launch=True).configs
    for step in key.split("."):
        found = [each.get(step) for each in found]
    return found


def test_globs_and_other_functions():
    stars = ["astar", "idastar", "weighted_astar"]
    assert {*stars} <= {*values("algo.kind", "-m", "algo=glob(*star)")}
    assert values("algo.kind", "-m", "algo=glob([astar,bfs,dfs],exclude=d*)") == ["astar", "bfs"]
    assert values("algo.kind", "-m", "algo=sort(ucs,bfs)") == ["bfs", "ucs"]
    assert values("instances.kind", "-m", "instances=glob(korf1*)") == ["korf100"]
    assert values("instances.start", "-m", "instances=graph", "instances.start=range(2)") == [0, 1]


def test_an_experiment_states_a_sweep():
    write(
        "mine/experiment/night.yaml",
        EXPERIMENT + "defaults: [override /instances: mazes]\ninstances: {width: 9}\n"
        "hydra: {mode: MULTIRUN, sweeper: {params: {algo: 'bfs,ucs', +depth_bound: '3,4'}}}",
    )
    write("mine/experiment/day.yaml", EXPERIMENT + "grids: [{algo: dfs}, {algo: greedy}]")
    night = {"folder": "mine"}
    assert values("algo.kind", "+experiment=night", **night) == ["bfs", "bfs", "ucs", "ucs"]
    assert values("depth_bound", "+experiment=night", "algo=dfs", **night) == [3, 4]
    assert values("instances.width", "+experiment=night", **night) == [9] * 4
    both = values("algo.kind", "-m", "+experiment=glob(*)", "~depth_bound", **night)
    assert both == ["dfs", "greedy", "bfs", "ucs"]
    write("mine/usual.yaml", "defaults: [config, _self_, experiment: day]")
    usual = {"name": "usual", "folder": "mine"}
    assert values("algo.kind", **usual) == ["dfs", "greedy"]
    assert len(values("algo.kind", "experiment=night", **usual)) == 4
    assert values("algo.kind", "~experiment", **usual) == ["astar"]


def test_a_search_path_adds_options():
    write("more/algo/hasty.yaml", "defaults: [weighted_astar]\nweight: 5")
    path = f"hydra.searchpath=['file://{Path('more').resolve()}']"
    assert values("algo.weight", path, "algo=hasty") == [5]


def test_a_deleted_setting_has_its_default():
    write("mine/s.yaml", NAMED + "depth_bound: 5\nalgo: {ties: oldest}\nlimits: {seconds: 2}")
    named = {"name": "s", "folder": "mine"}
    assert values("depth_bound", "~depth_bound", **named) == [None]
    assert values("depth_bound", "~depth_bound=5", **named) == [None]
    assert values("limits.seconds", "~limits.seconds", **named) == ["auto"]
    assert "ties" not in values("algo", "~algo.ties", **named)[0]
    assert values("algo", "~algo", **named) == [{"kind": "astar"}]
    assert values("algo", "~algo", "algo.seed=1", **named) == [{"kind": "astar", "seed": 1}]
    assert "depth_bound" not in composer("~depth_bound", **named).as_written(False).configs[0]


def test_a_kind_that_a_file_sets_does_not_inherit_the_settings_of_the_default():
    write("mine/s.yaml", NAMED + "algo: {kind: ucs}")
    assert values("algo.ties", name="s", folder="mine") == ["oldest"]
    assert values("algo.ties", "algo.kind=ucs") == ["oldest"]


@pytest.mark.parametrize(
    "path", ["${x}.csv", "a/${oc.env:HOME}/b", "C:\\${x}", "a\\\\${", "sort(1)"]
)
def test_a_typed_path_is_taken_as_typed(path):
    write("sort(1)", "")
    for key in "instances.path", "results_dir", "instances.start":
        assert values(key, "instances=graph", f"{key}={path}") == [path]


def test_interpolations_in_files_and_in_other_values():
    assert values("heuristic.function", "heuristic=${x}.py:h") == ["${x}.py:h"]
    assert values("heuristic.of", "heuristic=max", "heuristic.of=[${x}.py:h]") == [["${x}.py:h"]]
    assert values("depth_bound", "+_n=4", "depth_bound=${_n}") == [4]
    write(
        "mine/s.yaml",
        NAMED + "_algos: bfs,ucs\nresults_dir: ${hydra:runtime.cwd}/${now:%f}\n"
        "grids: [{algo: '${_algos}', heuristic.name: '${algo.kind}', instances.only: [1, 2]}]",
    )
    named = {"name": "s", "folder": "mine"}
    assert values("heuristic.name", **named) == ["bfs", "ucs"]
    assert values("instances.only", **named) == [[1, 2]] * 2
    (folder,) = set(values("results_dir", **named))
    assert os.path.samefile(Path(folder).parent, ".")  # noqa: PTH121


@pytest.mark.parametrize(
    ("typed", "group", "kind"),
    [
        ("algo=a*", "algo", "astar"),
        ("algo=IDA*", "algo", "idastar"),
        ("algo=Dijkstra", "algo", "ucs"),
        ("algo=breadth-first", "algo", "bfs"),
        ("heuristic=hamming", "heuristic", "misplaced"),
        ("283/164/705", "instances", "tiles"),
        ("instances=2,8,3,1,6,4,7,0,5", "instances", "tiles"),
    ],
)
def test_usual_names_and_a_bare_board(typed, group, kind):
    assert values(f"{group}.kind", typed) == [kind]


@pytest.mark.parametrize(
    ("overrides", "cause"),
    [
        ("hydra.run.dir=out", "hydra.run.dir is not used here: set results_dir"),
        ("hydra.sweep.dir=out", "results_dir"),
        ("hydra.job.chdir=true", "hydra.job.chdir"),
        ("hydra.verbose=true", "hydra.verbose"),
        ("hydra.lancher.partition=x", "lancher"),
        ("hydra.launcher.partition=x", "needs a launcher"),
        ("hydra/launcher=slurm hydra.launcher.partion=x", "did you mean 'partition'"),
        ("hydra.job.env_set.A=1", "needs a launcher"),
        ("hydra.callbacks.mine._target_=a.B", "callbacks"),
        ("hydra.sweeper._target_=a.B", "only sweeper"),
        ("hydra/sweeper=optuna", "optuna"),
        ("hydra/job_logging=disabled", "job_logging"),
        ("~depth_buond", "cannot delete"),
        ("~check=path", "cannot delete"),
        ("grids=[]", "only in a YAML file"),
        ("-m format=csv,json", "format cannot be swept"),
        ("-m algo=glob(nothing*)", "gives no value"),
        ("-m depth_bound=range(1,5,0)", "cannot read"),
        ("-m depth_bound=interval(1,5)", "cannot read"),
        ("dijkstra", "such as algo=ucs"),
        ("algo=breadth", "did you mean 'bfs'"),
        ("123/456/708 123/456/780", "instances.goal"),
        ("-m instances.seed=range(10000000000)", "may have 100,000 cells"),
        ("-m instances.seed=shuffle(range(10000000000))", "may have 100,000 cells"),
        ("-m algo=glob(*) heuristic=glob(*) depth_bound=range(999)", "may have 100,000 cells"),
        ("-m instances=graph instances.start=range(999) instances.goal=range(999)", "cells"),
        ("-m instances.seed=range(50) instances.count=10000000", "rows"),
    ],
)
def test_what_would_not_be_done_is_refused(overrides, cause):
    with pytest.raises(InputError, match=cause):
        values("algo", *overrides.split())


@pytest.mark.parametrize(
    ("text", "typed", "cause"),
    [
        ("hydra: {run: {dir: out}}", [], "results_dir"),
        ("hydra: {callbacks: {mine: {_target_: a.B}}}", [], "callbacks"),
        ("hydra: {sweper: {params: {algo: bfs}}}", [], "sweper"),
        ("hydra: {sweeper: {param: {algo: bfs}}}", [], "param"),
        ("grids: [{hydra/launcher: slurm}]", [], "outside"),
        ("grids: [bfs]", [], "must be a mapping"),
        ("heuristic: manhattan", ["heuristic=misplaced"], "cannot replace"),
        ("", ["+experiment=bare"], "@package _global_"),
        ("grids: [{+experiment: inner}]", [], "inside another"),
    ],
)
def test_what_a_file_asks_for_in_vain_is_refused(text, typed, cause):
    write("mine/s.yaml", NAMED + text)
    write("mine/experiment/bare.yaml", "depth_bound: 3")
    write("mine/experiment/inner.yaml", EXPERIMENT + "grids: [{algo: dfs}]")
    with pytest.raises(InputError, match=cause):
        values("algo", *typed, name="s", folder="mine")


def test_only_the_run_command_has_a_launcher():
    assert composer("hydra.job.chdir=false", "hydra.output_subdir=null").grid().configs
    with pytest.raises(InputError, match="only the run command"):
        composer("hydra/launcher=submitit_local", name="audit").grid()


@pytest.mark.parametrize("name", ["config", "algo/astar"])
def test_a_file_that_one_of_ours_would_hide_is_refused(name):
    write(f"mine/{name}.yaml", "reopen: false")
    with pytest.raises(InputError, match="is hidden"):
        values("algo", folder="mine")


@pytest.mark.parametrize(
    "line",
    [
        "config algo=dls,focal heuristic=pdb,mine.py:h instances=grid depth_bound=0,12,null",
        "config algo.reopen=true,false algo.ties=low_h limits.seconds=inf,007 workers=2 check=path",
        "audit instances=pddl against=zero",
        "audit algo=mine.py:search",
        "trace 283/164/705 steps=5",
        "report stored=true",
    ],
)
def test_a_plain_command_line_gives_the_configs_that_hydra_gives(line, monkeypatch):
    name, *typed = line.split()
    invocation = Invocation(name, typed, multirun=True)
    quickly = composer_for(invocation)
    assert not isinstance(quickly, HydraComposer)
    configs = quickly.grid().configs
    monkeypatch.setattr(typing_rules, "_SIMPLE", re.compile("(?!)"))
    by_hydra = HydraComposer(invocation).grid().configs
    assert json.dumps(configs, sort_keys=True) == json.dumps(by_hydra, sort_keys=True)
