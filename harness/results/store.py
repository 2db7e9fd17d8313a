"""The results folder: Parquet files that are written whole, and never changed.

`rows/CELL/` holds a cell's parts. Each has a name of its own and appears by a rename, so any number
of processes can share a folder without locks. A row may be in several parts: readers choose one.
`reused/` says which stored rows a run printed again, so that readers know which version ran last.
"""

import json
import logging
import re
import uuid
import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from harness.atomic import written_whole
from harness.cache import digest
from harness.errors import InputError
from harness.results.columns import Rows
from harness.results.rows import CELL_COLUMNS, FORMAT_VERSION, SCHEMA

log = logging.getLogger(__name__)

_CHECKSUM = re.compile(r"part-[0-9a-f]{16}-([0-9a-f]{8})\.parquet")
_IN_EVERY_FORMAT = {"cell", "config", "instance", "content", "status", "finished"}
_KIND_OF_RUN = ("identity", "version", "compares_workers", "is_study")
_REPEATED = [field.name for field in CELL_COLUMNS if field.type == pa.string()]


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder, self._rows, self._marker = folder, folder / "rows", folder / "store.json"
        version = FORMAT_VERSION
        with suppress(OSError, ValueError, TypeError, KeyError):  # each part also has its version
            version = int(json.loads(self._marker.read_bytes())["format_version"])
        if version > FORMAT_VERSION:
            raise _too_new(folder, version)

    def prepare(self) -> None:
        """Make the folder, so that one that cannot be written is reported before any work."""
        try:
            self._rows.mkdir(parents=True, exist_ok=True)
            if not self._marker.exists():
                with written_whole(self._marker, durably=True) as file:
                    file.write(json.dumps({"format_version": FORMAT_VERSION}).encode())
        except OSError as error:
            raise self._cannot_write(error) from None

    def cells(self) -> list[str]:
        return sorted(path.name for path in self._rows.glob("*") if path.is_dir())

    def read(self, cell: str) -> list[pa.Table]:
        """A cell's parts. Columns that are the same in every row are dictionary-encoded."""
        tables: dict[Path, pa.Table | None] = {}
        # A writer may merge its parts meanwhile: the merged part appears before they vanish.
        while unread := sorted({*(self._rows / cell).glob("*.parquet")} - tables.keys()):
            tables |= {path: self._read_part(path) for path in unread}
            if None not in [tables[path] for path in unread]:
                break
        return [table for table in tables.values() if table is not None]

    def write(self, cell: str, table: pa.Table, replacing: list[Path]) -> Path:
        """Add a part. Those that it is `replacing` must hold no row that it does not."""
        stream = pa.BufferOutputStream()
        options = {"compression": "zstd", "write_page_checksum": True, "write_statistics": False}
        # Without Arrow's own schema, every reader sees a dictionary-encoded column as plain text.
        with pq.ParquetWriter(
            stream, table.schema, store_schema=False, use_dictionary=_REPEATED, **options
        ) as writer:
            writer.write_table(table)
            writer.add_key_value_metadata(SCHEMA.metadata)
        content = stream.getvalue()
        path = self._rows / cell / f"part-{uuid.uuid4().hex[:16]}-{zlib.crc32(content):08x}.parquet"
        try:
            with written_whole(path, durably=True) as file:
                file.write(content)
            for old in replacing:
                with suppress(PermissionError):  # Windows keeps a file that is being read.
                    old.unlink(missing_ok=True)
        except OSError as error:
            raise self._cannot_write(error) from None
        return path

    def note_reuse(self, constants: Mapping[str, Any], rows: Rows) -> None:
        """Record that a run printed these rows. A repeat of the run replaces its record."""
        picked = json.dumps([*zip(rows.values("instance"), rows.values("finished"), strict=True)])
        name = digest(picked, *(constants[key] for key in _KIND_OF_RUN))
        try:
            with written_whole(self.folder / "reused" / f"{constants['cell']}-{name}.json") as file:
                file.write(f'{{"run": {json.dumps(constants)}, "rows": {picked}}}'.encode())
        except OSError as error:
            log.warning("cannot record the reuse in %s: %s", self.folder, error.strerror)

    def reuses(self, cell: str) -> Iterator[tuple[dict[str, Any], set[tuple[int, float]]]]:
        """For each `note_reuse`, the run's constants and each row's instance and `finished`."""
        for path in self._reuse_records.get(cell, ()):
            try:
                record = json.loads(path.read_bytes())
                run = pa.Table.from_pylist([record["run"]], CELL_COLUMNS).to_pylist()[0]
                picked = {(instance, finished) for instance, finished in record["rows"]}
            except (OSError, ValueError, TypeError, KeyError, AttributeError):
                self._set_aside(path)
            else:
                yield run, picked

    @cached_property
    def _reuse_records(self) -> dict[str, list[Path]]:
        records: dict[str, list[Path]] = {}
        for path in sorted(self.folder.glob("reused/*.json")):
            records.setdefault(path.name.partition("-")[0], []).append(path)
        return records

    def _read_part(self, path: Path) -> pa.Table | None:
        try:
            content = path.read_bytes()
        except FileNotFoundError:
            return None
        except OSError as error:
            raise InputError(f"cannot read {path}: {error.strerror}") from None
        try:
            return _parsed(path, content)
        except InputError:
            raise
        except (pa.ArrowException, OSError, ValueError, KeyError):
            self._set_aside(path)
            return None

    def _set_aside(self, path: Path) -> None:
        aside = (
            self.folder
            / "damaged"
            / f"{path.parent.name}-{path.name}.{uuid.uuid4().hex[:4]}.damaged"
        )
        try:
            aside.parent.mkdir(exist_ok=True)
            path.rename(aside)
            log.warning("%s is damaged: it is not read, and is set aside as %s", path, aside)
        except OSError:
            log.warning("%s is damaged, and is not read", path)

    def _cannot_write(self, error: OSError) -> InputError:
        return InputError(
            f"cannot write results to {self.folder}: {error.strerror}. "
            "What was stored is safe, and the same command will finish the rest"
        )


def _parsed(path: Path, content: bytes) -> pa.Table:
    checksum = _CHECKSUM.fullmatch(path.name)
    reader = pa.BufferReader(content)
    metadata = pq.read_metadata(reader)
    version = int((metadata.metadata or {}).get(b"format_version", FORMAT_VERSION))
    if version > FORMAT_VERSION:
        raise _too_new(path, version)
    repeated = [name for name in metadata.schema.names if name in _REPEATED]
    file = pq.ParquetFile(
        reader, metadata=metadata, read_dictionary=repeated, page_checksum_verification=True
    )
    table = file.read(use_threads=metadata.num_rows > 10_000)
    if len(table) and (version := table["format_version"][0].as_py()) > FORMAT_VERSION:
        raise _too_new(path, version)
    is_altered = checksum and int(checksum[1], 16) != zlib.crc32(content)
    if is_altered or not _IN_EVERY_FORMAT.issubset(table.column_names):
        raise ValueError
    return _with_todays_columns(table)


def _with_todays_columns(table: pa.Table) -> pa.Table:
    """The columns that a part is too old to have are empty, and unknown ones are left out."""
    names = set(table.column_names)
    columns = [
        table[field.name] if field.name in names else pa.nulls(len(table), field.type)
        for field in SCHEMA
    ]
    return pa.Table.from_arrays(columns, SCHEMA.names)


def _too_new(path: Path, version: int) -> InputError:
    return InputError(
        f"{path} is in store format {version}, which is newer than this release's "
        f"({FORMAT_VERSION}): upgrade search-harness, or use another results_dir"
    )
