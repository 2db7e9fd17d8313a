"""One HTML file that steps through a trace, and needs nothing else."""

from base64 import b64encode
from typing import Any

from jinja2 import Environment, PackageLoader

from harness.text import figure
from harness.trace import wording
from harness.trace.model import Entry, Step, Trace
from harness.trace.render.picture import trees_alone
from harness.trace.render.shapes import BOLD_LINE, FAINT, INK, LOOKS
from harness.trace.render.svg import svg

_MOST_LISTED = 60  # entries of one list at one step


def page(trace: Trace, map_png: bytes | None) -> str:
    fates = {fate for node in trace.nodes for fate in node.fates.values()}
    nodes = {
        node.id: {
            "name": node.name,
            "fates": [*node.fates.items()],
            "marks": [(step, node.marks_at(step)) for step in node.marks],
            "isOnSolution": node.is_on_solution,
        }
        for node in trace.nodes
    }
    environment = Environment(loader=PackageLoader(__package__, "templates"), autoescape=True)
    return environment.get_template("page.html").render(
        trace=trace,
        outcome=" ".join(wording.outcome(trace)),
        notices=wording.cut_notice(trace),
        looks={fate: look for fate, look in LOOKS.items() if fate in fates},
        colours={"ink": INK, "faint": FAINT},
        bold_line=BOLD_LINE,
        tree=svg(trees_alone(trace), "The tree"),
        map=map_png and b64encode(map_png).decode(),
        data={
            "columns": trace.value_names,
            "nodes": nodes,
            "steps": [_step(trace, step) for step in trace.steps],
        },
    )


def _step(trace: Trace, step: Step) -> dict[str, Any]:
    selected, is_two_sided = step.selected, len(step.lists) > 1
    return {
        "headline": _headline(trace, step),
        "remarks": wording.remarks(step),
        "selected": selected and selected.node.id,
        "added": [entry.node.id for entry in step.added],
        "lists": [
            {
                "name": f"{name}, {lists.tree.title}" if is_two_sided else name,
                "length": len(entries),
                "rows": [*map(_row, entries[:_MOST_LISTED])],
            }
            for lists in step.lists
            for name, entries in zip(trace.list_names, (lists.open, lists.closed), strict=True)
        ],
    }


def _headline(trace: Trace, step: Step) -> str:
    if not step.selected:
        return step.action
    values = zip(trace.value_names, step.selected.values, strict=False)
    said = [f"{step.action} {step.selected.node.name}"]
    return ", ".join(said + [f"{name} = {figure(value, 2)}" for name, value in values])


def _row(entry: Entry) -> list[int | str]:
    return [entry.node.id, *(figure(value, 2) for value in entry.values if value is not None)]
