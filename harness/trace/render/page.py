"""One HTML file that steps through a trace, and needs nothing else."""

from typing import Any

from jinja2 import Environment, PackageLoader

from harness.text import figure
from harness.trace import wording
from harness.trace.model import Action, Entry, Step, Trace, TracedNode
from harness.trace.record.coverage import Coverage
from harness.trace.render.graph_picture import graph_picture
from harness.trace.render.grid_map import map_for_page
from harness.trace.render.picture import trees_alone
from harness.trace.render.shapes import BOLD_LINE, FAINT, INK, LOOKS
from harness.trace.render.svg import svg


def page(trace: Trace, coverage: Coverage | None) -> str:
    """The tree has the trace's steps. On a grid, the map and the lists may go on further."""
    whole = trace.longer or trace
    fates = {fate for node in trace.nodes for fate in node.fates.values()}
    graph, sides = None, len(trace.steps[-1].lists)
    if trace.graph:
        widest = max((f"g={figure(node.g, 2)}" for node in trace.nodes), key=len)
        picture = graph_picture(trace.graph, sides, "→ " * (sides > 1) + widest)
        graph = svg(picture, "The graph")
    environment = Environment(loader=PackageLoader(__package__, "templates"), autoescape=True)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment.get_template("page.html").render(
        trace=whole,
        outcome=" ".join(wording.outcome(trace)),
        notices=wording.cut_notice(whole),
        looks={fate: look for fate, look in LOOKS.items() if fate in fates},
        colours={"ink": INK, "faint": FAINT},
        bold_line=BOLD_LINE,
        tree=svg(trees_alone(trace), "The tree"),
        tree_steps=trace.last_step,
        graph=graph,
        map=coverage and map_for_page(whole, coverage),
        lists=_lists(whole),
        data={
            "columns": trace.value_names,
            "nodes": {node.id: _node(node, is_on_map=bool(coverage)) for node in whole.nodes},
            "histories": {node.id: _history(node, trace.last_step) for node in trace.nodes},
            "solution": [node.id for node in whole.nodes if node.is_on_solution],
            **_steps(whole),
        },
    )


def _lists(trace: Trace) -> list[dict[str, str]]:
    sides = trace.steps[-1].lists
    return [
        {
            "name": f"{name}, {lists.tree.title}" if len(sides) > 1 else name,
            "order": order,
            "look": f"{kind}{place}",
        }
        for place, lists in enumerate(sides)
        for name, order, kind in zip(
            trace.list_names, trace.list_orders, ("open", "closed"), strict=True
        )
    ]


def _node(node: TracedNode, is_on_map: bool) -> dict[str, Any]:
    """Its place is its cell on a map, or its vertex in a graph."""
    place = node.value if is_on_map else "".join(map(str, node.state[:1]))
    backward = {"isBackward": True} if node.tree.is_backward else {}
    return {"name": node.name, "parent": node.parent and node.parent.id, "place": place, **backward}


def _history(node: TracedNode, last_step: int) -> dict[str, Any]:
    return {
        "fates": [*node.fates.items()],
        "marks": [(step, node.marks_at(step)) for step in node.marks if step <= last_step],
        "captions": [(0, node.face.captions[-1]), *node.captions.items()] if node.captions else [],
    }


def _steps(trace: Trace) -> dict[str, Any]:
    """A step says only how it changes each list, because whole lists would make the page huge."""
    numbers: dict[Entry, int] = {}
    steps, before = [], dict[int, list[Entry]]()
    for step in trace.steps:
        changes = []
        lists = [each for side in step.lists for each in (side.open, side.closed)]
        for place, entries in enumerate(lists):
            gone, come = _changes(before.get(place, []), entries)
            changes.append(
                [gone, [(at, numbers.setdefault(new, len(numbers))) for at, new in come]]
            )
            before[place] = entries
        steps.append(
            {
                "headline": _headline(trace, step),
                "context": _context(step),
                "remarks": wording.remarks(step),
                "selected": step.selected and step.selected.node.id,
                "g": step.selected and figure(step.selected.node.g, 2),
                "added": [entry.node.id for entry in step.added],
                "changes": changes,
            }
        )
    return {"steps": steps, "entries": [*map(_row, numbers)]}


def _changes(old: list[Entry], new: list[Entry]) -> tuple[list[int], list[tuple[int, Entry]]]:
    """The places to remove, from the last, and then the entries to insert with their places."""
    if new[1:] == old and new:  # This is all that most steps do to CLOSED, which may be long.
        return [], [(0, new[0])]
    kept = set(old) & set(new)
    if [each for each in old if each in kept] != [each for each in new if each in kept]:
        kept = set()
    gone = [at for at, each in enumerate(old) if each not in kept]
    return gone[::-1], [(at, each) for at, each in enumerate(new) if each not in kept]


def _headline(trace: Trace, step: Step) -> str:
    if not step.selected:
        return step.action
    values = zip(trace.value_names, step.selected.values, strict=False)
    said = [f"{'try' if step.action is Action.OPERATOR else step.action} {step.selected.node.name}"]
    return ", ".join(said + [f"{name}\xa0=\xa0{figure(value, 2)}" for name, value in values])


def _context(step: Step) -> str:
    """What must stay in view: an iteration's bound, or how far a means-ends analysis has come."""
    if step.state:
        return f"State: {step.state}. Plan so far: {wording.plan_text(step) or 'empty'}."
    tree = step.lists[0].tree
    return "" if tree.bound is None else tree.title


def _row(entry: Entry) -> list[int | str]:
    return [entry.node.id, *(figure(value, 2) for value in entry.values if value is not None)]
