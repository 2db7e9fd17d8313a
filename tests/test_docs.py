"""The commands and code in the docs run, and print what the docs say."""

import re
import shlex
import shutil

import pytest

from tests.support import ROOT, command


def blocks(page, language):
    return re.findall(
        rf"```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL
    )


def run(line):
    _python, _flag, module, *arguments = shlex.split(line, comments=True)
    done = command(*arguments, module=module)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(autouse=True)
def with_the_examples(in_an_empty_folder):
    shutil.copytree(ROOT / "examples", "examples")


@pytest.mark.parametrize(("page", "count"), [("docs/tutorial.md", 6), ("README.md", 2)])
def test_transcripts(page, count):
    steps = blocks(page, "console")
    assert len(steps) == count
    for step in steps:
        typed, *printed = step.splitlines()
        assert set(printed) <= set(run(typed.removeprefix("$ ")).splitlines())


def test_the_examples_of_users_own_code():
    lines = [
        line
        for page in ("docs/your-code.md", "docs/running.md")
        for block in blocks(page, "sh")
        for line in block.splitlines()
        if "examples/" in line
    ]
    assert ["solved" in run(line) for line in lines] == [True, True]


def test_the_python_api(capsys):
    (code,) = blocks("docs/your-code.md", "python")
    exec(code, {})
    assert "78 states" in capsys.readouterr().out


def test_links_lead_somewhere():
    for page in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")):
        for target in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), (page.name, target)
