"""The water-jug puzzle as a problem class: measure an amount with jugs that have no marks."""

from itertools import permutations


class Jugs:
    def __init__(self, sizes=(3, 5), amount=4):
        self.sizes, self.amount = tuple(sizes), amount
        self.initial = (0,) * len(sizes)

    def actions(self, state):
        jugs = range(len(state))
        yield from (("fill", jug) for jug in jugs)
        yield from (("empty", jug) for jug in jugs)
        yield from (("pour", *pair) for pair in permutations(jugs, 2))

    def result(self, state, action):
        levels = list(state)
        match action:
            case "fill", jug:
                levels[jug] = self.sizes[jug]
            case "empty", jug:
                levels[jug] = 0
            case "pour", source, target:
                poured = min(levels[source], self.sizes[target] - levels[target])
                levels[source] -= poured
                levels[target] += poured
        return tuple(levels)

    def is_goal(self, state):
        return self.amount in state

    def h(self, state):
        return 0 if self.is_goal(state) else 1
