"""The format of the 9th DIMACS challenge: arcs in a `.gr` file, coordinates in a `.co`."""

import io
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np

from harness.domains.graph.edges import EdgeList, are_degrees, check_costs, check_size
from harness.errors import InputError
from harness.formats.files import file_error, find_file, plain_name, quoted, read_text

_COMMENT = re.compile(r"\n[ \t]*[c#].*")
_UNITS_PER_DEGREE = 1e6
_CHUNK_LINES = 1000


def read_dimacs(path: Path) -> EdgeList:
    """A directed graph with nodes named from 1, placed by the `.co` file beside it if any."""
    arcs = _Records(path, "p sp NODES ARCS", "a SOURCE TARGET COST")
    node_count, arc_count = arcs.promised
    check_size(node_count, arc_count, lambda cause: file_error(path, cause, arcs.problem_line))
    sources, targets, costs = arcs.columns(arc_count, (np.int64, np.int64, np.float64))
    check_costs(costs, arcs.error)
    ends = arcs.node_indices(sources, node_count), arcs.node_indices(targets, node_count)
    coordinates_path = coordinates_file(path)
    places = _read_coordinates(coordinates_path, node_count) if coordinates_path else (None, False)
    return EdgeList(range(1, node_count + 1), *ends, costs, True, *places)


def coordinates_file(path: Path) -> Path | None:
    return find_file(path.parent, f"{plain_name(path).stem}.co")


def _read_coordinates(path: Path, node_count: int) -> tuple[np.ndarray, bool]:
    places = _Records(path, "p aux sp co NODES", "v NODE X Y")
    if places.promised != [node_count]:
        cause = f"this is for {places.promised[0]:,} nodes, but the graph has {node_count:,}"
        raise file_error(path, cause, places.problem_line)
    nodes, x, y = places.columns(node_count, (np.int64, np.float64, np.float64))
    coordinates = np.full((node_count, 2), np.nan)
    coordinates[places.node_indices(nodes, node_count)] = np.column_stack([x, y])
    unplaced = np.flatnonzero(~np.isfinite(coordinates).all(axis=1))
    if unplaced.size:
        raise file_error(path, f"node {unplaced[0] + 1} has no finite coordinates")
    # Road networks are in millionths of a degree. Small numbers are some plane's own.
    degrees = coordinates / _UNITS_PER_DEGREE
    geographic = are_degrees(degrees) and bool(np.abs(degrees).max() > 1)
    return degrees if geographic else coordinates, geographic


class _Records:
    """A problem line and the records under it, in forms whose capitals stand for numbers."""

    def __init__(self, path: Path, problem_form: str, record_form: str) -> None:
        self._path, self._form = path, record_form
        # With a newline put first, the count of newlines before a place is its line.
        text = _COMMENT.sub("\n", "\n" + read_text(path).lower())
        start = re.search(r"\S.*", text)
        if start is None:
            raise file_error(path, f"there is no line '{problem_form}'")
        self.problem_line = text.count("\n", 0, start.start())
        pattern = re.sub("[A-Z]+", "([0-9]{1,18})", problem_form)
        problem = re.fullmatch(pattern, " ".join(start[0].split()))
        if problem is None:
            cause = f"expected '{problem_form}', not {quoted(start[0])}"
            raise file_error(path, cause, self.problem_line)
        self.promised = [int(number) for number in problem.groups()]
        if self.promised[0] == 0:
            raise file_error(path, "the graph has no nodes", self.problem_line)
        self._body = text[start.end() :]

    def columns(self, count: int, types: tuple[type, ...]) -> list[np.ndarray]:
        dtype = np.dtype([("letter", "U2"), *((f"n{at}", each) for at, each in enumerate(types))])
        records = self._parse(self._body, dtype)
        if records is None:
            raise self._first_malformed(dtype)
        if len(records) != count:
            cause = f"this promises {count:,} '{self._form[0]}' lines, but {len(records):,} follow"
            raise file_error(self._path, cause, self.problem_line)
        return [records[f"n{at}"].copy() for at in range(len(types))]

    def node_indices(self, nodes: np.ndarray, node_count: int) -> np.ndarray:
        outside = np.flatnonzero((nodes < 1) | (nodes > node_count))
        if outside.size:
            record = int(outside[0])
            raise self.error(record, f"node {nodes[record]} is not among 1 to {node_count}")
        return nodes - 1

    def error(self, record: int, cause: str) -> InputError:
        line, _ = next(islice(self._lines(), record, None))
        return file_error(self._path, cause, line)

    def _parse(self, text: str, dtype: np.dtype) -> np.ndarray | None:
        if not text or text.isspace():
            return np.empty(0, dtype)
        try:
            records = np.loadtxt(io.StringIO(text), dtype, comments=None, ndmin=1)
        except ValueError:
            return None
        return records if (records["letter"] == self._form[0]).all() else None

    def _first_malformed(self, dtype: np.dtype) -> InputError:
        lines = self._lines()
        while chunk := list(islice(lines, _CHUNK_LINES)):
            if self._parse("".join(text for _, text in chunk), dtype) is None:
                line, text = next(each for each in chunk if self._parse(each[1], dtype) is None)
                cause = f"expected '{self._form}', not {quoted(text.strip())}"
                return file_error(self._path, cause, line)
        return file_error(self._path, f"expected lines of the form '{self._form}'")

    def _lines(self) -> Iterator[tuple[int, str]]:
        numbered = enumerate(io.StringIO(self._body), self.problem_line)
        return ((line, text) for line, text in numbered if text.strip())
