"""IDA* in plain Python. Try it with: search-harness run algo=examples/idastar.py:idastar"""

from math import inf


def idastar(problem, h):
    """Return the states of a cheapest path from the start to a goal, or None if there is none."""
    path = [problem.initial]

    def search(g, threshold):
        """Extend the path to a goal and return None, or else return the least f that was cut."""
        if (f := g + h(path[-1])) > threshold:
            return f
        if problem.is_goal(path[-1]):
            return None
        least = inf
        for _action, child, cost in problem.successors(path[-1]):
            if child not in path:
                path.append(child)
                if (cut := search(g + cost, threshold)) is None:
                    return None
                least = min(least, cut)
                path.pop()
        return least

    threshold = h(path[0])
    while threshold is not None and threshold < inf:
        threshold = search(0, threshold)
    return path if threshold is None else None
