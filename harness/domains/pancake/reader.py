"""Stacks of pancakes from the command line and from files."""

import re
from collections.abc import Sequence
from pathlib import Path

from harness.domains.pancake.domain import MOST_PANCAKES
from harness.errors import InputError
from harness.formats.files import file_error, quoted, read_text
from harness.formats.spreadsheet import without_end_marker

Stack = tuple[int, ...]


def stack_of(numbers: Sequence[int]) -> Stack:
    """The stack numbered from 1, whether it was numbered from 0 or from 1.

    >>> stack_of([2, 0, 1])
    (3, 1, 2)
    """
    size, least = len(numbers), 0 if 0 in numbers else 1
    if size > MOST_PANCAKES:
        raise InputError(f"a stack has at most {MOST_PANCAKES} pancakes, not {size}")
    if missing := set(range(least, least + size)) - set(numbers):
        wanted = f"each of the pancakes {least} to {least + size - 1} once"
        raise InputError(f"a stack should have {wanted}, but {min(missing)} is missing")
    return tuple(number + 1 - least for number in numbers)


def read_stacks(path: Path) -> list[Stack]:
    """A stack on each line, top first. A lone number is the count of stacks or their size."""
    rows: dict[int, list[int]] = {}
    for line, text in enumerate(without_end_marker(read_text(path)).split("\n"), 1):
        words = re.findall(r"[^][(),;|\"\s]+", re.sub(r"#(?!N/A).*", "", text))
        strange = [word for word in words if not re.fullmatch(r"\d{1,9}", word)]
        is_title = not rows and 2 * len(strange) >= len(words) and re.search(r"[^\W\d]", text)
        if strange and not is_title:
            raise file_error(path, f"{quoted(strange[0])} is not a pancake's number", line)
        if words and not strange:
            rows[line] = list(map(int, words))
    count = sum(len(numbers) > 1 for numbers in rows.values())
    if not count:
        raise file_error(path, "the file holds no stacks: write one on each line, as in 3 1 2")
    stacks = []
    following = [*list(rows.values())[1:], []]
    for (line, numbers), below in zip(rows.items(), following, strict=True):
        try:
            if len(numbers) > 1:
                stacks.append(stack_of(numbers))
            elif numbers[0] != len(below) and (stacks or numbers[0] != count):
                raise InputError(f"{numbers[0]} is neither the count of stacks nor the next's size")
        except InputError as error:
            raise file_error(path, error, line) from None
    return stacks
