"""The sentences that the table, the pictures and the page share."""

from collections.abc import Iterator

from harness.declarations.instances import Instance
from harness.engine.events import Reason
from harness.engine.outcome import Status
from harness.run.cells import Cell
from harness.text import clipped, figure, printable, with_settings
from harness.trace.model import Action, Entry, Step, Trace
from harness.trace.options import MOST_STEPS

LONGEST_NAME = 40
_LONGEST_MOVES = 80  # characters; a longer solution would crowd the pictures
_MOST_NAMED = 6  # nodes in one remark
_MOST_PLANNED = 8
REASONS = {
    Reason.REPLACED: "replaced",
    Reason.DUPLICATE: "no better than a known way",
    Reason.ON_THE_PATH: "already on the path",
    Reason.DEAD_END: "cannot lead to a solution",
    Reason.AT_THE_BOUND: "at the depth bound",
    Reason.PAST_THE_BOUND: "cannot reach a goal within the bound",
    Reason.OVER_THE_THRESHOLD: "over the threshold",
    Reason.OUTSIDE_THE_BEAM: "outside the beam",
    Reason.BEATEN: "cannot beat the best solution",
    Reason.WITHHELD: "withheld for later",
    Reason.FORGOTTEN: "forgotten, as the search backs up",
    Reason.NO_BETTER: "not the best successor",
}
# These are found on the way to a step's node. The others follow from expanding it.
_BEFORE_EXPANSION = (Reason.AT_THE_BOUND, Reason.OUTSIDE_THE_BEAM, Reason.BEATEN, Reason.FORGOTTEN)
_ACTIONS = {
    Action.REOPEN: "reopened: this way to it is better",
    Action.CONTINUE: "expanded again, for its withheld or forgotten successors",
    Action.REVISE: "revised: its lower g is passed to its successors, which is not an expansion",
}


def title(cell: Cell, instance: Instance) -> str:
    def named(name: str, group: str) -> str:
        return with_settings(name, cell.changed_settings(group))

    parts = [named(cell.algorithm.label, "algo")]
    if cell.heuristic:
        parts.append(f"with {named(cell.heuristic.label, 'heuristic')}")
    parts.append(f"on {cell.instance_set.options['kind']}, instance {instance.id}")
    bound = "" if cell.depth_bound is None else f", depth bound {cell.depth_bound}"
    return printable(" ".join(parts) + bound)


def facts(cell: Cell, instance: Instance) -> list[str]:
    domain, algorithm = instance.domain, cell.algorithm
    ends = domain.write(instance.start), domain.write_goal(instance.goal)
    start, goal = (clipped(printable(end), 2 * LONGEST_NAME) for end in ends)
    lines = [f"Start: {start}. Goal: {goal}.", algorithm.explain_order()]
    if (count := len(cell.instances)) > 1:
        lines.append(f"This is the first of {count:,} instances: instances.only picks another.")
    return lines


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


def order_of_expansion(trace: Trace) -> list[str]:
    """One line, as an exam asks for it. Iterations are parted by a bar, and the goal comes last."""
    names: list[str] = []
    for step in trace.steps:
        if step.action is Action.START and names:
            names.append("|")
        elif step.selected and (step.action.is_expansion or step.action is Action.GOAL):
            name = step.selected.node.name
            names.append(f'"{name}"' if " " in name and name[0] != "(" else name)
    return [f"Order of expansion: {' '.join(names)}{' ...' * trace.is_cut}"] if names else []


def cut_notice(trace: Trace) -> list[str]:
    """A line if the trace ends before the search would, else none."""
    if not trace.is_cut:
        return []
    cut = f"The trace is cut after step {trace.last_step}"
    if trace.last_step < trace.most_steps:
        return [f"{cut}, where the search reached its limit."]
    if trace.last_step >= MOST_STEPS:
        return [f"{cut}."]
    longer = f" The page's map goes on to step {trace.longer.last_step}." if trace.longer else ""
    return [f"{cut}: steps=N moves the cut.{longer}"]


def closing(trace: Trace) -> list[str]:
    """The lines under a table."""
    return [*cut_notice(trace), *order_of_expansion(trace), " ".join(outcome(trace))]


def list_headings(trace: Trace) -> tuple[str, str]:
    first, second = map(", ".join, zip(trace.list_names, trace.list_orders, strict=True))
    return first + f" [{' '.join(trace.value_names)}]" * bool(trace.value_names), second


def plan_text(step: Step) -> str:
    """The last operators of the plan so far."""
    return ", ".join(["…"] * (len(step.plan) > _MOST_PLANNED) + step.plan[-_MOST_PLANNED:])


def entry_text(entry: Entry) -> str:
    values = " ".join(figure(value, 2) for value in entry.values if value is not None)
    return clipped(entry.node.name, LONGEST_NAME) + (f"[{values}]" if values else "")


def remarks(step: Step) -> list[str]:
    """What a step did, in order, besides expanding a node and queueing its successors."""
    said = [*_drops(step, follows_expansion=False), _ACTIONS.get(step.action, ""), step.note]
    waiting = {entry.node for lists in step.lists for entry in lists.open}
    has_backed_up = any(reason is Reason.FORGOTTEN for _, reason in step.dropped)
    for entry in step.added:
        if entry.node not in waiting and any(entry in lists.closed for lists in step.lists):
            said.append(f"reached more cheaply, and redirected in CLOSED: {entry_text(entry)}")
        elif step.selected and entry.node is step.selected.node:
            said.append(f"it goes back to OPEN with f = {figure(entry.f, 2)}")
        elif has_backed_up and entry.node.parent is not (step.selected and step.selected.node):
            said.append(f"back in OPEN, with the least f below it: {entry_text(entry)}")
    return [remark for remark in (*said, *_drops(step, follows_expansion=True)) if remark]


def _drops(step: Step, follows_expansion: bool) -> Iterator[str]:
    for reason in Reason:
        entries = [entry for entry, why in step.dropped if why is reason]
        if entries and (reason not in _BEFORE_EXPANSION) == follows_expansion:
            more = f" and {len(entries) - _MOST_NAMED} more" if len(entries) > _MOST_NAMED else ""
            yield f"{REASONS[reason]}: {' '.join(map(entry_text, entries[:_MOST_NAMED]))}{more}"
