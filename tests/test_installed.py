"""The package works away from its checkout, laid out as its wheel is."""

import shutil
import tomllib
from pathlib import Path

import pytest

from harness.cli.console import main
from harness.paths import located
from tests.support import ROOT, command


def test_an_installed_example_is_found_and_counts_as_users_code(tmp_path):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    included = project["tool"]["hatch"]["build"]["targets"]["wheel"]["force-include"]
    for source, target in {"harness": "harness", **included}.items():
        shutil.copytree(ROOT / source, tmp_path / target)
    (tmp_path / "harness/examples/broken.py").write_text("\nh = 1 / 0\n")
    done = command("heuristic=examples/broken.py:h", env={"PYTHONPATH": str(tmp_path)})
    assert "broken.py, line 2" in done.stderr


def test_a_users_own_examples_hide_the_shipped_ones():
    assert located("examples/astar.py") == ROOT / "examples/astar.py"
    assert located("examples/new.csv") == Path("examples/new.csv")
    Path("examples").mkdir()
    assert located("examples/astar.py") == Path("examples/astar.py")


@pytest.mark.parametrize(
    ("word", "advice"),
    [
        ("dijkstra", "algo=ucs"),
        ("mine.py", "heuristic=mine.py:NAME"),
        ("'where=depth_bound", '"where=depth_bound ...", in double quotes'),
    ],
)
def test_a_bare_word_gets_the_right_advice(word, advice, capsys):
    with pytest.raises(SystemExit):
        main([word])
    assert advice in capsys.readouterr().err
