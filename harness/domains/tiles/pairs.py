"""Files in which each start is followed by its goal."""

import re
from collections.abc import Sequence
from pathlib import Path

from harness.domains.tiles.boards import Board
from harness.domains.tiles.notation import split_words
from harness.formats.files import file_error

_GOAL = r"(?:to|goal|target|final|end)"
_LABEL = re.compile(
    rf"\b(?:from|start|initial|{_GOAL})\b(?: (?:state|board))? *[:=]?|[-=]>|\u2192", re.IGNORECASE
)
_GOAL_FIRST = re.compile(rf"\W*{_GOAL}\b", re.IGNORECASE)
_CELLS_OF_TWO_SQUARES = (18, 32, 50)
NAMES_A_GOAL = re.compile(rf"^\W*{_GOAL}(?: state| board)? *[:=]", re.IGNORECASE | re.MULTILINE)


def parts_of(line: str) -> list[str]:
    """The line without its labels, in two parts if it holds both a start and a goal."""
    parts = [part for part in _LABEL.split(line) if split_words(part)]
    words = split_words(parts[0]) if len(parts) == 1 else ()
    if len(words) in _CELLS_OF_TWO_SQUARES or (len(words) == 2 and len(words[0]) == 9):
        half = len(words) // 2
        return [" ".join(words[:half]), " ".join(words[half:])]
    return parts


def check_order(path: Path, text: str) -> None:
    if _GOAL_FIRST.match(text):
        raise file_error(path, "the goal comes first here: put each start before its goal")


def paired(path: Path, boards: Sequence[Board]) -> dict[int, tuple[Board, Board]]:
    if len(boards) % 2:
        raise file_error(path, f"its {len(boards)} boards do not make pairs of a start and a goal")
    pairs = dict(enumerate(zip(boards[::2], boards[1::2], strict=True), 1))
    for start, goal in pairs.values():
        if (start.width, start.height) != (goal.width, goal.height):
            raise file_error(path, f"the start {start} and its goal {goal} differ in size")
    return pairs
