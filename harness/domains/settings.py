"""Instance sets in which one setting decides whether another means anything."""

from collections.abc import Mapping
from typing import Any, Self

from harness.declarations.instances import InstanceSet
from harness.errors import NotApplicableError

DRAWING = ("count", "seed")  # These matter only where instances are drawn at random.


class InterdependentSet(InstanceSet):
    """Two ways to write the same instances give the same settings, and so the same cell."""

    def meaningless(self) -> tuple[str, ...]:
        """The settings that the others leave without a meaning. A command refuses them."""
        return ()

    def implied(self) -> Mapping[str, Any]:
        """What some settings mean if they are left out, given the others."""
        return {}

    @classmethod
    def from_config(cls, given: Mapping[str, Any]) -> Self:
        made = super().from_config(given)
        redundant = [key for key, value in made.implied().items() if getattr(made, key) == value]
        unused = [key for key in made.meaningless() if key not in redundant and made.is_given(key)]
        # Another cell of a sweep may use them, so the command decides whether to refuse.
        made.ignored.update(unused)
        for key in (*redundant, *unused):
            made.options[key] = getattr(cls, key)
            setattr(made, key, getattr(cls, key))
        return made

    def is_given(self, key: str) -> bool:
        return bool(getattr(self, key) != getattr(type(self), key))

    def refuse(self, keys: tuple[str, ...], reason: str) -> None:
        """Refuse the settings that the contents of a file leave without a meaning."""
        for key in filter(self.is_given, keys):
            raise NotApplicableError(f"instances.{key} has no use here: {reason}")
