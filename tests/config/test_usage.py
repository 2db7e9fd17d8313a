"""No setting and no argument is ignored in silence."""

from pathlib import Path

import networkx as nx
import pytest

import harness
from harness import InputError
from harness.config.composition import composer_for
from harness.config.grids import Invocation
from harness.paths import shipped
from harness.run.sweeps import plan_cells
from tests.support import manhattan, tile_distances, tiles_of, write

BOARD, GOAL = "123/456/708", "123/456/780"


def cells(*overrides, name="config"):
    Path("mine").mkdir(exist_ok=True)
    typed = [each for each in overrides if each != "-m"]
    grid = composer_for(Invocation(name, typed, "-m" in overrides, Path("mine"))).grid()
    return plan_cells(grid.configs, grid.is_sweep)


@pytest.mark.parametrize(
    ("overrides", "cause"),
    [
        ("algo=heavy", "algo.weight is no setting of algo=astar"),
        ("-m algo=heavy,weighted_astar", "algo.weight is no setting of algo=astar"),
        ("heuristic=pdb heuristic.discs=3", "heuristic.discs is no setting"),
        ("heuristic=max heuristic.of=[manhattan] heuristic.count=3", "heuristic.count"),
        ("heuristic=max heuristic.of=[{kind:manhattan,count:3}]", "heuristic.count"),
        ("algo=bfs heuristic.count=3", "heuristic.count"),
        ("instances.size=3", "instances.size is no setting"),
        ("instances=romania instances.count=5", "instances.count"),
        ("instances=mazes instances.width=9 instances.density=0.5", "instances.density"),
        ("instances=pancake instances.start=[2,1,3] instances.size=5", "instances.size"),
        ("instances=hanoi instances.start=ABA instances.size=5", "instances.size"),
        ("weight=3", "did you mean algo.weight"),
        ("+experiment=informedness", "-cn NAME"),
        ("require=[admissible]", "option of the audit"),
        ("heuristic=h.csv", "heuristic=table heuristic.path=h.csv"),
    ],
)
def test_a_setting_that_no_cell_has_is_refused(overrides, cause):
    write("mine/algo/heavy.yaml", "{kind: astar, weight: 3}")
    with pytest.raises(InputError, match=cause):
        cells(*overrides.split())


def test_in_a_named_sweep_one_cell_must_use_a_setting(caplog):
    write("mine/s.yaml", "defaults: [config, _self_]\ngrids: [{algo.weight: '2,3'}]")
    with pytest.raises(InputError, match=r"belongs to .*weighted_astar"):
        cells(name="s")
    assert len(cells("algo=astar,bfs,weighted_astar", "heuristic=misplaced", name="s")) == 4
    assert not caplog.text


@pytest.mark.parametrize(
    ("overrides", "setting"),
    [
        ("algo=bfs heuristic=manhattan", "heuristic=manhattan"),
        ("algo=bfs heuristic.scale=2", "heuristic.scale=2"),
        ("algo.seed=4", "algo.seed=4"),
    ],
)
def test_a_setting_that_cannot_matter_draws_a_warning(overrides, setting, caplog):
    cells(*overrides.split())
    assert [f"{setting} has no effect" in message for message in caplog.messages] == [True]


def test_the_study_uses_all_of_its_settings(caplog):
    for file in shipped("experiments").glob("*.yaml"):
        cells(name=file.stem)
    assert "no effect" not in caplog.text


@pytest.mark.parametrize(
    ("usual", "spelt_out"),
    [
        ("instances=random_tiles instances.width=4", "instances.height=4"),
        ("instances=mazes instances.width=9", "instances.height=9"),
        (BOARD, "instances.width=3 instances.height=3"),
        ("algo=weighted_astar", "algo.weight=2.0 heuristic=manhattan"),
    ],
)
def test_spelling_out_a_default_makes_the_same_cell(usual, spelt_out):
    assert cells(*usual.split())[0].key == cells(*usual.split(), *spelt_out.split())[0].key


def test_another_height_makes_another_cell():
    assert len(cells("-m", "instances=random_tiles", "instances.height=null,2,3")) == 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"start": GOAL}, "goal="),
        ({"goal": GOAL, "settings": {"instances.goal": "spiral"}}, "given twice"),
        ({"settings": {"instances.start": GOAL}}, "given twice"),
        ({"algo": "bfs", "settings": {"algo": "ucs"}}, "given twice"),
        ({"settings": {"algo.weight": 3}}, "no setting of algo=astar"),
        ({"algo": {"kind": "astar", "weight": 3}}, "no setting of algo=astar"),
        ({"heuristic": {"kind": "pdb", "discs": 3}}, "no setting"),
        ({"settings": {"algo": {"weight": 3}}}, "kind"),
        ({"settings": {"results_dir": "here"}}, "no use in this call"),
        ({"settings": {"hydra.run.dir": "here"}}, "no use in this call"),
        ({"settings": {"limit.seconds": 3}}, "unknown option"),
        ({"settings": ["algo=bfs"]}, "mapping"),
    ],
)
def test_solve_refuses_what_it_would_not_use(arguments, cause):
    with pytest.raises(InputError, match=cause):
        harness.solve(BOARD, **arguments)


@pytest.mark.parametrize("key", ["export", "require", "format", "heuristic.count"])
def test_an_audit_refuses_what_it_would_not_use(key):
    with pytest.raises(InputError, match=key):
        harness.audit_heuristic("manhattan", settings={key: 3})


def test_settings_may_choose_options():
    assert (
        harness.solve(BOARD, settings={"heuristic.scale": 0, "heuristic": "hamming"}).h_start == 0
    )
    assert harness.solve("283/164/705", goal="spiral", settings={"depth_bound": 2}).cost is None


def test_a_sweep_of_names_and_functions():
    boards, goal = ["123/405/786", "413/726/580"], tiles_of(GOAL)
    rows = harness.sweep(
        algo="A*",
        heuristic=["manhattan", lambda state, goal: 0, lambda state, goal: manhattan(state, goal)],
        instances=boards,
        depth_bound=[None, 3],
    )
    assert len(rows) == 12 and not list(Path().iterdir())
    distances = [tile_distances(goal, 3)[tiles_of(board)] for board in boards]
    unbounded = rows[rows["depth_bound"].isna()]
    assert unbounded["cost"].tolist() == distances * 3
    estimates = [manhattan(tiles_of(board), goal) for board in boards]
    assert unbounded["h_start"].tolist() == [*estimates, 0, 0, *estimates]
    assert rows.dropna(subset="depth_bound")["status"].tolist() == ["solved", "cutoff"] * 3


def test_a_sweep_tells_apart_graphs_that_print_alike():
    for costs in (3, 5), (7, 9):
        graphs = [nx.Graph([("a", "b", {"weight": cost})]) for cost in costs]
        settings = {"instances.start": "a", "instances.goal": "b", "results_dir": Path("kept")}
        assert tuple(harness.sweep(instances=graphs, settings=settings)["cost"]) == costs


def test_a_sweep_over_settings_is_stored_on_request():
    settings = {"heuristic.scale": [0, 1], "instances.only": [1, 2], "results_dir": "kept"}
    assert harness.sweep(settings=settings)["heuristic.scale"].tolist() == [0, 0, 1, 1]
    assert len(harness.load_results("kept")) == 4
    with pytest.raises(InputError, match="100,000 cells"):
        harness.sweep(depth_bound=range(10**10))
