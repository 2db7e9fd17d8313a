"""Imports run one way."""

import ast

import pytest

from tests.support import ROOT

LAYERS = ["compiler", "search", "exact", "domains", "runner", "audit", "trace", "report"]
NOT_BELOW_THE_RUNNER = {"hydra", "omegaconf", "pandas", "matplotlib"}


def imports(layer):
    for file in (ROOT / "harness" / layer).rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom):
                yield from (f"{node.module}.{alias.name}" for alias in node.names)
            elif isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_only_those_below_it(layer):
    names = [name.split(".") for name in imports(layer)]
    used = {name[1] for name in names if name[0] == "harness" and len(name) > 1}
    assert used and not used & {*LAYERS[LAYERS.index(layer) + 1 :]}
    if LAYERS.index(layer) < LAYERS.index("runner"):
        assert not {name[0] for name in names} & NOT_BELOW_THE_RUNNER
