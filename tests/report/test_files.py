"""The report replaces its own files, and no others."""

from pathlib import Path

import pytest

from harness.errors import InputError
from harness.report.render.document import Document
from harness.report.render.folder import replace_files
from harness.report.render.publishing import publish
from tests.support import write

FOLDER = Path("report")


def contents():
    return {path: path.read_bytes() for path in FOLDER.rglob("*") if path.is_file()}


@pytest.mark.parametrize("name", ["README.md", "index.html", "tables/verdicts.csv"])
@pytest.mark.parametrize("is_edited", [False, True])
def test_someone_else_s_file_is_refused_and_nothing_is_written(name, is_edited):
    if is_edited:
        publish(Document("First", "", []), FOLDER)
    write(FOLDER / name, "mine")
    before = contents()
    with pytest.raises(InputError, match=f"{name} was written or edited by someone else"):
        publish(Document("Second", "", []), FOLDER)
    assert contents() == before


def test_an_old_file_that_was_edited_is_not_deleted():
    replace_files(FOLDER, {"tables/a.csv": b"1", "tables/b.csv": b"2"})
    write(FOLDER / "tables/b.csv", "mine")
    replace_files(FOLDER, {})
    assert [path.name for path in FOLDER.glob("*/*")] == ["b.csv"]


def test_a_report_of_the_first_release_is_replaced():
    write(FOLDER / ".files", "index.html\nfigures/old.png")
    write(FOLDER / "index.html", "old")
    write(FOLDER / "figures/old.png", "old")
    assert "Second" in publish(Document("Second", "", []), FOLDER).read_text("utf-8")
    assert not (FOLDER / "figures/old.png").exists()


def test_a_page_that_was_checked_in_without_the_manifest_is_replaced():
    publish(Document("First", "", []), Path("elsewhere"))
    write(FOLDER / "README.md", Path("elsewhere/README.md").read_text("utf-8"))
    publish(Document("Second", "", []), FOLDER)
    assert "Second" in (FOLDER / "README.md").read_text("utf-8")


def test_a_folder_that_cannot_be_made_gets_one_line():
    write(FOLDER, "a file")
    with pytest.raises(InputError, match="cannot write the report"):
        replace_files(FOLDER, {"index.html": b""})
