"""The layout that docs/architecture.md describes."""

import ast
from collections import Counter
from functools import cache
from importlib import import_module

import networkx as nx
import pytest

from harness.config.options import GROUPS, choices, defaults
from harness.declarations.base import DECLARED
from tests.support import ROOT

LAYERS = [
    *("compiler", "engine", "exact", "formats", "config", "declarations", "translation"),
    *("usercode", "heuristics", "domains", "useralgo", "algorithms", "results", "run", "cli"),
    *("notebook", "audit", "trace", "report"),
]
FILES = sorted((ROOT / "harness").rglob("*.py"))


def module_of(file):
    return ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


@cache
def nodes(file):
    return list(ast.walk(ast.parse(file.read_text(encoding="utf-8"))))


@cache
def import_graph():
    """Imports inside functions count, and so do those that are only for type checking."""
    graph = nx.DiGraph()
    graph.add_nodes_from(map(module_of, FILES))
    for file in FILES:
        for node in nodes(file):
            if isinstance(node, ast.ImportFrom) and node.module in graph:
                named = (f"{node.module}.{alias.name}" for alias in node.names)
                used = {name if name in graph else node.module for name in named}
                graph.add_edges_from((module_of(file), name) for name in used - {"harness"})
    return graph


def test_there_are_no_circles_of_imports():
    assert next(nx.simple_cycles(import_graph()), None) is None


def test_a_layer_imports_only_those_below_it():
    def layer(module):
        folder = [*module.split("."), ""][1]
        return LAYERS.index(folder) if folder in LAYERS else None

    assert set(LAYERS) == {file.parent.name for file in ROOT.glob("harness/*/__init__.py")}
    layered = [arc for arc in import_graph().edges if None not in map(layer, arc)]
    assert layered and [(one, other) for one, other in layered if layer(one) < layer(other)] == []


def test_a_folder_has_at_most_16_files():
    sizes = Counter(file.parent for file in FILES if file.name != "__init__.py")
    large = {folder.name for folder, size in sizes.items() if size > 16}
    assert large <= {"algorithms", "claims"}


def test_a_class_name_has_one_meaning():
    classes = (node for file in FILES for node in nodes(file) if isinstance(node, ast.ClassDef))
    assert [
        name for name, count in Counter(each.name for each in classes).items() if count > 1
    ] == []


def test_an_algorithms_name_is_a_string_only_in_its_own_file_and_the_study():
    names = set(choices("algo")) - {"python"}  # That one is also a heuristic and an instance set.
    found = [
        (module_of(file), node.value)
        for file in FILES
        if "study" not in file.parts
        for node in nodes(file)
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and node.value in names
    ]
    assert sorted(found) == sorted((f"harness.algorithms.{name}", name) for name in names)


@pytest.mark.parametrize("group", GROUPS)
def test_yaml_files_and_declarations_agree(group):
    for file in FILES:
        if {"algorithms", "heuristics", "domains"} & {*file.relative_to(ROOT).parts}:
            import_module(module_of(file))
    declared = {kind: each for (own, kind), each in DECLARED.items() if own == group}
    assert {*choices(group)} - {"auto"} == declared.keys()
    for kind, declarations in declared.items():
        settings = {key: getattr(each, key) for each in declarations for key in each.checks}
        assert {"kind": kind, **settings} == defaults(group, kind)
        assert all(each.description().endswith(".") for each in declarations)
