"""Which stored rows can stand for searches that a cell would run."""

from harness.engine.outcome import Status
from harness.results.rows import ROW_FIELDS, Row
from harness.results.store import Store
from harness.run.cells import Cell

_FREE_MEMORY_DRIFT = 1.25  # the default limit follows free memory, which is never quite the same


def may_reuse(cell: Cell) -> bool:
    """A user's code may read anything, such as a retrained model, so it must be asked for."""
    reuse = cell.settings["reuse"]
    return reuse is True or (reuse == "auto" and not cell.runs_users_code)


def reusable_rows(cell: Cell, store: Store) -> dict[tuple[int, int], Row]:
    """The newest row that the cell's limits would give again, by instance id and content."""
    rows = [
        Row(*values)
        for table in store.read(cell.key)
        for values in zip(*(table[name].to_pylist() for name in ROW_FIELDS), strict=True)
    ]
    rows.sort(key=lambda row: row.finished)
    return {(row.instance, row.content): row for row in rows if _still_holds(row, cell)}


def _still_holds(row: Row, cell: Cell) -> bool:
    limits = cell.limits
    if row.status == Status.ERROR or (row.expanded or 0) > limits.expansions:
        return False
    if row.limit is None:
        return (row.seconds or 0) <= limits.seconds
    if row.status == Status.EXPANSION_LIMIT:
        return row.limit == limits.expansions
    if row.status == Status.TIME_LIMIT:
        return row.limit >= limits.seconds
    drift = 1 if cell.asked_limits["memory_mb"] else _FREE_MEMORY_DRIFT
    return row.limit * drift >= limits.memory
