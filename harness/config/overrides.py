"""Overrides as people type them.

Hydra's grammar reads `283_14765` as a number and `2,8,3,...` as nine jobs, and refuses many paths.
So the settings that hold boards, names and paths are kept as text, and the rest go to Hydra.
"""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import yaml
from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.core.override_parser.types import Transformer
from hydra.errors import HydraException

from harness.errors import InputError

_FILES = (
    *(
        "instances.path",
        "instances.map",
        "instances.problem",
        "heuristic.function",
        "heuristic.path",
    ),
    *("algo", "algo.function", "algo.priority"),
    *("heuristic.base", "heuristic", "against", "results_dir", "export", "output"),
)
_PLACES = ("instances.start", "instances.goal")
_TEXT = (*_FILES, *_PLACES, "instances.cost", "heuristic.name", "heuristic.of", "where", "baseline")
_LISTS_OF_NUMBERS = ("grid", "mazes", "pancake")
_TILE_SETS = ("tiles", "random_tiles", "puzzle8", "puzzle8_all")
_TOP_LEVEL_COMMA = re.compile(r",(?![^\[\]{}()]*[\]})])")


class Override(NamedTuple):
    key: str
    text: str

    @staticmethod
    def parse(argument: str) -> "Override":
        key, equals, text = argument.partition("=")
        if not equals or not re.fullmatch(r"\+{0,2}[\w./@-]+", key):
            raise InputError(f"'{argument}' should be KEY=VALUE, such as algo=astar")
        return Override(key.lstrip("+"), text)

    def values(self, is_sweep: bool, instances: str = "", loader: Any = None) -> list[Any]:
        """One value, or in a sweep several. `instances` is the kind of set that it applies to."""
        values = self._values(is_sweep, instances, loader)
        if len(values) > 1 and not is_sweep:
            raise InputError(f"{self.key}={self.text} has several values: add -m to sweep them")
        return values

    def _values(self, is_sweep: bool, instances: str, loader: Any) -> list[Any]:
        key, text = self
        if key == "instances.legend" and text != "null":
            return [_legend(text)]
        is_hydras = text.startswith(("'", '"', "{", "${", "glob(", "choice(")) or text == "null"
        if key not in _TEXT or (is_hydras and (key != "where" or text[0] == "{")):
            return self._by_hydra(loader)
        if key == "heuristic.of":
            lists = _TOP_LEVEL_COMMA.split(text) if text.startswith("[") else [text]
            if "{" in text:
                return self._by_hydra(loader)
            return [[name.strip(" '\"") for name in _paths(each.strip("[]"))] for each in lists]
        if key in _FILES and key not in ("results_dir", "export", "output"):
            return [*_paths(text)]
        if not is_sweep or key in ("where", "baseline") or _is_one_place(self, instances):
            return [text]
        return [*_TOP_LEVEL_COMMA.split(text)]

    def _by_hydra(self, loader: Any) -> list[Any]:
        try:
            parsed = OverridesParser.create(loader).parse_override(f"{self.key}={self.text}")
            if not parsed.is_sweep_override():
                return [parsed.value()]
            return [_plain(value) for value in parsed.sweep_iterator(Transformer.identity)]
        except HydraException as error:
            if ".args." in self.key:
                return [*_paths(self.text)]
            cause = str(error).splitlines()[0]
            raise InputError(f"cannot read {self.key}={self.text}: {cause}") from None


def _legend(text: str) -> dict[str, Any]:
    """Hydra's grammar has no room for most of the symbols that maps use.

    >>> _legend("{.:1, '#': null, ~:2.5}")
    {'.': 1, '#': None, '~': 2.5}
    """
    entry = r"""\s*(?:'([^']+)'|"([^"]+)"|([^\s:,]+|[:,]))\s*:\s*([\w.+-]+)\s*(?:,|$)"""
    entries = text.strip().removeprefix("{").removesuffix("}")
    if not re.fullmatch(f"(?:{entry})+", entries):
        raise InputError(f"instances.legend should be like '{{F:2,#:null}}', not {text}")
    return {
        "".join(symbol): None if cost.lower() == "none" else yaml.safe_load(cost)
        for *symbol, cost in re.findall(entry, entries)
    }


def _plain(value: Any) -> Any:
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if isinstance(value, Mapping):
        return {_plain(key): _plain(item) for key, item in value.items()}
    return getattr(value, "text", value)  # a quoted string


def _is_one_place(override: Override, instances: str) -> bool:
    """Whether its commas are within one board, cell or stack."""
    if override.key not in _PLACES or instances not in (*_TILE_SETS, *_LISTS_OF_NUMBERS):
        return False
    number = r"\d+" if instances in _LISTS_OF_NUMBERS else r"\d{1,2}|[xX_]"
    items = re.split(r"[,/]" if "," in override.text.partition("/")[0] else ",", override.text)
    return all(re.fullmatch(number, item.strip()) for item in items)


def _paths(text: str) -> list[str]:
    """Split at commas, except those that are within the name of a file that exists."""
    pieces, paths = text.split(","), []
    while pieces:
        lengths = range(len(pieces), 0, -1)
        length = next((n for n in lengths if _exists(",".join(pieces[:n]))), 1)
        paths.append(",".join(pieces[:length]))
        del pieces[:length]
    return paths


def _exists(text: str) -> bool:
    file = re.sub(r"(?<=\.py):[\w.]+$", "", text)
    try:
        return Path(file).expanduser().exists()
    except (OSError, RuntimeError):
        return False
