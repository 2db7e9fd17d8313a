"""Ways to run the product, and oracles that share no code with it."""

import heapq
import json
import os
import subprocess
import sys
from collections import deque
from functools import cache
from math import inf
from pathlib import Path

import pytest

from harness.config.composition import composer_for
from harness.config.grids import Invocation
from harness.run.sweeps import plan_cells, run_cells

ROOT = Path(__file__).parents[1]
SAMPLES = ROOT.parent / "shared" / "files"
needs_samples = pytest.mark.skipif(not SAMPLES.is_dir(), reason="other people's files are absent")

GOAL8 = (1, 2, 3, 4, 5, 6, 7, 8, 0)
HARD15 = "14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3"


def results(*overrides):
    """Run a command line in this process, in the current folder."""
    invocation = Invocation(
        "config", [each for each in overrides if each != "-m"], "-m" in overrides
    )
    grid = composer_for(invocation).grid()
    return run_cells(plan_cells(grid.configs, grid.is_sweep), grid.is_sweep)


def rows(*overrides):
    return [row for result in results(*overrides) for row in result.rows]


def row(*overrides):
    (only,) = rows(*overrides)
    return only


def start_command(*arguments, module="harness", env=None, **options):
    environment = os.environ | {"PYTHONPATH": str(ROOT)} | (env or {})
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    return subprocess.Popen(
        [sys.executable, "-m", module, *arguments], env=environment, **streams, **options
    )


def command(*arguments, **options):
    with start_command(*arguments, **options) as process:
        try:
            out, err = process.communicate(timeout=300)
        finally:
            process.kill()
    assert "Traceback" not in err, err
    return subprocess.CompletedProcess(arguments, process.returncode, out, err)


def json_rows(*arguments, **options):
    done = command(*arguments, "format=json", **options)
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def write(name, text):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def slides(board, width):
    """Each move of the blank with the board that it leads to, in the order U, L, R, D."""
    blank = board.index(0)
    for name, down, right in (("U", -1, 0), ("L", 0, -1), ("R", 0, 1), ("D", 1, 0)):
        y, x = blank // width + down, blank % width + right
        if 0 <= x < width and 0 <= y < len(board) // width:
            cells = list(board)
            cells[blank], cells[y * width + x] = cells[y * width + x], 0
            yield name, tuple(cells)


def play(board, width, moves):
    for move in moves:
        board = dict(slides(board, width))[move]
    return board


def tiles_of(text):
    return tuple(map(int, text.replace("/", " ").split() if " " in text else text.replace("/", "")))


@cache
def tile_distances(goal, width):
    distances, queue = {goal: 0}, deque([goal])
    while queue:
        board = queue.popleft()
        for _, child in slides(board, width):
            if child not in distances:
                distances[child] = distances[board] + 1
                queue.append(child)
    return distances


def manhattan(board, goal):
    width = round(len(board) ** 0.5)
    pairs = ((cell, goal.index(tile)) for cell, tile in enumerate(board) if tile)
    return sum(abs(a // width - b // width) + abs(a % width - b % width) for a, b in pairs)


def cheapest(arcs, start, goals, most_moves):
    """Bellman-Ford: the least cost to a goal in at most so many moves."""
    costs = {start: 0}
    for _ in range(most_moves):
        before = dict(costs)
        for source, target, cost in arcs:
            if before.get(source, inf) + cost < costs.get(target, inf):
                costs[target] = before[source] + cost
    return min((costs.get(goal, inf) for goal in goals), default=inf)


def dijkstra(start, successors):
    costs, heap = {}, [(0, start)]
    while heap:
        cost, state = heapq.heappop(heap)
        if state not in costs:
            costs[state] = cost
            for child, step in successors(state):
                heapq.heappush(heap, (cost + step, child))
    return costs
