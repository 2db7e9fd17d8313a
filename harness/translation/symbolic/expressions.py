"""Evaluates expressions, in Python's order."""

import ast
import operator
from collections.abc import Callable, Sequence
from functools import partial

from harness.translation.symbolic.arithmetic import Quantity
from harness.translation.symbolic.objects import Objects, Scope
from harness.translation.symbolic.values import (
    Body,
    Container,
    Either,
    Location,
    Stream,
    SymbolicArray,
    Wanted,
    container,
    is_scalar,
    kind_of,
    present,
)
from harness.translation.tables import Value, negated, tabulate
from harness.translation.work import RefusalError, spend

_NODES = "Add Sub Mult Div FloorDiv Mod Pow LShift RShift BitOr BitXor BitAnd USub UAdd Invert"
_NAMES = "add sub mul truediv floordiv mod pow lshift rshift or_ xor and_ neg pos invert"
OPERATORS: dict[type, Callable[..., Value]] = {
    getattr(ast, node): getattr(operator, name)
    for node, name in zip(
        f"{_NODES} Eq NotEq Lt LtE Gt GtE".split(),
        f"{_NAMES} eq ne lt le gt ge".split(),
        strict=True,
    )
}
_KINDS = {ast.Tuple: tuple, ast.List: list, ast.Set: set, ast.ListComp: list, ast.SetComp: set}


def _pair(key: ast.expr, value: ast.expr) -> ast.Tuple:
    return ast.Tuple([key, value], lineno=key.lineno)


