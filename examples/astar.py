"""A* in plain Python. Try it with: search-harness run algo=examples/astar.py:astar"""

from heapq import heappop, heappush
from itertools import count
from math import inf


def astar(problem, h):
    """Return the states of a cheapest path from the start to a goal, or None if there is none."""
    start, age = problem.initial, count(0, -1)
    best_g, parent = {start: 0}, {start: None}
    # OPEN is ordered by f = g + h. Ties go to the lower h, and then to the newer node.
    open_list = [(h(start), 0, next(age), 0, start)]
    while open_list:
        *_, g, state = heappop(open_list)
        if g > best_g[state]:
            continue  # A cheaper way to this state was found while it waited.
        if problem.is_goal(state):
            path = [state]
            while parent[path[-1]] is not None:
                path.append(parent[path[-1]])
            return path[::-1]
        for _action, child, cost in problem.successors(state):
            # A cheaper way puts a state in OPEN, even if it was expanded before: it is reopened.
            if g + cost < best_g.get(child, inf):
                best_g[child], parent[child], estimate = g + cost, state, h(child)
                heappush(open_list, (g + cost + estimate, estimate, next(age), g + cost, child))
    return None
