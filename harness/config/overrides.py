"""Overrides as people type them.

Hydra's grammar reads `283_14765` as a number and `2,8,3,...` as nine jobs, and refuses many paths.
So the settings that hold boards, names and paths are kept as text, and the rest go to Hydra.
"""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import yaml

from harness.config.names import proper_name
from harness.config.options import GROUPS
from harness.config.validation import check_size
from harness.errors import InputError
from harness.paths import located

PLACES = ("instances.start", "instances.goal")
_OUTPUTS = ("results_dir", "export", "output", "feedback")
_INPUTS = (
    *("algo", "algo.function", "algo.priority"),
    *("heuristic", "heuristic.function", "heuristic.path", "heuristic.base", "against"),
    "instances.source",
    *("instances", "instances.path", "instances.map", "instances.problem", "instances.domain"),
)
_LITERAL = (*_OUTPUTS, *_INPUTS, *PLACES, "instances.cost", "heuristic.of", "where", "baseline")
_TEXT = (*_LITERAL, "heuristic.name")
_LISTS_OF_NUMBERS = ("grid", "mazes", "pancake", "permutation", "topspin", "pocket_cube")
_TILE_SETS = ("tiles", "random_tiles", "puzzle8", "puzzle8_all")
_TOP_LEVEL_COMMA = re.compile(r",(?![^\[\]{}()]*[\]})])")
_FOR_HYDRA = re.compile(r"""['"{].*|null|(glob|choice|range|sort|shuffle|tag)\(.*\)""", re.DOTALL)
_SIMPLE = re.compile(r"0|[1-9][0-9]{0,17}|(?!inf$|nan$)[a-z][a-z_]*")
_WORDS = {"null": None, "true": True, "false": False}
_BOARD = re.compile(r"(?=(\D*\d){3})[\d\s/,;_xX\[\]()]+")


class Override(NamedTuple):
    """`prefix` is Hydra's `+`, `++` or `~`. A `~key` with no value has the text None."""

    key: str
    text: str | None
    prefix: str = ""
    is_typed: bool = True  # It is from the command line, and not from a sweep's file.

    @staticmethod
    def parse(argument: str) -> "Override":
        match = re.fullmatch(r"(\+{0,2}|~)([\w./@-]+)(?:=(.*))?", argument, re.DOTALL)
        if not match or (match[3] is None and match[1] != "~"):
            raise InputError(f"'{argument}' should be KEY=VALUE, such as {_meant_by(argument)}")
        prefix, key, text = match.groups()
        group = key.removesuffix(".kind")
        return Override(group if group in GROUPS else key, text, prefix)

    @staticmethod
    def stated(key: str, value: Any) -> "Override":
        """An override from a sweep's YAML file."""
        override = Override.parse(f"{key}={_as_typed(value)}")._replace(is_typed=False)
        if override.is_hydras_own or override.key == "grids":
            raise InputError(f"{key} cannot be one of a sweep's parameters: set it outside them")
        return override._replace(text=None) if override.deletes and value is None else override

    def __str__(self) -> str:
        return f"{self.prefix}{self.key}" + ("" if self.text is None else f"={self.text}")

    @property
    def deletes(self) -> bool:
        return self.prefix == "~"

    @property
    def is_hydras_own(self) -> bool:
        return self.key.startswith(("hydra.", "hydra/"))

    @property
    def is_plain(self) -> bool:
        """Whether it can be carried out with none of Hydra's files, loaders or resolvers."""
        is_about_files = self.is_hydras_own or self.deletes or "@" in self.key
        return not is_about_files and not re.search(r"\$\{|glob\(", self.text or "")

    def for_hydra(self) -> str:
        """As with our own settings, a new key of Hydra's needs no `+`."""
        return str(self if self.deletes or "/" in self.key else self._replace(prefix="++"))

    def escaped(self, value: Any) -> Any:
        """A value in which `${x}` is no interpolation, if it is a typed path, board or name."""
        if not self.is_typed or self.key not in _LITERAL:
            return value
        if isinstance(value, list):
            return [self.escaped(item) for item in value]
        return _without_interpolation(value) if isinstance(value, str) else value

    def delete_from(self, config: dict[str, Any], value: Any) -> bool:
        """Carry out `~key` or `~key=value`. False if the config has no such value."""
        *path, last = self.key.split(".")
        node: Any = config
        for step in path:
            node = node.get(step) if isinstance(node, dict) else None
        if not isinstance(node, dict) or last not in node:
            return False
        is_option = self.key in GROUPS and isinstance(node[last], dict)
        if self.text is not None and value != (node[last]["kind"] if is_option else node[last]):
            return False
        del node[last]
        return True

    def values(self, is_sweep: bool, instances: str = "", loader: Any = None) -> list[Any]:
        """One value, or in a sweep several. `instances` is the kind of set that it applies to."""
        values = self._values(is_sweep, instances, loader)
        if len(values) > 1 and not is_sweep:
            raise InputError(f"{self.key}={self.text} has several values: add -m to sweep them")
        if not values:
            raise InputError(f"{self.key}={self.text} gives no value")
        return values

    def _values(self, is_sweep: bool, instances: str, loader: Any) -> list[Any]:
        key, text = self.key, self.text
        if text is None:
            return [None]
        if key == "instances.legend" and text != "null":
            return [_legend(text)]
        is_hydras = _FOR_HYDRA.fullmatch(text) and not _exists(text)
        if key not in _TEXT or (is_hydras and (key != "where" or text[0] == "{")):
            return self._by_hydra(loader)
        if key == "heuristic.of":
            lists = _TOP_LEVEL_COMMA.split(text) if text.startswith("[") else [text]
            if re.search(r"(?<!\$)\{", text):
                return self._by_hydra(loader)
            return [[name.strip(" '\"") for name in _paths(each.strip("[]"))] for each in lists]
        if key in _INPUTS:
            return [*_paths(text)]
        if not is_sweep or key in ("where", "baseline") or _is_one_place(key, text, instances):
            return [text]
        return [*_TOP_LEVEL_COMMA.split(text)]

    def _by_hydra(self, loader: Any) -> list[Any]:
        items = str(self.text).split(",")
        if all(map(_SIMPLE.fullmatch, items)):  # Loading Hydra's parser would take a long time.
            return [int(item) if item.isdigit() else _WORDS.get(item, item) for item in items]
        from hydra.core.override_parser.overrides_parser import OverridesParser
        from hydra.core.override_parser.types import RangeSweep, Transformer
        from hydra.errors import HydraException

        try:
            (parsed,) = OverridesParser.create(loader).parse_overrides([f"{self.key}={self.text}"])
            if not parsed.is_sweep_override():
                return [parsed.value()]
            if isinstance(span := parsed.value(), RangeSweep):  # It is counted before it is listed.
                check_size((span.stop - span.start) / span.step)  # type: ignore[operator]
            return [_plain(value) for value in parsed.sweep_iterator(Transformer.identity)]
        except (HydraException, ZeroDivisionError) as error:
            if ".args." in self.key:
                return [*_paths(str(self.text))]
            cause = str(error).splitlines()[0]
            raise InputError(f"cannot read {self.key}={self.text}: {cause}") from None


