"""Three textbook searches of the 8-puzzle in plain Python, which share no code with the engine.

Each yields the boards that it expands, in order. A board is its nine tiles, as in "283164705".
"""

import heapq
from collections import deque
from collections.abc import Iterator
from itertools import count

# The cells to which the blank can go from each cell, in the order up, left, right, down.
_NEIGHBOURS = [
    [to for to in range(9) if abs(to // 3 - cell // 3) + abs(to % 3 - cell % 3) == 1]
    for cell in range(9)
]


def successors(board: str) -> list[str]:
    tiles = (board[cell] for cell in _NEIGHBOURS[board.index("0")])
    return [board.replace("0", "_").replace(tile, "0").replace("_", tile) for tile in tiles]


def with_a_queue(start: str, goal: str) -> Iterator[str]:
    queue, seen = deque([start]), {start}
    while queue and (board := queue.popleft()) != goal:
        yield board
        children = [child for child in successors(board) if child not in seen]
        seen.update(children)
        queue.extend(children)


def with_a_stack(start: str, goal: str) -> Iterator[str]:
    stack, seen = [start], {start}
    while stack and (board := stack.pop()) != goal:
        yield board
        children = [child for child in successors(board) if child not in seen]
        seen.update(children)
        stack.extend(children)


def with_a_heap(start: str, goal: str) -> Iterator[str]:
    """Dijkstra's algorithm. Among boards of equal cost, the oldest comes first."""
    age = count()
    heap, best_g = [(0, next(age), start)], {start: 0}
    while heap:
        g, _, board = heapq.heappop(heap)
        if board == goal:
            return
        if g == best_g[board]:
            yield board
            for child in successors(board):
                if child not in best_g or g + 1 < best_g[child]:
                    best_g[child] = g + 1
                    heapq.heappush(heap, (g + 1, next(age), child))
