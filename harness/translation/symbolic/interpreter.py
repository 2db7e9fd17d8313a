"""Runs statements and calls users' functions."""

import ast
import operator
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from importlib import import_module
from inspect import Parameter, Signature, getattr_static
from types import FunctionType, MethodType

import numpy as np

from harness.translation.symbolic.arithmetic import Quantity
from harness.translation.symbolic.containers import require_own
from harness.translation.symbolic.expressions import OPERATORS, Expressions
from harness.translation.symbolic.objects import Scope
from harness.translation.symbolic.paths import nothing
from harness.translation.symbolic.source import (
    Definition,
    definition_of,
    is_users_code,
    outline,
    signature,
)
from harness.translation.symbolic.values import (
    Body,
    Container,
    Either,
    Location,
    Routine,
    Stream,
    SymbolicArray,
    Wanted,
    container,
    is_symbolic,
    kind_of,
    present,
)
from harness.translation.tables import Lookup, Value, negated, tabulate, values_of
from harness.translation.work import RefusalError, results, spend

_RUNNING, _CONTINUING, _BREAKING, _FINISHED, _RETURNING = range(5)
_MODULES = ("math", "itertools", "bisect", "operator", "functools", "copy", "numpy")
_MOST_ROUNDS = 100  # of a `while` loop whose end depends on the state
_CACHED = type(cache(abs))
_MUTABLE = (list, set, dict, bytearray, np.ndarray, SymbolicArray)


@dataclass
class _Call:
    """One call of a function. If it is a generator, `consume` is given what it yields."""

    scope: Scope
    flow: Location = field(default_factory=lambda: Location(present([_RUNNING])))
    result: Location = field(default_factory=lambda: Location(present([None])))
    consume: Body | None = None
    wanted: Wanted | None = None


