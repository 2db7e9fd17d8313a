"""The example notebook runs in a real kernel, and shows what its text says."""

import re

import nbformat
from nbclient import NotebookClient

from tests.support import ROOT

# What each code cell must show.
SHOWN = [
    "Solved in 5 moves",
    "NOT admissible",
    "<strong>Admissible",
    "cost of 6, but the optimal cost is 5",
    "<strong>Admissible.*NOT consistent",
    "<iframe",
    "cost of 6, but the optimal cost is 5",
    "manhattan dominates misplaced_tiles",
    "astar linear_conflict is best",
]
COMPLETIONS = {"harness.tr": "trace_search", "harness.names.algo.ida": "idastar"}


def test_the_example_notebook(monkeypatch, tmp_path):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    notebook = nbformat.read(ROOT / "examples/three_properties.ipynb", as_version=4)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert not any(cell.outputs for cell in cells), "commit the notebook without its outputs"
    client = NotebookClient(notebook, timeout=300)
    with client.setup_kernel():
        for at, cell in enumerate(notebook.cells):
            client.execute_cell(cell, at)
        for typed, name in COMPLETIONS.items():
            assert name in client.wait_for_reply(client.kc.complete(typed))["content"]["matches"]
    for cell, pattern in zip(cells, SHOWN, strict=True):
        assert re.search(pattern, cell.outputs[-1].data["text/html"])
