"""Rows made up for the report's tests, in the form that the store gives them."""

import pandas as pd
import pyarrow as pa
import pytest

from harness.report.series import prepared
from harness.runner.frames import _frame
from harness.runner.rows import SCHEMA


@pytest.fixture(scope="session")
def cell():
    """Makes a cell's records. A list gives a value for each instance; the rest are shared."""

    def records(heuristic=None, **given):
        lists = {name: each for name, each in given.items() if isinstance(each, list)}
        made = []
        for at in range(max(map(len, lists.values()), default=1)):
            record = {
                **{"algo": "astar", "heuristic": heuristic, "instances": "puzzle8"},
                **{"instance": at + 1, "content": at, "start": f"board{at + 1}"},
                **{"status": "solved", "optimal_cost": 10 + at, "expanded": 100, "generated": 170},
                **{"peak_stored": 30, "seconds": 0.01, "reopened": 0, "f_decreases": 0},
                **{"cell": repr((heuristic, given))},
                **given,
                **{name: each[at] for name, each in lists.items()},
            }
            if record["status"] == "solved":
                record["length"] = record.setdefault("cost", record["optimal_cost"])
                record.setdefault("is_optimal", record["cost"] == record["optimal_cost"])
            made.append(record)
        return made

    return records


@pytest.fixture(scope="session")
def stored():
    """Joins cells' records into a frame, with any dotted settings as further columns."""

    def frame(*cells):
        records = [record for each in cells for record in each]
        settings = pd.DataFrame(records).filter(like=".")
        return _frame([pa.Table.from_pylist(records, SCHEMA)]).join(settings)

    return frame


@pytest.fixture(scope="session")
def rows_of(stored):
    return lambda *cells: prepared(stored(*cells))
