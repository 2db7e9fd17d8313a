"""Searches for the tests: right ones in several styles, and the source of one to plant bugs in."""

import heapq
import itertools
import random
from dataclasses import dataclass, field
from math import inf
from queue import PriorityQueue

PLAIN = """
import heapq, itertools

def astar(problem, h):
    tie, start = itertools.count(), problem.initial
    frontier, best, closed = [(h(start), next(tie), 0, start, [])], {start: 0}, set()
    while frontier:
        f, _, g, state, path = heapq.heappop(frontier)
        if g > best[state]: continue
        closed.add(state)
        if problem.is_goal(state): return path
        for a in problem.actions(state):
            child = problem.result(state, a)
            g2 = g + problem.action_cost(state, a, child)
            if child not in best or g2 < best[child]:
                best[child] = g2
                heapq.heappush(frontier, (g2 + h(child), next(tie), g2, child, path + [a]))
    return None
"""
RELAX = "if child not in best or g2 < best[child]:"


def planted(*changes):
    """The plain A*, with each pair of old and new text replaced."""
    source = PLAIN
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    return source


def compares_states(problem, h):
    frontier, best = [(h(problem.initial), 0, [problem.initial])], {}
    while frontier:
        _, g, path = heapq.heappop(frontier)
        if problem.is_goal(path[-1]):
            return path
        if g < best.get(path[-1], inf):
            best[path[-1]] = g
            for _, child, cost in problem.successors(path[-1]):
                heapq.heappush(frontier, (g + cost + h(child), g + cost, [*path, child]))


def scans_a_set(problem):
    """It breaks ties at random, asks for a state's arcs twice, and looks the actions up again."""
    waiting, g, parent = {problem.initial}, {problem.initial: 0}, {}
    while waiting:
        state = min(waiting, key=lambda each: (g[each] + problem.h(each), random.random()))
        waiting.remove(state)
        if problem.is_goal(state):
            actions = []
            while state in parent:
                arcs = [arc for arc in problem.successors(parent[state]) if arc[1] == state]
                actions.append(min(arcs, key=lambda arc: arc[2])[0])
                state = parent[state]
            return reversed(actions)
        if problem.actions(state):
            for _, child, cost in problem.successors(state):
                if g[state] + cost < g.get(child, inf):
                    g[child], parent[child] = g[state] + cost, state
                    waiting.add(child)


@dataclass(order=True)
class Node:
    f: float
    g: float = field(compare=False)
    state: object = field(compare=False)
    parent: object = field(compare=False, default=None)


def decreases_keys(problem, h, restore=heapq.heapify):
    frontier = [Node(h(problem.initial), 0, problem.initial)]
    nodes = {problem.initial: frontier[0]}
    while frontier:
        node = heapq.heappop(frontier)
        if problem.goal_test(node.state):
            return node
        for action in problem.actions(node.state):
            state = problem.result(node.state, action)
            g = problem.path_cost(node.g, node.state, action, state)
            child = nodes.setdefault(state, Node(inf, inf, state))
            if g < child.g:
                child.g, child.f, child.parent = g, g + h(child), node
                if any(each is child for each in frontier):
                    restore(frontier)
                else:
                    heapq.heappush(frontier, child)


def berkeley(problem, heuristic=lambda state, problem=None: 0):
    frontier, best, order = PriorityQueue(), {}, itertools.count()
    frontier.put((0, 0, problem.getStartState(), []))
    while not frontier.empty():
        _, _, state, actions = frontier.get()
        if problem.isGoalState(state):
            return actions
        if (g := problem.getCostOfActions(actions)) < best.get(state, inf):
            best[state] = g
            for child, action, cost in problem.getSuccessors(state):
                f = g + cost + heuristic(child, problem)
                frontier.put((f, -next(order), child, [*actions, action]))
    return []


RIGHT = [compares_states, scans_a_set, decreases_keys, berkeley]
