"""The kernels that answer Python's questions about one state, which is a tuple of integers.

Where a domain has a layout, the tuple is the state as users see it. One that is not a state is
refused, because a space does not check the indices that it reads. Elsewhere it holds the words.
"""

from typing import NamedTuple

from harness.compiler import Array, helper
from harness.compiler.bits import field, toggled
from harness.compiler.kernels import brief_kernel
from harness.engine.protocols import Evaluator, Space, State
from harness.useralgo.objects import (
    call_api,
    hand_over,
    look_up,
    new_integer,
    new_number,
    new_tuple,
    read_tuple,
    release,
)

REFUSED, UNNAMED = -1, -2
_SCRAMBLER = 0x2545F4914F6CDD1D


class Exchange(NamedTuple):
    """How a state is made from a tuple, and the tuple from the state."""

    numbers: Array  # of the tuple that was last read
    offsets: Array  # of the numbers among the state's bits
    width: int  # of each number; 0 if they are the words
    empty: State
    map_width: int  # 0 unless states are the cells of a grid
    ranks: int  # how many there are, or 0 if states have no ranks
    contents: Array  # `_contents_of` each state so far, or 0 once two of them have differed


@brief_kernel
def write_arcs(
    space: Space, exchange: Exchange, names: int, by_name: bool, given: int, found: int
) -> int:
    """Put each `(action, child, cost)` into a list, or into a dictionary by name, and count them.

    `names` is a dictionary of actions by move. If it is 0, each move's number is its action.
    """
    is_state, state = _read_state(space, exchange, given)
    if not is_state:
        return REFUSED
    count = 0
    for move in space.moves(state):
        action = look_up(names, move) if names else new_integer(move)
        if not action:
            return UNNAMED
        arc, count = new_tuple(3), count + 1
        hand_over(arc, 0, action)
        hand_over(arc, 1, _tuple_of(exchange, space.child(state, move)))
        hand_over(arc, 2, new_number(float(space.cost(state, move))))
        if by_name:
            call_api("PyDict_SetItem", (found, action, arc))
        else:
            call_api("PyList_Append", (found, arc))
        release(arc)
    return count


@brief_kernel
def estimate(space: Space, exchange: Exchange, heuristic: Evaluator, given: int) -> float:
    is_state, state = _read_state(space, exchange, given)
    return heuristic.estimate(state) if is_state else float(REFUSED)


@brief_kernel
def test_goal(space: Space, state: State) -> bool:
    return space.is_goal(state)


@brief_kernel
def note_ends(exchange: Exchange, ends: Array) -> None:
    """Record what the start and the goals hold."""
    exchange.contents[0] = _contents_of(exchange, ends[0])
    for index in range(len(ends)):
        _note_contents(exchange, ends[index])


@brief_kernel
def pack_all(exchange: Exchange, numbers: Array, states: Array) -> None:
    for index in range(len(states)):
        states[index] = _state_at(exchange, numbers, index * len(exchange.offsets))


@helper
def _read_state(space: Space, exchange: Exchange, given: int) -> tuple[bool, State]:
    if not read_tuple(given, exchange.numbers):
        return False, exchange.empty
    state = _state_at(exchange, exchange.numbers, 0)
    if not exchange.width:
        return True, state
    for at in range(len(exchange.numbers)):
        if exchange.numbers[at] >> exchange.width:
            return False, state
    if not exchange.ranks:
        contents = exchange.contents[0]
        return contents == 0 or _contents_of(exchange, state) == contents, state
    rank = space.rank(state)
    is_ranked = 0 <= rank < exchange.ranks and space.unrank(rank) == state
    return is_ranked and space.is_state(state), state


@helper
def _state_at(exchange: Exchange, numbers: Array, first: int) -> State:
    state = exchange.empty
    for at in range(len(exchange.offsets)):
        state = toggled(state, exchange.offsets[at], numbers[first + at])
    if exchange.map_width:  # A cell also holds its own number.
        state = toggled(state, 0, numbers[first + 1] * exchange.map_width + numbers[first])
    return state


@helper
def _tuple_of(exchange: Exchange, state: State) -> int:
    made, width = new_tuple(len(exchange.offsets)), exchange.width
    for at in range(len(exchange.offsets)):
        number = field(state, exchange.offsets[at], width) if width else state[at]
        hand_over(made, at, new_integer(number))
    if width and not exchange.ranks:
        _note_contents(exchange, state)
    return made


@helper
def _note_contents(exchange: Exchange, state: State) -> None:
    if _contents_of(exchange, state) != exchange.contents[0]:
        exchange.contents[0] = 0


@helper
def _contents_of(exchange: Exchange, state: State) -> int:
    """A hash of the numbers that a state holds, in whatever order. It is never 0."""
    total = 0
    for at in range(len(exchange.offsets)):
        mixed = (field(state, exchange.offsets[at], exchange.width) + 1) * _SCRAMBLER
        total += (mixed ^ mixed >> 29) * _SCRAMBLER
    return total << 1 | 1
