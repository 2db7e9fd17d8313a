"""The commands and the API inside another program, and the console command."""

import logging
import os
import runpy
import signal
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

import harness
from harness.cli.console import main
from harness.config.names import proper_name
from harness.config.options import GROUPS, choices
from harness.declarations.base import DECLARED
from tests.support import ROOT, write


@pytest.fixture
def console(capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main(arguments)
        return stop.value.code, *capsys.readouterr()

    return run


def host_state():
    logger = logging.getLogger("harness")
    handlers = [signal.getsignal(number) for number in signal.valid_signals()]
    files = [os.fstat(number).st_ino for number in (1, 2)]
    return sys.stdout, sys.stderr, files, handlers, [*logger.handlers], logger.level, Path.cwd()


@pytest.mark.filterwarnings("ignore:'harness.__main__' found")
def test_a_host_is_left_as_it_was(capsys, monkeypatch):
    write("h.py", "import os\nos.chdir('/')\nprint('noise')\ndef h(state, goal): return 0")
    before = host_state()
    monkeypatch.setattr(sys, "argv", ["harness", "123/456/708", "heuristic=h.py:h", "format=judge"])
    with pytest.raises(SystemExit):
        runpy.run_module("harness", run_name="__main__")
    print("later")
    out, err = capsys.readouterr()
    assert out == "1\nlater\n" and "noise" in err
    assert harness.solve("123/456/708", heuristic="h.py:h").cost == 1
    assert host_state() == before


def test_paths_and_the_store_stay_put_when_a_module_changes_folder(console):
    write("away/h.py", "import os\nos.chdir(os.path.dirname(__file__))\ndef h(s, g): return 0")
    write("other.py", "def h(state, goal): return 1")
    write("a.txt", "123456708")
    write("b.txt", "123456078")
    sweep = (
        "-m",
        "heuristic=away/h.py:h,other.py:h",
        "instances=tiles",
        "instances.path=a.txt,b.txt",
    )
    assert console(*sweep, "format=judge")[:2] == (0, "1\n2\n1\n2\n")
    assert len(harness.load_results()) == 4 and not Path("away/results").exists()


@pytest.mark.parametrize(
    "arguments",
    [
        ["instances=romania", "instances.start=\x1b[2J\nx"],
        ["--\x1b[2J"],
        ["algo=bfs", "instances=romania", "heuristic.name=\x1b[2J"],
        ["list", "\x1b[2J"],
    ],
)
def test_escape_codes_in_messages_are_shown_as_text(arguments, console):
    err = console(*arguments)[2]
    assert "\x1b" not in err and "\\x1b[2J" in err and "\nx" not in err


def test_cfg_resolves_only_on_request(console):
    shown = "+_n=4", "depth_bound=${_n}", "--cfg", "job"
    assert yaml.safe_load(console(*shown)[1])["depth_bound"] == "${_n}"
    assert yaml.safe_load(console(*shown, "--resolve")[1])["depth_bound"] == 4
    launcher = console("hydra/launcher=slurm", "--cfg", "hydra", "-p", "hydra.launcher")[1]
    assert yaml.safe_load(launcher)["timeout_min"] == 720
    assert console("--resolve")[0] == console("-cn", "published", "-cn", "path_costs")[0] == 2


def test_list_describes_every_name(console):
    for group in GROUPS:
        lines = [line.split(maxsplit=1) for line in console("list", group)[1].splitlines()[1:]]
        assert {name for name, _ in lines} == set(choices(group))
        assert all(description.endswith(".") for _, description in lines)
    for (group, kind), declarations in DECLARED.items():
        aliases = [alias for declared in declarations for alias in declared.aliases]
        assert [proper_name(group, alias) for alias in aliases] == [kind] * len(aliases)
    assert "did you mean 'audit'" in console("audti")[2]


def test_clearing_the_cache_spares_other_files(console, monkeypatch):
    monkeypatch.setenv("HARNESS_CACHE_DIR", "cache")
    ours, theirs = write("cache/tables/a-0123456789abcdef.table", "x"), write("cache/tables/a", "x")
    assert ["tables", "1"] in [line.split()[:2] for line in console("cache")[1].splitlines()]
    assert console("cache", "clear")[0] == 0
    assert (ours.exists(), theirs.exists()) == (False, True)


def test_help_and_completion_do_not_load_numba():
    code = (
        "import sys, harness\n"
        "from contextlib import suppress\n"
        "from harness.cli.console import main\n"
        "assert 'solve' in dir(harness)\n"
        "for command in [], ['run'], ['audit'], ['trace'], ['report']:\n"
        "    with suppress(SystemExit): main([*command, '--help'])\n"
        "assert 'numba' not in sys.modules\n"
    )
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "search-harness trace" in done.stdout + done.stderr


def test_every_public_name_exists():
    assert all(getattr(harness, name) for name in dir(harness))
