"""The trace for programs: a record for each step."""

from collections.abc import Iterator
from math import inf
from typing import Any

from harness.formats.output import plain
from harness.run.cells import Cell
from harness.trace.model import Entry, Step, Trace
from harness.trace.wording import REASONS


def records(cell: Cell, trace: Trace) -> Iterator[dict[str, Any]]:
    names = {
        "algo": cell.algorithm.label,
        "heuristic": cell.heuristic and cell.heuristic.label,
        "depth_bound": cell.depth_bound,
        "instances": cell.instance_set.kind,
        "instance": trace.row.instance,
    }
    whole = {
        "status": str(trace.row.status),
        "cost": trace.row.cost,
        "total_expanded": trace.row.expanded,
        "cut_after": trace.last_step if trace.is_cut else None,
    }
    return (names | _record(step) | whole for step in trace.steps)


def _record(step: Step) -> dict[str, Any]:
    selected, (first, *others) = step.selected, step.lists
    tree = selected.node.tree if selected else first.tree
    parent = selected and selected.node.parent
    record = {
        "step": step.number,
        "action": str(step.action),
        "expanded": step.expanded,
        **_described(selected),
        "depth": selected and selected.node.depth,
        "parent": parent and parent.name,
        "side": "backward" if tree.is_backward else "forward",
        "bound": tree.bound,
        "note": step.note or None,
        "added": _listed(step.added),
        "dropped": [
            _described(entry) | {"reason": REASONS[reason]} for entry, reason in step.dropped
        ],
        "open": _listed(first.open),
        "closed": _listed(first.closed),
    }
    if step.state:
        record["state"] = step.state
    for lists in others:
        record |= {"open_backward": _listed(lists.open), "closed_backward": _listed(lists.closed)}
    return record


def _listed(entries: list[Entry]) -> list[dict[str, Any]]:
    return [_described(entry) for entry in entries]


def _described(entry: Entry | None) -> dict[str, Any]:
    if entry is None:
        return dict.fromkeys(("node", "g", "h", "f"))
    # JSON has no infinity, and the lists are written as JSON even in a CSV file.
    values = ("inf" if value == inf else plain(value) for value in entry.values)
    return {"node": entry.node.name, **dict(zip("ghf", values, strict=True))}
