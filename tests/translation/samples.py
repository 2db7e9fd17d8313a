"""Heuristics in many of the styles that people write, for boards that are WIDTH cells wide."""

import bisect
import copy
import functools
import heapq
import itertools
import math
import operator
import random
import time
from collections import defaultdict, namedtuple

import numpy as np

WIDTH = 3
Spot = namedtuple("Spot", "row column")
SPOTS = [Spot(*divmod(cell, WIDTH)) for cell in range(64)]
STEPS = np.array([[abs(a.row - b.row) + abs(a.column - b.column) for b in SPOTS] for a in SPOTS])
BYTES = (STEPS * 40).astype(np.uint8)


def rows_of(board):
    return [list(board[first : first + WIDTH]) for first in range(0, len(board), WIDTH)]


def text_of(board):
    return "".join(map(str, board))


def with_index(state, goal):
    total = 0
    for tile in range(1, len(state)):
        row, column = divmod(state.index(tile), WIDTH)
        home_row, home_column = divmod(goal.index(tile), WIDTH)
        total += abs(row - home_row) + abs(column - home_column)
    return total


def with_dicts(state, goal):
    now = {tile: SPOTS[cell] for cell, tile in enumerate(state)}
    homes = dict(zip(goal, SPOTS, strict=False))
    return sum(
        abs(spot.row - homes[tile].row) + abs(spot[1] - homes.get(tile, (0, 0))[1])
        for tile, spot in now.items()
        if tile != 0
    )


def with_a_search(state, goal):
    def find(rows, tile):
        for y, row in enumerate(rows):
            for x in range(len(row)):
                if row[x] == tile:
                    return y, x
        return None

    if state == goal:
        return 0
    total = 0.0
    for tile in goal:
        if not tile:
            continue
        here, there = find(rows_of(state), tile), find(rows_of(goal), tile)
        total += abs(here[0] - there[0]) + abs(here[1] - there[1])
    return total


def with_a_numpy_table(state, goal):
    return sum([STEPS[cell, goal.index(tile)] for cell, tile in enumerate(state) if tile > 0])


def with_an_inverse(state, goal):
    cells = [0] * len(state)
    for cell, tile in enumerate(state):
        cells[tile] = cell
    return sum(STEPS[cells[tile]][home] for home, tile in enumerate(goal) if tile)


def on_text(state, goal):
    board, target = text_of(state), text_of(goal)
    if board == target:
        return 0
    return len([tile for tile in "12345" if board.index(tile) != target.index(tile)])


def on_arrays(state, goal):
    board, target = np.array(state), np.array(goal)
    return int(((board != target) & (board > 0)).sum())


def on_matrices(state, goal):
    board, target = (np.array(each).reshape(-1, WIDTH) for each in (state, goal))
    total = 0
    for tile in range(1, board.size):
        here, there = np.where(board == tile), np.argwhere(target == tile)[0]
        total += abs(here[0][0] - there[0]) + np.abs(here[1][0] - there[1])
    return total


def with_numpy_functions(state, goal):
    board = np.asarray(rows_of(state), dtype=np.int8)
    wrong = np.where(board == 0, 0, board != np.array(rows_of(goal)))
    return np.count_nonzero(wrong.T[0]) + np.sum(wrong[:, 1:]) + np.array_equal(board.ravel(), goal)


def with_fancy_indices(state, goal):
    board, homes = np.array(state), np.argsort(goal)
    rows, columns = np.divmod(homes[board], WIDTH)
    last = (rows * WIDTH + columns).astype(np.uint8)[-2:]
    steps = STEPS[np.arange(board.size), homes[board]] * (board != 0)
    return steps.sum() + last.sum() // 9 + (~last[:1] > 252).any() * sum(last.tolist())


def with_running_maximum(state, goal):
    extra = 0
    for row, homes in zip(rows_of(state), rows_of(goal), strict=True):
        highest = -1
        for tile in row:
            if tile and tile in homes:
                if homes.index(tile) > highest:
                    highest = homes.index(tile)
                else:
                    extra += 2
    return with_index(state, goal) + extra


def with_patience(state, goal):
    extra = 0
    for row, homes in zip(rows_of(state), rows_of(goal), strict=True):
        own = [homes.index(tile) for tile in row if tile in homes and tile]
        ends = []
        for place in own:
            at = bisect.bisect_left(ends, place)
            if at == len(ends):
                ends.append(place)
            else:
                ends[at] = place
        extra += len(own) - len(ends)
    return with_dicts(state, goal) + 2 * extra


def with_removal(state, goal):
    extra = 0
    for row, homes in zip(rows_of(state), rows_of(goal), strict=True):
        own = [(at, homes.index(tile)) for at, tile in enumerate(row) if tile and tile in homes]
        while True:
            counts = [sum((a < c) != (b < d) for c, d in own if c != a) for a, b in own]
            if max(counts, default=0) == 0:
                break
            own.pop(counts.index(max(counts)))
            extra += 2
    return with_index(state, goal) + extra