def typed_overrides(arguments: Sequence[str]) -> dict[str, Override]:
    """The overrides by their keys. As in Hydra, the last one for a key counts.

    A bare board stands for `instances=tiles instances.start=BOARD`.
    """
    boards = [each for each in arguments if _BOARD.fullmatch(each.removeprefix("instances="))]
    others = (Override.parse(each) for each in arguments if each not in boards)
    typed = {each.key: each for each in others}
    if "grids" in typed and not typed["grids"].deletes:
        raise InputError("grids can be set only in a YAML file: on the command line, use -m")
    if len(boards) + ("instances.start" in typed) > 1:
        raise InputError("there is more than one start: give a goal as instances.goal=BOARD")
    for board in boards:
        typed.setdefault("instances", Override("instances", "tiles"))
        typed["instances.start"] = Override("instances.start", board.removeprefix("instances="))
    return typed


def _without_interpolation(text: str) -> str:
    """Text that OmegaConf resolves to this text."""
    return re.sub(r"(\\*)\$\{", r"\1\1\\${", text)


def _meant_by(word: str) -> str:
    for group in GROUPS:
        if name := proper_name(group, word):
            return f"{group}={name}"
    if word.isdigit():
        return '"instances.start=1 2 3/4 5 6/7 0 8", in double quotes'
    if word.startswith("'"):  # Windows' cmd has split the argument at its first space.
        return f'"{word[1:]} ...", in double quotes'
    if word.endswith(".py"):
        return f"heuristic={word}:NAME"
    return f"heuristic={word}" if ".py:" in word else "algo=astar"


def _as_typed(value: Any) -> str:
    """A value from a YAML file in Hydra's grammar.

    >>> _as_typed({"weight": 2, "to": [1, None]})
    '{weight:2,to:[1,null]}'
    """
    if isinstance(value, Mapping):
        return "{" + ",".join(f"{key}:{_as_item(item)}" for key, item in value.items()) + "}"
    if isinstance(value, Sequence) and not isinstance(value, str):
        return "[" + ",".join(map(_as_item, value)) + "]"
    if value is None:
        return "null"
    return str(value).lower() if isinstance(value, bool) else str(value)


def _as_item(value: Any) -> str:
    return repr(value) if isinstance(value, str) else _as_typed(value)


def _legend(text: str) -> dict[str, Any]:
    """Hydra's grammar has no room for most of the symbols that maps use.

    >>> _legend("{.:1, '#': null, ~:2.5}")
    {'.': 1, '#': None, '~': 2.5}
    """
    entry = r"""\s*(?:'([^']+)'|"([^"]+)"|([^\s:,]+|[:,]))\s*:\s*([\w.+-]+)\s*(?:,|$)"""
    entries = text.strip().removeprefix("{").removesuffix("}")
    if not re.fullmatch(f"(?:{entry})+", entries):
        raise InputError(f'instances.legend should be like "{{F:2,#:null}}", not {text}')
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


def _is_one_place(key: str, text: str, instances: str) -> bool:
    """Whether its commas are within one board, cell or stack."""
    if key not in PLACES or instances not in (*_TILE_SETS, *_LISTS_OF_NUMBERS):
        return False
    number = r"\d+" if instances in _LISTS_OF_NUMBERS else r"\d{1,2}|[xX_]"
    items = re.split(r"[,/]" if "," in text.partition("/")[0] else ",", text)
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
        return located(file).exists()
    except (OSError, ValueError):
        return False
