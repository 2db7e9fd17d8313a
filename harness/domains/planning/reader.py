"""Planning tasks from YAML.

The file is read as YAML's nodes rather than as values. Nodes know their lines, show repeated keys,
and leave conditions such as `on`, `no` and `007` as they were written.
"""

from collections.abc import Mapping, Sequence
from math import inf, nan
from pathlib import Path

import yaml

from harness.engine.means_ends.analysis import Difference, Operator, Task
from harness.errors import unknown
from harness.formats.files import file_error, quoted, read_text

_SECTIONS = ("start", "goal", "operators", "differences")


class _Fault(Exception):
    def __init__(self, node: yaml.Node, cause: object) -> None:
        super().__init__(cause)
        self.line = node.start_mark.line + 1


def read_task(path: Path) -> Task:
    try:
        root = yaml.compose(read_text(path), yaml.SafeLoader)
        if root is None:
            raise file_error(path, "the file is empty")
        return _task(root)
    except _Fault as fault:
        raise file_error(path, fault, fault.line) from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        raise file_error(path, f"not valid YAML: {error.problem}", line) from None
    except (yaml.YAMLError, RecursionError) as error:
        raise file_error(path, f"not valid YAML: {error}") from None


def _task(root: yaml.Node) -> Task:
    sections = _fields(root, "the task", required=_SECTIONS)
    start, goal = (frozenset(_names(sections[key])) for key in ("start", "goal"))
    operators = {
        name: _operator(name, node)
        for name, node in _entries(sections["operators"], "operators").items()
    }
    differences = {
        condition: _difference(condition, node, operators)
        for condition, node in _entries(sections["differences"], "differences").items()
    }
    wanted = goal.union(*(operator.needs for operator in operators.values()))
    added = frozenset().union(*(operator.adds for operator in operators.values()))
    if unranked := (wanted & added) - start - set(differences):
        cause = f"{quoted(min(unranked))} has to be achieved, but has no row under differences"
        raise _Fault(sections["differences"], cause)
    return Task(start, goal, tuple(operators.values()), differences)


def _operator(name: str, node: yaml.Node) -> Operator:
    fields = _fields(node, quoted(name), required=["adds"], optional=["needs", "deletes", "cost"])
    needs, adds, deletes = (
        frozenset(_names(fields[key]) if key in fields else ())
        for key in ("needs", "adds", "deletes")
    )
    cost = _number(fields["cost"]) if "cost" in fields else 1
    if not 0 <= cost < inf:
        raise _Fault(fields["cost"], f"the cost of {quoted(name)} must be a number from 0 up")
    return Operator(name, needs, adds, deletes, cost)


def _difference(condition: str, node: yaml.Node, operators: Mapping[str, Operator]) -> Difference:
    """A row of the table. A bare rank lists every operator that adds the condition."""
    fields: dict[str, yaml.Node]
    if isinstance(node, yaml.ScalarNode):
        fields = {"rank": node}
    else:
        fields = _fields(node, quoted(condition), required=["rank"], optional=["operators"])
    rank = _number(fields["rank"])
    if not rank.is_integer():
        raise _Fault(fields["rank"], f"the rank of {quoted(condition)} must be a whole number")
    adding = [name for name, operator in operators.items() if condition in operator.adds]
    listed = _names(fields["operators"]) if "operators" in fields else adding
    for name in listed:
        if name not in operators:
            raise _Fault(fields["operators"], unknown("operator", name, operators))
        if name not in adding:
            raise _Fault(fields["operators"], f"{quoted(name)} does not add {quoted(condition)}")
    return Difference(int(rank), tuple(operators[name] for name in listed))


def _fields(
    node: yaml.Node, what: str, required: Sequence[str], optional: Sequence[str] = ()
) -> dict[str, yaml.Node]:
    fields = _entries(node, what, any_case=True)
    for key, value in fields.items():
        if key not in (*required, *optional):
            raise _Fault(value, unknown("key", key, [*required, *optional]))
    for key in required:
        if key not in fields:
            raise _Fault(node, f"{what} has no '{key}'")
    return fields


def _entries(node: yaml.Node, what: str, any_case: bool = False) -> dict[str, yaml.Node]:
    if not isinstance(node, yaml.MappingNode):
        raise _Fault(node, f"{what} must be written as lines of 'name: value'")
    entries = {}
    for key, value in node.value:
        name = _name(key).lower() if any_case else _name(key)
        if name in entries:
            raise _Fault(key, f"{quoted(name)} is given twice")
        entries[name] = value
    return entries


def _names(node: yaml.Node) -> list[str]:
    """A list of names, or one alone, or none."""
    if isinstance(node, yaml.SequenceNode):
        return [_name(item) for item in node.value]
    if node.tag.endswith(":null"):
        return []
    name = _name(node)
    if "," in name:
        raise _Fault(node, f"put {quoted(name)} in [brackets], as a list")
    return [name]


def _name(node: yaml.Node) -> str:
    if not isinstance(node, yaml.ScalarNode) or not node.value.strip():
        raise _Fault(node, "expected a name: put quotes round one with a colon or brackets in it")
    name = node.value.strip()
    if name.count("(") != name.count(")"):
        raise _Fault(node, f"{quoted(name)} is cut short: put quotes round a name with a comma")
    return name


def _number(node: yaml.Node) -> float:
    try:
        return float(node.value)
    except (TypeError, ValueError):
        return nan
