"""Exit statuses, limits, settings and exports."""

import time
from pathlib import Path

import pandas as pd
import pytest

import harness
from harness.errors import InputError
from tests.audit.commands import audit_row, audited
from tests.support import write

SMALL = ("instances=tiles", "instances.width=3", "instances.height=2")
UNPROVABLE = ("instances=korf100", "heuristic=patchy", "heuristic.base=zero", "samples=200")
ROADS = ("instances=graph", "instances.path=g.csv")


@pytest.mark.parametrize(
    ("overrides", "status"),
    [
        (["require=[admissible,consistent]"], 0),
        (["heuristic=misplaced_with_blank", "require=[admissible]"], 1),
        (["heuristic=misplaced", "against=manhattan", "require=[admissible,dominates]"], 1),
        ([*UNPROVABLE, "require=[admissible]"], 3),
        ([*UNPROVABLE], 0),
        ([*UNPROVABLE, "require=[admissible]", "method=sampled"], 0),
        ([*UNPROVABLE, "require=[admissible,exhaustive]", "method=sampled"], 1),
        ([*UNPROVABLE, "against=misplaced", "require=[admissible,dominates]"], 1),
        ([*UNPROVABLE, "require=[admissible]", "method=sampled", "limits.seconds=0"], 3),
    ],
)
def test_require_passes_only_what_is_proved(overrides, status):
    assert audited(*overrides)[0] == status


def test_tiles_need_no_board():
    assert audit_row(*SMALL, "instances.goal=blank_first")["goal"] == "012/345"
    assert audit_row("instances=tiles", "instances.goal=120/345")["states"] == 360


def test_a_row_says_what_is_proved_refuted_and_undecided():
    def verdicts(*overrides):
        row = audit_row(*overrides)
        return row["admissible"], row["consistent"], row["dominates"]

    assert verdicts("heuristic=patchy", "against=zero") == (True, False, True)
    assert verdicts(*UNPROVABLE, "against=misplaced") == (None, None, False)


def test_an_audit_that_reaches_its_limit_reports_what_it_found():
    def slow(board, goal):
        time.sleep(0.001)
        return 40

    harness.audit_heuristic(lambda board, goal: 40, settings={"heuristic.compile": False})
    found = harness.audit_heuristic(slow, settings={"limits.seconds": 1})
    assert (found.status, found.admissible, found.consistent) == ("time_limit", False, False)
    assert 0 < found.inadmissible_states == found.states < 181_440
    assert "at least" in str(found) and "time_limit" in str(found)


def test_an_export_that_a_limit_prevents_does_not_pass():
    status, printed = audited("export=out.csv", "limits.seconds=0")
    assert (status, Path("out.csv").exists()) == (3, False) and "not written" in printed


def test_an_audit_that_is_cut_short_proves_nothing():
    found = harness.audit_heuristic(
        lambda *_: time.sleep(0.001) or 0, settings={"limits.seconds": 0.3}
    )
    assert (found.status, found.admissible, found.consistent) == ("time_limit", None, None)


@pytest.mark.parametrize(
    "setting",
    ["limits.expansions=5", "graphs=7", "feedback=pages", "against={kind:manhattan,partition:4-4}"],
)
def test_a_setting_that_cannot_apply_is_refused(setting):
    with pytest.raises(InputError, match=setting.partition("=")[0]):
        audited(setting)


@pytest.mark.parametrize("setting", ["samples=50", "seed=3", "results_dir=x", "method=sampled"])
def test_a_setting_without_effect_is_named(setting, caplog):
    audited("instances=romania", setting)
    assert setting.partition("=")[0] in caplog.text and "no effect" in caplog.text


@pytest.mark.parametrize("output_format", ["table", "csv", "json"])
def test_escape_codes_in_names_are_shown_as_text(output_format):
    write("g.csv", "source,target,cost\nA\x1b[2J,G\x9b1m,1\n")
    write("h.csv", "node,h\nA\x1b[2J,5\nG\x9b1m,0\n")
    printed = audited(*ROADS, "heuristic=table", "heuristic.path=h.csv", f"format={output_format}")[
        1
    ]
    assert "x1b[2J" in printed and not {"\x1b", "\x9b"} & {*printed}


@pytest.mark.parametrize("target", ["g.csv", "h.csv", "link.csv", "notes.csv", "folder.csv"])
def test_export_overwrites_no_file_of_the_users(target):
    files = {"g.csv": "source,target,cost\nA,G,1\n", "h.csv": "node,h\nA,1\nG,0\n"}
    files |= {"notes.csv": "state,h,h_star\nA,7,7\n", "folder.csv/kept": "kept"}
    for name, text in files.items():
        write(name, text)
    Path("link.csv").symlink_to("h.csv")
    with pytest.raises(InputError, match="would overwrite"):
        audited(*ROADS, "against={kind:table,path:h.csv}", f"export={target}")
    assert {name: Path(name).read_text() for name in files} == files


def test_export_replaces_its_own_file_unless_that_is_edited_or_read():
    export = ("instances=romania", "export=out.csv")
    audited(*export, "heuristic=zero")
    audited(*export)
    assert pd.read_csv("out.csv")["h"].max() == 380
    with pytest.raises(InputError, match="an input"):
        audited(*export, "heuristic=table", "heuristic.path=out.csv")
    write("out.csv", Path("out.csv").read_text().replace("380", "381"))
    with pytest.raises(InputError, match="would overwrite"):
        audited(*export)
