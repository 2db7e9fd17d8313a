"""The trace for a terminal."""

from itertools import zip_longest

from harness.text import clipped, columns_in, figure, padded, wrapped
from harness.trace import wording
from harness.trace.model import Entry, Step, Trace

_OPEN_COLUMNS, _CLOSED_COLUMNS, _LINES_PER_LIST = 58, 26, 3
_REMARK_COLUMNS = 110


def table(trace: Trace) -> str:
    body = _goal_tree(trace) if trace.is_goal_tree else _steps(trace)
    return "\n".join([trace.title, *trace.facts, "", *body, "", *wording.closing(trace), ""])


def _goal_tree(trace: Trace) -> list[str]:
    """A line for each step, indented by the depth of its goal or operator."""
    lines = ["step  action    goal or operator"]
    for step in trace.steps:
        assert step.selected
        node, note = step.selected.node, f": {step.note}" if step.note else ""
        if step.state != trace.steps[max(step.number - 1, 0)].state:
            note += f"; the state is now {step.state}"
        lines.append(f"{step.number:<4}  {step.action:<8}  {'  ' * node.depth}{node.name}{note}")
    return lines


def _steps(trace: Trace) -> list[str]:
    header = ["step", "action", "node", "g", "h", "f", "side", *wording.list_headings(trace)]
    blocks = [_rows(step) for step in trace.steps]
    rows = [row for block in blocks for row in block]
    widths = [
        max(map(columns_in, (name, *cells))) if any(cells) or name in header[-2:] else 0
        for name, *cells in zip(header, *rows, strict=True)
    ]

    def line(cells: list[str]) -> str:
        shown = (padded(cell, width) for cell, width in zip(cells, widths, strict=True) if width)
        return "  ".join(shown).rstrip()

    lines, indent = [line(header)], " " * (widths[0] + 2)
    for step, block in zip(trace.steps, blocks, strict=True):
        lines += map(line, block)
        for remark in wording.remarks(step):
            first, *rest = wrapped(remark, _REMARK_COLUMNS)
            lines += [f"{indent}- {first}", *(f"{indent}  {more}" for more in rest)]
    return lines


def _rows(step: Step) -> list[list[str]]:
    lead = [str(step.number), str(step.action), "", "", "", ""]
    if entry := step.selected:
        name = clipped(entry.node.name, wording.LONGEST_NAME)
        lead[2:] = name, *(figure(value, 2) for value in entry.values)
    rows: list[list[str]] = []
    for lists in step.lists:
        side = lists.tree.title if len(step.lists) > 1 else ""
        waiting = _flowed([*map(wording.entry_text, lists.open)], _OPEN_COLUMNS)
        closed = _flowed([*map(_name, lists.closed)], _CLOSED_COLUMNS)
        for cells in zip_longest([side], waiting, closed, fillvalue=""):
            rows.append([*([""] * len(lead) if rows else lead), *cells])
    return rows


def _name(entry: Entry) -> str:
    return clipped(entry.node.name, _CLOSED_COLUMNS)


def _flowed(items: list[str], columns: int) -> list[str]:
    """As many items as fit on a few lines, and the number of the rest."""
    lines = items[:1]
    for shown, item in enumerate(items[1:], 1):
        if columns_in(f"{lines[-1]}  {item}") <= columns:
            lines[-1] += f"  {item}"
        elif len(lines) < _LINES_PER_LIST:
            lines.append(item)
        else:
            lines[-1] += f" +{len(items) - shown}"
            break
    return lines
