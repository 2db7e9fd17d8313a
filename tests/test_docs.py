"""The commands and code in the docs run, and print what the docs say."""

import re
import shlex
import shutil

import pytest

from harness.cli.console import main
from tests.support import ROOT, write

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(
        rf"```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL
    )


@pytest.fixture
def run(in_an_empty_folder, capsys):
    """Runs a command in a folder that has the checkout's examples, and gives what it prints."""
    shutil.copytree(ROOT / "examples", "examples")

    def printed_by(line):
        program, *arguments = shlex.split(line)
        assert program == "search-harness"
        with pytest.raises(SystemExit) as ended:
            main(arguments)
        out, err = capsys.readouterr()
        assert ended.value.code == 0, err
        return out

    return printed_by


@pytest.mark.parametrize(("page", "count"), [("docs/tutorial.md", 6), ("README.md", 1)])
def test_transcripts(page, count, run):
    write("mine.py", blocks(page, "python")[0])
    steps = blocks(page, "console")
    assert len(steps) == count
    for step in steps:
        typed, *printed = step.splitlines()
        assert set(printed) - {"..."} <= set(run(typed.removeprefix("$ ")).splitlines())


def test_the_examples_of_users_own_code(run):
    lines = [
        line
        for page in ("docs/your-code.md", "docs/running.md")
        for block in blocks(page, "sh")
        for line in block.splitlines()
        if "examples/" in line
    ]
    assert ["solved" in run(line) for line in lines] == [True, True]


def test_the_python_api(capsys):
    for code in blocks("docs/your-code.md", "python"):
        exec(code, {})
    assert "78 states" in capsys.readouterr().out


def anchors_in(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_links_lead_somewhere():
    for page in PAGES:
        links = re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", page.read_text(encoding="utf-8"))
        for name, anchor in links:
            target = page.parent / name if name else page
            assert target.exists(), (page.name, name)
            assert not anchor or anchor in anchors_in(target), (page.name, name, anchor)
