"""Takes both sides of a branch, merges what they wrote, and notes where Python would raise."""

from collections.abc import Callable
from functools import reduce
from typing import NamedTuple, NoReturn

from harness.translation.symbolic.arithmetic import tabulated
from harness.translation.symbolic.natives import call_natively
from harness.translation.symbolic.values import (
    Either,
    Location,
    Merge,
    Slots,
    choose,
    clock,
    present,
)
from harness.translation.tables import (
    LARGE,
    Lookup,
    Raised,
    Value,
    both,
    fits,
    negated,
    pick,
    tabulate,
    values_of,
)
from harness.translation.work import RefusalError, results, spend

_Writes = dict[Location, Slots | Merge]


class Hazard(NamedTuple):
    """The states in which Python may raise, or return no estimate, and where that happens."""

    condition: Value
    where: tuple[str, int]


class DeadEndError(Exception):
    """Python raises in every state that comes this way."""


def nothing() -> None:
    return None


class Paths:
    """The branches that are being followed. Every write to a location goes through here."""

    def __init__(self) -> None:
        self.where = "", 0  # the file and line
        self.hazards: list[Hazard] = []
        self._conditions: list[Lookup] = []
        self._overwritten: _Writes = {}
        self._began = -1  # Locations that are born later belong to the innermost branch alone.

    def write(self, location: Location, content: Slots | Merge) -> None:
        if location.born < self._began:
            self._overwritten.setdefault(location, location.content)
        location.content = content

    def store(self, variable: Location, value: Value) -> None:
        self.write(variable, present([value]))

    def load(self, variable: Location, name: str = "a variable") -> Value:
        is_bound, value = (variable.slots or [(False, None)])[0]
        if is_bound is not True:
            self.fail_if(negated(is_bound), f"{name} has no value")
        return value

    def decide(self, condition: Value) -> Value:
        """The condition, or True or False if the branches taken so far settle it."""
        if isinstance(condition, bool) or not self._conditions:
            return condition
        related = [each for each in self._conditions if not {*each.axes}.isdisjoint(condition.axes)]
        key = "decided", condition, *related
        if key not in results():
            known: Value = True
            for each in reversed(related):
                if fits([condition, each] if known is True else [condition, each, known]):
                    known = both(known, each)
                    if isinstance(known, bool):
                        break
            outcomes = {*values_of(tabulate(pick, known, condition, None))} - {None}
            results()[key] = condition if len(outcomes) == 2 else True in outcomes
        return results()[key]

    def branch(
        self, condition: Value, yes: Callable[[], Value], no: Callable[[], Value] = nothing
    ) -> Value:
        """`yes() if condition else no()`."""
        condition = self.decide(condition)
        if isinstance(condition, bool):
            return yes() if condition else no()
        spend(10)
        sides = [self._follow(condition, yes), self._follow(negated(condition), no)]
        match [side for side in sides if side]:
            case [(one, its), (other, theirs)]:
                for location in its | theirs:
                    old = location.content
                    merge = Merge(condition, its.get(location, old), theirs.get(location, old))
                    self.write(location, merge)
                return choose(condition, one, other)
            case [(value, writes)]:
                for location, content in writes.items():
                    self.write(location, content)
                return value
        raise DeadEndError("it raises on both sides of a branch")

    def _follow(self, condition: Lookup, side: Callable[[], Value]) -> tuple[Value, _Writes] | None:
        """Run one side, and then undo what it wrote."""
        outer = self._overwritten, self._began
        self._overwritten, self._began = {}, next(clock)
        self._conditions.append(condition)
        try:
            return side(), {location: location.content for location in self._overwritten}
        except DeadEndError:
            return None
        finally:
            for location, content in self._overwritten.items():
                location.content = content
            self._conditions.pop()
            self._overwritten, self._began = outer

    def split(self, value: Value, use: Callable[[Value], Value]) -> Value:
        """Use each of the values that could not be merged."""
        if not isinstance(value, Either):
            return use(value)
        return self.branch(
            value.condition, lambda: self.split(value.yes, use), lambda: self.split(value.no, use)
        )

    def cases(self, value: Value, use: Callable[[Value], Value]) -> Value:
        """Use each object that a table can stand for."""
        table = tabulated(value)
        if isinstance(table, Either):
            return self.split(table, lambda each: self.cases(each, use))
        if not isinstance(table, Lookup):
            return use(table)
        if table.size > 128:
            raise RefusalError("too many cases would have to be followed one by one")

        def among(options: list[Value]) -> Value:
            if len(options) == 1:
                return use(options[0])
            half = len(options) // 2
            first = frozenset(map(id, options[:half]))
            is_first = tabulate(lambda each: id(each) in first, table)
            return self.branch(
                is_first, lambda: among(options[:half]), lambda: among(options[half:])
            )

        return among(list(table.values))

    def fail_if(self, condition: Value, cause: str) -> None:
        condition = self.decide(condition)
        if condition is True:
            self.fail(cause)
        self._note(condition)

    def fail(self, cause: str) -> NoReturn:
        self._note(True)
        raise DeadEndError(cause)

    def _note(self, condition: Value) -> None:
        condition = reduce(both, reversed(self._conditions), condition)
        if condition is not False:
            self.hazards.append(Hazard(condition, self.where))

    def native(self, function: Callable[..., Value], *arguments: Value, most: int = LARGE) -> Value:
        """Call one of Python's own pure functions."""
        return self.checked(call_natively(function, arguments, most))

    def checked(self, result: Value) -> Value:
        """Note the entries for which Python raised, and fill them with some other entry."""
        errors = [each for each in values_of(result) if type(each) is Raised]
        if not errors:
            return result
        has_raised = tabulate(_is_raised, result)
        self.fail_if(has_raised, f"it raises {errors[0].text}")
        filler = next(each for each in result.values if type(each) is not Raised)
        return tabulate(pick, has_raised, filler, result)


def _is_raised(value: Value) -> bool:
    return type(value) is Raised
