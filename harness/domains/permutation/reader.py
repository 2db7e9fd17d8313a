"""Permutation puzzles from YAML."""

from math import inf
from pathlib import Path
from typing import Any

import yaml

from harness.domains.permutation.domain import MOST_MOVES, MOST_PLACES, PermutationDomain
from harness.domains.permutation.moves import Move
from harness.errors import unknown
from harness.formats.files import file_error, quoted, read_text


def read_puzzle(path: Path) -> PermutationDomain:
    try:
        # This loader leaves every word as text, so a move may be called `no` or `on`.
        return _puzzle(yaml.load(read_text(path), _Loader))
    except yaml.YAMLError as error:
        raise file_error(path, f"not valid YAML: {error}") from None
    except _BadPuzzleError as error:
        raise file_error(path, error) from None


class _BadPuzzleError(Exception):
    pass


class _Loader(yaml.BaseLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        keys = [key.value for key, _ in node.value]
        if repeated := [key for key in keys if keys.count(key) > 1]:
            raise _BadPuzzleError(f"{quoted(repeated[0])} is given twice")
        return super().construct_mapping(node, deep)


def _puzzle(content: Any) -> PermutationDomain:
    fields = _fields(content, "the puzzle", ("goal", "moves"), required=2)
    tokens, moves = _words(fields["goal"], "the goal"), fields["moves"]
    if not 2 <= len(tokens) <= MOST_PLACES:
        raise _BadPuzzleError(f"the goal must have 2 to {MOST_PLACES} tokens, not {len(tokens)}")
    if not isinstance(moves, dict) or not 1 <= len(moves) <= MOST_MOVES:
        raise _BadPuzzleError(f"moves must be 1 to {MOST_MOVES} lines of 'name: [places]'")
    are_numbers = all(token.isdecimal() and str(int(token)) == token for token in tokens)
    return PermutationDomain(
        [*map(int, tokens)] if are_numbers else tokens,
        [_move(name, given, len(tokens)) for name, given in moves.items()],
    )


def _move(name: str, given: Any, places: int) -> Move:
    what = f"the move {quoted(name)}"
    fields = (
        _fields(given, what, ("to", "cost"), required=1)
        if isinstance(given, dict)
        else {"to": given}
    )
    sources = _words(fields["to"], what)
    if sorted(sources) != sorted(map(str, range(places))):
        raise _BadPuzzleError(f"{what} must have each of the places 0 to {places - 1} once")
    try:
        cost = float(fields.get("cost", 1))
    except (TypeError, ValueError):
        cost = inf
    if not 0 <= cost < inf:
        raise _BadPuzzleError(f"the cost of {what} must be a number from 0 up")
    return Move(name, tuple(map(int, sources)), cost)


def _fields(content: Any, what: str, keys: tuple[str, ...], required: int) -> dict[str, Any]:
    fields = (
        {key.lower(): value for key, value in content.items()} if isinstance(content, dict) else {}
    )
    for key in fields.keys() - set(keys):
        raise _BadPuzzleError(f"in {what}, {unknown('key', key, keys)}")
    for key in keys[:required]:
        if key not in fields:
            raise _BadPuzzleError(f"{what} has no '{key}'")
    return fields


def _words(given: Any, what: str) -> list[str]:
    words = given.replace(",", " ").split() if isinstance(given, str) else given
    if not isinstance(words, list) or not all(isinstance(word, str) for word in words):
        raise _BadPuzzleError(f"{what} must be a list, such as [1, 0, 2]")
    return words
