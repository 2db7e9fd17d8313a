"""Reads the translator's output: version 3 of Fast Downward's SAS format."""

import re
from pathlib import Path

from harness.domains.pddl.task import Effect, Fact, Facts, FiniteTask, GroundAction, Variable
from harness.errors import InputError
from harness.formats.files import file_error, quoted

MOST_COST = 2**31 - 1
_VERSION = 3
_ANY_VALUE = _NOT_DERIVED = -1
_ATOM = re.compile(r"(Negated)?Atom ([^(]*)\((.*)\)")


def read_sas(text: str, path: Path) -> FiniteTask:
    """The task in a file's text. The path is only for messages."""
    return _SasReader(text, path).task()


def atom_of(value: str) -> str:
    """The translator's name for a value, as PDDL writes it.

    >>> atom_of("Atom on(a, b)"), atom_of("NegatedAtom lit()"), atom_of("<none of those>")
    ('(on a b)', '(not (lit))', '')
    """
    if not (match := _ATOM.fullmatch(value)):
        return "" if value == "<none of those>" else value
    atom = f"({' '.join([match[2], *match[3].replace(',', ' ').split()])})"
    return f"(not {atom})" if match[1] else atom


class _SasReader:
    def __init__(self, text: str, path: Path) -> None:
        self.lines, self.path, self.read = text.rstrip().split("\n"), path, 0
        self.variables: list[Variable] = []
        self.layers: list[int] = []

    def task(self) -> FiniteTask:
        self.expect("begin_version")
        if (version := self.number()) != _VERSION:
            raise self.error(f"this is version {version} of the SAS format, not {_VERSION}")
        self.expect("end_version", "begin_metric")
        has_costs = bool(self.number(most=1))
        self.expect("end_metric")
        for _ in range(self.number()):
            self.variable()
        for _ in range(self.number()):
            self.expect("begin_mutex_group")
            self.facts()
            self.expect("end_mutex_group")
        self.expect("begin_state")
        start = tuple([self.number(most=len(each.atoms) - 1) for each in self.variables])
        self.expect("end_state", "begin_goal")
        goal = self.conjunction(self.facts())
        self.expect("end_goal")
        actions = tuple([self.action(has_costs) for _ in range(self.number())])
        axioms = tuple([self.axiom(start) for _ in range(self.number())])
        if self.read < len(self.lines):
            raise self.error("the task ends here, but the file goes on")
        return FiniteTask(tuple(self.variables), start, goal, actions, axioms)

    def variable(self) -> None:
        self.expect("begin_variable")
        self.line()  # its name
        layer = self.number(least=_NOT_DERIVED)
        atoms = tuple([atom_of(self.line()) for _ in range(self.number(least=1))])
        if layer != _NOT_DERIVED and len(atoms) != 2:
            raise self.error("a derived variable must have two values")
        self.expect("end_variable")
        self.variables.append(Variable(atoms, layer != _NOT_DERIVED))
        self.layers.append(layer)

    def action(self, has_costs: bool) -> GroundAction:
        self.expect("begin_operator")
        name, preconditions, effects = self.line(), self.facts(), []
        for _ in range(self.number()):
            numbers = self.numbers()
            if len(numbers) < 4 or len(numbers) != 2 * numbers[0] + 4:
                raise self.error("an effect is its conditions, a variable, and two values")
            variable, before, after = numbers[-3:]
            conditions = [self.fact(numbers[at : at + 2]) for at in range(1, len(numbers) - 3, 2)]
            effects.append(Effect(self.conjunction(conditions), self.fact([variable, after])))
            if self.variables[variable].is_derived:
                raise self.error("an operator cannot change a derived variable")
            if before != _ANY_VALUE:
                preconditions.append(self.fact([variable, before]))
        cost = self.number()
        self.expect("end_operator")
        cost = cost if has_costs else 1
        return GroundAction(f"({name})", self.conjunction(preconditions), tuple(effects), cost)

    def axiom(self, defaults: tuple[int, ...]) -> Effect:
        self.expect("begin_rule")
        conditions, numbers = self.conjunction(self.facts()), self.numbers()
        if len(numbers) != 3:
            raise self.error("an axiom's head is a variable and two values")
        head, value = self.fact(numbers[::2])
        if not self.variables[head].is_derived:
            raise self.error("an axiom can set only a derived variable")
        for variable, needed in conditions:
            is_negation = needed == defaults[variable] and value != defaults[head]
            if self.layers[variable] + is_negation > self.layers[head]:
                raise self.error("this axiom depends on a variable that is not settled before it")
        self.expect("end_rule")
        return Effect(conditions, (head, value))

    def facts(self) -> list[Fact]:
        return [self.fact(self.numbers()) for _ in range(self.number())]

    def fact(self, numbers: list[int]) -> Fact:
        if len(numbers) != 2:
            raise self.error("a fact is a variable and a value")
        variable, value = numbers
        if not 0 <= variable < len(self.variables):
            raise self.error(f"there is no variable {variable}")
        if not 0 <= value < len(self.variables[variable].atoms):
            raise self.error(f"variable {variable} has no value {value}")
        return variable, value

    def conjunction(self, facts: list[Fact]) -> Facts:
        distinct = set(facts)
        if len(dict(distinct)) < len(distinct):
            raise self.error("a condition asks for two values of one variable")
        return tuple(sorted(distinct))

    def number(self, least: int = 0, most: int = MOST_COST) -> int:
        numbers = self.numbers()
        if len(numbers) != 1 or not least <= numbers[0] <= most:
            raise self.unexpected(f"a number from {least} to {most:,}")
        return numbers[0]

    def numbers(self) -> list[int]:
        words = self.line().split()
        try:
            return list(map(int, words))
        except ValueError:
            raise self.unexpected("whole numbers") from None

    def expect(self, *words: str) -> None:
        for word in words:
            if self.line() != word:
                raise self.unexpected(word)

    def line(self) -> str:
        if self.read == len(self.lines):
            raise self.error("the file ends in the middle of the task")
        self.read += 1
        return self.lines[self.read - 1].strip()

    def unexpected(self, wanted: str) -> InputError:
        return self.error(f"expected {wanted}, not {quoted(self.lines[self.read - 1])}")

    def error(self, cause: str) -> InputError:
        return file_error(self.path, cause, self.read)
