import pytest


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path_factory, monkeypatch):
    """Results and users' files go to the current folder, so each test has its own."""
    monkeypatch.chdir(tmp_path_factory.mktemp("cwd"))
