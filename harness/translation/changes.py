"""How much a move changes h. In a sum, the terms that the move does not touch cancel."""

from harness.translation.shapes import Rearrangement
from harness.translation.sums import (
    Linear,
    Operation,
    canonical,
    gathered,
    in_order,
    linear,
    operation,
)
from harness.translation.tables import (
    Classes,
    Expression,
    Lookup,
    Unknown,
    Value,
    build,
    key_of,
    unknown,
)


def after(move: Rearrangement, root: Value) -> dict[Expression, Value]:
    """For the root and each expression under it: its value in the child, in terms of the parent."""
    moved: dict[Expression, Value] = {}
    for node in in_order([root]):
        operands = [moved[each] if isinstance(each, Expression) else each for each in node.operands]
        if isinstance(node, Unknown):
            is_cell = node.role == "cell"
            moved[node] = unknown("cell", move.sources[node.index], node.size) if is_cell else node
        elif isinstance(node, Lookup):
            view = [
                (moved[axis], _classes(move, axis, moved[axis], old)) for axis, old in node.view
            ]
            moved[node] = node if view == node.view else build(view, node.codes, node.values)
        elif isinstance(node, Linear):
            terms = zip(node.terms.values(), operands, strict=True)
            moved[node] = canonical(linear([(1, node.constant), *terms]))
        elif isinstance(node, Operation):
            moved[node] = operation(node.name, operands, node.is_whole)
    return moved


def _classes(move: Rearrangement, old: Expression, new: Expression, classes: Classes) -> Classes:
    """An axis's classes, by the codes of the axis that takes its place."""
    if isinstance(old, Unknown) and old.role == "place":
        return tuple(classes[move.sources.index(cell)] for cell in range(old.size))
    if isinstance(old, Lookup) and isinstance(new, Lookup):
        by_value = dict(zip(map(key_of, old.values), classes, strict=True))
        return tuple(by_value[key_of(value)] for value in new.values)
    if (old.low, old.high) != (new.low, new.high):
        raise AssertionError("renaming the cells changed the bounds of a sum")
    return classes


def change(move: Rearrangement, parent: Linear, child: Linear) -> Linear:
    """The child's sum minus the parent's, in the states where the move can be made."""
    difference = linear([(1, child), (-1, parent)])
    if move.blank is None:
        return gathered(difference)
    # Gathering can turn the terms of a place into terms of cells, which the blank settles again.
    return _with_blank_at(move.blank, _with_blank_at(move.blank, difference))


def _with_blank_at(blank: int, total: Linear) -> Linear:
    parts: list[tuple[int, Value]] = [(1, total.constant)]
    for term, factor in total.terms.items():
        if isinstance(term, Lookup):
            view = [(axis, _settled(blank, axis, classes)) for axis, classes in term.view]
            term = term if view == term.view else build(view, term.codes, term.values)
        parts.append((factor, term))
    return gathered(linear(parts))


def _settled(blank: int, axis: Expression, classes: Classes) -> Classes:
    """Put the codes that the blank rules out in the class of one that it allows."""
    if not isinstance(axis, Unknown):
        return classes
    own_index, code = (blank, 0) if axis.role == "cell" else (0, blank)
    if axis.index == own_index:
        return (classes[code],) * len(classes)
    return (*classes[:code], classes[code - 1], *classes[code + 1 :])
