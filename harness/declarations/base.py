"""What algorithms, heuristics and instance sets have in common: a name and typed settings."""

import inspect
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import (
    Annotated,
    Any,
    ClassVar,
    Literal,
    Self,
    dataclass_transform,
    get_args,
    get_origin,
)

from harness.config.checks import Check, anything, flag, one_of, optional, text, whole
from harness.config.options import defaults
from harness.config.validation import check_setting_names

Anything = Annotated[Any, anything]
Flag = Annotated[bool, flag]
Seed = Annotated[int, whole(0)]
Text = Annotated[str | None, optional(text)]

DECLARED: dict[tuple[str, str], list[type[Any]]] = {}
"""The declarations that have been imported, by their group and kind."""


@dataclass_transform(kw_only_default=True)
class Declaration:
    """A subclass that sets `kind` declares an option, and its docstring describes the option.

    Its settings are the attributes whose type is a `Literal`, or is `Annotated` with a check.
    A subclass fixes an inherited setting by giving it a value and no type.
    `conf/GROUP/KIND.yaml` gives Hydra the same settings, with the same defaults.
    """

    group: ClassVar[str]
    kind: ClassVar[str]
    aliases: ClassVar[tuple[str, ...]] = ()  # other names that people use for it
    checks: ClassVar[Mapping[str, Check]] = {}

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        checks = {
            key: check
            for base in cls.__bases__
            for key, check in getattr(base, "checks", {}).items()
        }
        checks = {key: check for key, check in checks.items() if key not in vars(cls)}
        for key, kind in inspect.get_annotations(cls).items():
            if get_origin(kind) is Annotated:
                checks[key] = get_args(kind)[1]
            elif get_origin(kind) is Literal:
                checks[key] = one_of(*get_args(kind))
        cls.checks = checks
        if "kind" in vars(cls):
            cls.aliases = vars(cls).get("aliases", ())
            DECLARED.setdefault((cls.group, cls.kind), []).append(cls)

    def __init__(self, **settings: Any) -> None:
        for key, value in settings.items():
            setattr(self, key, self.checks[key](f"{self.group}.{key}", value))
        self.ignored: set[str] = set()  # the settings that were given, and that it does not have

    @classmethod
    def from_config(cls, given: Mapping[str, Any]) -> Self:
        """Raises InputError for a bad value, and for a setting that no option of the group has."""
        check_setting_names(cls.group, given)
        made = cls(**{key: value for key, value in given.items() if key in cls.checks})
        others = given.keys() - cls.checks.keys()
        made.ignored = {key for key in others if (key, given[key]) not in made.options.items()}
        return made

    @classmethod
    def description(cls) -> str:
        return (cls.__doc__ or "").strip().partition("\n")[0]

    def input_files(self) -> list[Path]:
        """The user's files that it reads, which no output may overwrite."""
        return []

    @cached_property
    def options(self) -> dict[str, Any]:
        """The kind and every setting, in the order of the YAML file."""
        return defaults(self.group, self.kind) | {key: getattr(self, key) for key in self.checks}