class Interpreter(Expressions):
    def call(self, function: Value, /, *arguments: Value, **named: Value) -> Value:
        kind = type(function)
        if kind in (Lookup, Either):
            return self.cases(function, lambda each: self.call(each, *arguments, **named))
        if kind is Routine:
            return function.call(*arguments, **named)
        if kind is MethodType and type(function.__func__) is FunctionType:
            return self.call(function.__func__, function.__self__, *arguments, **named)
        if kind is partial:
            return self.call(function.func, *function.args, *arguments, **function.keywords | named)
        if kind is _CACHED:
            return self._shared(
                self.call(function.__wrapped__, *arguments, **named), arguments, named
            )
        if is_users_code(function):
            return self._routine(function).call(*arguments, **named)
        if kind is type and is_users_code(getattr_static(function, "__init__")):
            return self.make(function, *arguments, **named)
        if is_users_code(method := getattr_static(kind, "__call__", None)):
            return self.call(method, function, *arguments, **named)
        return super().call(function, *arguments, **named)

    def _shared(self, result: Value, arguments: Sequence[Value], named: dict[str, Value]) -> Value:
        """What a function under `functools.cache` returns. Later calls get the same object."""
        for argument in (*arguments, *named.values()):
            self.require_hashable(argument)
        waiting = [result]
        while waiting:
            value = waiting.pop()
            if isinstance(value, Container):
                value.is_shared = True
                waiting += [item for _, item in value.slots]
            elif isinstance(value, Either):
                waiting += [value.yes, value.no]
            elif not isinstance(value, Lookup | Quantity | SymbolicArray) and is_symbolic(value):
                raise RefusalError("caching this kind of result is not translated")
        return result

    def _routine(self, function: FunctionType) -> Routine:
        if function not in results():
            definition = definition_of(function)
            defaults = function.__defaults__ or (), function.__kwdefaults__ or {}
            parameters, scope = signature(definition.args, *defaults), Scope(function, {})
            results()[function] = Routine(partial(self._enter, definition, parameters, scope))
        routine: Routine = results()[function]
        return routine

    def define(self, definition: Definition, scope: Scope) -> Routine:
        if getattr(definition, "decorator_list", None):
            raise RefusalError("a decorator on an inner function is not translated")
        spec = definition.args
        defaults = [self.evaluate(each, scope) for each in spec.defaults]
        pairs = zip(spec.kwonlyargs, spec.kw_defaults, strict=True)
        named = {name.arg: self.evaluate(each, scope) for name, each in pairs if each}
        return Routine(partial(self._enter, definition, signature(spec, defaults, named), scope))

    def _enter(
        self,
        definition: Definition,
        parameters: Signature,
        outer: Scope,
        /,
        *given: Value,
        **named: Value,
    ) -> Value:
        names, global_names, is_generator = outline(definition)
        spend(5 + len(names))
        try:
            bound = parameters.bind(*given, **named)
        except TypeError as error:
            self.fail(f"it raises TypeError: {error}")
        bound.apply_defaults()
        scope = Scope(outer.function, {name: Location() for name in names}, outer, global_names)
        for name, value in bound.arguments.items():
            if parameters.parameters[name].kind is Parameter.VAR_POSITIONAL:
                value = container(tuple, present(value))
            elif parameters.parameters[name].kind is Parameter.VAR_KEYWORD:
                value = Container(dict, self.entries(value))
            self.write_name(name, value, scope)
        if isinstance(definition, ast.Lambda):
            return self.evaluate(definition.body, scope)
        if is_generator:
            return Stream(
                lambda body, wanted: self._run(
                    definition.body, _Call(scope, consume=body, wanted=wanted)
                )
            )
        call = _Call(scope, result=Location())
        self._run([*definition.body, ast.Return(None, lineno=definition.lineno)], call)
        return call.result.slots[0][1]

    def _flows(self, call: _Call, way: int = _RUNNING) -> Value:
        return tabulate(operator.eq, self.load(call.flow), way)

    def _run(self, block: Sequence[ast.stmt], call: _Call) -> None:
        """Run a block. What follows a possible `break`, `continue` or `return` is a branch."""
        for at, statement in enumerate(block):
            spend(1)
            before, outer = call.flow.content, self.where
            self.where = call.scope.function.__code__.co_filename, statement.lineno
            self._execute(statement, call)
            self.where = outer
            if call.flow.content is not before and block[at + 1 :]:
                is_running = self.decide(self._flows(call))
                if is_running is not True:
                    self.branch(is_running, partial(self._resume, block[at + 1 :], call))
                    return

    def _resume(self, block: Sequence[ast.stmt], call: _Call) -> None:
        self.store(call.flow, _RUNNING)
        self._run(block, call)

    def _execute(self, node: ast.stmt, call: _Call) -> None:
        scope = call.scope
        match node:
            case ast.Assign():
                value = self.evaluate(node.value, scope)
                for target in node.targets:
                    self.assign(target, value, scope)
            case ast.AugAssign() if type(node.op) in OPERATORS:
                self._augment(node, scope)
            case ast.AnnAssign(target=ast.Name()) | ast.AnnAssign(value=ast.expr()):
                if node.value:
                    self.assign(node.target, self.evaluate(node.value, scope), scope)
            case ast.If():
                sides = partial(self._run, node.body, call), partial(self._run, node.orelse, call)
                self.branch(self.test(node.test, scope), *sides)
            case ast.For() | ast.While():
                self._loop(node, call)
            case ast.Return():
                self.store(call.result, node.value and self.evaluate(node.value, scope))
                self.store(call.flow, _RETURNING)
            case ast.Break() | ast.Continue():
                self.store(call.flow, _BREAKING if isinstance(node, ast.Break) else _CONTINUING)
            case ast.Expr(value=ast.Yield(value=item)):
                self._yield(call, item and self.evaluate(item, scope))
            case ast.Expr(value=ast.YieldFrom(value=source)):
                items = self.evaluate(source, scope)
                self.each(items, partial(self._yield, call), partial(self._flows, call))
            case ast.Expr():
                self.evaluate(node.value, scope)
            case ast.FunctionDef():
                self.write_name(node.name, self.define(node, scope), scope)
            case ast.Raise():
                self.fail("it raises an exception")
            case ast.Assert():
                if __debug__:
                    self.fail_if(negated(self.test(node.test, scope)), "an assertion fails")
            case ast.Try(finalbody=[]):
                self._try(node, call)
            case ast.Import(names=[ast.alias(name=name, asname=alias)]) if name in _MODULES:
                self.write_name(alias or name, import_module(name), scope)
            case ast.ImportFrom(module=str(name), level=0) if name in _MODULES:
                for each in node.names:
                    value = self.attribute(import_module(name), each.name)
                    self.write_name(each.asname or each.name, value, scope)
            case ast.Delete(targets=[ast.Subscript(value=whole, slice=index)]):
                self.change(
                    self.evaluate(whole, scope), operator.delitem, self.evaluate(index, scope)
                )
            case ast.Pass() | ast.Global() | ast.Nonlocal():
                pass
            case _:
                raise RefusalError(
                    f"this kind of statement ({type(node).__name__}) is not translated"
                )

    def _try(self, node: ast.Try, call: _Call) -> None:
        hazards, where = len(self.hazards), self.where
        try:
            self._run(node.body, call)
        finally:
            if len(self.hazards) > hazards:
                self.where = where
                raise RefusalError("catching an exception that can be raised is not translated")
        self.branch(self._flows(call), partial(self._resume, node.orelse, call))

    def _yield(self, call: _Call, item: Value) -> None:
        assert call.consume and call.wanted
        call.consume(item)
        self.branch(call.wanted(), nothing, partial(self.store, call.flow, _RETURNING))

    def _loop(self, node: ast.For | ast.While, call: _Call) -> None:
        def change_flow(old: int, new: int) -> None:
            self.store(call.flow, tabulate(_replaced, self.load(call.flow), old, new))

        def go_round(*item: Value) -> None:
            if isinstance(node, ast.For):
                self.assign(node.target, item[0], call.scope)
            self._resume(node.body, call)
            change_flow(_CONTINUING, _RUNNING)

        if isinstance(node, ast.For):
            self.each(self.evaluate(node.iter, call.scope), go_round, partial(self._flows, call))
        else:
            end, rounds = partial(self.store, call.flow, _FINISHED), 0
            while (is_running := self.decide(self._flows(call))) is not False:
                rounds += is_running is not True
                if rounds > _MOST_ROUNDS:
                    raise RefusalError("no bound was found on how often this loop goes round")
                self.branch(
                    is_running, lambda: self.branch(self.test(node.test, call.scope), go_round, end)
                )
            change_flow(_FINISHED, _RUNNING)
        is_unbroken = self._flows(call)
        change_flow(_BREAKING, _RUNNING)
        if node.orelse:
            self.branch(is_unbroken, partial(self._resume, node.orelse, call))

    def _augment(self, node: ast.AugAssign, scope: Scope) -> None:
        function, target = OPERATORS[type(node.op)], node.target
        if isinstance(target, ast.Name):
            old = self.read_name(target.id, scope)
            write = partial(self.write_name, target.id, scope=scope)
        elif isinstance(target, ast.Attribute):
            owner = self.evaluate(target.value, scope)
            old = self.attribute(owner, target.attr)
            write = partial(self.write_attribute, owner, target.attr)
        else:
            whole, index = self.evaluate(target.value, scope), self.evaluate(target.slice, scope)
            old, write = self.get_item(whole, index), partial(self.set_item, whole, index)
        operand = self.evaluate(node.value, scope)

        def in_place(value: Value) -> Value:
            if not any(kind_of(each) in _MUTABLE for each in values_of(value)):
                return self.binary(function, value, operand)
            require_own(value, list)
            if function is not operator.add or kind_of(operand) not in (list, tuple, Stream):
                raise RefusalError("this change to a list is not translated")
            self.method(value, "extend", operand)
            return value

        write(self.split(old, in_place))


def _replaced(flow: int, old: int, new: int) -> int:
    return new if flow == old else flow
