"""From the arguments of the Python API to a config, with the checks that a command line gets."""

import os
from collections.abc import Collection, Mapping, Sequence
from numbers import Integral
from typing import Any

from harness.config.names import proper_name
from harness.config.options import GROUPS, command_defaults, set_value
from harness.errors import InputError

Settings = Mapping[str, Any]

# The one value of each of these settings may be a list, so a list is not swept.
_LISTS = ("only", "start", "goal", "of", "partition", "patterns", "lookups", "args")


def config_from(command: str, *sources: Settings, unused: Collection[str] = ()) -> dict[str, Any]:
    """A command's config under these dotted settings. The caller has no use for those in `unused`.

    >>> config_from("config", {"algo": "A*"}, {"algo.ties": "oldest"})["algo"]
    {'kind': 'astar', 'ties': 'oldest'}
    """
    config, given = command_defaults(command), merged(*sources)
    for key in sorted(given, key=lambda key: key not in GROUPS):  # Options precede their settings.
        if (top := key.partition(".")[0]) in unused or top.startswith("hydra"):
            raise InputError(f"{key} is a setting of the command line, and has no use in this call")
        if key in GROUPS:
            config[key] = option_settings(key, given[key])
        else:
            set_value(config, key, _fspath(given[key]))
    return config


def merged(*sources: Settings) -> dict[str, Any]:
    """The settings of all the sources, which must not contradict each other."""
    settings: dict[str, Any] = {}
    for source in sources:
        if not isinstance(source, Mapping) or not all(isinstance(key, str) for key in source):
            raise InputError('settings must be a mapping, such as {"algo.weight": 3}')
        for key, value in source.items():
            group, _, name = key.partition(".")
            inner = settings.get(group)
            earlier = inner.get(name, value) if isinstance(inner, Mapping) else value
            if repr(settings.get(key, earlier)) != repr(value):
                raise InputError(f"{key} is given twice, with different values")
            settings[key] = value
    return settings


def given_settings(**arguments: Any) -> dict[str, Any]:
    return {key: value for key, value in arguments.items() if value is not None}


def problem_settings(problem: Any, start: Any, goal: Any) -> dict[str, Any]:
    instances = option_settings("instances", problem)
    if start is not None and "start" in instances:
        raise InputError("the problem already has its start: give the second state as goal=...")
    ends = given_settings(start=start, goal=goal)
    return {"instances": instances} | {f"instances.{key}": end for key, end in ends.items()}


def option_settings(group: str, given: Any) -> dict[str, Any]:
    """The settings that a name, `FILE.py:NAME`, a function or a problem stands for."""
    if isinstance(given, Mapping) and "kind" in given:
        settings = {key: _fspath(value) for key, value in given.items()}
        return settings | {"kind": proper_name(group, given["kind"]) or given["kind"]}
    if group == "instances":
        return _instances(_fspath(given))
    if isinstance(given, Mapping):
        raise InputError(f'the settings of {group} need a "kind", such as {{"kind": "NAME", ...}}')
    if callable(given) or ".py" in str(given).lower():
        return {"kind": "python", "function": _fspath(given)}
    return {"kind": proper_name(group, given) or given}


def values_swept(key: str, value: Any) -> Sequence[Any]:
    """The values that an argument of a sweep stands for: those of a list, or itself."""
    is_list = isinstance(value, list | tuple | range) or getattr(value, "ndim", 0) == 1
    is_board = key == "instances" and is_list and all(map(_is_part_of_board, value))
    if not is_list or is_board or key.rpartition(".")[2] in _LISTS:
        return [value]
    if not len(value):
        raise InputError(f"{key} is an empty list: give it a value")
    return value.tolist() if hasattr(value, "tolist") else value


def _instances(problem: Any) -> dict[str, Any]:
    if hasattr(problem, "is_directed"):
        return {"kind": "graph", "path": problem}
    if isinstance(problem, str) and ".py:" in problem:
        return {"kind": "python", "problem": problem}
    if isinstance(problem, str) and os.path.isfile(problem):  # noqa: PTH113 (a board may be long)
        raise InputError(
            f'say what {problem} holds, as in {{"kind": "graph", "path": "{problem}"}}'
        )
    if isinstance(problem, str) and problem[:2].isalpha():
        return {"kind": proper_name("instances", problem) or problem}
    is_array = hasattr(problem, "shape") and not hasattr(problem, "actions")
    is_listed = isinstance(problem, list | tuple) and not any(
        hasattr(each, "actions") for each in (problem, *problem)
    )
    if isinstance(problem, str) or is_array or is_listed:
        return {"kind": "tiles", "start": problem}
    return {"kind": "python", "problem": problem}


def _is_part_of_board(item: Any) -> bool:
    return isinstance(item, Integral) or (
        isinstance(item, list | tuple) and len(item) <= 5 and all(map(_is_part_of_board, item))
    )


def _fspath(value: Any) -> Any:
    return os.fspath(value) if isinstance(value, os.PathLike) else value
