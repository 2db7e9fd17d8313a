"""What each setting may be. A check returns the value in its one proper form."""

from collections.abc import Callable, Mapping
from math import inf
from numbers import Real
from typing import Any

from harness.errors import InputError, unknown
from harness.runner.options import defaults, settings_of

Check = Callable[[str, Any], Any]

FORMATS = ("table", "csv", "json", "judge")
_HUGE = 1 << 60


def number(least: float, most: float = _HUGE, whole: bool = False) -> Check:
    def check(key: str, value: Any) -> float:
        is_number = isinstance(value, Real) and not isinstance(value, bool)
        if is_number and least <= value <= most and not (whole and value % 1):
            return int(value) if value < inf and value % 1 == 0 else float(value)
        span = f"from {least:,} " + ("up" if most >= _HUGE and value != inf else f"to {most:,}")
        raise InputError(f"{key} must be a {'whole ' * whole}number {span}, not {value!r}")

    return check


def whole(least: int, most: int = _HUGE) -> Check:
    return number(least, most, whole=True)


def one_of(*allowed: Any) -> Check:
    def check(key: str, value: Any) -> Any:
        for choice in allowed:
            if str(value).lower() == str(choice).lower():
                return choice
        raise unknown(key, value, (str(choice).lower() for choice in allowed))

    return check


def optional(check: Check, *others: Any) -> Check:
    return lambda key, value: value if value is None or value in others else check(key, value)


def list_of(check: Check) -> Check:
    return lambda key, value: [
        check(key, item) for item in (value if isinstance(value, list | tuple | range) else [value])
    ]


def _of_type(kinds: Any, described: str) -> Check:
    def check(key: str, value: Any) -> Any:
        if not isinstance(value, kinds):
            raise InputError(f"{key} must be {described}, not {value!r}")
        return value

    return check


def _text(key: str, value: Any) -> str:
    if isinstance(value, list | dict) or value in ("", None):
        raise InputError(f"{key} must be text, not {value!r}")
    return str(value)


def _move_order(key: str, value: Any) -> str:
    if sorted(str(value).upper()) != sorted("ULRD"):
        raise InputError(f"{key} must have each of U, L, R and D once, not {value!r}")
    return str(value).upper()


def _ids(key: str, value: Any) -> list[int]:
    if not (ids := sorted(set(list_of(whole(0))(key, value)))):
        raise InputError(f"{key} names no instance")
    return ids


_FLAG = one_of(True, False)
_CHECKS: Mapping[str, Check] = {
    "algo.reopen": _FLAG,
    "algo.weight": number(0, 10**9),
    "algo.width": whole(1),
    "algo.step": whole(1),
    "algo.order": one_of("f", "g", "h", "depth", "newest"),
    "algo.ties": one_of("low_h", "newest", "oldest", "random", "auto"),
    "algo.goal_test": one_of("selection", "generation"),
    "algo.batch_size": whole(1, 100_000),
    "algo.seed": whole(0),
    "heuristic.scale": number(0, 10**9),
    "heuristic.clip": _FLAG,
    "heuristic.round": optional(one_of("down", "up")),
    "heuristic.name": optional(_text),
    "heuristic.args": optional(_of_type(Mapping, "a mapping, such as {weight:2}")),
    "heuristic.batch": _FLAG,
    "heuristic.compile": _FLAG,
    "heuristic.seed": whole(0),
    "heuristic.count": whole(1, 256),
    "heuristic.partition": _of_type(str | int | list | tuple, "sizes such as 7-8, or lists"),
    "heuristic.reflect": _FLAG,
    "heuristic.discs": optional(whole(1, 15)),
    "heuristic.path": optional(_text),
    "instances.only": optional(_ids),
    "instances.count": whole(1, 10**7),
    "instances.seed": whole(0),
    "instances.width": optional(whole(1)),
    "instances.height": optional(whole(1)),
    "instances.scramble": optional(whole(0, 10**7)),
    "instances.move_order": _move_order,
    "instances.moves": one_of(8, 4),
    "instances.cut_corners": _FLAG,
    "instances.legend": optional(_of_type(Mapping, "a mapping, such as {F:2,M:null}")),
    "instances.path": lambda key, path: (
        path if hasattr(path, "nodes") else optional(_text)(key, path)
    ),
    "instances.map": optional(_text),
    "instances.style": one_of("maze", "obstacles"),
    "instances.loops": number(0, 1),
    "instances.density": number(0, 1),
    "instances.directed": optional(_FLAG),
    "instances.cost": optional(_text),
    "instances.size": whole(1),
    "instances.pegs": one_of(3, 4),
    "instances.args": optional(_of_type(Mapping | list, "a mapping, such as {size:8}")),
    "depth_bound": optional(whole(0)),
    "check": one_of("auto", "exact", "path"),
    "reuse": one_of("auto", True, False),
    "workers": optional(whole(1, 1024)),
    "shards": whole(1),
    "shard": optional(whole(0)),
    "format": one_of(*FORMATS),
    "results_dir": _text,
    "limits.seconds": optional(number(0, inf), "auto"),
    "limits.expansions": optional(whole(0)),
    "limits.memory_mb": optional(number(1)),
}


def checked(key: str, value: Any) -> Any:
    return _CHECKS[key](key, value) if key in _CHECKS else value


def checked_options(group: str, given: Any) -> dict[str, Any]:
    """All of one option's settings. Those that belong to the group's other options are left out."""
    if not isinstance(given, Mapping) or "kind" not in given:
        example = f"`defaults: [override /{group}: NAME]`"
        raise InputError(f"in a YAML file, choose the {group} with {example}")
    for key in given.keys() - settings_of(group):
        raise unknown(
            "setting", f"{group}.{key}", (f"{group}.{each}" for each in settings_of(group))
        )
    return {
        key: checked(f"{group}.{key}", given.get(key, default))
        for key, default in defaults(group, given["kind"]).items()
    }


def check_keys(config: Mapping[str, Any], usual: Mapping[str, Any]) -> None:
    """Refuse the keys that a command does not have. Those that begin with `_` are the user's."""
    limits = {f"limits.{key}" for key in usual["limits"]}
    if not isinstance(config["limits"], Mapping):
        raise InputError(f"limits is not a setting, but {', '.join(sorted(limits))} are")
    for key in [*config, *(f"limits.{key}" for key in config["limits"])]:
        if key not in usual and key not in limits and not str(key).startswith("_"):
            raise unknown("option", key, [*usual, *limits])
