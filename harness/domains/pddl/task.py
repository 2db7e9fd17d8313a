"""A planning task on finite-domain variables, as Fast Downward's translator makes it."""

from typing import NamedTuple

Fact = tuple[int, int]
"""A variable and one of its values."""

Facts = tuple[Fact, ...]


class Variable(NamedTuple):
    atoms: tuple[str, ...]  # for each value: `(on a b)`, `(not (on a b))`, or "" for no atom
    is_derived: bool = False


class Effect(NamedTuple):
    """An effect of an action, or an axiom: the fact becomes true if the conditions hold."""

    conditions: Facts
    fact: Fact


class GroundAction(NamedTuple):
    name: str
    preconditions: Facts
    effects: tuple[Effect, ...]
    cost: float

    @property
    def is_conditional(self) -> bool:
        return any(effect.conditions for effect in self.effects)


class FiniteTask(NamedTuple):
    variables: tuple[Variable, ...]
    start: tuple[int, ...]  # A derived variable has its default value here.
    goal: Facts
    actions: tuple[GroundAction, ...]
    axioms: tuple[Effect, ...] = ()

    @property
    def is_stand_in(self) -> bool:
        """Whether the translator settled the task by itself, and wrote a trivial one instead."""
        atoms = [variable.atoms for variable in self.variables]
        return atoms == [("(dummy val1)", "(dummy val2)")] and not self.actions

    @property
    def has_conditional_effects(self) -> bool:
        return any(action.is_conditional for action in self.actions)
