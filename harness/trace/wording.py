"""The sentences that the table, the pictures and the page share."""

from collections.abc import Iterator

from harness.domains.base import Instance
from harness.runner.cells import Cell
from harness.runner.output import figure
from harness.runner.text import clipped, printable, with_settings
from harness.search.algorithms import Algorithm
from harness.search.outcome import Status
from harness.trace.model import Action, Entry, Reason, Step, Trace

LONGEST_NAME = 40
_LONGEST_MOVES = 80  # characters; a longer solution would crowd the pictures
_MOST_NAMED = 6  # nodes in one remark
_KEEP_A_PATH = ("dls", "iddfs", "idastar")
_HELD = "OPEN is a stack, and the nodes held at the bound wait at its bottom."
_BOUNDED = "OPEN is a stack. A node at the depth bound is tested, and not expanded."
_ORDERS = {
    "mm": "Each side's OPEN is ordered by max(f, 2g), where f = {f}.",
    "backward_ucs": "The search runs from the goal over reversed arcs. OPEN is ordered by {by}.",
    "beam": "OPEN is ordered by depth, and then by {by}.",
    "local_best_first": "The newest node's successors lead OPEN, ordered by {by}.",
    "resuming_dfs": _HELD,
    "branch_and_bound": _HELD,
    "dfs": "OPEN is a stack.",
    "bfs": "OPEN is a queue.",
    "idastar": "OPEN is a stack. A successor whose f = {f} is over the threshold is not kept.",
    "dls": _BOUNDED,
    "iddfs": _BOUNDED,
    "gps": "Each goal is over the operators tried for it, and each of those over its needs.",
}
_ACTIONS = {
    Action.REOPEN: "reopened: this way to it is better",
    Action.CONTINUE: "expanded again, for the successors that were withheld",
    Action.REVISE: "revised: its saving is passed down, which is no expansion",
}


def title(cell: Cell, instance: Instance) -> str:
    def named(name: str, group: str) -> str:
        return with_settings(name, cell.changed_settings(group))

    parts = [named(cell.algorithm.kind, "algo")]
    if cell.heuristic:
        parts.append(f"with {named(cell.heuristic.label, 'heuristic')}")
    parts.append(f"on {cell.set_options['kind']}, instance {instance.id}")
    bound = "" if cell.depth_bound is None else f", depth bound {cell.depth_bound}"
    return printable(" ".join(parts) + bound)


def facts(cell: Cell, instance: Instance) -> list[str]:
    domain, algorithm = instance.domain, cell.algorithm
    ends = domain.write(instance.start), domain.write_goal(instance.goal)
    start, goal = (clipped(printable(end), 2 * LONGEST_NAME) for end in ends)
    lines = [f"From {start} to {goal}.", _order(algorithm)]
    if (count := len(cell.instances)) > 1:
        lines.append(f"This is the first of {count:,} instances: instances.only picks another.")
    if algorithm.batch_size > 1:
        lines.append("Successors join OPEN only when their batch has been estimated.")
    return lines


def _order(algorithm: Algorithm) -> str:
    h = "h" if algorithm.weight == 1 else f"{figure(algorithm.weight)} h"
    f = h if algorithm.ordered_by == "h" else f"g + {h}"
    by = f"f = {f}" if algorithm.is_informed else algorithm.ordered_by
    sentence = _ORDERS.get(algorithm.kind, "OPEN is ordered by {by}.")
    return sentence.format(f=f, by="age, the newest first" if by == "newest" else by)


def list_names(algorithm: Algorithm) -> tuple[str, str]:
    if algorithm.kind == "gps":
        return "Pending goals", "Pending operators"
    return "OPEN", "PATH" if algorithm.kind in _KEEP_A_PATH else "CLOSED"


def outcome(trace: Trace, with_moves: bool = True) -> list[str]:
    """The result of the whole search, and its counts if it has any."""
    row = trace.row
    result = str(row.status).replace("_", " ").capitalize()
    if row.status == Status.SOLVED:
        is_short = with_moves and row.moves and len(row.moves) <= _LONGEST_MOVES
        moves = f" ({printable(str(row.moves))})" if is_short else ""
        result += f": cost {figure(row.cost)}, length {figure(row.length)}{moves}"
    if row.expanded is None:
        return [f"{result}."]
    return [f"{result}.", f"{row.expanded:,} expanded, {row.generated:,} generated."]


def cut_notice(trace: Trace) -> list[str]:
    """A line if the trace ends before the search would, else none."""
    if not trace.is_cut:
        return []
    cut = f"The trace is cut after step {trace.last_step}"
    if trace.last_step < trace.most_steps:
        return [f"{cut}, where the search reached its limit."]
    return [f"{cut}: steps=N moves the cut."]


def entry_text(entry: Entry) -> str:
    values = " ".join(figure(value, 2) for value in entry.values if value is not None)
    return clipped(entry.node.name, LONGEST_NAME) + (f"[{values}]" if values else "")


def remarks(step: Step) -> list[str]:
    """What a step did, in order, besides expanding a node and queueing its successors."""
    said = [*_drops(step, follows_expansion=False), _ACTIONS.get(step.action, ""), step.note]
    closed = {entry.node for lists in step.lists for entry in lists.closed}
    for entry in step.added:
        if entry.node in closed:
            said.append(f"reached more cheaply, and redirected in CLOSED: {entry_text(entry)}")
        elif step.selected and entry.node is step.selected.node:
            said.append(f"it goes back to OPEN with f = {figure(entry.f, 2)}")
    return [remark for remark in (*said, *_drops(step, follows_expansion=True)) if remark]


def _drops(step: Step, follows_expansion: bool) -> Iterator[str]:
    for reason in Reason:
        entries = [entry for entry, why in step.dropped if why is reason]
        if entries and reason.follows_expansion == follows_expansion:
            more = f" and {len(entries) - _MOST_NAMED} more" if len(entries) > _MOST_NAMED else ""
            yield f"{reason}: {' '.join(map(entry_text, entries[:_MOST_NAMED]))}{more}"
