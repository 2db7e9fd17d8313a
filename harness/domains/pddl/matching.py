"""Finds the actions that apply in a state, 64 at a time.

Actions form blocks of 64. For each byte of the state that a block's preconditions mention, a table
says which of its actions accept each value of that byte. The AND of those entries is the set of
actions that apply.

Most blocks need not be looked at. Each action has a trigger, the precondition that is least likely
to hold, and actions with the same trigger are neighbours. Blocks form groups of 64, whose tables
say in which blocks a byte meets no trigger. A block in which no byte meets one is passed over.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from harness.compiler import Array, Part, helper
from harness.compiler.bits import lowest_one
from harness.compiler.hints import never_unroll
from harness.domains.pddl.intrinsics import END, bytes_of
from harness.domains.pddl.packing import Packing, starts_of
from harness.domains.pddl.task import Fact, FiniteTask, GroundAction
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
                blocks = ~_accepting(matcher, matcher.blocks + group, self.state)
                group += 1
            block = 64 * (group - 1) + lowest_one(blocks)
            blocks &= blocks - 1
            actions = _accepting(matcher, block, self.state)
        return 64 * block + lowest_one(actions), (group, blocks, block, actions & (actions - 1))


@helper
def _accepting(matcher: Matcher, index: int, state: State) -> int:
    """The AND of the entries that a block or a group has for the bytes of the state."""
    members, content = -1, bytes_of(state)
    for table in range(matcher.first_table[index], matcher.first_table[index + 1]):
        never_unroll()
        members &= matcher.tables[256 * table + content[matcher.byte_read[table]]]
    return members


def matcher_of(task: FiniteTask, packing: Packing) -> Matcher:
    rows = packing.partial_states(action.preconditions for action in task.actions).view(np.uint8)
    masks, values, ranks = rows[0::2], rows[1::2], _ranks_by_rarity(task)
    triggers = [
        min(each.preconditions, key=ranks.__getitem__, default=None) for each in task.actions
    ]
    trigger_bytes = np.array([packing.offsets[fact[0]] // 8 if fact else 0 for fact in triggers])
    blocks: list[dict[int, Array]] = []
    groups: list[dict[int, Array]] = []
    for first in range(0, len(task.actions), 64):
        block = slice(first, first + 64)
        read = np.union1d(np.flatnonzero(masks[block].any(axis=0)), trigger_bytes[block])
        accepts = _BYTE_VALUES & masks[block].T[read, None] == values[block].T[read, None]
        if len(blocks) % 64 == 0:
            groups.append({})
        for byte, accepting in zip(read.tolist(), accepts, strict=True):
            if (triggered := trigger_bytes[block] == byte).any():
                table = groups[-1].setdefault(byte, np.full(256, -1))
                table[accepting[:, triggered].any(axis=1)] &= ~(np.int64(1) << len(blocks) % 64)
        blocks.append(dict(zip(read.tolist(), _as_bits(accepts), strict=True)))
    everything = [*blocks, *groups]
    return Matcher(
        starts_of(map(len, everything)),
        np.array([byte for each in everything for byte in each], np.int32),
        np.array([table for each in everything for table in each.values()], np.int64).ravel(),
        len(blocks),
    )


def _as_bits(accepts: Array) -> Array:
    """A table for each byte, from `accepts[byte, value, action]`."""
    padded = np.zeros((len(accepts), 256, 64), bool)
    padded[..., : accepts.shape[2]] = accepts
    return np.packbits(padded, axis=2, bitorder="little").view(np.int64)[..., 0]


def _ranks_by_rarity(task: FiniteTask) -> dict[Fact, int]:
    """Preconditions on wide variables come first, and last those binary ones that start true."""
    uses = Counter(fact for action in task.actions for fact in action.preconditions)

    def key(fact: Fact) -> tuple[bool, int, int, Fact]:
        size = len(task.variables[fact[0]].atoms)
        return size <= 2 and task.start[fact[0]] == fact[1], -size, -uses[fact], fact

    return {fact: rank for rank, fact in enumerate(sorted(uses, key=key))}


def in_matching_order(task: FiniteTask) -> tuple[GroundAction, ...]:
    """The actions by their triggers, and then by their other preconditions."""
    ranks = _ranks_by_rarity(task)
    return tuple(
        sorted(task.actions, key=lambda action: sorted([ranks[at] for at in action.preconditions]))
    )


def most_applicable(actions: Sequence[GroundAction], packing: Packing) -> int:
    """A bound on the actions that apply in one state, where each variable has only one value."""
    counts: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for action in actions:
        variable, value = max(
            action.preconditions, key=lambda fact: packing.widths[fact[0]], default=(-1, 0)
        )
        counts[variable][value] += 1
    return sum(max(by_value.values()) for by_value in counts.values())