def inversions(state, goal):
    tiles = [goal.index(tile) for tile in state if tile != 0]
    count = 0
    for i in range(len(tiles)):
        for later in tiles[i + 1 :]:
            count += tiles[i] > later
    return count // (WIDTH - 1) + count % (WIDTH - 1)


def straight_lines(state, goal):
    total = 0
    for cell, tile in enumerate(state):
        if tile:
            (y, x), (home_y, home_x) = SPOTS[cell], SPOTS[goal.index(tile)]
            total += math.sqrt((x - home_x) ** 2 + (y - home_y) ** 2)
    return total


def swaps(state, goal):
    board, count = list(state), 0
    for cell, tile in enumerate(goal):
        if board[cell] != tile:
            other = board.index(tile)
            board[cell], board[other] = board[other], board[cell]
            count += 1
    return count


def with_cycles(state, goal):
    """A jump for each misplaced tile, and one more for each cycle that the blank is not in."""
    homes = [goal.index(tile) for tile in state]
    cycles = 0
    for first in range(len(state)):
        # A cycle is counted at its lowest cell. The blank's cycle passes through the blank's home.
        cell, is_counted = first, homes[first] != first
        for _ in state:
            is_counted = is_counted and cell >= first and goal[cell] != 0
            cell = homes[cell]
        cycles += is_counted
    return on_arrays(state, goal) + cycles


def breakpoints(state, goal):
    stack = [goal.index(pancake) + 1 for pancake in state] + [len(state) + 1]
    count = 0
    for at in range(len(state)):
        if abs(stack[at] - stack[at + 1]) > 1:
            count += 1
    return count


def larger(state, goal):
    return max(with_index(state, goal) / 2, on_arrays(state, goal), key=float)


def with_sets(state, goal):
    seen = set()
    for tile in state[:3]:
        seen.add(tile % 3)
    return len(seen) + len(set(state[:WIDTH]) - set(goal[:WIDTH]) - {0}) + (1 in seen)


class Board:
    def __init__(self, tiles, goal):
        self.tiles, self.goal = tiles, goal
        self.wrong = 0

    @property
    def pairs(self):
        yield from zip(self.tiles, self.goal, strict=True)

    @staticmethod
    def differ(a, b):
        return 0 != a != b

    def count(self):
        for pair in self.pairs:
            self.wrong += self.differ(*pair)
        return self.wrong


def with_a_class(state, goal):
    return Board(state, goal).count()


@functools.cache
def _home(tile, goal):
    return goal.index(tile)


def with_a_cache(state, goal):
    steps = (STEPS[cell, _home(tile, goal)] for cell, tile in enumerate(state) if tile)
    return functools.reduce(operator.add, steps, 0)


# The rest of these are no heuristics. They are where a translation could differ from Python.


def aliases(state, goal):
    one, other = [1], [10]
    chosen = one if state[0] > state[1] else other
    chosen.append(state[2])
    table = [[0]] * 2
    table[state[3] % 2][0] += 5
    twin = copy.deepcopy(table)
    twin[0][0] += 1
    same = one
    same += [3]
    return sum(one) + 100 * sum(other) + table[0][0] + table[1][0] + twin[1][0]


def laziness(state, goal):
    scale, taken = 1, []

    def noted(tile):
        taken.append(tile)
        return tile * scale

    lazy = (noted(tile) for tile in state)
    scale = 2
    late = [lambda: tile for tile in state]  # noqa: B023
    return any(each == 4 for each in lazy) + 10 * len(taken) + 100 * late[0]()


def shared_yield(state, goal):
    def growing():
        so_far = []
        for tile in state[:4]:
            so_far.append(tile)
            yield so_far
            if tile == 3:
                return

    total = 0
    for seen in growing():
        total += len(seen)
        if seen[-1] == 1:
            break
        seen[0] = 7
    else:
        total += 100
    return total + seen[0]


def number_types(state, goal):
    mixed = 0
    for tile in state[:3]:
        mixed += 1.0 if tile == 2 else True
    flags = np.bool_(state[0] > 2) + np.bool_(state[1] > 2)
    huge = 1 << 70 >> 68 + state[0]
    rounded = round(state[2] / 2) + (-state[3]) // 4 + (-state[4]) % 3 + int(-state[5] / 2)
    return 20 + len(str(mixed)) + flags + rounded + isinstance(mixed, float) + huge


def small_integers(state, goal):
    return sum(BYTES[cell, tile] for cell, tile in enumerate(state[:4]))


