"""Rows made up for the report's tests, and read back from a store as a user's would be."""

import json

import pyarrow as pa
import pytest

from harness.report.compare.series import prepared
from harness.results.frames import stored_frame
from harness.results.rows import FORMAT_VERSION, SCHEMA
from harness.results.store import Store


def config_of(given):
    """A cell's config, with those of the given names that are settings, such as `algo.reopen`."""
    config = {group: {} for group in ("algo", "heuristic", "instances", "limits")}
    for name, value in given.items():
        group, _, setting = name.partition(".")
        if setting:
            config[group][setting] = value
    return json.dumps(config)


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
                **{"config": config_of(given), "heuristic_version": "", "finished": 0},
                **given,
                **{name: each[at] for name, each in lists.items()},
            }
            if record["status"] == "solved":
                record["length"] = round(record.setdefault("cost", record["optimal_cost"]))
                record.setdefault("is_optimal", record["cost"] == record["optimal_cost"])
            made.append(record)
        return made

    return records


@pytest.fixture(scope="session")
def stored(tmp_path_factory):
    """Stores cells' records in a new folder, and gives its rows in the order of the cells."""

    def frame(*cells):
        store = Store(tmp_path_factory.mktemp("store"))
        for number, records in enumerate(cells):
            shared = {"cell": f"{number:03}", "format_version": FORMAT_VERSION}
            shared |= {"identity": shared["cell"], "version": "", "run_started": 0}
            table = pa.Table.from_pylist([record | shared for record in records], SCHEMA)
            store.write(shared["cell"], table, replacing=[])
        return stored_frame(store.folder)

    return frame


@pytest.fixture(scope="session")
def rows_of(stored):
    return lambda *cells: prepared(stored(*cells))