class Expressions(Objects):
    def evaluate(self, node: ast.expr, scope: Scope) -> Value:
        spend(1)
        outer, self.where = self.where, (scope.function.__code__.co_filename, node.lineno)
        value = self._evaluate(node, scope)
        self.where = outer
        return value

    def _evaluate(self, node: ast.expr, scope: Scope) -> Value:
        value_of = partial(self.evaluate, scope=scope)
        match node:
            case ast.Name():
                return self.read_name(node.id, scope)
            case ast.Constant():
                return node.value
            case ast.BinOp() if type(node.op) in OPERATORS:
                return self.binary(
                    OPERATORS[type(node.op)], value_of(node.left), value_of(node.right)
                )
            case ast.Subscript():
                return self.get_item(value_of(node.value), value_of(node.slice))
            case ast.Compare():
                return self._compare(value_of(node.left), node.ops, node.comparators, scope)
            case ast.Call():
                function, arguments = value_of(node.func), self._spread(node.args, scope)
                return self.call(function, *arguments, **self._keywords(node.keywords, scope))
            case ast.Attribute():
                return self.attribute(value_of(node.value), node.attr)
            case ast.BoolOp():
                return self._short_circuit(isinstance(node.op, ast.And), node.values, scope)
            case ast.UnaryOp(op=ast.Not()):
                return negated(self.test(node.operand, scope))
            case ast.UnaryOp():
                apply, value = (
                    partial(self.convert, OPERATORS[type(node.op)]),
                    value_of(node.operand),
                )
                is_array = isinstance(value, SymbolicArray)
                return self.elementwise(apply, value) if is_array else self.split(value, apply)
            case ast.IfExp():
                sides = partial(value_of, node.body), partial(value_of, node.orelse)
                return self.branch(self.test(node.test, scope), *sides)
            case ast.Slice():
                parts = (node.lower, node.upper, node.step)
                return self.native(slice, *[part and value_of(part) for part in parts])
            case ast.Tuple() | ast.List() | ast.Set():
                items = Container(tuple, self._slots(node.elts, scope))
                return self.collect(_KINDS[type(node)], items)
            case ast.Dict() if all(node.keys):
                keys: Value = node.keys
                pairs = [*map(_pair, keys, node.values)]
                return self.collect(dict, Container(tuple, self._slots(pairs, scope)))
            case ast.GeneratorExp():
                return self._generate(node.generators, node.elt, scope)
            case ast.ListComp() | ast.SetComp():
                made = self._generate(node.generators, node.elt, scope)
                return self.collect(_KINDS[type(node)], made)
            case ast.DictComp():
                pair = _pair(node.key, node.value)
                return self.collect(dict, self._generate(node.generators, pair, scope))
            case ast.NamedExpr():
                self.write_name(node.target.id, value := value_of(node.value), scope)
                return value
            case ast.Lambda():
                return self.define(node, scope)
        raise RefusalError(f"this kind of expression ({type(node).__name__}) is not translated")

    def define(self, definition: ast.FunctionDef | ast.Lambda, scope: Scope) -> Value:
        raise NotImplementedError

    def test(self, node: ast.expr, scope: Scope) -> Value:
        """The condition that an expression is true, without merging values that no one needs."""
        if not isinstance(node, ast.BoolOp):
            return self.truth(self.evaluate(node, scope))
        first, *others = node.values
        more = ast.BoolOp(node.op, others) if others[1:] else others[0]
        condition, rest = self.test(first, scope), partial(self.test, more, scope)
        if isinstance(node.op, ast.And):
            return self.branch(condition, rest, lambda: False)
        return self.branch(condition, lambda: True, rest)

    def _short_circuit(self, is_and: bool, nodes: Sequence[ast.expr], scope: Scope) -> Value:
        first = self.evaluate(nodes[0], scope)
        if len(nodes) == 1:
            return first
        goes_on = self.truth(first) if is_and else negated(self.truth(first))
        return self.branch(
            goes_on, partial(self._short_circuit, is_and, nodes[1:], scope), lambda: first
        )

    def _compare(
        self, left: Value, signs: list[ast.cmpop], nodes: list[ast.expr], scope: Scope
    ) -> Value:
        right, sign = self.evaluate(nodes[0], scope), type(signs[0])
        if sign in OPERATORS:
            result = self.binary(OPERATORS[sign], left, right)
        else:
            is_in = sign in (ast.In, ast.NotIn)
            result = self.contains(right, left) if is_in else self._identical(left, right)
            result = negated(result) if sign in (ast.NotIn, ast.IsNot) else result
        if len(nodes) == 1:
            return result
        rest = partial(self._compare, right, signs[1:], nodes[1:], scope)
        return self.branch(self.truth(result), rest, lambda: result)

    def _identical(self, one: Value, other: Value) -> Value:
        if not (other is None or type(other) is bool):
            raise RefusalError("`is` is translated only with None, True or False on its right")
        if isinstance(one, Either):
            return self.split(one, lambda each: self._identical(each, other))
        if isinstance(one, Quantity) and other is not None:
            return self.native(operator.is_, one, other)
        return is_scalar(one) and tabulate(operator.is_, one, other)

    def _slots(self, nodes: Sequence[ast.expr], scope: Scope) -> Value:
        slots: list[Value] = []
        for node in nodes:
            if isinstance(node, ast.Starred):
                slots += self.slots(self.evaluate(node.value, scope))
            else:
                slots.append((True, self.evaluate(node, scope)))
        return tuple(slots)

    def _spread(self, nodes: Sequence[ast.expr], scope: Scope) -> list[Value]:
        return self.items(Container(tuple, self._slots(nodes, scope)))

    def _keywords(self, keywords: list[ast.keyword], scope: Scope) -> dict[str, Value]:
        named: list[Value] = []
        for keyword in keywords:
            value = self.evaluate(keyword.value, scope)
            if keyword.arg is None and kind_of(value) is not dict:
                raise RefusalError("** is translated only before a dict")
            entries = [] if keyword.arg else self.items(Container(tuple, self.entries(value)))
            named += [(keyword.arg, value)] if keyword.arg else map(self.items, entries)
        if any(type(name) is not str for name, _ in named) or len(dict(named)) < len(named):
            raise RefusalError("the names of these arguments are not distinct strings")
        return dict(named)

    def _generate(self, loops: list[ast.comprehension], item: ast.expr, outer: Scope) -> Stream:
        targets = [node for loop in loops for node in ast.walk(loop.target)]
        names = [n.id for n in targets if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
        scope = Scope(outer.function, {name: Location() for name in names}, outer)
        first = self.iterator(self.evaluate(loops[0].iter, outer))

        def run(depth: int, body: Body, wanted: Wanted) -> None:
            if depth == len(loops):
                body(self.evaluate(item, scope))
                return
            loop = loops[depth]

            def step(value: Value) -> None:
                self.assign(loop.target, value, scope)
                tests = ast.BoolOp(ast.And(), loop.ifs) if loop.ifs[1:] else [*loop.ifs, None][0]
                is_kept = self.test(tests, scope) if tests else True
                self.branch(is_kept, partial(run, depth + 1, body, wanted))

            self.each(self.evaluate(loop.iter, scope) if depth else first, step, wanted)

        return Stream(partial(run, 0))

    def assign(self, target: ast.expr, value: Value, scope: Scope) -> None:
        match target:
            case ast.Name():
                self.write_name(target.id, value, scope)
            case ast.Subscript():
                whole = self.evaluate(target.value, scope)
                self.set_item(whole, self.evaluate(target.slice, scope), value)
            case ast.Attribute():
                self.write_attribute(self.evaluate(target.value, scope), target.attr, value)
            case ast.Tuple(elts=parts) | ast.List(elts=parts):
                for part, item in zip(parts, self._unpack(value, parts), strict=True):
                    self.assign(part.value if type(part) is ast.Starred else part, item, scope)

    def _unpack(self, value: Value, parts: list[ast.expr]) -> list[Value]:
        stars = [at for at, part in enumerate(parts) if isinstance(part, ast.Starred)]
        if not stars:
            return self.unpack(value, len(parts))
        items, start = self.items(value), stars[0]
        end = len(items) - (len(parts) - start - 1)
        if end < start:
            self.fail("it raises ValueError: too few values to unpack")
        return [*items[:start], container(list, present(items[start:end])), *items[end:]]
