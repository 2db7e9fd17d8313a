"""How much longer a plain Python search takes through the harness than on a plain Python class.

    python benchmarks/user_search.py [FILE.py:NAME]

Both sides run the same function on the same boards, and the least CPU time of three runs counts.
"""

import runpy
import sys
from pathlib import Path
from time import process_time

import harness

BOARDS = [(8, 6, 7, 2, 5, 4, 3, 0, 1), (6, 4, 7, 8, 5, 0, 3, 2, 1), (0, 8, 7, 6, 5, 4, 3, 2, 1)]
GOAL = (1, 2, 3, 4, 5, 6, 7, 8, 0)
STEPS = {"U": -3, "L": -1, "R": 1, "D": 3}
MOVES = [
    [name for name, edge in zip(STEPS, (y == 0, x == 0, x == 2, y == 2), strict=True) if not edge]
    for y in range(3)
    for x in range(3)
]
DISTANCE = [
    [tile and abs(at // 3 - (tile - 1) // 3) + abs(at % 3 - (tile - 1) % 3) for tile in range(9)]
    for at in range(9)
]


class EightPuzzle:
    """Written for speed, with its moves and distances in tables."""

    def __init__(self, initial):
        self.initial = initial

    def is_goal(self, state):
        return state == GOAL

    def actions(self, state):
        return MOVES[state.index(0)]

    def result(self, state, action):
        blank, board = state.index(0), list(state)
        board[blank], board[blank + STEPS[action]] = board[blank + STEPS[action]], 0
        return tuple(board)

    def action_cost(self, state, action, result):
        return 1

    def successors(self, state):
        return [(action, self.result(state, action), 1) for action in self.actions(state)]


def manhattan(state):
    return sum([row[tile] for row, tile in zip(DISTANCE, state)])  # noqa: B905


def timed(search, run):
    """The least CPU time of three runs: within the function, and in all."""

    def measured(problem, h):
        began = process_time()
        path = search(problem, h)
        within[-1] += process_time() - began
        return path

    within, whole = [], []
    for _ in range(3):
        within.append(0)
        began = process_time()
        run(measured)
        whole.append(process_time() - began)
    return min(within), min(whole)


def compare(search, name, h, boards):
    plain, _ = timed(search, lambda f: [f(EightPuzzle(board), h) for board in boards])
    ours, whole = timed(
        search, lambda f: [harness.solve(board, algo=f, heuristic=name) for board in boards]
    )
    print(
        f"{name}: {plain:.3f} s on the plain class, and {ours / plain:.2f} times that through the "
        f"harness ({whole / plain:.2f} with its set-up and the exact check)"
    )


if __name__ == "__main__":
    default = f"{Path(__file__).parents[1] / 'examples' / 'astar.py'}:astar"
    file, _, function = (sys.argv[1] if len(sys.argv) > 1 else default).rpartition(":")
    search = runpy.run_path(file)[function]
    compare(search, "manhattan", manhattan, BOARDS)
    compare(search, "zero", lambda state: 0, BOARDS[:1])
