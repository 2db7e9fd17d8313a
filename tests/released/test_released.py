"""Rows and traces are those that release 0.1.0 gave, for every algorithm on every domain.

Each line of `released.csv` has a cell's totals, for people, and digests of its rows and its trace.
The lines that CHANGELOG.md says have changed on purpose were recorded again.
"""

import csv
import hashlib
import json
from pathlib import Path

import pytest

from harness.config.composition import composer_for
from harness.config.grids import Invocation
from harness.run.cells import Cell, Inputs
from harness.trace.record.tracer import trace_instance
from harness.trace.render.records import records
from tests.support import rows

DOMAINS = {
    "tiles": "instances.count=9 instances.only=[3,6,9]",
    "grid": "instances=mazes instances.style=obstacles instances.width=6 instances.count=4",
    "graph": "instances=romania",
    "martelli": "instances=martelli instances.size=6 instances.only=[6]",
    "pancake": "instances=pancake instances.size=5 instances.count=3",
    "hanoi": "instances=hanoi instances.count=2 heuristic=pdb",
    "python": "instances=three_discs",
    "planning": "instances=monkey_bananas",
}
ROW_COLUMNS = (
    "instance status cost length optimal_cost is_optimal expanded generated reopened peak_stored "
    "h_start expanded_below_optimal admissibility_violations consistency_violations f_decreases "
    "check states_checked iterations solutions start goal moves"
)
STEP_COLUMNS = (
    "step action expanded node g h f depth parent side bound added dropped open closed "
    "open_backward closed_backward status cost total_expanded cut_after"
)
with Path(__file__).with_name("released.csv").open(encoding="utf-8", newline="") as file:
    RELEASED = list(csv.DictReader(file))


def digest(values):
    text = json.dumps(values)
    rounded = json.loads(text, parse_int=float, parse_float=lambda number: round(float(number), 6))
    return hashlib.sha256(json.dumps(rounded).encode()).hexdigest()[:8]


def measure_rows(typed):
    found = rows(*typed, "workers=1")
    return {
        "cost": f"{sum(row.cost or 0 for row in found):g}",
        "expanded": str(sum(row.expanded for row in found)),
        "generated": str(sum(row.generated for row in found)),
        "rows": digest([[getattr(row, name) for name in ROW_COLUMNS.split()] for row in found]),
    }


def measure_trace(typed):
    config = composer_for(Invocation("trace", typed)).grid().configs[0]
    cell = Cell(config, Inputs(), command="trace")
    steps = records(cell, trace_instance(cell, cell.instances[-1], 40)[0])
    return {"trace": digest([[step.get(name) for name in STEP_COLUMNS.split()] for step in steps])}


def assert_as_released(domain, measure):
    released = [line for line in RELEASED if line["domain"] == domain]
    assert len(released) >= 20
    for line in released:
        typed = f"{DOMAINS[domain]} {line['overrides']} limits.expansions=20000".split()
        assert line | measure(typed) == line


def with_thorough(*thorough):
    """Each domain compiles every loop anew, which takes most of these tests' time."""
    marks = [pytest.mark.thorough]
    return [pytest.param(name, marks=marks * (name in thorough)) for name in DOMAINS]


@pytest.mark.parametrize("domain", with_thorough("pancake"))
def test_rows_are_as_released(domain):
    assert_as_released(domain, measure_rows)


@pytest.mark.parametrize("domain", with_thorough("grid", "pancake", "hanoi", "python", "planning"))
def test_traces_are_as_released(domain):
    assert_as_released(domain, measure_trace)