def sorting(state, goal):
    best = min(enumerate(state), key=lambda pair: pair[1] % 3)[0]
    order = sorted(state[:4], key=lambda tile: tile // 2, reverse=True)
    order.insert(1, 9)
    order.sort(reverse=state[4] > 2)
    del order[0]
    first, *rest = order
    return best + 10 * first + rest[-1] + next((i for i, t in enumerate(state) if t > 4), 9)


def dict_order(state, goal):
    counts = {}
    for tile in state[:4]:
        counts[tile % 3] = counts.get(tile % 3, 0) + tile
    return sum(at * key + counts[key] for at, key in enumerate(counts, start=1))


def iterators(state, goal):
    odd = list(filter(lambda tile: tile % 2, reversed(state)))
    pairs = itertools.chain(itertools.pairwise(odd), itertools.product(state[:2], odd[:1]))
    return sum(a * 2 > b for a, b in pairs) + odd[-2] + sum(map(max, odd, state[::-2]))


def sometimes_raises(state, goal):
    if state[0] != 1:
        bonus = [4, 5, 6, 7][state[1] - 1]
    assert state[2] != 3
    return bonus + 6 // state[3] - state[4]


def sometimes_no_number(state, goal):
    return [1, None, math.inf, "2", 0.5, -1, 2, 3][state[0]]


EXACT = [
    *(with_cycles, with_fancy_indices),
    *(with_index, with_dicts, with_a_search, with_a_numpy_table, with_an_inverse, on_text),
    *(on_arrays, on_matrices, with_numpy_functions, with_running_maximum, with_patience),
    *(with_removal, inversions, straight_lines, swaps, larger, with_sets, with_a_class),
    *(
        breakpoints,
        with_a_cache,
        aliases,
        laziness,
        shared_yield,
        number_types,
        small_integers,
        sorting,
    ),
    *(dict_order, iterators, sometimes_raises, sometimes_no_number),
    lambda state, goal: (lambda: state[0])() + 1,
]

CALLS, MEMO, LOG, MISSING = 0, {}, [], defaultdict(int)


class Sneaky(int):
    def __add__(self, other):
        return random.randrange(2)


class Counter:
    calls = 0


SNEAKY, COUNTER, SHARED = [Sneaky(1)] * 9, Counter(), iter(range(10**6))


@functools.cache
def _kept():
    return [0]


def counts_calls(state, goal):
    global CALLS
    CALLS += 1  # refused
    return 0


def remembers(state, goal):
    MEMO[state[0]] = 1  # refused
    return len(MEMO)


def logs_rarely(state, goal):
    if state[:3] == (5, 4, 3):
        LOG.append(state)  # refused
    return len(LOG)


def extends_an_alias(state, goal):
    log = LOG
    log += [1]  # refused
    return 0


def keeps_a_default(state, goal, seen=[]):  # noqa: B006
    seen.append(1)  # refused
    return len(seen)


def changes_a_cached_list(state, goal):
    _kept()[0] += 1  # refused
    return _kept()[0]


def sets_an_attribute(state, goal):
    COUNTER.calls += 1  # refused
    return 0


def writes_to_an_array(state, goal):
    return np.add(STEPS, 1, out=STEPS)[0, 0]  # refused


def uses_a_set_twice(state, goal):
    return next(iter({state[0] * 8, state[1] * 8}))  # refused


def reuses_a_generator(state, goal):
    tiles = (tile for tile in state)
    return any(tiles) + sum(tiles)  # refused


def catches(state, goal):
    try:  # refused
        return goal[:WIDTH].index(state[0])
    except ValueError:
        return 0


def never_ends(state, goal):
    tile = state[0]
    while tile:  # refused
        tile = tile % 5 + 1
    return 0


REFUSED = [
    *(counts_calls, remembers, logs_rarely, extends_an_alias, keeps_a_default, sets_an_attribute),
    *(changes_a_cached_list, writes_to_an_array, uses_a_set_twice, reuses_a_generator, never_ends),
    catches,
    lambda state, goal: state[0] == 3 and np.abs(STEPS, STEPS)[0, 0],  # refused
    lambda state, goal: random.randrange(2),  # refused
    lambda state, goal: np.random.rand(),  # refused
    lambda state, goal: time.time() % 1,  # refused
    lambda state, goal: print(state) or 0,  # refused
    lambda state, goal: MISSING[state[0]],  # refused
    lambda state, goal: SNEAKY[state[0]] + 1,  # refused
    lambda state, goal: next(SHARED),  # refused
    lambda state, goal: heapq.heappush(LOG, 1) or 0,  # refused
    lambda state, goal: id(state) % 2,  # refused
    lambda state, goal: hash(str(state[0])) % 2,  # refused
    lambda state, goal: 9**9 ** (9 + state[0]),  # refused
    lambda state, goal: sum(range(10**12)),  # refused
]
