"""Finds the actions that apply in a state, 64 at a time.

Actions form blocks of 64. For each byte of the state that a block's preconditions mention, a table
says which of its actions accept each value of that byte. The AND of those entries is the set of
actions that apply. Blocks form groups of 64 with the same kind of tables, which say in which blocks
to look. Actions with like preconditions should be neighbours, so that most blocks are passed over.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from harness.compiler import Array, Part, helper
from harness.compiler.bits import lowest_one
from harness.compiler.hints import never_unroll
from harness.domains.pddl.intrinsics import END, bytes_of
from harness.domains.pddl.packing import Packing, starts_of
from harness.domains.pddl.task import Action
from harness.engine.protocols import State

Cursor = tuple[int, int, int, int]
"""The next group; the blocks left in the last group; the current block; its actions left."""

_BYTE_VALUES = np.arange(256, dtype=np.uint8)[:, None]


class Matcher(Part):
    """The tables of each block come first, and then those of each group."""

    first_table: Array  # by block or group
    byte_read: Array  # by table
    tables: Array  # 256 entries each
    blocks: int


class Applicable(Part):
    """The source of a `series` of the actions that apply in a state."""

    matcher: Matcher
    state: State

    def next_after(self, cursor: Cursor) -> tuple[int, Cursor]:
        matcher = self.matcher
        group, blocks, block, actions = cursor
        while actions == 0:
            while blocks == 0:
                if matcher.blocks + group == len(matcher.first_table) - 1:
                    return END + 0, (group, blocks, block, actions)
                blocks = _accepting(matcher, matcher.blocks + group, self.state)
                group += 1
            block = 64 * (group - 1) + lowest_one(blocks)
            blocks &= blocks - 1
            actions = _accepting(matcher, block, self.state)
        return 64 * block + lowest_one(actions), (group, blocks, block, actions & (actions - 1))


@helper
def _accepting(matcher: Matcher, index: int, state: State) -> int:
    """A bit for each member of a block or group that accepts all the bytes of the state."""
    members, content = -1, bytes_of(state)
    for table in range(matcher.first_table[index], matcher.first_table[index + 1]):
        never_unroll()
        members &= matcher.tables[256 * table + content[matcher.byte_read[table]]]
    return members


def matcher_of(actions: Sequence[Action], packing: Packing) -> Matcher:
    rows = packing.partial_states(action.preconditions for action in actions).view(np.uint8)
    masks, values = rows[0::2], rows[1::2]
    blocks = []
    for first in range(0, len(actions), 64):
        mask, value = masks[first : first + 64].T, values[first : first + 64].T
        read = np.flatnonzero(mask.any(axis=1))
        accepts = _BYTE_VALUES & mask[read, None] == value[read, None]
        blocks.append(_tables(read, accepts))
    groups = [_group_of(blocks[first : first + 64]) for first in range(0, len(blocks), 64)]
    everything = [*blocks, *groups]
    return Matcher(
        starts_of(map(len, everything)),
        np.array([byte for each in everything for byte in each], np.int32),
        np.array([table for each in everything for table in each.values()], np.int64).ravel(),
        len(blocks),
    )


def _group_of(blocks: list[dict[int, Array]]) -> dict[int, Array]:
    read = np.unique([byte for block in blocks for byte in block])
    accepts = np.ones((len(read), 256, len(blocks)), bool)
    for member, block in enumerate(blocks):
        accepts[np.searchsorted(read, list(block)), :, member] = [*block.values()]
    return _tables(read, accepts)


def _tables(read: Array, accepts: Array) -> dict[int, Array]:
    """Tables by the byte that they read, from `accepts[byte, value, member]`.

    Those that rule nothing out are dropped. One table always stays, to rule out absent members.
    """
    is_useful = ~accepts.all(axis=(1, 2))
    read, accepts = read[is_useful], accepts[is_useful]
    if len(read) == 0:
        read, accepts = np.zeros(1, int), np.ones((1, *accepts.shape[1:]), bool)
    padded = np.zeros((len(read), 256, 64), bool)
    padded[..., : accepts.shape[2]] = accepts
    entries = np.packbits(padded, axis=2, bitorder="little").view(np.int64)[..., 0]
    return dict(zip(read.tolist(), entries, strict=True))


def in_matching_order(actions: Sequence[Action], packing: Packing) -> tuple[Action, ...]:
    """Sorted by their preconditions, those on the widest variables first."""
    offsets, widths = packing.offsets, packing.widths

    def key(action: Action) -> list[tuple[int, int, int]]:
        return sorted(
            [(-widths[each], offsets[each], value) for each, value in action.preconditions]
        )

    return tuple(sorted(actions, key=key))


def most_applicable(actions: Sequence[Action], packing: Packing) -> int:
    """A bound on the actions that apply in one state, where each variable has only one value."""
    counts: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for action in actions:
        variable, value = max(
            action.preconditions, key=lambda fact: packing.widths[fact[0]], default=(-1, 0)
        )
        counts[variable][value] += 1
    return sum(max(by_value.values()) for by_value in counts.values())
