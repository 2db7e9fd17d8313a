"""The tree of all the traced steps, for Graphviz."""

from harness.trace import wording
from harness.trace.model import Trace, TracedNode
from harness.trace.render.boxes import lines_of
from harness.trace.render.shapes import BOLD_LINE, LOOKS, MONO


def dot(trace: Trace) -> str:
    heading = [trace.title, *wording.outcome(trace), *wording.cut_notice(trace)]
    lines = [
        "digraph trace {",
        f"  graph [label={_label(heading)}, labelloc=t, ordering=out];",
        f'  node [shape=box, fontname="{MONO}"];',
    ]
    for number, tree in enumerate(dict.fromkeys(node.tree for node in trace.nodes)):
        lines += [f"  subgraph cluster_{number} {{", f"    label={_label([tree.title])};"]
        lines.append("    peripheries=0;")
        nodes = (node for node in trace.nodes if node.tree == tree)
        for node in sorted(nodes, key=lambda node: (node.depth, node.move)):
            lines += _statements(node, trace.last_step)
        lines.append("  }")
    return "\n".join([*lines, "}\n"])


def _statements(node: TracedNode, step: int) -> list[str]:
    look, marks = LOOKS[node.fate_at(step)], node.marks_at(step)
    lines = [*lines_of(node.face), *node.captions_at(step)]
    label = _label([f"#{marks}", *lines] if marks else lines)
    style = "filled,dashed" if look.is_dashed else "filled"
    pen = f"penwidth={BOLD_LINE if node.is_on_solution else 1}"
    box = f'    n{node.id} [label={label}, style="{style}", fillcolor="{look.fill}", {pen}];'
    edge = f"n{node.id} [label={_label([node.edge_label])}, {pen}];"
    return [box, f"    n{node.parent.id} -> {edge}"] if node.parent else [box]


def _label(lines: list[str]) -> str:
    # Graphviz reads entities such as `&lt;` even in a quoted string.
    escapes = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})
    return '"' + "\\n".join(line.translate(escapes) for line in lines) + '"'
