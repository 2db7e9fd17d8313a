"""The other names that people use for an option, such as `dijkstra` or `A*`."""

import ast
import re
from difflib import get_close_matches
from functools import cache

from harness.config.options import choices
from harness.errors import InputError, unknown
from harness.paths import PACKAGE

_FOLDERS = ("algorithms", "heuristics", "domains")
_ALIASES = re.compile(
    r'^    kind = "(\w+)"\n(?:(?:    .*)?\n)*?    aliases\b.* = (\([^)]*\))', re.M
)


def proper_name(group: str, name: object) -> str | None:
    """The option that a name stands for. Case, hyphens, underscores and spaces do not matter.

    >>> proper_name("algo", "Breadth-First"), proper_name("algo", "nonsense")
    ('bfs', None)
    """
    return str(name) if name in choices(group) else _spellings(group).get(_bare(name))


def unknown_option(group: str, name: object, own: tuple[str, ...] = ()) -> InputError:
    """An error that suggests the nearest option. `own` are the options that the user has added.

    >>> print(unknown_option("algo", "dijsktra"))
    unknown algo 'dijsktra': did you mean 'ucs'?
    """
    if group == "heuristic" and re.search(r"\.(csv|tsv|txt|xlsx)$", str(name), re.I):
        return InputError(f"for a table of h, write heuristic=table heuristic.path={name}")
    spellings = _spellings(group) | {_bare(each): each for each in own}
    if nearest := get_close_matches(_bare(name), spellings, n=1, cutoff=0.7):
        return InputError(f"unknown {group} '{name}': did you mean '{spellings[nearest[0]]}'?")
    return unknown(group, name, {*choices(group), *own})


def _bare(name: object) -> str:
    return re.sub(r"[-_ ]", "", str(name).lower())


@cache
def _spellings(group: str) -> dict[str, str]:
    """The aliases are read from the declarations' source, since importing them loads Numba."""
    spellings: dict[str, str] = {}
    for file in (file for folder in _FOLDERS for file in (PACKAGE / folder).rglob("*.py")):
        for kind, aliases in _ALIASES.findall(file.read_text(encoding="utf-8")):
            if kind in choices(group):
                spellings |= {_bare(alias): kind for alias in ast.literal_eval(aliases)}
    return spellings | {_bare(kind): kind for kind in choices(group)}
