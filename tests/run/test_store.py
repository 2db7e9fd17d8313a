"""Stored rows: reused when they still hold, and never lost, doubled or mixed."""

import errno
import json
import os
import shutil
from pathlib import Path

import pyarrow.parquet as pq
import pytest

import harness
from harness import InputError
from tests.support import results, row, rows, write


def reused(*overrides):
    return sum(result.reused for result in results(*overrides))


def parts():
    return sorted(Path("results/rows").rglob("*.parquet"))


def test_only_new_instances_and_cells_are_run():
    assert reused("instances.count=10") == 0
    assert reused("-m", "instances.count=15", "heuristic=manhattan,misplaced", "workers=1") == 10
    assert reused("instances.only=[3,40]") == 1
    assert reused("instances.count=15", "reuse=false") == 0
    assert len(harness.load_results()) == 31


def test_raising_a_limit_reruns_only_the_rows_that_reached_it():
    stopped = sum(each.status == "expansion_limit" for each in rows("limits.expansions=50"))
    assert 0 < stopped < 100
    assert reused("limits.expansions=50") == 100
    assert reused("limits.expansions=1000000") == 100 - stopped
    assert set(harness.load_results()["status"]) == {"solved"}
    assert sum(each.status == "expansion_limit" for each in rows("limits.expansions=50")) == stopped


def test_an_edited_file_of_boards_reruns_only_the_changed_boards():
    write("b.txt", "123456708\n123456078\n")
    boards = "instances=tiles", "instances.path=b.txt"
    rows(*boards)
    write("b.txt", "123456708\n123456780\n123456708\n")
    assert reused(*boards) == 1
    assert harness.load_results()["cost"].tolist() == [1, 0, 1]
    assert len(harness.load_results(all_versions=True)) == 4


def test_versions_of_an_input_are_kept_apart():
    graph = "instances=graph", "instances.path=g.csv", "instances.start=S", "instances.goal=G"
    for cost in (3, 4):
        write("g.csv", f"S,G,{cost}\n")
        assert row(*graph).cost == cost
    assert harness.load_results()["cost"].tolist() == [4]
    assert sorted(harness.load_results(all_versions=True)["cost"]) == [3, 4]


def test_a_row_stores_its_config_and_provenance():
    rows("instances=romania", "algo.ties=oldest")
    (stored,) = pq.read_table(parts()[0]).to_pylist()
    assert json.loads(stored["config"])["algo"]["ties"] == "oldest"
    assert {"numba", "python", "search-harness"} <= json.loads(stored["provenance"]).keys()
    assert (stored["format_version"], stored["cost"]) == (2, 418)


@pytest.mark.parametrize("place", [0, 0.1, 0.5, 0.9, 0.999])
def test_a_damaged_file_is_named_and_set_aside(place, caplog):
    rows("instances.count=5")
    (part,) = parts()
    content = bytearray(part.read_bytes())
    content[int(place * len(content))] ^= 0x10
    part.write_bytes(content)
    assert reused("instances.count=5") == 0
    assert part.name in caplog.text
    assert [file.read_bytes() for file in Path("results/damaged").iterdir()] == [content]


def test_a_newer_format_is_refused_and_left_alone():
    rows("instances=romania")
    (part,) = parts()
    pq.write_table(pq.read_table(part).replace_schema_metadata({"format_version": "3"}), part)
    with pytest.raises(InputError, match="format 3"):
        harness.load_results()
    write("results/store.json", '{"format_version": 3}')
    with pytest.raises(InputError, match="format 3"):
        rows("instances=five_cities")
    assert parts() == [part]


def test_a_store_of_format_1_opens_whole():
    shutil.copytree(Path(__file__).with_name("store_format_1"), "results")
    stored = harness.load_results()
    assert sorted(zip(stored["algo"], stored["status"], stored["expanded"], strict=True)) == [
        ("astar", "solved", 5),
        ("bfs", "expansion_limit", 6),
        ("greedy", "solved", 3),
    ]
    assert stored.set_index("algo").loc["astar", ["cost", "algo.ties"]].tolist() == [418, "low_h"]
    assert stored["cpu_seconds"].isna().all()
    rows("instances=five_cities")
    assert len(harness.load_results()) == 4
    assert not Path("results/damaged").exists()


def test_a_part_with_a_column_from_a_later_release_is_read():
    rows("instances=romania")
    (part,) = parts()
    pq.write_table(pq.read_table(part).append_column("joules", [[3.5]]), part.with_stem("later"))
    part.unlink()
    assert reused("instances=romania") == 1
    assert harness.load_results()["cost"].tolist() == [418]


def test_a_full_disk_loses_nothing_that_was_stored(monkeypatch):
    rows("instances.count=5")

    def full(_descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch, pytest.raises(InputError, match="No space left"):
        patch.setattr(os, "fsync", full)
        rows("instances.count=9")
    assert [path for path in Path("results/rows").rglob("*") if path.is_file()] == parts()
    assert reused("instances.count=9") == 5
