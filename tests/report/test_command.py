import io
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

from harness.config.grids import Invocation
from harness.errors import InputError
from harness.report.__main__ import run
from harness.report.compare.stored import stored_report
from harness.report.study.assembly import CLAIMS
from harness.report.study.measuring import Sweep
from harness.report.study.memo import remembered
from tests.report.readers import check_latex, check_page
from tests.support import rows


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        (["stored=true"], "no rows are stored"),
        (["storde=true"], "did you mean 'stored'"),
        (["stored=perhaps"], "unknown stored"),
        (["baseline=bfs"], "add stored=true"),
        (["stored=true", "reuse=false"], "runs nothing"),
        (["workers=0"], "workers must be"),
    ],
)
def test_bad_input_gets_one_line_and_writes_nothing(tmp_path, overrides, message):
    with pytest.raises(InputError, match=message):
        run(Invocation("report", [*overrides, f"results_dir={tmp_path}"]), io.StringIO())
    assert not list(tmp_path.iterdir())


def test_an_answer_is_remembered_unless_its_file_is_damaged(tmp_path, monkeypatch):
    monkeypatch.setenv("HARNESS_CACHE_DIR", str(tmp_path))
    calls = []

    @remembered
    def listed(value):
        calls.append(value)
        return [value]

    assert [listed(1), listed(1), listed(2)] == [[1], [1], [2]]
    for path in tmp_path.rglob("listed-*"):
        path.write_text("[")
    assert listed(1) == [1]
    assert calls == [1, 2, 1]


def report(folder, *overrides):
    command = [sys.executable, "-m", "harness.report", f"results_dir={folder}", *overrides]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    assert "Warning" not in done.stderr
    return done.stdout


def untimed_tables(folder):
    tables = {path.name: pd.read_csv(path) for path in folder.glob("report/tables/*.csv")}
    return {name: each.filter(regex="^(?!.*seconds)").to_csv() for name, each in tables.items()}


@pytest.mark.slow
def test_the_whole_study(tmp_path):
    printed = report(tmp_path)
    assert printed.splitlines()[-1] == str(tmp_path / "report/index.html")
    assert all(claim.title in printed for claim in CLAIMS)
    verdicts = pd.read_csv(tmp_path / "report/tables/verdicts.csv")
    assert set(verdicts["verdict"]) == {"holds", "fails"}
    assert sum(path.stat().st_size for path in tmp_path.rglob("*.png")) < 3e6

    tables = untimed_tables(tmp_path)
    report(tmp_path, "reuse=false", "workers=1")
    assert untimed_tables(tmp_path) == tables

    parts = sorted(tmp_path.glob("rows/*/*"))
    report(tmp_path, "stored=true", "where=instances=pancake", "baseline=zero")
    assert [*tmp_path.glob("report/stored/figures/*_pancake_baseline.png")]
    assert (untimed_tables(tmp_path), sorted(tmp_path.glob("rows/*/*"))) == (tables, parts)

    shutil.rmtree(tmp_path / "report/stored")
    assert "(U+" not in check_latex(tmp_path / "report", tmp_path)
    check_page(tmp_path / "report", ".highlights > :first-child", on_a_laptop=".highlights")


def test_the_users_own_runs_are_shown_without_the_study_s():
    def shown(**options):
        sections = stored_report(Path("results"), **options).sections
        return {each.title: each.exhibits[0].frame["tried"].tolist() for each in sections}

    Sweep.run("monotonicity", {})
    whole = shown()
    rows("heuristic=manhattan", "instances.count=3")  # These rows are the study's, reused.
    assert shown() == {"puzzle8": [3]}
    assert shown(study=True) == whole == {"martelli": [13, 13], "puzzle8": [100] * 4}
