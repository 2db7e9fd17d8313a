import csv
import io
import json
from dataclasses import dataclass
from pathlib import Path

import pytest

from harness.config.composition import composer_for
from harness.config.grids import Invocation
from harness.run.cells import Cell, Inputs
from harness.trace.__main__ import run
from harness.trace.record.tracer import trace_instance


@pytest.fixture
def cell_of():
    def cell_of(*overrides):
        config = composer_for(Invocation("trace", overrides)).grid().configs[0]
        return Cell(config, Inputs(), command="trace")

    return cell_of


@pytest.fixture
def traced(cell_of):
    """A trace, without its files."""

    def traced(*overrides, steps=1000):
        cell = cell_of(*overrides)
        return trace_instance(cell, cell.instances[0], steps)[0]

    return traced


@dataclass
class Output:
    text: str
    folder: Path

    @property
    def rows(self):
        return [json.loads(line) for line in self.text.splitlines()]

    def read(self, name):
        return (self.folder / name).read_text(encoding="utf-8")


@pytest.fixture
def command(tmp_path):
    """Runs the command in this process."""

    def command(*overrides):
        out, results = io.StringIO(), tmp_path / f"results{len([*tmp_path.iterdir()])}"
        assert run(Invocation("trace", [*overrides, f"results_dir={results}"]), out) == 0
        (folder,) = (results / "trace").iterdir()
        return Output(out.getvalue(), folder)

    return command


@pytest.fixture
def graph(tmp_path):
    """The overrides for a directed graph from S to G. `SA4` is an arc from S to A of cost 4."""

    def graph(arcs, **h):
        if isinstance(arcs, str):
            arcs = [(arc[0], arc[1], arc[2:] or 1) for arc in arcs.split()]
        names = dict.fromkeys(name for arc in arcs for name in arc[:2])
        tables = {
            "arcs": [("source", "target", "cost"), *arcs],
            "h": [("node", "h"), *((name, h.get(name, 0)) for name in names)],
        }
        for name, rows in tables.items():
            with (tmp_path / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows(rows)
        return [
            *("instances=graph", f"instances.path={tmp_path / 'arcs.csv'}"),
            *("instances.directed=true", "instances.start=S", "instances.goal=G"),
            *("heuristic=table", f"heuristic.path={tmp_path / 'h.csv'}"),
        ]

    return graph


@pytest.fixture
def hostile_names():
    return [
        *("<b>a_b&c</b>", "=1+1", "$x%", r"$\frac$", "</script><script>alert(1)</script>"),
        *('say "hi"', "it's", "back\\", r"\N&lt;", "{{ 7*7 }}", "<!--", "北京"),
    ]


@pytest.fixture
def hostile_graph(graph, hostile_names):
    return graph(list(zip(["S", *hostile_names], [*hostile_names, "G"], [1] * 13, strict=True)))
